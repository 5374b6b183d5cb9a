// What the lints keep of a class file, beyond its summary, once its bytes are gone.
#pragma once

#include "loader/pipeline/program.h"

#include <llvm/ADT/DenseMap.h>

namespace classlint {

/// What `InnerClasses` and `EnclosingMethod` say of a class and of those inside it (JVMS 4.7.6 and 4.7.7).
struct Nesting {
  enum class Kind : uint8_t { TopLevel, Member, Local };
  Kind kind = Kind::TopLevel; ///< By its own entry in `InnerClasses`.
  /// kotlinc and scalac copy local classes as they inline, and leave them a stale outer class.
  bool may_be_inlined = false;
  AccessFlags flags; ///< Of that entry.
  Symbol declaring;  ///< Of a member.
  Symbol enclosing;  ///< From `EnclosingMethod`, as is the next.
  Signature enclosing_method;
  /// The entries that have this class as their outer class, and those that have none. Sorted for `lists`.
  ArrayRef<Symbol> members, locals;

  /// The class that reflection takes for the outer one, if any.
  Symbol outer() const { return kind == Kind::Member ? declaring : enclosing; }
};

/// Null for a class that has neither attribute.
const Nesting *read_nesting(const ClassFile &file, Arena &arena);

struct Initialization;

struct ClassFacts {
  const Nesting *nesting = nullptr;
  Initialization *initialization = nullptr;
  /// Those of the scan, which wait until the class has been verified.
  const std::vector<Finding> *findings = nullptr;
};

class Memos {
public:
  /// This thread's one value of a type, in which a lint can remember things from class to class.
  template <class T>
  T &memo() {
    static const char key = 0;
    for (const auto &[owner, value] : memos_)
      if (owner == &key)
        return *static_cast<T *>(value.get());
    return *static_cast<T *>(memos_.emplace_back(&key, std::make_shared<T>()).second.get());
  }

private:
  std::vector<std::pair<const char *, std::shared_ptr<void>>> memos_;
};

/// What one thread knows of classes other than the one that it is checking.
class Knowledge : public Memos {
public:
  Knowledge(Program &program, Worker &worker, ArrayRef<ClassFacts> scanned)
      : program_(program), worker_(worker), scanned_(scanned) {}

  /// Reads a class that has passed the format checks, or gives null. It lasts until the next one is read.
  const ClassFile *read(const Class &other);
  /// Of an input that is loaded from the class path.
  const ClassFacts &facts_of(const Class &input) const { return scanned_[input.entry->input]; }
  /// Of a well-formed class on the class path.
  const Nesting &nesting_of(const Class &other);

private:
  Program &program_;
  Worker &worker_;
  ArrayRef<ClassFacts> scanned_;
  llvm::DenseMap<const Entry *, const Nesting *> nestings_;
};

} // namespace classlint
