#include "loader/reach/class_uses.h"

#include "loader/link/lookup.h"
#include "verifier/base/type.h"
#include "verifier/bytecode/instruction.h"

#include "verifier/flow/array_types.h"
#include <llvm/ADT/SmallString.h>

namespace classlint {
namespace {

/// The class that `Class.forName` would find for the text; else null.
Symbol class_named_by(StringRef text, Loader &loader, Interner &interner) {
  constexpr size_t longest_likely_name = 256;
  if (text.empty() || text.size() > longest_likely_name || text.find_first_of(" /[") != StringRef::npos)
    return {};
  llvm::SmallString<longest_likely_name> name(text);
  std::replace(name.begin(), name.end(), '.', '/');
  return loader.search(name).entry ? interner.intern(name) : Symbol();
}

class UseGatherer {
public:
  UseGatherer(const ClassFile &file, Loader &loader, Linker &linker)
      : file_(file), loader_(loader), linker_(linker), places_(file.pool.size(), unseen) {}

  ClassUses run(Arena &arena) {
    SmallVector<ArrayRef<uint16_t>, 64> by_method;
    SmallVector<uint16_t> annotated;
    for (const Method &method : file_.methods) {
      used_.clear();
      for_each_instruction(method.code.bytes, [&](Instruction instruction) {
        if (Use use = use_of(instruction.prefix(), method.signature.name))
          add(instruction.constant(), use);
      });
      for (size_t i = 0; i < method.code.handler_count; ++i)
        add(method.code.handler(i).catch_type, NameType);
      method.attributes.for_each(file_.pool, "RuntimeVisibleAnnotations",
                                 [&](Bytes) { annotated.push_back(by_method.size()); });
      by_method.push_back(arena.copy(used_));
    }
    auto *targets = arena.allocate<Target>(references_.size());
    for (size_t i = 0; i < references_.size(); ++i)
      new (&targets[i]) Target(target_of(references_[i], loader_, linker_));
    return {{targets, references_.size()},
            arena.copy(by_method),
            summarize_bootstraps(file_, interner_, arena),
            arena.copy(annotated)};
  }

private:
  static constexpr uint16_t unseen = UINT16_MAX, leads_nowhere = UINT16_MAX - 1;

  void add(uint16_t index, Use use) {
    Tag tag = file_.pool.tag(index);
    if (!(use & resolving_uses(tag)) && (tag != Tag::String || use != LoadConstant))
      return;
    if (places_[index] == unseen)
      places_[index] = place_for(index);
    if (places_[index] == leads_nowhere)
      return;
    references_[places_[index]].uses |= use;
    used_.push_back(places_[index]);
  }

  uint16_t place_for(uint16_t index) {
    Reference reference;
    if (file_.pool.tag(index) == Tag::String) {
      reference.tag = Tag::Class;
      reference.owner = class_named_by(file_.pool.utf8(file_.pool[index].first), loader_, interner_);
      if (!reference.owner)
        return leads_nowhere;
    } else {
      reference = reference_at(file_.pool, index, interner_);
    }
    references_.push_back(reference);
    return references_.size() - 1;
  }

  const ClassFile &file_;
  Loader &loader_;
  Linker &linker_;
  Interner &interner_ = linker_.interner();
  std::vector<uint16_t> places_; ///< By constant index.
  SmallVector<Reference, 128> references_;
  SmallVector<uint16_t, 128> used_;
};

} // namespace

const Class &load_element(Symbol name, Loader &loader, Linker &linker) {
  return linker.load(loader, element_class_of(name, linker.interner()));
}

Target target_of(const Reference &reference, Loader &loader, Linker &linker) {
  Target target{reference};
  bool is_call = reference.tag == Tag::Methodref || reference.tag == Tag::InterfaceMethodref ||
                 reference.tag == Tag::MethodHandle;
  if (is_call || reference.tag == Tag::Class || reference.tag == Tag::Fieldref)
    target.owner = &load_element(reference.owner, loader, linker);
  if (!is_call)
    return target;
  Found found = find_method(*target.owner, reference.signature);
  target.is_dispatched = !found || is_dispatched(*found.member);
  if (!target.is_dispatched) {
    target.holder = found.holder;
    target.method = found.member - found.holder->methods.all().data();
  }
  return target;
}

ClassUses gather_uses(const ClassFile &file, Loader &loader, Linker &linker, Arena &arena) {
  return UseGatherer(file, loader, linker).run(arena);
}

} // namespace classlint
