#include "rules/lint/facts.h"

namespace classlint {

static void read_inner_classes(const ClassFile &file, Nesting &nesting, Arena &arena) {
  ByteReader in(file.attributes.find(file.pool, AttributeKind::InnerClasses));
  SmallVector<Symbol, 32> members, locals;
  for (unsigned count = in.has(2) ? in.u2() : 0; count > 0 && in.has(InnerClass::size); --count) {
    InnerClass entry = InnerClass::at(in.take(InnerClass::size), 0, file.major);
    Symbol inner = file.pool.symbol(entry.inner),
           outer = entry.outer ? file.pool.symbol(entry.outer) : Symbol();
    if (inner == file.name && nesting.kind == Nesting::Kind::TopLevel) {
      nesting.kind = outer ? Nesting::Kind::Member : Nesting::Kind::Local;
      nesting.declaring = outer;
      nesting.flags = entry.flags;
    } else if (outer == file.name) {
      members.push_back(inner);
    } else if (!outer) {
      locals.push_back(inner);
    }
  }
  llvm::sort(members);
  llvm::sort(locals);
  nesting.members = arena.copy(members);
  nesting.locals = arena.copy(locals);
}

const Nesting *read_nesting(const ClassFile &file, Arena &arena) {
  Nesting nesting;
  read_inner_classes(file, nesting, arena);
  if (Bytes body = file.attributes.find(file.pool, AttributeKind::EnclosingMethod); body.size() >= 4) {
    StringRef source = file.source_file ? file.pool.utf8(file.source_file) : "";
    nesting.may_be_inlined = ends_with(source, ".kt") || ends_with(source, ".scala");
    nesting.enclosing = file.pool.symbol(u2_at(body.data()));
    if (uint16_t method = u2_at(body.data() + 2))
      nesting.enclosing_method = {file.pool.symbol(file.pool[method].first),
                                  file.pool.symbol(file.pool[method].second)};
  }
  bool says_nothing = nesting.kind == Nesting::Kind::TopLevel && !nesting.enclosing &&
                      nesting.members.empty() && nesting.locals.empty();
  return says_nothing ? nullptr : arena.make<Nesting>(nesting);
}

const ClassFile *Knowledge::read(const Class &other) {
  OpenFile &open = worker_.supertype;
  Result<Bytes> bytes = classlint::read(*other.entry, open.buffer);
  Trust trust = other.is_platform ? Trust::Platform : Trust::None;
  return bytes && open.parser.parse(*bytes, program_.release, trust) ? &open.parser.file() : nullptr;
}

const Nesting &Knowledge::nesting_of(const Class &other) {
  static const Nesting none;
  const Nesting *nesting = nullptr;
  if (program_.summaries.of_input(*other.entry)) {
    nesting = facts_of(other).nesting;
  } else {
    auto [known, is_new] = nestings_.try_emplace(other.entry);
    if (const ClassFile *file = is_new ? read(other) : nullptr)
      known->second = read_nesting(*file, worker_.arena);
    nesting = known->second;
  }
  return nesting ? *nesting : none;
}

} // namespace classlint
