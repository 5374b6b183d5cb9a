#include "verifier/flow/question.h"

#include "verifier/flow/array_types.h"

namespace classlint {
namespace {

/// An interface accepts any class, which is then not even loaded.
Answer class_fits(Symbol subject, const LoadedClass &target, Hierarchy &hierarchy) {
  if (target.is_interface())
    return {true};
  const LoadedClass *loaded = hierarchy.load(subject);
  return loaded ? Answer{loaded->may_extend(target)} : Answer::needs(subject);
}

Answer array_fits(const LoadedClass &target, const Release &release) {
  return {is_array_interface(target.name) ||
          (target.is_interface() && release.has(Quirk::ArrayFitsAnyInterface))};
}

Answer receiver_fits(const Question &question, Hierarchy &hierarchy, const Release &release) {
  const LoadedClass *current = hierarchy.current();
  const LoadedClass *owner = current ? current->superclass_named(question.target) : nullptr;
  if (!owner || !hierarchy.is_foreign_protected(*owner, question.member, false))
    return {true};
  if (question.subject.starts_with('['))
    return array_fits(*current, release);
  return question.subject == known::object ? Answer{false}
                                           : class_fits(question.subject, *current, hierarchy);
}

Answer may_invoke_special(const Question &question, const LoadedClass &owner, Hierarchy &hierarchy,
                          const Release &release) {
  bool names_interface = release.has(Quirk::InvokespecialJudgesOwnerKind)
                             ? owner.is_interface()
                             : question.kind == Question::Kind::MayInvokeSpecialInterface;
  const LoadedClass *current = hierarchy.current();
  return {!names_interface && (owner.is_interface() || !current || current->may_extend(owner))};
}

} // namespace

Answer answer(const Question &question, Hierarchy &hierarchy, const Release &release) {
  if (question.kind == Question::Kind::ReceiverFits)
    return receiver_fits(question, hierarchy, release);
  const LoadedClass *target = hierarchy.load(question.target);
  if (!target)
    return Answer::needs(question.target);
  switch (question.kind) {
  case Question::Kind::ClassFits: return class_fits(question.subject, *target, hierarchy);
  case Question::Kind::ArrayFits: return array_fits(*target, release);
  default: return may_invoke_special(question, *target, hierarchy, release);
  }
}

} // namespace classlint
