#include "loader/source/services.h"

#include "verifier/base/limits.h"
#include "verifier/base/text.h"

#include <llvm/ADT/StringSet.h>

namespace classlint {
namespace {

/// Of the archive, of its application's classes, or of one of its versions.
bool is_declaration_at_root(StringRef name) {
  if (name.consume_back(module_info_file))
    return name.empty() || starts_with(name, "META-INF/versions/");
  name = package_of(name);
  return name.consume_back("META-INF/services") && (name.empty() || ends_with(name, "-INF/classes/"));
}

void visit_archive_declarations(const PathElement &element, ReadBuffer &buffer, DeclarationVisitor visit) {
  const Zip &zip = element.archive->zip();
  auto visit_entry = [&](const ZipEntry &entry) {
    if (!is_declaration_at_root(entry.name) || ends_with(entry.name, "/") || is_litter(entry.name))
      return;
    if (Result<Bytes> contents = zip.read(entry.record, {limits::class_bytes, "a service file"}, buffer))
      visit(zip.file_of(entry.record), *contents);
  };
  if (element.role == PathElement::Role::Input)
    llvm::for_each(element.archive->declarations(), visit_entry);
  else
    std::ignore = zip.for_each(visit_entry); // It has been through this once, to be opened.
}

void visit_folder_declarations(const std::string &root, ReadBuffer &buffer, DeclarationVisitor visit) {
  std::string services = join_path(root, "META-INF/services");
  std::vector<std::string> files = {join_path(root, module_info_file)};
  if (Result<FolderListing> listing = list_folder(services))
    for (const FolderItem &item : listing->items)
      if (item.kind == FileKind::Regular && !is_litter(item.name))
        files.push_back(join_path(services, item.name));
  for (const std::string &file : files)
    if (is_file(file))
      if (Result<Bytes> contents = read_small_file(file.c_str(), buffer))
        visit(file, *contents);
}

} // namespace

void for_each_service_declaration(const PathElement &element, ReadBuffer &buffer, DeclarationVisitor visit) {
  if (element.archive)
    return visit_archive_declarations(element, buffer, visit);
  if (ends_with(element.path, class_extension))
    return;
  llvm::StringSet<> seen;
  auto visit_root = [&](const std::string &root) {
    if (seen.insert(real_path(root.empty() ? "." : root)).second)
      visit_folder_declarations(root, buffer, visit);
  };
  visit_root(element.path);
  if (!element.loose)
    return;
  std::string previous;
  for (const Entry &entry : element.loose->entries()) {
    std::string file = file_of(entry);
    StringRef root = StringRef(file).drop_back(class_extension.size());
    if (root.consume_back(entry.name) && root != previous)
      visit_root(previous = root.str());
  }
}

std::vector<StringRef> providers_in(StringRef service_file) {
  std::vector<StringRef> names;
  llvm::StringSet<> seen;
  while (!service_file.empty()) {
    StringRef line = service_file.take_until([](char c) { return c == '\n' || c == '\r'; });
    service_file = service_file.substr(line.size() + 1);
    if (StringRef name = line.split('#').first.trim(); !name.empty() && seen.insert(name).second)
      names.push_back(name);
  }
  return names;
}

} // namespace classlint
