#include "tools/inspect/inspect.h"

#include "loader/source/file_names.h"
#include "tools/driver/class_names.h"
#include "tools/driver/driver.h"
#include "tools/inspect/formats.h"
#include "tools/report/wording.h"

#include <llvm/ADT/StringSet.h>

namespace classlint::inspect {
namespace {

constexpr size_t most_dimensions = 255;

/// Tries `p/Outer/Inner`, then `p/Outer$Inner` and so on. Empty if no loader finds one.
std::string find_by_full_name(Program &program, StringRef typed) {
  Interner &interner = program.worker(0).linker.interner();
  std::string name = with_slashes(typed);
  while (!program.loaders.first_to_find(name).locate(interner.intern(name)).entry) {
    size_t slash = name.rfind('/');
    if (slash == std::string::npos)
      return "";
    name[slash] = '$';
  }
  return name;
}

Result<std::string> find_class(Program &program, StringRef typed) {
  if (std::string name = find_by_full_name(program, typed); !name.empty())
    return name;
  std::vector<const Entry *> entries;
  program.class_path.for_each_entry([&](const Entry &entry) { entries.push_back(&entry); });
  std::vector<const Entry *> found = entries_named(typed, entries);
  if (found.empty()) {
    std::string name = find_by_full_name(program, "java.lang." + typed.str());
    return name.empty() ? Result<std::string>(tl::unexpected(no_such_class(typed, entries))) : name;
  }
  std::vector<std::string> names;
  llvm::StringSet<> seen;
  for (const Entry *entry : found)
    if (seen.insert(entry->name).second)
      names.push_back("`" + with_dots(entry->name) + "`");
  if (names.size() > 1)
    return problem("", format("`{0}` could be any of {1}", typed,
                              enumerate(ArrayRef<std::string>(names).take_front(3), names.size())));
  StringRef name = found.front()->name;
  if (!program.loaders.first_to_find(name).locate(program.worker(0).linker.interner().intern(name)).entry)
    return problem(file_of(*found.front()), "it is never loaded, as a module of the JDK has its package");
  return name.str();
}

/// Takes `p.C`, `int[][]` and `[Lp/C;`, and gives the name as a Class constant has it.
Result<std::string> find_type(Program &program, StringRef typed) {
  StringRef element = typed.ltrim('[');
  size_t dimensions = typed.size() - element.size();
  bool is_descriptor = dimensions > 0 && !(element.consume_back(";") && element.consume_front("L"));
  while (element.consume_back("[]"))
    ++dimensions;
  if (dimensions == 0)
    return find_class(program, element);
  if (dimensions > most_dimensions)
    return problem("", "an array has at most 255 dimensions");
  std::string brackets(dimensions, '[');
  for (const char *code : {"Z", "B", "C", "S", "I", "J", "F", "D"})
    if (element == (is_descriptor ? code : java_type(code)))
      return brackets + code;
  TRY_LET(name, find_class(program, element));
  return brackets + 'L' + name + ';';
}

Result<ExitStatus> inspect_program(Program &program, const Request &request) {
  if (request.has_compact_headers && program.release.number() < compact_headers_release)
    return problem("", format("--compact-object-headers needs Java {0} or later, and the target is Java {1}",
                              compact_headers_release, program.release.number()));
  TRY_LET(name, find_type(program, request.class_name));
  TRY_LET(inspection, inspect_class(program, name, request.has_compact_headers));
  ExitStatus written = write_output(request.destination, [&](llvm::raw_ostream &out) {
    (request.format == Format::Json ? write_json : write_text)(out, program, inspection);
  });
  return std::max(written, inspection.loading.failure ? ExitStatus::ErrorsFound : ExitStatus::Clean);
}

} // namespace

ExitStatus run(const Request &request) {
  if (Result<void> safe = protect_inputs(request.program, request.destination); !safe)
    return complain(safe.error());
  Result<std::unique_ptr<Program>> program = open_program(request.program);
  if (!program)
    return complain(program.error());
  ExitStatus opened = complain_of_class_path((*program)->class_path);
  Result<ExitStatus> status = inspect_program(**program, request);
  return std::max(opened, status ? *status : complain(status.error()));
}

} // namespace classlint::inspect
