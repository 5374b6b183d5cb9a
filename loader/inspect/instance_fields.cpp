#include "loader/inspect/instance_fields.h"

#include "loader/inspect/class_reader.h"
#include "loader/source/class_outline.h"

namespace classlint::inspect {
namespace {

struct InjectedField {
  llvm::StringLiteral owner, name, descriptor;
  unsigned first, last;
};

constexpr unsigned any = UINT_MAX;
constexpr InjectedField injected_fields[] = {
#define INJECTED(...) {__VA_ARGS__},
#include "loader/inspect/injected_fields.def"
};

/// JVMS 4.7.16.1. `count` pairs of a name and a value.
void skip_element_pairs(OutlineCursor &in, unsigned count) {
  struct Open {
    unsigned left;
    bool has_names;
  };
  for (SmallVector<Open, 4> open{{count, true}}; !open.empty() && !in.overran();) {
    if (open.back().left-- == 0) {
      open.pop_back();
      continue;
    }
    in.skip(open.back().has_names ? 2 : 0);
    uint8_t tag = in.u1();
    in.skip(tag == '[' ? 0 : tag == 'e' ? 4 : 2);
    if (tag == '[' || tag == '@')
      open.push_back({in.u2(), tag == '@'});
  }
}

std::optional<std::string> contention_group_in(const Attributes &attributes, const ConstantPool &pool) {
  auto text_at = [&](uint16_t index) {
    return pool.tag(index) == Tag::Utf8 ? pool.utf8(index) : StringRef();
  };
  std::optional<std::string> group;
  attributes.for_each(pool, "RuntimeVisibleAnnotations", [&](Bytes body) {
    OutlineCursor in(body);
    for (unsigned left = in.u2(); left > 0 && !in.overran(); --left) {
      StringRef type = text_at(in.u2());
      unsigned pairs = in.u2();
      if (type == "Ljdk/internal/vm/annotation/Contended;" || type == "Lsun/misc/Contended;") {
        OutlineCursor value(in.rest().drop_front(std::min<size_t>(in.rest().size(), 3)));
        group = pairs ? text_at(value.u2()).str() : "";
      }
      skip_element_pairs(in, pairs);
    }
  });
  return group;
}

/// Flight Recorder rewrites each concrete event class as it is loaded.
bool is_recorded_event(const Class &owner) {
  const Class *ancestor = owner.super();
  while (ancestor && !(ancestor->is_platform && (ancestor->name.text() == "jdk/internal/event/Event" ||
                                                 ancestor->name.text() == "jdk/jfr/Event")))
    ancestor = ancestor->super();
  return ancestor && !owner.flags.has(acc::Abstract);
}

void add_injected_fields(Program &program, const Class &owner, std::vector<PlacedField> &fields) {
  Interner &interner = program.worker(0).linker.interner();
  auto add = [&](StringRef name, StringRef descriptor) {
    if (Signature signature{interner.intern(name), interner.intern(descriptor)};
        !owner.fields.find(signature))
      fields.push_back({&owner, signature, true});
  };
  unsigned release = program.release.number();
  for (const InjectedField &field : injected_fields)
    if (owner.is_platform && field.owner == owner.name.text() && release >= field.first &&
        release <= field.last)
      add(field.name, field.descriptor);
  if (is_recorded_event(owner))
    add("startTime", "J"), add("duration", "J");
}

} // namespace

Result<InstanceFields> instance_fields_of(Program &program, const Class &owner) {
  ClassReader reader(program);
  TRY_LET(file, reader.open(owner));
  // `-XX:+RestrictContended` keeps the annotation to the JDK's two inner loaders.
  std::optional<PlatformClass> platform = platform_class_of(program, owner);
  bool is_privileged = platform && platform->package.loader != BuiltInLoader::Application;
  auto group_in = [&](const Attributes &attributes) {
    return is_privileged ? contention_group_in(attributes, file->pool) : std::nullopt;
  };

  InstanceFields result{
      {}, group_in(file->attributes).has_value(), owner.superclass && is_stand_in(program, owner)};
  for (const Field &field : file->fields)
    if (!field.flags.has(acc::Static))
      result.fields.push_back({&owner, field.signature, false, group_in(field.attributes)});
  add_injected_fields(program, owner, result.fields);
  return result;
}

} // namespace classlint::inspect
