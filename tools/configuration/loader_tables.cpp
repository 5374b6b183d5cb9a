#include "loader/source/search_paths.h"
#include "tools/configuration/configuration_table.h"

namespace classlint {

static constexpr ConfigurationKey<LoaderOptions> loader_keys[] = {
    {"name", [](const Setting &s, LoaderOptions &l) { return store(s.text(), l.name); }},
    {"parent", [](const Setting &s, LoaderOptions &l) { return store(s.text(), l.parent); }},
    {"path", [](const Setting &s, LoaderOptions &l) { return store_paths(s, l.path); }},
    {"delegation",
     [](const Setting &s, LoaderOptions &l) {
       return store(s.choice({"parent-first", "child-first", "web"}), l.delegation);
     }},
};

Result<void> read_loaders(const Setting &tables, Options &options) {
  auto read_loader = [&](const Setting &table) -> Result<void> {
    LoaderOptions &loader = options.check.loaders.emplace_back();
    TRY(read_table(table, loader_keys, loader));
    if (loader.name.empty())
      return table.fault("`[[loader]]` needs a `name`");
    return {};
  };
  TRY(tables.for_each_item(read_loader));
  if (auto planned = plan_search_paths(options.check.loaders); !planned)
    return tables.fault(planned.error().message);
  return {};
}

} // namespace classlint
