// Reading a table of `classlint.toml` by a list of its keys.
#pragma once

#include "tools/configuration/toml_file.h"
#include "tools/driver/options.h"

namespace classlint {

template <class Value, class Field>
Result<void> store(Result<Value> value, Field &field) {
  TRY_LET(given, std::move(value));
  field = static_cast<Field>(std::move(given));
  return {};
}

inline Result<void> store_paths(const Setting &list, std::vector<std::string> &paths) {
  return list.for_each_item([&](const Setting &item) { return store(item.path(), paths.emplace_back()); });
}

template <class Target>
struct ConfigurationKey {
  llvm::StringLiteral name;
  Result<void> (*read)(const Setting &, Target &);
};

template <class Target, size_t Count>
Result<void> read_table(const Setting &table, const ConfigurationKey<Target> (&keys)[Count], Target &target) {
  return table.for_each_key([&](const Setting &setting) -> Result<void> {
    std::vector<StringRef> names;
    for (const ConfigurationKey<Target> &key : keys) {
      if (key.name == setting.key())
        return key.read(setting, target);
      names.push_back(key.name);
    }
    return setting.unknown_key(names);
  });
}

/// The `[[loader]]` tables.
Result<void> read_loaders(const Setting &tables, Options &options);

} // namespace classlint
