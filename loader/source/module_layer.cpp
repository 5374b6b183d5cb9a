// Resolution, as `java.lang.module.Configuration` specifies it. What can go wrong after it is in
// module_checks.cpp.
#include "loader/source/module_layer.h"

#include "loader/source/module_graph.h"
#include "loader/source/path_elements.h"
#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {

static SmallVector<StringRef> items_of(StringRef list) {
  SmallVector<StringRef> items;
  llvm::SplitString(list, items, ", ");
  return items;
}

static SmallVector<StringRef> grants_in(const Manifest &manifest) {
  SmallVector<StringRef> grants = items_of(manifest.value("Add-Exports"));
  grants.append(items_of(manifest.value("Add-Opens")));
  return grants;
}

static std::string grant_source(StringRef module, StringRef package) {
  return (module + "/" + with_dots(package)).str();
}

static StringRef reader_named(StringRef name) {
  return name == "ALL-UNNAMED" ? "" : name;
}

bool manifest_grants(const Manifest &manifest, StringRef module, StringRef package) {
  return llvm::is_contained(grants_in(manifest), grant_source(module, package));
}

ModuleLayer::ModuleLayer(const ClassPath &path, Platform &platform, const ModuleOptions &options) {
  take_grants(path, options);
  if (!path.has_module_path())
    return;
  jdk_ = platform.module_graph();
  find_modules(path, platform.target_release());
  resolve(path, options);
  platform.reread_module_graph();
  for (Module *module : resolved_) {
    if (!module->element)
      continue;
    find_readable(*module);
    for (StringRef package : module->descriptor.packages)
      owners_[package].push_back(module);
  }
  check_cycles();
  check_packages(platform);
  for (StringRef option : options.add_reads)
    if (Module *reader = by_name_.lookup(option.split('=').first))
      for (StringRef name : items_of(option.split('=').second))
        reader->read.insert(reader_named(name));
}

void ModuleLayer::take_grants(const ClassPath &path, const ModuleOptions &options) {
  for (StringRef option : options.add_exports)
    for (StringRef reader : items_of(option.split('=').second))
      added_grants_.insert((option.split('=').first + "=" + reader_named(reader)).str());
  // `java -jar` applies these to every unnamed module.
  for (const PathElement *element : path.elements()) {
    const Manifest *manifest =
        element->archive && !element->container ? element->archive->manifest() : nullptr;
    if (manifest && element->role == PathElement::Role::Input && !manifest->value("Main-Class").empty())
      for (StringRef grant : grants_in(*manifest))
        added_grants_.insert((grant + "=").str());
  }
}

void ModuleLayer::find_modules(const ClassPath &path, unsigned release) {
  by_search_path_.resize(path.search_paths().size());
  for (const PathElement *element : path.elements()) {
    if (!path.search_paths()[element->search_path].is_module || element->sources().empty())
      continue;
    Module &module = modules_.emplace_back();
    if (auto described = describe_module(*element, release, module); !described) {
      report(Rule::InvalidModule, &module, "this cannot be a module: " + described.error()).help =
          "repair it, or move it to the class path";
      continue;
    }
    // The JDK's modules come first, and then the first of a name.
    if (jdk_->find(module.name()))
      continue;
    auto [first, is_new] = by_name_.try_emplace(module.name(), &module);
    const PathElement &winner = *first->second->element;
    if (is_new)
      by_search_path_[element->search_path] = &module;
    else if (element->module_folder && element->module_folder == winner.module_folder)
      report(
          Rule::InvalidModule, &module,
          format("`{0}` in the same folder is the module `{1}` too", last_part(winner.path), module.name()))
          .help = "keep one version in the folder";
  }
}

Module *ModuleLayer::find(StringRef name) {
  if (Module *known = by_name_.lookup(name))
    return known;
  const ModuleDescriptor *descriptor = jdk_->find(name);
  // `ct.sym` may leave the unsupported modules out.
  if (!descriptor && !starts_with(name, "jdk.unsupported"))
    return nullptr;
  Module &module = modules_.emplace_back();
  module.descriptor = descriptor ? *descriptor : ModuleDescriptor{.name = module.keep(name), .is_open = true};
  return by_name_[name] = &module;
}

void ModuleLayer::add_resolved(Module &module) {
  if (!std::exchange(module.is_resolved, true))
    resolved_.push_back(&module);
}

void ModuleLayer::require(StringRef name, const Module *by) {
  if (Module *module = find(name))
    return add_resolved(*module);
  Finding &finding =
      report(Rule::MissingModule, by,
             format("the module `{0}`, which `{1}` requires, is neither on the module path nor in the JDK",
                    name, by ? by->name() : "--add-modules"));
  finding.target = name.str();
  finding.help = "add it to `--module-path`";
}

/// Each input on the module path is a root. The JDK has its default roots unless all inputs are modules.
void ModuleLayer::resolve(const ClassPath &path, const ModuleOptions &options) {
  bool adds_all = false, has_main_module = false, with_defaults = false;
  for (StringRef list : options.add_modules) {
    for (StringRef name : items_of(list)) {
      adds_all |= name == "ALL-MODULE-PATH";
      with_defaults |= name == "ALL-DEFAULT";
      if (!starts_with(name, "ALL-"))
        require(name, nullptr);
    }
  }
  for (const PathElement *element : path.elements()) {
    bool is_input = element->role == PathElement::Role::Input;
    const Module *module = by_search_path_[element->search_path];
    if (module && (is_input || adds_all))
      require(module->name(), nullptr);
    has_main_module |= module && is_input && !module->is_automatic;
    with_defaults |=
        is_input && element->search_path == SearchPath::application && !element->container &&
        llvm::any_of(element->sources(), [](ListedSource *one) { return !one->entries().empty(); });
  }
  require("java.base", nullptr);

  size_t next = 0;
  do {
    for (; next < resolved_.size(); ++next) {
      const Module &module = *resolved_[next];
      for (StringRef name : module.descriptor.required)
        if (module.element || find(name))
          require(name, &module);
      if (module.is_automatic)
        for (const Module *other : by_search_path_)
          if (other && other->is_automatic)
            require(other->name(), &module);
    }
  } while (bind_services(with_defaults || !has_main_module));
}

/// Adds what the JDK resolves for its own sake, and the providers of the services in use. Says if any is new.
bool ModuleLayer::bind_services(bool with_defaults) {
  size_t before = resolved_.size();
  llvm::StringSet<> used;
  SmallVector<StringRef> roots;
  for (const Module *module : resolved_) {
    used.insert(module->descriptor.used_services.begin(), module->descriptor.used_services.end());
    if (!module->element)
      roots.push_back(module->name());
  }
  jdk_->set_roots(roots, with_defaults);
  auto is_used = [&](StringRef service) { return used.contains(service); };
  for (StringRef name : jdk_->module_names())
    if (const ModuleDescriptor *module = jdk_->find(name))
      if (jdk_->is_resolved(*module) ||
          (module->resolves_by_default && llvm::any_of(module->provided_services, is_used)))
        require(name, nullptr);
  for (const Module *module : by_search_path_)
    if (module && llvm::any_of(module->descriptor.provided_services, is_used))
      require(module->name(), nullptr);
  return resolved_.size() > before;
}

void ModuleLayer::find_readable(Module &reader) {
  SmallVector<StringRef> pending(reader.descriptor.required.begin(), reader.descriptor.required.end());
  llvm::append_range(pending, reader.descriptor.optional);
  bool reads_automatic = false;
  while (!pending.empty()) {
    const Module *module = by_name_.lookup(pending.pop_back_val());
    if (!module || !module->is_resolved || !reader.read.insert(module->name()).second)
      continue;
    llvm::append_range(pending, module->descriptor.transitive);
    if (module->is_automatic && !std::exchange(reads_automatic, true))
      for (const Module *other : resolved_)
        if (other->is_automatic)
          pending.push_back(other->name());
  }
}

ArrayRef<const Module *> ModuleLayer::owners_of(StringRef package) const {
  auto found = owners_.empty() ? owners_.end() : owners_.find(package);
  return found == owners_.end() ? ArrayRef<const Module *>() : found->second;
}

const Module *ModuleLayer::module_at(unsigned search_path) const {
  return search_path < by_search_path_.size() ? by_search_path_[search_path] : nullptr;
}

bool ModuleLayer::grants(StringRef module, StringRef package, StringRef reader) const {
  const Module *owner = by_name_.lookup(module);
  return module.empty() || (owner && owner->grants(package, reader)) ||
         added_grants_.contains((grant_source(module, package) + "=" + reader).str());
}

Finding &ModuleLayer::report(Rule rule, const Module *culprit, std::string message) {
  Finding &finding = findings_.emplace_back(rule, std::move(message));
  finding.file = culprit ? culprit->element->path : "--add-modules";
  return finding;
}

} // namespace classlint
