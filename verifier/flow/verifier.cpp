#include "verifier/flow/verifier.h"

#include "verifier/flow/inference.h"
#include "verifier/flow/type_checker.h"

#include <set>

namespace classlint {

struct Verifier::Parts {
  explicit Parts(Interner &interner) : context(interner) {}

  Status run(const Method &method, Algorithm algorithm) {
    context.start_method(method);
    TRY(context.decode());
    return algorithm == Algorithm::TypeChecking ? checker.run() : inference.run();
  }

  void run_all(Algorithm algorithm, Verification &result) {
    for (const Method &method : context.file->methods)
      if (method.has_code() && !run(method, algorithm) && context.is_over_limit()) {
        result.too_complex = &method;
        return;
      }
    // This one comes only once all methods have passed.
    std::stable_partition(context.findings.begin(), context.findings.end(),
                          [](const Finding &finding) { return finding.error != JvmError::LinkageError; });
  }

  MethodContext context;
  TypeChecker checker{context};
  Inference inference{context};
};

Verifier::Verifier(Interner &interner) : parts_(std::make_unique<Parts>(interner)) {}
Verifier::~Verifier() = default;

bool Verifier::scan(const ClassFile &file, const Release &release) {
  MethodContext &context = parts_->context;
  context.start_class(file, release, nullptr);
  bool passes = true;
  for (const Method &method : file.methods) {
    if (!method.has_code())
      continue;
    context.start_method(method);
    // Inference needs true answers, so an old class is only decoded here.
    passes = passes && file.major >= since::stack_maps && parts_->checker.run();
    context.decoder.decode();
  }
  return passes;
}

ArrayRef<Question> Verifier::questions() const {
  return parts_->context.questions;
}

ArrayRef<UseSet> Verifier::uses() const {
  return parts_->context.decoder.uses();
}

/// An error that HotSpot throws at once, rather than trying the older verifier.
static bool forbids_fallback(const Finding &finding) {
  return finding.rule == Rule::VerifierNeedsClass || finding.rule == Rule::MalformedStackMap;
}

Verification Verifier::verify(const ClassFile &file, const Release &release, Hierarchy &hierarchy) {
  MethodContext &context = parts_->context;
  context.start_class(file, release, &hierarchy);
  Verification result;
  parts_->run_all(file.major >= since::stack_maps ? Algorithm::TypeChecking : Algorithm::Inference, result);
  result.findings = std::exchange(context.findings, {});

  auto excused = llvm::find_if_not(result.findings, forbids_fallback);
  if (file.major != since::stack_maps || excused == result.findings.end() || result.too_complex)
    return result;
  result.fell_back = true;
  result.findings.erase(excused, result.findings.end());
  parts_->run_all(Algorithm::Inference, result);
  std::set<std::tuple<std::string, Rule, std::string>> met_before;
  for (const Finding &finding : result.findings)
    met_before.emplace(finding.method, finding.rule, finding.target);
  for (Finding &finding : context.findings)
    if (!met_before.contains({finding.method, finding.rule, finding.target}))
      result.findings.push_back(std::move(finding));
  return result;
}

std::vector<Finding> Verifier::trace(const ClassFile &file, const Method &method, Algorithm algorithm,
                                     const Release &release, Hierarchy &hierarchy, FrameObserver observer) {
  MethodContext &context = parts_->context;
  context.start_class(file, release, &hierarchy);
  context.observer = observer;
  (void)parts_->run(method, algorithm);
  context.observer = nullptr;
  return std::exchange(context.findings, {});
}

} // namespace classlint
