#include "loader/source/module_descriptor.h"

#include "loader/source/class_outline.h"
#include "verifier/base/text.h"

namespace classlint {

/// Calls `read_item` for each item of a table that starts with its count.
static void for_each_item(OutlineCursor &in, function_ref<void()> read_item) {
  for (unsigned count = in.u2(); count > 0 && !in.overran(); --count)
    read_item();
}

static void read_module_attribute(OutlineCursor &in, const ClassOutline &file, ModuleDescriptor &module) {
  constexpr uint16_t open = 0x20, transitive = 0x20, static_phase = 0x40;
  module.name = file.name(in.u2());
  module.is_open = in.u2() & open;
  in.skip(2);
  for_each_item(in, [&] {
    StringRef required = file.name(in.u2());
    uint16_t flags = in.u2();
    (flags & static_phase ? module.optional : module.required).push_back(required);
    if (flags & transitive)
      module.transitive.push_back(required);
    in.skip(2);
  });
  for (bool is_export : {true, false}) {
    for_each_item(in, [&] {
      module.packages.push_back(file.name(in.u2()));
      in.skip(2);
      StringRef package = module.packages.back();
      auto &grants = is_export ? module.qualified_exports : module.opened;
      size_t before = grants.size();
      for_each_item(in, [&] { grants.emplace_back(package, file.name(in.u2())); });
      if (grants.size() == before && is_export)
        module.exported.push_back(package);
      else if (grants.size() == before)
        grants.emplace_back(package, "");
    });
  }
  for_each_item(in, [&] { module.used_services.push_back(file.name(in.u2())); });
  for_each_item(in, [&] {
    module.provided_services.push_back(file.name(in.u2()));
    for_each_item(in, [&] {
      module.providers.emplace_back(module.provided_services.back(), file.name(in.u2()));
      module.packages.push_back(package_of(module.providers.back().second));
    });
  });
}

std::optional<ModuleDescriptor> ModuleDescriptor::parse(Bytes bytes) {
  constexpr uint16_t do_not_resolve_by_default = 1;
  std::optional<ClassOutline> file = ClassOutline::read(bytes);
  if (!file)
    return std::nullopt;
  ModuleDescriptor module;
  module.major_version = file->major_version();
  OutlineCursor in(file->body());
  in.skip(12); // Flags, names, and no interfaces, fields or methods.
  bool is_sound = true;
  for_each_item(in, [&] {
    StringRef kind = file->text(in.u2());
    OutlineCursor body(in.take(in.u4()));
    if (kind == "Module")
      read_module_attribute(body, *file, module);
    else if (kind == "ModulePackages")
      for_each_item(body, [&] { module.packages.push_back(file->name(body.u2())); });
    else if (kind == "ModuleResolution")
      module.resolves_by_default = !(body.u2() & do_not_resolve_by_default);
    module.lists_packages |= kind == "ModulePackages";
    is_sound &= !body.overran();
  });
  if (!is_sound || in.overran() || module.name.empty())
    return std::nullopt;
  std::sort(module.exported.begin(), module.exported.end());
  std::sort(module.packages.begin(), module.packages.end());
  return module;
}

} // namespace classlint
