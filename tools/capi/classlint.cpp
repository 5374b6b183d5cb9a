#pragma GCC visibility push(default)
#include "classlint.h"
#pragma GCC visibility pop

#include "tools/cli/commands.h"
#include "tools/driver/session.h"
#include "tools/report/wording.h"
#include "verifier/base/text.h"

#include <llvm/Support/ErrorHandling.h>

#include <cstdio>
#include <forward_list>

#ifdef __GLIBC__
#include <execinfo.h>
#endif

using namespace classlint;

struct classlint_checker {
  std::shared_ptr<Session> session;
};

struct classlint_result {
  explicit classlint_result(const Reply &reply) : problem(printable(reply.problem)) {
    if (reply.verdict)
      verdict = name_of(*reply.verdict).str();
    findings.reserve(reply.findings.size());
    for (const Finding &finding : reply.findings)
      add(finding);
  }

  std::string verdict = "UNCHECKED", problem;
  std::vector<classlint_finding> findings;
  /// Few callers want the text, so the classes are kept to work it out from.
  std::optional<std::string> text;
  std::shared_ptr<Session> session;
  std::vector<std::vector<uint8_t>> classes;

private:
  const char *keep(StringRef string) {
    return string.empty() ? nullptr : strings_.emplace_front(printable(string)).c_str();
  }

  void add(const Finding &finding) {
    auto number = [](std::optional<uint32_t> value) { return value ? static_cast<long>(*value) : -1; };
    std::vector<classlint_related> &related = related_.emplace_front();
    for (const Related &place : finding.related)
      related.push_back({number(place.offset), keep(place.label)});
    findings.push_back({.rule = keep(name_of(finding.rule)),
                        .severity = keep(name_of(finding.severity)),
                        .phase = keep(name_of(finding.phase)),
                        .message = keep(finding.message),
                        .error = finding.error == JvmError::None ? nullptr : keep(name_of(finding.error)),
                        .class_name = keep(finding.class_name),
                        .method = keep(finding.method),
                        .opcode = keep(finding.opcode),
                        .source = keep(finding.source),
                        .target = keep(finding.target),
                        .help = keep(finding.help),
                        .offset = number(finding.offset),
                        .line = number(finding.line),
                        .related = related.data(),
                        .related_count = related.size()});
  }

  std::forward_list<std::string> strings_;
  std::forward_list<std::vector<classlint_related>> related_;
};

namespace {

constexpr const char *out_of_memory = "out of memory";

void prepare_for_lack_of_memory() {
  static std::once_flag prepared;
  std::call_once(prepared, [] {
    // LLVM would print and abort. The library has a copy of its own, so the host's is not affected.
    llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { throw std::bad_alloc(); });
  });
#ifdef __GLIBC__
  // glibc loads its unwinder when an exception first leaves a `call_once`, and aborts if it cannot. This
  // loads it now.
  void *frame = nullptr;
  backtrace(&frame, 1);
#endif
}

Result<std::shared_ptr<Session>> open_session(const char *const *given) {
  prepare_for_lack_of_memory();
  std::vector<std::string> arguments;
  for (; given && *given; ++given)
    arguments.emplace_back(*given);
  TRY_LET(options, read_session_options(arguments));
  TRY_LET(session, Session::open(std::move(options)));
  if (ArrayRef<Problem> problems = session->sources().class_path.problems(); !problems.empty())
    return tl::unexpected(problems.front());
  return std::move(session);
}

std::unique_ptr<classlint_result> check_given(classlint_checker *checker, const classlint_class *classes,
                                              size_t count) {
  auto refuse = [](const char *cause) { return std::make_unique<classlint_result>(Reply{.problem = cause}); };
  if (!checker)
    return refuse("the checker is NULL");
  SmallVector<Bytes, 1> files;
  for (size_t i = 0; i < count; ++i) {
    if (!classes || (!classes[i].bytes && classes[i].size != 0))
      return refuse("the bytes are NULL");
    files.emplace_back(static_cast<const uint8_t *>(classes[i].bytes), classes[i].size);
  }
  auto result = std::make_unique<classlint_result>(checker->session->check(files, Listings::Without));
  if (!result->findings.empty()) {
    result->session = checker->session;
    result->classes.assign(files.begin(), files.end());
  }
  return result;
}

std::string text_for(const classlint_result &result) {
  std::string text;
  if (result.session) {
    Reply reply = result.session->check(std::vector<Bytes>(result.classes.begin(), result.classes.end()),
                                        Listings::Excerpts);
    text = diagnostics_of(reply);
  }
  return result.problem.empty() ? text : text + result.problem + "\n";
}

} // namespace

const char *classlint_version() {
  return CLASSLINT_VERSION;
}

classlint_checker *classlint_open(const char *const *options, char *problem, size_t problem_size) {
  auto fail = [&](const char *reason) {
    if (problem)
      std::snprintf(problem, problem_size, "%s", reason);
    return nullptr;
  };
  try {
    Result<std::shared_ptr<Session>> session = open_session(options);
    if (!session)
      return fail(printable(describe(session.error())).c_str());
    return new classlint_checker{std::move(*session)};
  } catch (const std::bad_alloc &) {
    return fail(out_of_memory);
  } catch (const std::exception &error) {
    return fail(error.what());
  }
}

void classlint_close(classlint_checker *checker) {
  delete checker;
}

classlint_result *classlint_check(classlint_checker *checker, const void *bytes, size_t size) {
  classlint_class only{bytes, size};
  return classlint_check_group(checker, &only, 1);
}

classlint_result *classlint_check_group(classlint_checker *checker, const classlint_class *classes,
                                        size_t count) {
  try {
    return check_given(checker, classes, count).release();
  } catch (const std::exception &) {
    return nullptr;
  }
}

void classlint_free(classlint_result *result) {
  delete result;
}

const char *classlint_verdict(const classlint_result *result) {
  return result ? result->verdict.c_str() : "UNCHECKED";
}

const char *classlint_problem(const classlint_result *result) {
  return !result ? out_of_memory : result->problem.empty() ? nullptr : result->problem.c_str();
}

size_t classlint_finding_count(const classlint_result *result) {
  return result ? result->findings.size() : 0;
}

const classlint_finding *classlint_finding_at(const classlint_result *result, size_t index) {
  return index < classlint_finding_count(result) ? &result->findings[index] : nullptr;
}

const char *classlint_text(classlint_result *result) {
  try {
    if (result && !result->text)
      result->text = text_for(*result);
    return result ? result->text->c_str() : out_of_memory;
  } catch (const std::exception &) {
    return out_of_memory;
  }
}
