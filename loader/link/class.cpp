#include "loader/link/class.h"

#include "verifier/base/text.h"

namespace classlint {

Finding inaccessible_class(Rule rule, const Class &target, const Class &user, StringRef role) {
  std::string package = target.package.str();
  std::replace(package.begin(), package.end(), '/', '.');
  bool is_public = target.flags.has(acc::Public);
  Finding finding(rule, is_public ? format("{0} `{1}` is in a package that the module `{2}` does not export",
                                           role, spell(target.name), target.module)
                                  : format("{0} `{1}` is not public, and `{2}` is in another package", role,
                                           spell(target.name), spell(user.name)));
  finding.target = target.name.str();
  if (is_public)
    finding.help =
        format("use a supported API, or pass `--add-exports {0}/{1}=ALL-UNNAMED` to `java` and to classlint",
               target.module, package);
  else if (target.package == user.package)
    finding.help =
        "load both classes with one loader: packages of one name in two loaders are different packages";
  else
    finding.help = format(
        "make it public, use a public supertype of it, or move the use into the package `{0}`", package);
  if (target.is_guess)
    finding.severity = Severity::Warning;
  return finding;
}

} // namespace classlint
