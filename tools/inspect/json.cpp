#include "tools/inspect/formats.h"
#include "tools/report/json_string.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint::inspect {
namespace {

/// Writes the members of one object. The outermost has a line for each member, and for each item of a list.
class JsonObject {
public:
  explicit JsonObject(llvm::raw_ostream &out, bool is_outermost = false)
      : out_(out), is_outermost_(is_outermost) {
    out_ << '{';
  }
  JsonObject(const JsonObject &) = delete;
  ~JsonObject() { out_ << (is_outermost_ ? "\n}\n" : "}"); }

  llvm::raw_ostream &key(StringRef name) {
    return out_ << (std::exchange(is_first_, false) ? ""
                    : is_outermost_                 ? ","
                                                    : ", ")
                << (is_outermost_ ? "\n  " : "") << JsonString{name} << ": ";
  }
  /// Empty text is null.
  void text(StringRef name, StringRef value) {
    value.empty() ? key(name) << "null" : key(name) << JsonString{value};
  }
  void number(StringRef name, std::optional<uint64_t> value) {
    value ? key(name) << *value : key(name) << "null";
  }
  void boolean(StringRef name, bool value) { key(name) << (value ? "true" : "false"); }

  template <class Items, class Write>
  void objects(StringRef name, const Items &items, Write write) {
    list(name, items, [&](const auto &item) {
      JsonObject object(out_);
      write(object, item);
    });
  }
  template <class Items, class Spell>
  void texts(StringRef name, const Items &items, Spell spell_item) {
    list(name, items, [&](const auto &item) { out_ << JsonString{spell_item(item)}; });
  }

private:
  template <class Items, class Write>
  void list(StringRef name, const Items &items, Write write) {
    key(name) << '[';
    llvm::ListSeparator comma(is_outermost_ ? "," : ", ");
    for (const auto &item : items) {
      out_ << comma << (is_outermost_ ? "\n    " : "");
      write(item);
    }
    out_ << ']';
  }

  llvm::raw_ostream &out_;
  bool is_outermost_, is_first_ = true;
};

StringRef class_key(const Class *named) {
  return named ? named->name.text() : "";
}

StringRef holder_key(Found method) {
  return method.holder->name.text();
}

void add_signature(JsonObject &object, Signature signature) {
  object.text("name", signature.name.text());
  object.text("descriptor", signature.descriptor.text());
}

void add_site(JsonObject &object, const std::optional<Site> &site) {
  object.text("method", site ? method_key(site->method) : "");
  object.number("offset", site ? site->offset : std::nullopt);
  object.text("instruction", site ? site->instruction : "");
}

void add_origin(JsonObject &top, const Origin &origin) {
  static constexpr const char *actions[] = {"asks-parent", "asks-module-loader", "lacks", "defines"};
  top.text("loader", origin.loader);
  top.text("file", origin.file);
  top.text("module", origin.module);
  top.objects("delegation", origin.delegation, [](JsonObject &object, const Delegation &step) {
    object.text("loader", step.loader);
    object.text("action", actions[static_cast<size_t>(step.action)]);
  });
  top.texts("shadowed", origin.shadowed, [](StringRef file) { return file; });
}

void add_loading(JsonObject &top, const Loading &loading) {
  static constexpr const char *reasons[] = {"requested", "superclass", "interface", "verification"};
  top.objects("loads", loading.loads, [&](JsonObject &object, const Load &load) {
    object.text("class", class_key(load.loaded));
    object.text("loader", defining_loader_of(*load.loaded));
    object.text("file", load.loaded->is_absent() ? "" : file_of(*load.loaded->entry));
    object.boolean("succeeds", load.loaded->is_loaded);
    object.text("reason", reasons[static_cast<size_t>(load.reason)]);
    object.text("needed_by", class_key(load.needed_by));
    add_site(object, load.site);
  });
  if (!loading.failure)
    return top.text("failure", "");
  JsonObject object(top.key("failure"));
  object.text("rule", name_of(loading.failure->rule));
  object.text("error", name_of(loading.failure->error));
  object.text("message", loading.failure->message);
  object.text("file", loading.failure->file);
  object.text("method", loading.failure->method);
  object.number("offset", loading.failure->offset);
}

void add_preparation(JsonObject &top, const Inspection &inspection) {
  top.objects("static_fields", inspection.initialization.static_fields,
              [](JsonObject &object, const StaticField &field) {
                add_signature(object, field.signature);
                object.text("value", field.value);
                object.boolean("constant", field.is_constant);
              });
  top.objects("methods", inspection.methods, [](JsonObject &object, const TableEntry &entry) {
    object.text("owner", holder_key(entry.selected));
    add_signature(object, entry.selected.member->signature);
    object.boolean("abstract", entry.selected.has(acc::Abstract));
    object.texts("overrides", entry.overridden, holder_key);
    object.texts("conflicts", entry.conflicting, holder_key);
  });
}

void add_initialization(JsonObject &top, const Inspection &inspection) {
  top.objects("initialization", inspection.initialization.order,
              [](JsonObject &object, const Class *initialized) {
                object.text("class", class_key(initialized));
                object.boolean("has_initializer", has_static_initializer(*initialized));
              });
  if (inspection.lacks_code)
    return top.text("triggers", "");
  top.objects("triggers", inspection.initialization.triggered,
              [](JsonObject &object, const Triggered &triggered) {
                object.text("class", class_key(triggered.target));
                object.texts("order", triggered.order, class_key);
                object.objects("sites", triggered.sites, add_site);
              });
}

void add_layout(JsonObject &top, const ObjectLayout &layout) {
  auto add_size = [&](StringRef name, uint64_t size) {
    top.number(name, size ? std::optional(size) : std::nullopt);
  };
  add_size("header_size", layout.header_size);
  add_size("instance_size", layout.instance_size);
  add_size("element_offset", layout.element_offset);
  add_size("element_size", layout.element_size);
  for (bool injected : {false, true}) {
    auto is_listed = [injected](const PlacedField &field) { return field.is_injected == injected; };
    top.objects(injected ? "injected_fields" : "fields", llvm::make_filter_range(layout.fields, is_listed),
                [](JsonObject &object, const PlacedField &field) {
                  object.text("owner", class_key(field.owner));
                  add_signature(object, field.signature);
                  object.number("offset", field.offset);
                  object.number("size", field.size());
                });
  }
  top.texts("unknown_fields_in", layout.unknown, class_key);
}

} // namespace

void write_json(llvm::raw_ostream &out, const Program &program, const Inspection &inspection) {
  JsonObject top(out, /*is_outermost=*/true);
  top.number("version", 1);
  top.text("class", inspection.name);
  top.number("release", program.release.number());
  add_origin(top, inspection.origin);
  add_loading(top, inspection.loading);
  add_preparation(top, inspection);
  add_initialization(top, inspection);
  add_layout(top, inspection.layout.value_or(ObjectLayout()));
}

} // namespace classlint::inspect
