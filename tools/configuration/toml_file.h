// A TOML file whose values know their lines. toml++ is behind this header, so that it is compiled once.
#pragma once

#include "verifier/base/support.h"

namespace classlint {

/// A value and its key. Each accessor fails, naming the line and the key, if the value is of another type.
class Setting {
public:
  using Reader = function_ref<Result<void>(const Setting &)>;

  /// Calls `read` with the file's top-level table.
  static Result<void> read_file(const std::string &path, Reader read);

  StringRef key() const { return key_; }
  /// `classlint.toml:7`
  std::string place() const;
  tl::unexpected<Problem> fault(std::string message) const { return problem(place(), std::move(message)); }
  tl::unexpected<Problem> unknown_key(ArrayRef<StringRef> known) const;

  Result<bool> flag() const;
  Result<unsigned> number(unsigned least, unsigned most) const;
  Result<std::string> text() const;
  /// The text, taken as relative to the file's folder.
  Result<std::string> path() const;
  /// The index of the text among `words`.
  Result<size_t> choice(ArrayRef<StringRef> words) const;

  /// The items of an array. Any other value is its own single item.
  Result<void> for_each_item(Reader read) const;
  /// The values of a table, in the file's order.
  Result<void> for_each_key(Reader read) const;

private:
  Setting(StringRef file, StringRef key, const void *node) : file_(file), key_(key), node_(node) {}

  tl::unexpected<Problem> is_not(StringRef expected) const;

  StringRef file_, key_;
  const void *node_;
};

} // namespace classlint
