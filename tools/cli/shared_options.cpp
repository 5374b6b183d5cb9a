// Options that several commands have.
#include "tools/cli/commands.h"

#include "verifier/base/release.h"

#include <llvm/Support/Program.h>

namespace classlint {

void add_class_path_options(CommandLine &command_line, CheckOptions &options) {
  command_line.option("--class-path", "PATH", "Dependencies, as for java; also -cp and -classpath",
                      [&options](StringRef path) {
                        SmallVector<StringRef> elements;
                        path.split(elements, llvm::sys::EnvPathSeparator);
                        for (StringRef element : elements) // To java, an empty one is the working folder.
                          options.class_path.push_back(element.empty() ? "." : element.str());
                        return "";
                      });
  command_line.text("--jdk", "HOME", options.jdk, "The JDK (default: JAVA_HOME, then the java on PATH)");
  command_line.number("--release", options.release, Release::oldest, highest_release,
                      "The Java release that will run the code (default: the JDK's)");
  command_line.option("--add-exports", "M/P=ALL-UNNAMED", "Export package P of module M, as for java",
                      [&options](StringRef value) {
                        options.add_exports.push_back(value.str());
                        return "";
                      });
  command_line.list("--add-modules", "M,...", options.add_modules,
                    "Resolve more of the JDK's modules, as for java");
  command_line.flag("--enable-preview", options.enable_preview, "Accept classes that use preview features");
}

void add_jobs_option(CommandLine &command_line, CheckOptions &options) {
  command_line.number("-j,--jobs", options.threads, 0, most_threads, "Threads (default: one for each core)");
}

void add_destination_options(CommandLine &command_line, Destination &destination) {
  command_line.text("-o,--output", "FILE", destination.file, "Write to a file, not to standard output");
  command_line.choice("--color", "WHEN", destination.color, color_choice_names(), "When to use colour");
}

} // namespace classlint
