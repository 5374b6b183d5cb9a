#include "tools/cli/commands.h"
#include "tools/cli/frames.h"
#include "tools/driver/driver.h"
#include "tools/driver/session.h"

#include <fcntl.h>
#include <unistd.h>

namespace classlint {
namespace {

constexpr const char *stream_usage = R"(Checks the class files on standard input, each as with --isolate.

Usage:
  classlint stream [OPTIONS]

A request is a length, as four bytes with the highest first, and a class file of that length.
Its answer is one line: {"verdict": "OK", "findings": []}
)";

enum class AnswerFormat : uint8_t { Json, Full };

/// One answer, and what it means for the exit status.
struct Line {
  std::string text, problem;
  bool fails = false;
};

class Streamer {
public:
  Streamer(Session &session, AnswerFormat answer_format, Severity fail_on)
      : session_(session), wants_text_(answer_format == AnswerFormat::Full), fail_on_(fail_on) {}

  ExitStatus run(FrameReader &reader, llvm::raw_fd_ostream &out) {
    while (!out.has_error()) {
      Result<std::vector<Request>> requests = reader.read_some();
      if (!requests)
        return complain(requests.error());
      if (requests->empty())
        break;
      answer_all(*requests, out);
    }
    return status_;
  }

private:
  void answer_all(ArrayRef<Request> requests, llvm::raw_ostream &out) {
    constexpr size_t requests_per_task = 8;
    std::vector<Line> lines(requests.size());
    session_.sources().workers.for_each(requests.size(), requests_per_task,
                                        [&](size_t i, unsigned) { lines[i] = line_for(requests[i]); });
    for (const Line &line : lines) {
      out << line.text;
      ++answered_;
      if (!line.problem.empty())
        status_ = complain({format("request {0}", answered_), line.problem});
      else if (line.fails)
        status_ = std::max(status_, ExitStatus::ErrorsFound);
    }
    out.flush();
  }

  Line line_for(const Request &request) const {
    Reply reply = session_.check(request, wants_text_ ? Listings::Excerpts : Listings::Without);
    Line line{.problem = reply.problem};
    line.fails = llvm::any_of(reply.findings, [&](const Finding &one) { return one.severity >= fail_on_; });
    llvm::raw_string_ostream out(line.text);
    write_json_reply(out, reply, wants_text_ ? std::optional(diagnostics_of(reply)) : std::nullopt);
    return line;
  }

  Session &session_;
  bool wants_text_;
  Severity fail_on_;
  uint64_t answered_ = 0;
  ExitStatus status_ = ExitStatus::Clean;
};

/// More requests at a time keep the threads busy. It is only a hint, and fails for what is no pipe.
void widen_pipes() {
#ifdef F_SETPIPE_SZ
  for (int descriptor : {STDIN_FILENO, STDOUT_FILENO})
    fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
}

void add_session_options(CommandLine &command_line, Options &options) {
  add_class_path_options(command_line, options.check);
  add_until_option(command_line, options.check);
  add_rule_options(command_line, options);
  add_jobs_option(command_line, options.check);
}

} // namespace

Result<Options> read_session_options(ArrayRef<std::string> arguments) {
  Options options;
  OptionReader reader("", "", options,
                      [&](CommandLine &command_line) { add_session_options(command_line, options); });
  TRY_LET(operands, reader.read(arguments));
  if (!operands.empty())
    return problem("", format("`{0}` is no option; put dependencies after -cp", operands.front()));
  TRY(reader.add_configuration());
  return options;
}

ExitStatus stream_command(ArrayRef<std::string> arguments) {
  Options options;
  AnswerFormat answer_format = AnswerFormat::Json;
  bool in_groups = false;
  auto declare = [&](CommandLine &command_line) {
    add_session_options(command_line, options);
    add_fail_on_option(command_line, options.triage);
    command_line.flag("--groups", in_groups, "A request is a count and that many classes, for one loader");
    command_line.choice("--output-format", "FORMAT", answer_format, {"json", "full"},
                        "The answers; full adds the diagnostics as text");
    command_line.flag("--isolate", options.check.isolate, "Always so");
  };
  OptionReader reader(stream_usage, "", options, declare);
  auto operands = reader.parse(arguments);
  if (!operands)
    return operands.error();
  if (!operands->empty())
    return usage_error("`stream` reads its classes from standard input; put dependencies after -cp");
  if (Result<void> configured = reader.add_configuration(); !configured)
    return complain(configured.error());

  Severity fail_on = options.triage.fail_on;
  Result<std::unique_ptr<Session>> session = Session::open(std::move(options));
  if (!session)
    return complain(session.error());
  ExitStatus opened = complain_of_class_path((*session)->sources().class_path), answered = ExitStatus::Clean;
  widen_pipes();
  FrameReader frames(STDIN_FILENO, in_groups);
  ExitStatus written = write_output({}, [&](llvm::raw_fd_ostream &out) {
    answered = Streamer(**session, answer_format, fail_on).run(frames, out);
  });
  return std::max({opened, answered, written});
}

} // namespace classlint
