// What keeps `java` from starting once its modules are resolved.
#include "loader/source/module_layer.h"
#include "loader/source/path_elements.h"
#include "verifier/base/text.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>

namespace classlint {

/// Depth first. A module that is met again while it is on the stack closes a cycle.
void ModuleLayer::check_cycles() {
  struct Visit {
    const Module *module;
    size_t next = 0;
  };
  llvm::DenseMap<const Module *, bool> is_on_stack;
  for (const Module *root : resolved_) {
    SmallVector<Visit> stack;
    if (is_on_stack.try_emplace(root, true).second)
      stack.push_back({root});
    while (!stack.empty()) {
      const Module &module = *stack.back().module;
      if (!module.element || stack.back().next == module.descriptor.required.size()) {
        is_on_stack[stack.pop_back_val().module] = false;
        continue;
      }
      const Module *required = by_name_.lookup(module.descriptor.required[stack.back().next++]);
      if (required && is_on_stack.try_emplace(required, true).second) {
        stack.push_back({required});
      } else if (is_on_stack.lookup(required)) {
        Finding &finding = report(Rule::InvalidModule, &module,
                                  format("the module `{0}` requires `{1}`, which in turn needs it",
                                         module.name(), required->name()));
        finding.error = JvmError::ResolutionException;
        finding.help = "remove one `requires` of the cycle; its modules may come from different versions";
      }
    }
  }
}

/// Two modules that share many packages get one finding.
void ModuleLayer::check_packages(const Platform &platform) {
  for (const Module *module : resolved_) {
    if (!module->element)
      continue;
    llvm::MapVector<const Module *, SmallVector<StringRef>> shared;
    for (StringRef package : module->descriptor.packages) {
      std::optional<PlatformPackage> in_jdk = platform.find_package(package);
      const Module *first = in_jdk ? by_name_.lookup(in_jdk->module) : owners_of(package).front();
      // Only its descriptor is sure of an earlier release's packages.
      if (first && first != module && first->descriptor.has(package))
        shared[first].push_back(package);
    }
    for (const auto &[first, packages] : shared)
      report_split(packages, *module, *first);
  }
}

void ModuleLayer::report_split(ArrayRef<StringRef> packages, const Module &own, const Module &other) {
  Finding &finding = report(Rule::SplitPackage, &own,
                            format("the package `{0}` is in both the modules `{1}` and `{2}`",
                                   with_dots(packages.front()), own.name(), other.name()));
  finding.target = packages.front().str();
  finding.notes.push_back(
      format("`{0}` is {1}", other.name(), other.element ? "`" + other.element->path + "`" : "in the JDK"));
  if (packages.size() > 1)
    finding.notes.push_back("they share " + count_of(packages.size(), "package"));
  finding.help = "drop or merge one of them, rename the package, or move them to the class path";
  // Resolution comes first, and objects if any module would get a package from both.
  auto gets_both = [&](const Module *reader) {
    return llvm::any_of(packages, [&](StringRef package) {
      return llvm::all_of(std::array{&own, &other}, [&](const Module *owner) {
        return owner == reader || (reader->reads(owner->name()) && owner->exports(package, reader->name()));
      });
    });
  };
  if (llvm::any_of(resolved_, gets_both))
    finding.error = JvmError::ResolutionException;
}

} // namespace classlint
