#include "tests/cli/shell.h"
#include "tests/support/catch.h"
#include "tests/support/class_builder.h"
#include "tests/support/scratch_folder.h"

namespace classlint::testing {
namespace {

std::string frame_of(const std::string &bytes) {
  return big_endian(bytes.size(), 4) + bytes;
}

/// `iconst_0`, and `ireturn` or `areturn`.
std::string zero_class(StringRef name, bool is_sound, StringRef super = "java/lang/Object") {
  return ClassBuilder(name, super).method("zero", "()I", {is_sound ? "\x03\xac" : "\x03\xb0"}).build();
}

Outcome stream(const std::string &input, StringRef options = "") {
  ScratchFolder folder;
  folder.write("input", input);
  return shell("classlint stream <input " + options.str(), folder.path().c_str());
}

const std::string clean_answer = "{\"verdict\": \"OK\", \"findings\": []}\n";

} // namespace

TEST_CASE("stream answers each class in order, whatever the threads") {
  std::string input, verdicts;
  for (int i = 0; i < 2100; ++i) {
    input += frame_of(i % 7 == 0 ? "" : zero_class(format("p/C{0}", i), i % 3 == 0));
    verdicts += i % 7 == 0 ? "ClassFormatError\n" : i % 3 == 0 ? "OK\n" : "VerifyError\n";
  }
  CHECK(stream(input, "-j 3 | cut -d'\"' -f4").out == verdicts);
  Outcome alone = stream(input, "-j 1");
  CHECK(alone.status == 1);
  CHECK(alone.out == stream(input, "-j 3").out);
  CHECK(stream("").status == 0);
}

TEST_CASE("stream gives the findings of --isolate") {
  Outcome outcome = shell(R"sh(
    "${JAVA_HOME:+$JAVA_HOME/bin/}jar" xf shop.jar
    perl -0777 -ne 'print pack("N/a*", $_)' shop/Invoice.class | classlint stream -cp pricing-2.jar
    classlint --isolate shop/Invoice.class -cp pricing-2.jar --output-format json | sed '1d; $d; s/^  //' | paste -sd' '
  )sh");
  auto [answer, findings] = StringRef(outcome.out).split('\n');
  CHECK(has(findings, "missing-method"));
  CHECK(answer.str() == R"({"verdict": "NoSuchMethodError", "findings": [)" + findings.rtrim().str() + "]}");
}

TEST_CASE("stream answers before the next request has come whole") {
  ScratchFolder folder;
  std::string frame = frame_of(zero_class("C", true));
  folder.write("first", frame + frame.substr(0, 6));
  folder.write("second", frame.substr(6));
  Outcome outcome = shell(R"(
    mkfifo answers
    { cat first; read -r line; echo "$line" >seen; cat second; exec >&-; cat >>seen; } <answers |
      timeout 60 classlint stream >answers
    cat seen)",
                          folder.path().c_str());
  CHECK(outcome.out == clean_answer + clean_answer);
}

TEST_CASE("stream names what is wrong with a frame, after it has answered the others") {
  std::string sound = frame_of(zero_class("C", true));
  auto [rest, cause] = GENERATE_COPY(table<std::string, std::string>({
      {sound.substr(0, 2), "request 2 is cut short: the input ends after 2 bytes of it, and 2 more are due"},
      {sound.substr(0, sound.size() - 5), "and 5 more are due"},
      {big_endian((64 << 20) + 1, 4), "request 2 has a length of 67,108,865 bytes, over the limit of 64 MiB"},
      {sound.substr(4), "request 2 starts with a class file; send its length first"},
  }));
  Outcome outcome = stream(sound + rest);
  CHECK(outcome.status == 2);
  CHECK(outcome.out == clean_answer);
  CHECK(has(outcome.err, cause));
}

TEST_CASE("stream takes groups, and can add the text") {
  std::string sub = frame_of(zero_class("Sub", true, "Base")), two = big_endian(2, 4);
  Outcome outcome = stream(two + sub + frame_of(zero_class("Base", true)) + two + sub + sub + two + sub +
                               frame_of(zero_class("Base", false)),
                           "--groups --output-format full");
  SmallVector<StringRef> lines;
  StringRef(outcome.out).rtrim().split(lines, '\n');
  REQUIRE(lines.size() == 3);
  CHECK(lines[0] == R"({"verdict": "OK", "findings": [], "text": ""})");
  CHECK(
      has(lines[1], R"({"verdict": null, "findings": [], "problem": "two of the classes are named `Sub`")"));
  CHECK(has(lines[2], R"({"verdict": "VerifyError")"));
  CHECK(has(lines[2], "--> Base.class in int zero()"));
  CHECK(outcome.status == 2);
  CHECK(has(outcome.err, "request 2: two of the classes"));
}

TEST_CASE("stream refuses a group past the limit before it has come") {
  for (const std::string &start : {big_endian((1 << 18) + 1, 4), zero_class("C", true)}) {
    Outcome outcome = stream(start, "--groups");
    CHECK(outcome.status == 2);
    CHECK(has(outcome.err, "classes, over the limit of 262,144"));
  }
}

TEST_CASE("stream waits on an input that does not block") {
  ScratchFolder folder;
  folder.write("frame", frame_of(zero_class("C", true)));
  Outcome outcome = shell(R"(
    mkfifo answers
    { cat frame; read -r line; sleep 0.1; cat frame; exec >&-; cat >seen; } <answers |
      timeout 60 perl -MFcntl -e 'fcntl STDIN, F_SETFL, O_NONBLOCK; exec "classlint", "stream"' >answers
    cat seen)",
                          folder.path().c_str());
  CHECK(outcome.out == clean_answer);
  CHECK(outcome.err.empty());
}

TEST_CASE("stream ends when nobody reads its answers") {
  ScratchFolder folder;
  folder.write("frame", frame_of(zero_class("C", true)));
  Outcome outcome =
      shell("while cat frame; do :; done | { timeout 60 classlint stream; echo $? >status; } | head -1\n"
            "cat status",
            folder.path().c_str());
  CHECK(outcome.out == clean_answer + "2\n");
}

} // namespace classlint::testing
