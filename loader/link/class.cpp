#include "loader/link/class.h"

#include "loader/link/loader_tree.h"
#include "verifier/base/text.h"

namespace classlint {

bool Class::is_read_by(const Class &user) const {
  return !user.is_on_module_path || module == user.module ||
         user.loader->tree().modules().module_at(user.entry->source->search_path)->reads(module);
}

bool Class::is_exported_to(const Class &user) const {
  if (module == user.module || user.loader->tree().modules().grants(module, package.text(), user.module))
    return true;
  const Manifest *manifest = user.entry->source->manifest();
  return !user.is_on_module_path &&
         (is_exported || (manifest && manifest_grants(*manifest, module, package.text())));
}

static Finding unread_class(Rule rule, const Class &target, const Class &user, StringRef role) {
  bool is_named = !target.module.empty();
  Finding finding(rule,
                  format("{0} `{1}` is {2}, which the module `{3}` does not read", role, spell(target.name),
                         is_named ? format("in the module `{0}`", target.module) : "on the class path",
                         user.module));
  finding.target = target.name.str();
  finding.help = is_named ? format("add `requires {0};` to the module `{1}`", target.module, user.module)
                          : "move its jar to the module path, and require it";
  if (target.is_guess)
    finding.severity = Severity::Warning;
  return finding;
}

Finding inaccessible_class(Rule rule, const Class &target, const Class &user, StringRef role) {
  std::string package = with_dots(target.package.text());
  bool is_public = target.flags.has(acc::Public);
  if (is_public && !target.is_read_by(user))
    return unread_class(rule, target, user, role);
  Finding finding(rule, is_public ? format("{0} `{1}` is in a package that the module `{2}` does not export",
                                           role, spell(target.name), target.module)
                                  : format("{0} `{1}` is not public, and `{2}` is in another package", role,
                                           spell(target.name), spell(user.name)));
  finding.target = target.name.str();
  if (is_public)
    finding.help =
        format("use a supported API, or pass `--add-exports {0}/{1}={2}` to `java` and to classlint",
               target.module, package, user.is_on_module_path ? user.module : "ALL-UNNAMED");
  else if (target.package == user.package)
    finding.help =
        "load both classes with one loader: packages of one name in two loaders are different packages";
  else
    finding.help = format("make it public, use a public supertype of it, or move the use into the {0}",
                          package.empty() ? "unnamed package" : "package `" + package + "`");
  if (target.is_guess)
    finding.severity = Severity::Warning;
  return finding;
}

} // namespace classlint
