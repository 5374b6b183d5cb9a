// Options that several commands have.
#include "tools/cli/commands.h"

#include "verifier/base/release.h"

#include <llvm/Support/Program.h>

namespace classlint {

static CommandLine::ValueReader path_reader(std::vector<std::string> &path) {
  return [&path](StringRef value) {
    SmallVector<StringRef> elements;
    value.split(elements, llvm::sys::EnvPathSeparator);
    for (StringRef element : elements) // To java, an empty one is the working folder.
      path.push_back(element.empty() ? "." : element.str());
    return "";
  };
}

static std::string read_releases(StringRef list, Releases allowed, CheckOptions &options) {
  SmallVector<StringRef> items;
  list.split(items, ',');
  if (items.size() > 1 && allowed == Releases::One)
    return format("this command takes one release, found `{0}`", list);
  std::vector<unsigned> numbers;
  for (StringRef item : items)
    if (unsigned &number = numbers.emplace_back();
        item.trim().getAsInteger(10, number) || number < Release::oldest || number > highest_release)
      return format("expected one whole number from {0} to {1}, found `{2}`", Release::oldest,
                    highest_release, item);
  options.release = numbers.front();
  options.further_releases.assign(numbers.begin() + 1, numbers.end());
  return "";
}

void add_class_path_options(CommandLine &command_line, CheckOptions &options, Releases releases) {
  command_line.option("--class-path", "PATH", "Dependencies, as for java; also -cp and -classpath",
                      path_reader(options.class_path));
  command_line.option("-p,--module-path", "PATH", "Modules, as for java", path_reader(options.module_path));
  command_line.text("--jdk", "HOME", options.jdk, "The JDK (default: JAVA_HOME, then the java on PATH)");
  command_line.option(
      "--release", releases == Releases::Several ? "N,..." : "N",
      "The Java release that will run the code (default: the JDK's)",
      [&options, releases](StringRef list) { return read_releases(list, releases, options); });
  command_line.option("--add-exports", "M/P=ALL-UNNAMED", "Export package P of module M, as for java",
                      [&options](StringRef value) {
                        options.add_exports.push_back(value.str());
                        return "";
                      });
  command_line.option("--add-reads", "M=N,...", "Let module M read module N, as for java",
                      [&options](StringRef value) {
                        options.add_reads.push_back(value.str());
                        return value.contains('=') ? "" : "it is not of the form `module=other`";
                      });
  command_line.list("--add-modules", "M,...", options.add_modules, "Resolve more modules, as for java");
  command_line.flag("--enable-preview", options.enable_preview, "Accept classes that use preview features");
}

void add_until_option(CommandLine &command_line, CheckOptions &options) {
  command_line.choice("--until", "PHASE", options.until, phase_names(), "The last phase to run");
}

void add_jobs_option(CommandLine &command_line, CheckOptions &options) {
  command_line.number("-j,--jobs", options.threads, 0, most_threads, "Threads (default: one for each core)");
}

void add_destination_options(CommandLine &command_line, Destination &destination) {
  command_line.text("-o,--output", "FILE", destination.file, "Write to a file, not to standard output");
  command_line.choice("--color", "WHEN", destination.color, color_choice_names(), "When to use colour");
}

} // namespace classlint
