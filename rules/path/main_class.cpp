#include "rules/analysis/binary_name.h"
#include "rules/analysis/deployment.h"
#include "rules/lint/lint.h"

namespace classlint {
namespace {

/// JLS 12.1.4.
bool can_be_launched(const Class &main, PathView &view) {
  Interner &interner = view.worker.linker.interner();
  Symbol name = interner.intern("main");
  const Release &release = view.program.release;
  bool is_relaxed = release.has(Quirk::RelaxedMain) ||
                    (release.has(Quirk::RelaxedMainInPreview) && release.enables_preview());
  Found classic = find_method(main, {name, interner.intern("([Ljava/lang/String;)V")});
  if (classic && classic.member->flags.has_all(acc::Public | acc::Static))
    return true;
  if (is_relaxed)
    for (Found found : {classic, find_method(main, {name, known::no_arguments})})
      if (found && !found.has(acc::Private))
        return true;
  return main.superclass_named(interner.intern("javafx/application/Application")) != nullptr;
}

void check_main_class(PathView &view, const PathElement &element, StringRef attribute) {
  const Archive &jar = *element.archive;
  std::string name = internal_name(jar.manifest()->value(attribute).trim());
  if (name.empty())
    return;
  const Class &main = view.load(name, element.search_path);
  auto report = [&](const char *trouble) {
    return about(on_file(view.report("`{0}` names `{1}`, which {2}", attribute, spell(main.name), trouble),
                         jar.zip().path()),
                 name);
  };
  if (main.is_absent())
    report("is not on the class path")
        .help("give the class's full name, with its package and without `.class`");
  else if (main.is_loaded && !can_be_launched(main, view))
    report("has no `main` method that the launcher accepts")
        .help("declare `public static void main(String[] arguments)`");
}

void check_main_classes(PathView &view) {
  for (const PathElement *element : view.program.class_path.elements())
    if (is_deployed_input(*element) && element->archive && element->archive->manifest())
      for (const char *attribute : {"Main-Class", "Start-Class"}) // The second is Spring Boot's.
        check_main_class(view, *element, attribute);
}

} // namespace

template <>
Lint lint<Rule::MainClass>() {
  return {.check_path = check_main_classes};
}

} // namespace classlint
