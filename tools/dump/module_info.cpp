#include "tools/dump/module_info.h"

#include "loader/source/file_names.h"
#include "loader/source/files.h"
#include "loader/source/zip.h"
#include "verifier/base/limits.h"
#include "verifier/base/release.h"
#include "verifier/base/text.h"

namespace classlint::dump {

static Result<void> visit_in_archive(const std::string &path, ModuleInfoVisitor visit) {
  TRY_LET(file, MappedFile::open(path));
  TRY_LET(zip, Zip::open(file.bytes(), path, Release()));
  std::vector<uint64_t> records;
  TRY(zip.for_each([&](const ZipEntry &entry) {
    if (simple_name_of(entry.name) == module_info_file)
      records.push_back(entry.record);
  }));
  if (records.empty())
    return problem(path, "it has no `module-info.class`");
  ReadBuffer buffer;
  for (uint64_t record : records) {
    TRY_LET(bytes, zip.read(record, {limits::class_bytes, "a class"}, buffer));
    visit(zip.file_of(record), bytes);
  }
  return {};
}

bool asks_for_module_info(StringRef input, StringRef selection) {
  return simple_name_of(input) == module_info_file || selection == module_info_file ||
         selection == "module-info";
}

Result<void> for_each_module_info(const std::string &input, ModuleInfoVisitor visit) {
  TRY_LET(status, status_of(input));
  if (status.kind != FileKind::Folder && !ends_with(input, ".class"))
    return visit_in_archive(input, visit);
  std::string path = status.kind == FileKind::Folder ? join_path(input, module_info_file) : input;
  ReadBuffer buffer;
  TRY_LET(bytes, read_small_file(path.c_str(), buffer));
  visit(path, bytes);
  return {};
}

} // namespace classlint::dump
