#include "tools/fuzz/diff/method_order.h"

#include "tools/fuzz/model/class_model.h"
#include "verifier/base/release.h"

namespace classlint::fuzz {
namespace {

/// The class once for each method with code; in each copy, the other methods only throw.
std::vector<std::string> one_method_at_a_time(const ClassModel &model) {
  ClassModel stubs = model;
  for (Member &method : stubs.methods)
    if (Code *code = code_of(method))
      make_stub(*code);
  std::vector<std::string> copies;
  for (size_t i = 0; i < model.methods.size(); ++i) {
    if (!code_of(stubs.methods[i]))
      continue;
    Member stub = std::exchange(stubs.methods[i], model.methods[i]);
    copies.push_back(write_class(stubs));
    stubs.methods[i] = std::move(stub);
  }
  return copies;
}

std::vector<std::string> copies_to_ask_about(StringRef class_file, const Opinions &whole) {
  Outcome outcome = outcome_of(whole);
  if (outcome != Outcome::Miss && outcome != Outcome::FalseAlarm && outcome != Outcome::OtherError)
    return {};
  std::optional<ClassModel> model = read_class(as_bytes(class_file));
  // Order decides between passing and failing only where one method can send the class to the other verifier.
  if (!model || (outcome != Outcome::OtherError && model->major != since::stack_maps))
    return {};
  return one_method_at_a_time(*model);
}

bool agree(const Opinions &opinions) {
  return outcome_of(opinions) == Outcome::Agreement;
}

bool some_method_gets(ArrayRef<Opinions> methods, const Verdict &verdict) {
  return llvm::any_of(methods, [&](const Opinions &method) { return method.jvm.name == verdict.name; });
}

} // namespace

Result<std::vector<bool>> differ_by_method_order(ArrayRef<std::string> class_files,
                                                 ArrayRef<Opinions> answers, AskBoth ask) {
  std::vector<std::string> copies;
  std::vector<size_t> starts{0};
  for (size_t i = 0; i < class_files.size(); ++i) {
    llvm::append_range(copies, copies_to_ask_about(class_files[i], answers[i]));
    starts.push_back(copies.size());
  }
  TRY_LET(copy_answers, ask(copies));
  std::vector<bool> by_order;
  for (size_t i = 0; i < class_files.size(); ++i) {
    auto methods = ArrayRef<Opinions>(copy_answers).slice(starts[i], starts[i + 1] - starts[i]);
    by_order.push_back(llvm::all_of(methods, agree) && some_method_gets(methods, answers[i].jvm) &&
                       some_method_gets(methods, answers[i].ours));
  }
  return by_order;
}

} // namespace classlint::fuzz
