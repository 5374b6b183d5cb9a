// The parts of the command line and the driver that can be tried without a process.
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"
#include "tools/cli/argument_files.h"
#include "tools/cli/commands.h"
#include "tools/driver/progress_bar.h"
#include "tools/driver/suggestion.h"

#include <future>

namespace classlint::testing {

using Words = std::vector<std::string>;

TEST_CASE("An argument file is split as java splits it") {
  CHECK(split_arguments(" a\tb\r\nc\rd\fe\n") == Words{"a", "b", "c", "d", "e"});
  CHECK(split_arguments("# all\na # rest\n'#b'") == Words{"a", "#b"});
  CHECK(split_arguments(R"("a b" c' "d"'e "")") == Words{"a b", "c \"d\"e", ""});
  CHECK(split_arguments(R"(a\tb "a\tb\\\"\q")") == Words{"a\\tb", "a\tb\\\"q"});
  CHECK(split_arguments("\"a:\\\r\n    b:\\\n  \\ c\"") == Words{"a:b: c"});
  CHECK(split_arguments("\"open quote\nnext") == Words{"open quote", "next"});
  CHECK(split_arguments("\"a\\") == Words{"a"});
}

TEST_CASE("Argument files are expanded in place, one level deep") {
  ScratchFolder folder;
  std::string file = "@" + folder.write("list", "\xEF\xBB\xBFone\r\n@two\r\n");
  CHECK(expand_argument_files({"a", file.c_str(), "@@b", "@"}).value() ==
        Words{"a", "one", "@two", "@b", "@"});

  file = "@" + folder.write("wide", StringRef("\xFF\xFE"
                                              "a\0",
                                              4));
  auto refused = expand_argument_files({file.c_str()});
  REQUIRE_FALSE(refused.has_value());
  CHECK(StringRef(refused.error().message).contains("UTF-16"));
}

TEST_CASE("Options are spelled as for java, and operands are left as they are") {
  CheckOptions options;
  CommandLine command_line("");
  add_class_path_options(command_line, options);
  auto operands = command_line.parse(
      Words{"-cp", "a:lib/*", "[x,y]", "-classpath", "b:", "--class-path=[c,d]", "-release", "11",
            "--add-modules", "m,n", "z", "--add-exports=m/p=q", "--enable-preview", "--", "-cp", "--"});
  CHECK(operands.value() == Words{"[x,y]", "z", "-cp", "--"});
  CHECK(options.class_path == Words{"a", "lib/*", "b", ".", "[c,d]"});
  CHECK(options.release == 11);
  CHECK(options.add_modules == Words{"m", "n"});
  CHECK(options.add_exports == Words{"m/p=q"});
  CHECK(options.enable_preview);
}

TEST_CASE("Only a near name is suggested") {
  std::vector<StringRef> names{"missing-class", "missing-method", "bad-magic"};
  CHECK(suggestion_for("Missing_Metod", names) == "; did you mean `missing-method`?");
  CHECK(suggestion_for("magic", names) == "; did you mean `bad-magic`?");
  CHECK(suggestion_for("unrelated", names).empty());
}

namespace {

/// Collects text, and says when the first has come.
class WatchedStream : public llvm::raw_ostream {
public:
  WatchedStream() : raw_ostream(/*unbuffered=*/true) {}

  std::string text;
  std::promise<void> first_write;

private:
  void write_impl(const char *bytes, size_t size) override {
    if (text.empty())
      first_write.set_value();
    text.append(bytes, size);
  }
  uint64_t current_pos() const override { return text.size(); }
};

} // namespace

TEST_CASE("The progress bar waits for its delay, and leaves nothing behind") {
  Progress progress;
  progress.pass = "scan";
  progress.done = 1;
  progress.total = 3;
  WatchedStream terminal;
  std::optional<ProgressBar> bar;
  bar.emplace(terminal, progress, std::chrono::hours(1));
  bar.reset();
  CHECK(terminal.text.empty());

  std::future<void> drawn = terminal.first_write.get_future();
  bar.emplace(terminal, progress, std::chrono::milliseconds(0));
  drawn.wait();
  bar.reset();
  CHECK(starts_with(terminal.text, "\r\x1b[Kscan     [==========                    ] 1/3"));
  CHECK(ends_with(terminal.text, "\r\x1b[K"));
}

} // namespace classlint::testing
