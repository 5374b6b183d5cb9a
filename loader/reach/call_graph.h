// The classes and methods that entry points may lead to, found breadth first. It errs toward reachable.
#pragma once

#include "loader/pipeline/outcome.h"
#include "loader/reach/class_uses.h"
#include "loader/reach/entry_points.h"
#include "verifier/base/signature_map.h"

#include <deque>

namespace classlint {

struct ReachedClass;

/// A method that may run.
struct Step {
  ReachedClass *holder;
  uint32_t method;  ///< Its index in the class.
  const Step *from; ///< Null for an entry point.
};

struct ReachedClass {
  const Class *type;
  const Step *first_user; ///< Null for an entry point or its supertype.
  ClassUses uses;
  std::vector<const Step *> steps; ///< By method; null where that is not reached.
  bool is_open = false;            ///< Reflection may call any of its methods.
  /// What is wrong with a dependency; the pipeline has examined the inputs.
  Outcome outcome;
};

class CallGraph {
public:
  CallGraph(Program &program, const EntryPoints &points);

  /// In the order in which they were reached. The JDK's are not among them.
  const std::deque<ReachedClass> &classes() const { return classes_; }

private:
  /// The class and its supertypes are loaded, and may be initialised and have instances.
  void use(const Class &type);
  void enter(const Class &type, SmallVectorImpl<const Class *> &waiting);
  void read_new_classes();
  void open(const Class &type);
  void open_providers();
  void reach(ReachedClass &holder, size_t method);
  /// Reaches each instance method of that signature, in the classes that are or will be used.
  void call(Signature signature);

  void follow(const Step &step);
  void follow(const Target &target);
  void follow_descriptor(Symbol descriptor);

  Program &program_;
  Worker &worker_;
  Arena arena_;
  std::deque<ReachedClass> classes_;
  size_t read_count_ = 0;                               ///< Those after it have no `uses` yet.
  llvm::DenseMap<const Class *, ReachedClass *> index_; ///< Null for a class that is absent or the JDK's.
  std::deque<Step> steps_;
  const Step *current_ = nullptr;
  llvm::DenseSet<std::pair<const ReachedClass *, int32_t>> followed_bootstraps_;

  struct Callee {
    ReachedClass *holder;
    uint32_t method;
    const Callee *next;
  };
  struct Dispatch {
    bool is_called = false;
    const Callee *waiting = nullptr;
  };
  llvm::DenseMap<Signature, Dispatch> dispatch_;

  llvm::DenseMap<const Class *, SmallVector<const Class *, 1>> providers_; ///< By service.
  std::vector<const Class *> due_providers_;
};

} // namespace classlint
