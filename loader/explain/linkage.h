// Near misses: what the class path or the JDK has in place of what a class asks for.
#pragma once

#include "loader/explain/path_index.h"

#include <llvm/ADT/StringMap.h>

namespace classlint {

struct Advice {
  std::vector<std::string> notes;
  std::string help; ///< Empty if there is none better than the finding's own.
};

/// One thread's search.
class NearMisses {
public:
  NearMisses(Program &program, Worker &worker, PathIndex &index)
      : program_(program), worker_(worker), index_(index) {}

  /// `user` is the class that the finding is in.
  void explain(Finding &finding, const Class &user);
  /// Must come between the classes of one fresh loader and those of the next.
  void forget_fresh_loader() { known_in_fresh_loader_.clear(); }

private:
  /// Whether another version of a class would have served.
  using Serves = function_ref<bool(const ClassSummary &)>;

  // linkage.cpp
  Advice for_target(const Finding &finding, const Class &user);
  bool find_in_other_version(Advice &advice, const Class &loaded, StringRef wanted, Serves serves);
  bool find_in_shadowed_copy(Advice &advice, const Class &loaded, StringRef wanted, Serves serves);
  bool find_in_other_release(Advice &advice, StringRef name, StringRef wanted, Serves serves);
  const ClassSummary &summary_of(const Entry &entry, Trust trust);

  // missing_class.cpp
  Advice for_missing_class(StringRef name);
  bool find_in_jdk(Advice &advice, StringRef name);
  bool find_under_other_name(Advice &advice, StringRef name);
  void find_package(Advice &advice, StringRef name);

  // missing_member.cpp
  void for_missing_member(Advice &advice, const Class &owner, Signature wanted);
  bool find_in_subtype(Advice &advice, const Class &owner, Signature wanted);

  Program &program_;
  Worker &worker_;
  PathIndex &index_;
  Arena arena_;
  llvm::DenseMap<const Entry *, const ClassSummary *> summaries_;
  llvm::StringMap<Advice> known_, known_in_fresh_loader_;
};

/// The field or method that the class itself declares, or null.
inline const Member *declared_in(const ClassSummary &summary, Signature signature) {
  return (is_method_descriptor(signature.descriptor) ? summary.methods : summary.fields).find(signature);
}

} // namespace classlint
