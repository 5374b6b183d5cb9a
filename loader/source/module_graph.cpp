#include "loader/source/module_graph.h"

#include "loader/source/file_names.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {

static SmallVector<StringRef> comma_separated(StringRef list) {
  SmallVector<StringRef> items;
  llvm::SplitString(list, items, ", ");
  return items;
}

Result<void> ModuleGraph::configure(const PlatformOptions &options) {
  for (const std::string &list : options.add_modules) {
    for (StringRef name : comma_separated(list)) {
      if (name == "ALL-SYSTEM")
        adds_all_system_ = true;
      else if (find(name))
        added_modules_.insert(name);
      else if (!options.has_module_path && name != "ALL-DEFAULT" && name != "ALL-MODULE-PATH")
        return problem(
            "", format("--add-modules: Java {0} in this JDK has no module `{1}`", release_.number(), name));
    }
  }
  for (const std::string &option : options.add_exports)
    TRY(add_export(option));
  return {};
}

void ModuleGraph::set_roots(ArrayRef<StringRef> roots, bool with_defaults) {
  added_modules_.insert(roots.begin(), roots.end());
  has_default_roots_ = with_defaults;
  resolved_.reset();
}

/// Like `java`, it lets an unknown module or package pass, so that one command line serves several releases.
Result<void> ModuleGraph::add_export(StringRef option) {
  auto [source, targets] = option.split('=');
  auto [module, dotted] = source.split('/');
  if (module.empty() || dotted.empty() || dotted.contains('/') || targets.empty())
    return problem("",
                   format("--add-exports: `{0}` is not of the form `module/package=ALL-UNNAMED`", option));
  if (llvm::is_contained(comma_separated(targets), "ALL-UNNAMED"))
    added_exports_.insert((module + "/" + with_slashes(dotted)).str());
  return {};
}

bool ModuleGraph::has_added_export(StringRef module, StringRef package) const {
  return !added_exports_.empty() && added_exports_.contains((module + "/" + package).str());
}

const ModuleDescriptor *ModuleGraph::find(StringRef name) {
  auto [place, is_new] = known_.try_emplace(name);
  Known &known = place->second;
  if (is_new) {
    known.bytes = finder_.read_descriptor(name, buffer_).vec();
    known.descriptor = ModuleDescriptor::parse(known.bytes);
  }
  return known.descriptor ? &*known.descriptor : nullptr;
}

bool ModuleGraph::is_root(const ModuleDescriptor &module) const {
  if (added_modules_.contains(module.name))
    return true;
  if (!module.resolves_by_default)
    return false;
  if (adds_all_system_)
    return true;
  if (!has_default_roots_)
    return false;
  if (release_.has(Quirk::JavaSeIsRoot) && starts_with(module.name, "java."))
    return module.name == "java.se" || module.name == "java.base";
  return !module.exported.empty();
}

bool ModuleGraph::is_resolved(const ModuleDescriptor &module) {
  if (is_root(module))
    return true;
  if (!resolved_)
    resolve_all();
  return resolved_->contains(module.name);
}

void ModuleGraph::resolve_all() {
  std::vector<const ModuleDescriptor *> pending;
  llvm::StringMap<SmallVector<const ModuleDescriptor *>> providers;
  for (StringRef name : finder_.module_names()) {
    const ModuleDescriptor *module = find(name);
    if (module && is_root(*module))
      pending.push_back(module);
    else if (module && module->resolves_by_default)
      for (StringRef service : module->provided_services)
        providers[service].push_back(module);
  }
  resolved_.emplace();
  while (!pending.empty()) {
    const ModuleDescriptor *module = pending.back();
    pending.pop_back();
    if (!module || !resolved_->insert(module->name).second)
      continue;
    for (StringRef name : module->required)
      pending.push_back(find(name));
    for (StringRef service : module->used_services)
      llvm::append_range(pending, std::exchange(providers[service], {}));
  }
}

BuiltInLoader loader_of(StringRef module) {
  // The JDK's build fixes these, and no module has ever moved. The rest are tools.
  static constexpr llvm::StringLiteral bootstrap[] = {"java.base",
                                                      "java.datatransfer",
                                                      "java.desktop",
                                                      "java.instrument",
                                                      "java.logging",
                                                      "java.management",
                                                      "java.management.rmi",
                                                      "java.naming",
                                                      "java.prefs",
                                                      "java.rmi",
                                                      "java.security.sasl",
                                                      "java.xml",
                                                      "jdk.incubator.concurrent",
                                                      "jdk.incubator.foreign",
                                                      "jdk.incubator.vector",
                                                      "jdk.internal.vm.ci",
                                                      "jdk.jfr",
                                                      "jdk.management",
                                                      "jdk.management.agent",
                                                      "jdk.management.jfr",
                                                      "jdk.naming.ldap",
                                                      "jdk.naming.rmi",
                                                      "jdk.net",
                                                      "jdk.nio.mapmode",
                                                      "jdk.sctp",
                                                      "jdk.unsupported"};
  static constexpr llvm::StringLiteral platform_prefixes[] = {"java.",
                                                              "jdk.accessibility",
                                                              "jdk.charsets",
                                                              "jdk.crypto.",
                                                              "jdk.dynalink",
                                                              "jdk.graal.",
                                                              "jdk.httpserver",
                                                              "jdk.incubator.httpclient",
                                                              "jdk.internal.vm.compiler",
                                                              "jdk.jsobject",
                                                              "jdk.localedata",
                                                              "jdk.naming.dns",
                                                              "jdk.security.",
                                                              "jdk.xml.dom",
                                                              "jdk.zipfs"};
  if (llvm::is_contained(bootstrap, module))
    return BuiltInLoader::Bootstrap;
  if (module == "jdk.scripting.nashorn" ||
      llvm::any_of(platform_prefixes, [&](StringRef prefix) { return starts_with(module, prefix); }))
    return BuiltInLoader::Platform;
  return BuiltInLoader::Application;
}

} // namespace classlint
