#include "loader/link/summary.h"

namespace classlint {
namespace {

ArrayRef<Symbol> sorted_copy(ArrayRef<Symbol> names, Arena &arena) {
  SmallVector<Symbol, 32> sorted(names.begin(), names.end());
  llvm::sort(sorted);
  return arena.copy(sorted);
}

void summarize_members(const ClassFile &file, ClassSummary &summary, Arena &arena) {
  summary.methods = file.method_table.copy_to(arena);
  summary.fields = file.field_table.copy_to(arena);
  SmallVector<Signature, 32> finals;
  for (const Member &method : summary.methods.all())
    if (method.flags.has(acc::Final) && !method.flags.has(acc::Private | acc::Static) &&
        !file.flags.has(acc::Final))
      finals.push_back(method.signature);
  summary.final_methods = arena.copy(finals);
  summary.nest_host = file.nest_host;
  summary.nest_members = sorted_copy(file.nest_members, arena);
  summary.is_sealed = file.is_sealed;
  summary.is_deprecated = file.attributes.has(AttributeKind::Deprecated);
  summary.permitted_subclasses = sorted_copy(file.permitted_subclasses, arena);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Reference member_at(const ConstantPool &pool, uint16_t index) {
  Reference reference;
  reference.tag = pool[index].tag;
  reference.owner = pool.member(index).owner;
  reference.signature = pool.signature(index);
  reference.names_interface = reference.tag == Tag::InterfaceMethodref;
  return reference;
}

/// Whether this is an ordinary use of a member that the class itself declares. A quarter of all references
/// are.
bool is_settled_here(const ClassFile &file, const Reference &reference) {
  if (reference.owner != file.name)
    return false;
  bool is_field = reference.tag == Tag::Fieldref;
  const Member *member = (is_field ? file.field_table : file.method_table).find(reference.signature);
  if (!member || (reference.uses & (member->flags.has(acc::Static) ? ~static_uses : static_uses)))
    return false;
  if (is_field)
    return !member->flags.has(acc::Final) || !(reference.uses & (PutField | PutStatic));
  return reference.names_interface == file.is_interface() &&
         !(member->flags.has(acc::Abstract) && (reference.uses & InvokeSpecial)) &&
         !(member->flags.has(acc::Private) && (reference.uses & InvokeInterface));
}

} // namespace

Reference reference_at(const ConstantPool &pool, uint16_t index, Interner &interner) {
  Reference reference;
  reference.tag = pool.tag(index);
  switch (reference.tag) {
  case Tag::Class: reference.owner = pool.symbol(index); break;
  case Tag::MethodType: reference.signature.descriptor = pool.symbol(index); break;
  case Tag::String: reference.signature.name = interner.intern(pool.utf8(pool[index].first)); break;
  case Tag::Integer: reference.number = s4_at(pool.body(index)); break;
  case Tag::Dynamic:
  case Tag::InvokeDynamic:
    reference.number = pool[index].first;
    reference.signature = pool.signature(index);
    break;
  case Tag::MethodHandle:
    reference = member_at(pool, pool[index].second);
    reference.tag = Tag::MethodHandle;
    reference.handle = static_cast<HandleKind>(pool[index].first);
    break;
  case Tag::Fieldref:
  case Tag::Methodref:
  case Tag::InterfaceMethodref: return member_at(pool, index);
  default: break;
  }
  return reference;
}

bool lists(ArrayRef<Symbol> sorted_names, Symbol name) {
  return std::binary_search(sorted_names.begin(), sorted_names.end(), name);
}

ClassSummary &summarize(const Result<Bytes> &bytes, const Release &release, Trust trust, Parser &parser,
                        Arena &arena) {
  ClassSummary &summary = *arena.make<ClassSummary>();
  if (!bytes) {
    summary.unreadable = arena.keep(bytes.error());
    return summary;
  }
  if (!parser.parse(*bytes, release, trust))
    summary.format_fault = arena.keep(parser.fault());
  const ClassFile &file = parser.file();
  summary.name = file.name;
  summary.super = file.super;
  summary.flags = file.flags;
  summary.major = file.major;
  summary.interfaces = arena.copy(file.interfaces);
  if (!summary.format_fault)
    summarize_members(file, summary, arena);
  return summary;
}

ArrayRef<BootstrapCall> summarize_bootstraps(const ClassFile &file, Interner &interner, Arena &arena) {
  SmallVector<BootstrapCall, 32> calls;
  for (Bootstrap bootstrap : file.bootstraps) {
    size_t count = bootstrap.argument_count() + 1;
    auto *call = arena.allocate<Reference>(count);
    for (size_t i = 0; i < count; ++i)
      new (call + i) Reference(
          reference_at(file.pool, i == 0 ? bootstrap.handle() : bootstrap.argument(i - 1), interner));
    calls.emplace_back(call, count);
  }
  return arena.copy(calls);
}

ArrayRef<Reference> summarize_references(const ClassFile &file, ArrayRef<UseSet> uses, Interner &interner,
                                         Arena &arena) {
  const ConstantPool &pool = file.pool;
  SmallVector<Reference, 256> references;
  for (uint16_t index : pool.indexes_of(Family::Members)) {
    Reference reference = member_at(pool, index);
    reference.uses = uses[index] & resolving_uses(reference.tag);
    if (reference.uses != NoUse && !is_settled_here(file, reference))
      references.push_back(reference);
  }
  for (Family family : {Family::Classes, Family::Invocables})
    for (uint16_t index : pool.indexes_of(family))
      if (UseSet resolving = uses[index] & resolving_uses(pool[index].tag))
        references.emplace_back(reference_at(pool, index, interner)).uses = resolving;
  return arena.copy(references);
}

} // namespace classlint
