#include "loader/explain/out_of_sight.h"

#include "verifier/base/text.h"

namespace classlint {

static bool advise(Finding &finding, std::string note, std::string help) {
  finding.notes.push_back(std::move(note));
  finding.help = std::move(help);
  return true;
}

static bool advise_to_resolve(Finding &finding, StringRef module) {
  return advise(
      finding, format("it is in the module `{0}`, which nothing requires", module),
      format("add `requires {0};`, or pass `--add-modules {0}` to `java` and to classlint", module));
}

bool explain_out_of_sight(Finding &finding, const Class &user, const Program &program) {
  StringRef name = finding.missing_class, own = user.loader->name();
  if (program.loaders.is_plain() || name.empty() || finding.is_in_dependency)
    return false;
  if (StringRef module = program.platform->unresolved_module_of(name);
      !module.empty() && user.is_on_module_path)
    return advise_to_resolve(finding, module);
  if (program.platform->find(name))
    return advise(finding, format("the JDK has it, but not in the bootstrap loader, which `{0}` asks", own),
                  "make the platform loader its parent");
  ArrayRef<const Module *> owners = program.modules.owners_of(package_of(name));
  for (unsigned number = 0; number < program.class_path.search_paths().size(); ++number) {
    const Entry *copy = program.class_path.find(name, number);
    if (!copy)
      continue;
    if (const Module *module = program.modules.module_at(number); module && !module->is_resolved)
      return advise_to_resolve(finding, module->name());
    if (StringRef holder = program.loaders.loader_at(number).name(); holder != own)
      return advise(finding,
                    format("it is in `{0}`, on the path of the loader `{1}`, which `{2}` does not ask",
                           copy->source->path(), holder, own),
                    format("move it to the path of `{0}` or of one of its parents", own));
    if (!owners.empty())
      return advise(finding,
                    format("it is in `{0}`, but its package belongs to the module `{1}`",
                           copy->source->path(), owners.front()->name()),
                    "move it into that module, or to a package of its own");
  }
  return false;
}

} // namespace classlint
