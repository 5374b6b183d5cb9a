#include "tools/report/reply.h"

#include "tools/report/diagnostic.h"
#include "tools/report/json.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {

std::string diagnostics_of(Reply &reply) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::ListSeparator blank_line("\n");
  for (const Cause &cause : group_by_cause(reply.findings))
    for (const Group &group : cause.groups)
      write_diagnostic(out << blank_line, group);
  return text;
}

void write_json_reply(llvm::raw_ostream &out, const Reply &reply, const std::optional<std::string> &text) {
  out << R"({"verdict": )";
  if (reply.verdict)
    out << JsonString{name_of(*reply.verdict)};
  else
    out << "null";
  out << R"(, "findings": [)";
  llvm::interleaveComma(reply.findings, out,
                        [&](const Finding &finding) { write_json_finding(out, finding, reply.release); });
  out << ']';
  if (!reply.problem.empty())
    out << R"(, "problem": )" << JsonString{reply.problem};
  if (text)
    out << R"(, "text": )" << JsonString{*text};
  out << "}\n";
}

} // namespace classlint
