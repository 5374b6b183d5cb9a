#include "loader/reach/entry_points.h"

#include "loader/source/services.h"

namespace classlint {
namespace {

void add_providers(const PathElement &element, ReadBuffer &buffer, EntryPoints &points) {
  for_each_service_declaration(element, buffer, [&](const std::string &file, Bytes contents) {
    if (last_part(file) != module_info_file)
      for (StringRef provider : providers_in(as_text(contents)))
        points.providers.emplace_back(with_slashes(last_part(file)), with_slashes(provider));
    else if (std::optional<ModuleDescriptor> module = ModuleDescriptor::parse(contents))
      for (auto [service, provider] : module->providers)
        points.providers.emplace_back(service, provider);
  });
}

/// Those that the manifests of the inputs name or, if they name none, each input with a `main` method.
std::vector<std::string> main_classes(const Program &program) {
  std::vector<std::string> names;
  for (const PathElement *element : program.class_path.elements())
    if (element->role == PathElement::Role::Input && element->archive && element->archive->manifest())
      for (const char *key :
           {"Main-Class", "Start-Class", "Premain-Class", "Agent-Class", "Launcher-Agent-Class"})
        if (StringRef name = element->archive->manifest()->value(key).trim(); !name.empty())
          names.push_back(with_slashes(name));
  if (!names.empty())
    return names;
  auto is_main = [](const Member &method) { return method.signature.name.text() == "main"; };
  for (const Entry *input : program.class_path.inputs())
    if (const ClassSummary *summary = program.summaries.of_input(*input);
        summary && llvm::any_of(summary->methods.all(), is_main))
      names.push_back(input->name.str());
  return names;
}

std::vector<std::string> classes_matching(const Program &program, const std::string &pattern) {
  if (!StringRef(pattern).contains('*'))
    return {with_slashes(pattern)};
  std::vector<std::string> names;
  ClassPatterns patterns(pattern);
  for (const Entry *input : program.class_path.inputs())
    if (patterns.find(input->name))
      names.push_back(input->name.str());
  return names;
}

} // namespace

Result<EntryPoints> find_entry_points(const Program &program, ArrayRef<std::string> wanted) {
  EntryPoints points;
  std::vector<std::string> providers_of_inputs;
  ReadBuffer buffer;
  for (const PathElement *element : program.class_path.elements()) {
    size_t next = points.providers.size();
    add_providers(*element, buffer, points);
    for (; element->role == PathElement::Role::Input && next < points.providers.size(); ++next)
      providers_of_inputs.push_back(points.providers[next].second);
  }
  for (const std::string &pattern : wanted) {
    bool is_auto = pattern == "auto";
    std::vector<std::string> names = is_auto ? main_classes(program) : classes_matching(program, pattern);
    if (is_auto)
      llvm::append_range(names, providers_of_inputs);
    llvm::erase_if(names, [&](const std::string &name) {
      return !program.loaders.first_to_find(name).search(name).entry;
    });
    if (names.empty())
      return problem("", is_auto ? "--entry auto: the inputs have no main class and no service provider"
                                 : "--entry: there is no class `" + pattern + "`");
    llvm::append_range(points.classes, names);
  }
  return points;
}

} // namespace classlint
