// The program itself, run from a shell on the classes of tools/demo.
#include "tests/cli/shell.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace classlint::testing {
namespace {

constexpr const char *broken_verdicts = "shop.jar!/shop/Checkout.class\tVerifyError\toperand-type\n"
                                        "shop.jar!/shop/Invoice.class\tNoSuchMethodError\tmissing-method\n";

} // namespace

TEST_CASE("A sound program gets one line and status 0", "[check]") {
  Outcome run = shell("classlint shop.jar -cp pricing-1.jar");
  CHECK(run.status == 0);
  CHECK(starts_with(run.out, "Checked 2 classes for Java "));
  CHECK(ends_with(run.out, ": no errors.\n"));
  CHECK(run.err.empty());
}

TEST_CASE("Each planted fault is found, in every format, with status 1", "[check]") {
  for (const char *output_format : {"full", "concise", "json", "html"}) {
    Outcome run = shell(format("broken --output-format {0}", output_format));
    INFO(run.out << run.err);
    CHECK(run.status == 1);
    CHECK(run.err.empty());
    for (const char *part : {"VerifyError", "NoSuchMethodError", "NoClassDefFoundError", "Invoice.java"})
      CHECK(has(run.out, part));
  }
  CHECK(shell("broken --output-format verdicts | sort").out == broken_verdicts);
  CHECK(has(shell("broken").out,
            "--> shop.jar!/shop/Invoice.class (Invoice.java:8) in long amount(int, int)\n"));
}

TEST_CASE("Options reach the check", "[check]") {
  CHECK(shell("broken --until load").status == 0);
  CHECK(has(shell("broken --until verify").out, ": 1 error;"));
  CHECK(has(shell("broken --release 8 --output-format verdicts").out, "\tUnsupportedClassVersionError\t"));
  CHECK(shell("cp shop/shop/Invoice.class 1.bin; classlint --isolate 1.bin -cp pricing-1 --output-format "
              "verdicts")
            .out == "1.bin\tOK\t\n");
  CHECK(shell("mkdir lib; cp pricing-1.jar lib; classlint shop -cp 'lib/*'").status == 0);
  CHECK(shell("broken -j1").out == shell("broken -j 7").out);
  CHECK(StringRef(shell("broken --show pricing.Audit").out).count("error[") == 1);
  CHECK(has(shell("broken --timings").err, "\ntotal "));
  CHECK(
      shell(R"(printf '\357\273\277-cp\r\n"pricing-1.jar"\r\nshop.jar\r\n' >list; classlint @list)").status ==
      0);
  CHECK(shell("mv shop explain; classlint ./explain -cp pricing-1").status == 0);
}

TEST_CASE("An unreadable input is named, and the others are still checked", "[check]") {
  Outcome run = shell("broken absent.jar --output-format verdicts >rows; status=$?; sort rows; exit $status");
  CHECK(run.status == 2);
  CHECK(run.out == broken_verdicts);
  CHECK(starts_with(run.err, "classlint: absent.jar: "));
  CHECK(has(shell("broken absent.jar").out, "The check is incomplete"));
}

TEST_CASE("Nothing to check is never a success", "[check]") {
  for (const char *script : {"mkdir nothing; classlint nothing", "classlint shop.jar --jdk nothing"}) {
    Outcome run = shell(script);
    CHECK(run.status == 2);
    CHECK(has(run.err, "nothing"));
    CHECK_FALSE(has(run.out, "no errors"));
  }
}

TEST_CASE("The report never replaces an input") {
  for (const char *arguments : {"-o shop.jar pricing-1.jar", "-o link ./link"}) {
    Outcome run = shell(
        format("ln -s shop.jar link; classlint {0}; echo $?; cmp shop.jar \"$DEMO/shop.jar\"", arguments));
    CHECK(run.out == "2\n");
    CHECK(run.status == 0);
    CHECK(has(run.err, "would replace"));
  }
}

TEST_CASE("A usage error says what is wrong, with status 2") {
  for (auto [arguments, complaint] : std::vector<std::pair<StringRef, StringRef>>{
           {"", "no input"},
           {"shop.jar --isolat", "unknown option `--isolat`; did you mean `--isolate`?"},
           {"shop.jar --output-format jsno", "did you mean `json`?"},
           {"shop.jar --release 1.8", "--release: expected one whole number from 8"},
           {"shop.jar -j -1", "--jobs: expected one whole number"},
           {"--jdk= shop.jar", "--jdk: the value is empty"},
           {"shop.jar -cp", "--class-path"},
           {"shop.jar --show all --output-format json", "--show is for"},
           {"@absent", "absent: cannot read this argument file: No such file"},
           {"explain mising-frame", "there is no rule `mising-frame`; did you mean `missing-frame`?"},
           {R"sh("--$(printf '\033')[2J")sh", "`--\\u001b[2J`"}}) {
    Outcome run = shell("classlint " + arguments.str());
    INFO(run.err);
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    CHECK(has(run.err, complaint));
  }
}

TEST_CASE("Help, version and explain need no JDK") {
  auto without_jdk = [](StringRef arguments) {
    Outcome run = shell("JAVA_HOME=absent classlint " + arguments.str());
    CHECK(run.status == 0);
    return run.out;
  };
  CHECK(starts_with(without_jdk("--version"), "classlint 0."));
  CHECK(has(without_jdk("--help"), "--class-path PATH"));
  CHECK(has(without_jdk("explain --help"), "classlint explain RULE"));
  CHECK(has(without_jdk("explain"), "\n  missing-frame "));
  CHECK(
      has(without_jdk("explain missing-frame"), "Phase: verify. Severity: error. JVM error: `VerifyError`."));
  CHECK(starts_with(without_jdk("explain java.lang.NoSuchFieldError"), "resolve\n  missing-field "));
}

TEST_CASE("The usage page has every option") {
  std::string page = read_file(PROJECT_FOLDER "/docs/usage.md");
  std::string options = shell("classlint --help | grep -o -e '--[a-z-]*'").out;
  CHECK(has(options, "--jdk\n"));
  for (StringRef rest = options; !rest.empty(); rest = rest.split('\n').second) {
    INFO(rest.split('\n').first.str());
    CHECK(has(page, "`" + rest.split('\n').first.str()));
  }
}

TEST_CASE("-o replaces a file whole, and keeps its mode and the links to it") {
  Outcome run = shell("mkdir 100%; cd 100%; echo old >file; chmod 640 file; ln -s file link\n"
                      "classlint explain bad-magic -o link; ls -A; stat -c %a file; head -n 1 file");
  CHECK(run.out == "file\nlink\n640\nbad-magic\n");
}

TEST_CASE("-o writes through to streams") {
  CHECK(shell("echo first; classlint explain -o /dev/stdout; echo last").out ==
        "first\n" + shell("classlint explain").out + "last\n");
  CHECK(starts_with(shell("classlint explain bad-magic -o /dev/stderr").err, "bad-magic\n"));
  CHECK(shell("classlint explain bad-magic -o /dev/fd/3 3>&1 >/dev/null | head -n 1").out == "bad-magic\n");
  CHECK(shell("classlint explain -o /dev/null && test -c /dev/null").status == 0);
}

TEST_CASE("A failed write is reported, and loses nothing") {
  for (auto [script, complaint] : std::vector<std::pair<StringRef, StringRef>>{
           {"classlint explain >/dev/full", "standard output: cannot write: No space left on device"},
           {"classlint explain -o /dev/full", "/dev/full: cannot write: No space left on device"},
           {"classlint explain >&-", "standard output: cannot write: Bad file descriptor"},
           {"classlint explain -o absent/file", "absent/file: cannot write: No such file or directory"},
           {"classlint explain -o shop", "shop: cannot write: Is a directory"}}) {
    Outcome run = shell(script);
    CHECK(run.status == 2);
    CHECK(run.err == "classlint: " + complaint.str() + "\n");
  }
  CHECK(
      shell(
          "mkdir d; cd d; echo old >file; (ulimit -f 1; classlint explain -o file); echo $?; ls -A; cat file")
          .out == "2\nfile\nold\n");
  CHECK(shell("classlint --no-such-option 2>/dev/full").status == 2);
}

TEST_CASE("A closed pipe ends the run quietly") {
  Outcome run = shell("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; classlint explain >&4");
  CHECK(run.status == 2);
  CHECK(run.err.empty());
}

TEST_CASE("Colour needs a terminal, and yields to NO_COLOR and --color") {
  auto is_colored = [](StringRef script) {
    Outcome run = shell(script);
    CHECK(has(run.out, "bad-magic"));
    return has(run.out, "\x1b[");
  };
  CHECK_FALSE(is_colored("classlint explain"));
  CHECK(is_colored("NO_COLOR=1 classlint explain --color always"));
  CHECK(is_colored("TERM=xterm script -qc 'classlint explain' /dev/null"));
  CHECK_FALSE(is_colored("TERM=xterm NO_COLOR=1 script -qc 'classlint explain' /dev/null"));
  CHECK_FALSE(is_colored("TERM=dumb script -qc 'classlint explain' /dev/null"));
  CHECK_FALSE(is_colored("TERM=xterm script -qc 'classlint explain --color never' /dev/null"));
}

} // namespace classlint::testing
