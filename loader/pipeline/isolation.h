#pragma once

#include "loader/pipeline/examination.h"

namespace classlint {

/// Class files that are defined in a fresh loader, under the names that they declare, in front of the class
/// path. It lives in the worker's scratch memory, so a worker has one at a time.
class Isolation {
public:
  /// There is at least one entry.
  Isolation(Program &program, Worker &worker, ArrayRef<const Entry *> entries);

  /// A name that two of the files declare, or null.
  Symbol repeated_name() const;
  /// Null if the file fails before its name.
  const Class *load(size_t index);
  /// Null unless the file is well formed. It lasts until another is opened or examined.
  const ClassFile *open(size_t index);
  /// Takes one of the files through the phases up to `until`.
  Outcome examine(size_t index, Phase until);

private:
  void examine_code(const Class &defined, const ClassFile &file, Examination &examination, Phase until,
                    Outcome &outcome);

  Program &program_;
  Worker &worker_;
  SmallVector<Definition, 1> in_order_, by_name_;
  size_t parsed_ = 0; ///< The file that the worker's parser holds.
  std::optional<Loader> loader_;
};

} // namespace classlint
