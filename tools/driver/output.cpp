#include "tools/driver/output.h"

#include "tools/report/annotation.h"
#include "tools/report/wording.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <cstdlib>
#include <unistd.h>

namespace classlint {
namespace {

namespace fs = llvm::sys::fs;

StringRef environment_value(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

/// For a file such as /dev/stdout.
std::optional<int> standard_descriptor_of(const fs::file_status &file) {
  for (int standard : {STDOUT_FILENO, STDERR_FILENO})
    if (fs::file_status open; !fs::status(standard, open) && fs::equivalent(open, file))
      return standard;
  return std::nullopt;
}

bool is_replaceable(StringRef path, const fs::file_status &file) {
  return fs::is_regular_file(file) && !starts_with(path, "/dev/fd/") && !starts_with(path, "/proc/");
}

class Writer {
public:
  Writer(ColorChoice color, function_ref<void(llvm::raw_fd_ostream &)> write)
      : color_(color), write_(write) {}

  std::error_code to_descriptor(int descriptor) const {
    llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/false);
    out.SetBufferSize(size_t{64} << 10);
    out.enable_colors(color_ == ColorChoice::Auto
                          ? environment_value("NO_COLOR").empty() && is_capable_terminal(descriptor)
                          : color_ == ColorChoice::Always);
    write_(out);
    out.flush();
    std::error_code error = out.error();
    out.clear_error();
    return error;
  }

  std::error_code to_file(const std::string &path) const {
    fs::file_status old;
    if (fs::status(path, old))
      return by_renaming(path, std::nullopt);
    // The stream's position and mode must hold, whatever kind of file it leads to.
    if (std::optional<int> standard = standard_descriptor_of(old))
      return to_descriptor(*standard);
    if (!is_replaceable(path, old))
      return in_place(path);
    llvm::SmallString<128> target; // A symbolic link stays one.
    if (std::error_code error = fs::real_path(path, target))
      return error;
    return by_renaming(target, old.permissions());
  }

private:
  std::error_code to_descriptor_and_close(int descriptor) const {
    std::error_code error = to_descriptor(descriptor);
    std::error_code close_error = fs::closeFile(descriptor);
    return error ? error : close_error;
  }

  std::error_code in_place(StringRef path) const {
    int descriptor = -1;
    std::error_code error = fs::openFileForWrite(path, descriptor, fs::CD_OpenAlways, fs::OF_Append);
    return error ? error : to_descriptor_and_close(descriptor);
  }

  std::error_code by_renaming(StringRef path, std::optional<fs::perms> permissions) const {
    // LLVM's unique names would take a `%` in the folder's name for a pattern.
    llvm::SmallString<128> name, draft(llvm::sys::path::parent_path(path));
    fs::createUniquePath(".classlint-%%%%%%%%%%%%", name, /*MakeAbsolute=*/false);
    llvm::sys::path::append(draft, name);
    int descriptor = -1;
    if (std::error_code error = fs::openFileForWrite(draft, descriptor, fs::CD_CreateNew))
      return error;
    if (permissions) // Some file systems have none to keep.
      std::ignore = fs::setPermissions(descriptor, *permissions);
    std::error_code error = to_descriptor_and_close(descriptor);
    if (!error)
      error = fs::rename(draft, path);
    if (error)
      std::ignore = fs::remove(draft);
    return error;
  }

  ColorChoice color_;
  function_ref<void(llvm::raw_fd_ostream &)> write_;
};

} // namespace

bool would_replace(const std::string &file) {
  fs::file_status old;
  return file != "-" && !fs::status(file, old) && !standard_descriptor_of(old) && is_replaceable(file, old);
}

ExitStatus write_output(const Destination &destination, function_ref<void(llvm::raw_fd_ostream &)> write) {
  Writer writer(destination.color, write);
  bool is_standard = destination.file.empty() || destination.file == "-";
  std::error_code error =
      is_standard ? writer.to_descriptor(STDOUT_FILENO) : writer.to_file(destination.file);
  if (!error)
    return ExitStatus::Clean;
  if (error == std::errc::broken_pipe) // The reader, such as `head`, has seen enough.
    return ExitStatus::Trouble;
  return complain({is_standard ? "standard output" : destination.file, "cannot write: " + error.message()});
}

ExitStatus complain(const Problem &trouble) {
  llvm::errs() << "classlint: " + printable(describe(trouble)) + "\n";
  llvm::errs().clear_error(); // There is nowhere left to report it, and LLVM would abort at exit.
  return ExitStatus::Trouble;
}

bool is_capable_terminal(int descriptor) {
  return isatty(descriptor) && environment_value("TERM") != "dumb";
}

} // namespace classlint
