#include "loader/inspect/initialization.h"

#include "loader/link/resolver.h"
#include "verifier/trace/instruction_text.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace classlint::inspect {
namespace {

using ClassSet = llvm::SmallPtrSet<const Class *, 16>;

/// An Integer constant is cut to the field's width.
std::string narrowed(int32_t value, char type) {
  switch (type) {
  case 'Z': return value & 1 ? "true" : "false";
  case 'B': return std::to_string(static_cast<int8_t>(value));
  case 'S': return std::to_string(static_cast<int16_t>(value));
  case 'C': {
    unsigned unit = static_cast<uint16_t>(value);
    bool is_plain = unit >= ' ' && unit <= '~' && unit != '\'' && unit != '\\';
    return is_plain ? std::string{'\'', static_cast<char>(unit), '\''} : format("'\\u{0:x-4}'", unit);
  }
  default: return std::to_string(value);
  }
}

std::string prepared_value(const Field &field, const ConstantPool &pool) {
  static constexpr uint8_t zeros[8] = {};
  const uint8_t *body = field.constant_value ? pool.body(field.constant_value) : zeros;
  switch (char type = field.signature.descriptor.text().front()) {
  case 'J': return number_text(Tag::Long, body);
  case 'F': return number_text(Tag::Float, body);
  case 'D': return number_text(Tag::Double, body);
  case 'L':
  case '[': return field.constant_value ? '"' + pool.utf8(u2_at(body)).str() + '"' : "null";
  default: return narrowed(s4_at(body), type);
  }
}

bool declares_instance_code(const Class &interface) {
  return llvm::any_of(interface.methods.all(), [](const Member &method) {
    return !method.flags.has(acc::Abstract | acc::Static) && !method.is_initializer();
  });
}

/// Adds the superinterfaces that have instance methods with code, each after those that it extends.
void add_interfaces(const Class &implementer, ClassSet &seen, std::vector<const Class *> &order) {
  std::vector<std::pair<const Class *, size_t>> stack{{&implementer, 0}};
  while (!stack.empty()) {
    const Class *current = stack.back().first;
    if (size_t next = stack.back().second++; next < current->interfaces.size()) {
      if (seen.insert(current->interfaces[next]).second)
        stack.emplace_back(current->interfaces[next], 0);
      continue;
    }
    stack.pop_back();
    if (current->is_interface() && declares_instance_code(*current))
      order.push_back(current);
  }
}

/// Step 7 of JVMS 5.5. An interface initialises none of its supertypes.
std::vector<const Class *> initialization_order(const Class &target) {
  if (target.is_interface())
    return {&target};
  std::vector<const Class *> chain, order;
  for (const Class *link = &target; link; link = link->super())
    chain.push_back(link);
  ClassSet seen;
  for (const Class *link : llvm::reverse(chain)) {
    add_interfaces(*link, seen, order);
    order.push_back(link);
  }
  return order;
}

class TriggerFinder {
public:
  TriggerFinder(Linker &linker, const Class &loaded, const ClassFile &file, Initialization &result)
      : linker_(linker), file_(file), names_(file), result_(result),
        done_(result.order.begin(), result.order.end()),
        bootstraps_(summarize_bootstraps(file, linker.interner(), arena_)),
        resolver_(linker, loaded, bootstraps_) {}

  void add(const Method &method, Instruction instruction) {
    uint16_t index = instruction.constant();
    UseSet use = use_of(instruction.prefix(), method.signature.name) & resolving_uses(file_.pool.tag(index));
    if (use == NoUse)
      return;
    Reference reference = reference_at(file_.pool, index, linker_.interner());
    reference.uses = use;
    const Class *target = target_of(reference);
    if (!target || done_.contains(target))
      return;
    auto [place, is_new] = places_.try_emplace(target, result_.triggered.size());
    if (is_new) {
      result_.triggered.push_back({target, initialization_order(*target)});
      llvm::erase_if(result_.triggered.back().order,
                     [&](const Class *other) { return done_.contains(other); });
    }
    result_.triggered[place->second].sites.push_back(
        {method.signature, instruction.offset(), instruction_text(instruction, file_, names_)});
  }

private:
  /// Null if the instruction initialises nothing, also because it throws first.
  const Class *target_of(const Reference &reference) {
    bool is_dynamic = reference.tag == Tag::Dynamic || reference.tag == Tag::InvokeDynamic;
    if ((!is_dynamic && !(reference.uses & (static_uses | Instantiate))) || !resolver_.resolve(reference))
      return nullptr;
    if (reference.uses & Instantiate)
      return &resolver_.load(reference.owner);
    // A dynamic constant or call site runs its bootstrap method.
    const Reference &member = is_dynamic ? bootstraps_[reference.number].front() : reference;
    const Class &owner = resolver_.load(member.owner);
    if (!owner.is_loaded)
      return nullptr;
    return (member.tag == Tag::Fieldref ? find_field(owner, member.signature)
                                        : find_method(owner, member.signature))
        .holder;
  }

  Linker &linker_;
  const ClassFile &file_;
  ShortNames names_;
  Initialization &result_;
  ClassSet done_;
  Arena arena_;
  ArrayRef<BootstrapCall> bootstraps_;
  Resolver resolver_;
  llvm::DenseMap<const Class *, size_t> places_;
};

} // namespace

bool has_static_initializer(const Class &loaded) {
  return loaded.methods.find({known::clinit, known::no_arguments}) != nullptr;
}

Initialization trace_initialization(Linker &linker, const Class &loaded, const ClassFile &file) {
  Initialization result{{}, initialization_order(loaded)};
  for (const Field &field : file.fields)
    if (field.flags.has(acc::Static))
      result.static_fields.push_back(
          {field.signature, prepared_value(field, file.pool), field.constant_value != 0});
  if (llvm::none_of(file.methods, [](const Method &method) { return method.has_code(); }))
    return result;
  TriggerFinder finder(linker, loaded, file, result);
  for (const Method &method : file.methods)
    for_each_instruction(method.code.bytes,
                         [&](Instruction instruction) { finder.add(method, instruction); });
  return result;
}

} // namespace classlint::inspect
