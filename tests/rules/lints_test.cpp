// What the corpus cannot say: sizes, module descriptors, selection and threads.
#include "loader/pipeline/program.h"
#include "rules/lint/linter.h"
#include "tests/support/catch.h"
#include "tests/support/class_builder.h"
#include "tests/support/jar_builder.h"
#include "tests/support/scratch_folder.h"

namespace classlint::testing {
namespace {

std::string u2(size_t value) {
  return {static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string repeated(StringRef text, size_t count) {
  std::string all;
  while (count-- > 0)
    all += text;
  return all;
}

/// Writes a class file. Each function gives the bytes of what it has added, or of its index.
class LintedClass {
public:
  std::string text(StringRef utf8) { return constant("\1" + u2(utf8.size()) + utf8.str()); }
  std::string named(StringRef name, char tag = 7) { return constant(tag + text(name)); }
  std::string constant(const std::string &bytes) {
    pool_ += bytes;
    return u2(count_++);
  }
  std::string attribute(StringRef name, const std::string &body) {
    return text(name) + u2(body.size() >> 16) + u2(body.size()) + body;
  }

  /// With at most one method and one attribute.
  std::string build(StringRef name, const std::string &method, const std::string &only_attribute) {
    bool is_module = name == "module-info";
    std::string header = u2(is_module ? 0x8000 : 0x21) + named(name);
    header += is_module ? u2(0) : named("java/lang/Object");
    return "\xCA\xFE\xBA\xBE" + u2(0) + u2(is_module ? 53 : 52) + u2(count_) + pool_ + header + u2(0) +
           u2(0) + u2(!method.empty()) + method + u2(!only_attribute.empty()) + only_attribute;
  }

private:
  std::string pool_;
  size_t count_ = 1;
};

std::string class_with_signature(StringRef signature) {
  LintedClass file;
  return file.build("A", "", file.attribute("Signature", file.text(signature)));
}

/// Its initialiser creates an instance of `next`.
std::string class_that_initializes(StringRef name, StringRef next) {
  LintedClass file;
  std::string code = "\xBB" + file.named(next) + "\x57\xB1";
  std::string method = u2(0x8) + file.text("<clinit>");
  method += file.text("()V") + u2(1);
  method += file.attribute("Code", u2(1) + u2(0) + u2(0) + u2(code.size()) + code + u2(0) + u2(0));
  return file.build(name, method, "");
}

Report lint_jar(const JarBuilder &jar, CheckOptions options = {}) {
  ScratchFolder folder;
  options.inputs = {folder.write("in.jar", jar.build())};
  options.observers = {make_linter};
  Progress progress;
  Result<Report> report = check(options, progress);
  REQUIRE(report.has_value());
  REQUIRE(report->problems.empty());
  return std::move(*report);
}

std::string rules_broken(const JarBuilder &jar, const CheckOptions &options = {}) {
  std::string names;
  for (const Finding &finding : lint_jar(jar, options).findings)
    names += (names.empty() ? "" : " ") + name_of(finding.rule).str();
  return names;
}

} // namespace

TEST_CASE("Type arguments may nest as deeply as a constant has room for") {
  constexpr size_t depth = 12000;
  std::string opening = "<T:" + repeated("LA<", depth) + "*", rest = ">Ljava/lang/Object;";
  CheckOptions options;
  options.rules.set(Rule::SignatureMismatch);
  options.rules.set(Rule::UnresolvedSignature);
  auto broken = [&](size_t closed) {
    return rules_broken(
        JarBuilder().add("A.class", class_with_signature(opening + repeated(">;", closed) + rest)), options);
  };
  CHECK(broken(depth).empty());
  CHECK(broken(depth - 1) == "malformed-signature");
}

TEST_CASE("A signature that is cut anywhere is malformed") {
  StringRef whole = "<K:[[IV::Lp/a/long/package/Name<+TK;*>.Inner<-[TV;>;>Ljava/lang/Object;";
  for (size_t size = 0; size <= whole.size(); ++size) {
    INFO(size);
    CHECK(rules_broken(JarBuilder().add("A.class", class_with_signature(whole.take_front(size)))) ==
          (size == whole.size() ? "" : "malformed-signature"));
  }
}

TEST_CASE("Annotation values may nest without limit") {
  auto broken = [](size_t innermost_count) {
    LintedClass file;
    std::string body = u2(1) + file.text("LMark;") + u2(1);
    body += file.text("value") + repeated("[" + u2(1), 300000) + "[" + u2(innermost_count);
    return rules_broken(
        JarBuilder().add("A.class", file.build("A", "", file.attribute("RuntimeVisibleAnnotations", body))));
  };
  CHECK(broken(0).empty());
  CHECK(broken(1) == "malformed-annotation");
}

TEST_CASE("A module's providers are checked") {
  auto broken = [](StringRef provider) {
    constexpr char module_tag = 19;
    LintedClass file;
    std::string body = file.named("m", module_tag) + repeated(u2(0), 6) + u2(1);
    body += file.named("java/lang/Runnable") + u2(1);
    body += file.named(provider);
    return rules_broken(
        JarBuilder()
            .add("module-info.class", file.build("module-info", "", file.attribute("Module", body)))
            .add("A.class", LintedClass().build("A", "", "")));
  };
  CHECK(broken("java/lang/Thread").empty());
  CHECK(broken("Missing") == "service-provider");
  CHECK(broken("A") == "service-provider");
}

TEST_CASE("A long cycle of initialisers is one finding, whatever the number of threads") {
  constexpr size_t length = 5000;
  JarBuilder jar;
  for (size_t i = 0; i < length; ++i) {
    std::string name = "C" + std::to_string(i);
    jar.store(name + ".class", class_that_initializes(name, "C" + std::to_string((i + 1) % length)));
  }
  Report alone = lint_jar(jar, {.threads = 1}), together = lint_jar(jar, {.threads = 4});
  REQUIRE(alone.findings.size() == 1);
  REQUIRE(together.findings.size() == 1);
  CHECK(alone.findings[0].rule == Rule::InitializerCycle);
  CHECK(alone.findings[0].notes.back() == "and 4988 more steps back to `C0`");
  CHECK(alone.findings[0].notes == together.findings[0].notes);
}

TEST_CASE("Each user of one internal member is told") {
  JarBuilder jar;
  for (std::string name : {"A", "B"}) {
    ClassBuilder user(name);
    uint16_t raise = user.method_ref("sun/misc/Signal", "raise", "(Lsun/misc/Signal;)V");
    jar.store(name + ".class", user.method("run", "()V", {"\x01\xB8" + u2(raise) + "\xB1"}).build());
  }
  CHECK(rules_broken(jar) == "internal-api internal-api");
}

TEST_CASE("A lint runs only if it is on, and changes no verdict") {
  JarBuilder jar;
  jar.add("A.class", class_with_signature("junk"));
  Report report = lint_jar(jar);
  REQUIRE(report.findings.size() == 1);
  CHECK(report.verdicts.at(0).error == JvmError::None);

  CheckOptions options;
  options.rules.set(Rule::MalformedSignature, false);
  CHECK(rules_broken(jar, options).empty());
  CHECK(lint_jar(jar, {.until = Phase::Resolve}).program->observers.empty());
  CHECK(lint_jar(jar, {.rules = RuleSet()}).program->observers.empty());
}

} // namespace classlint::testing
