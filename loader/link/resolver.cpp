#include "loader/link/resolver.h"

#include "loader/link/constraints.h"
#include "verifier/base/text.h"
#include "verifier/flow/array_types.h"

namespace classlint {

Status Resolver::resolve(const Reference &reference) {
  if (LLVM_LIKELY(resolve_constant(reference)) || is_assumed_)
    return {};
  if (fault_->target.empty() ||
      (reference.tag >= Tag::Fieldref && reference.tag <= Tag::InterfaceMethodref)) {
    if (reference.tag == Tag::Class)
      fault_->target = reference.owner.str();
    else if (reference.tag <= Tag::MethodHandle)
      fault_->target = target_key(reference.member());
  }
  return tl::unexpected(Failed{});
}

bool Resolver::resolves_all(ArrayRef<Reference> references, SoundReferences &sound) {
  const Loader &loader = *caller_.loader;
  bool is_on_class_path = !loader.is_custom() && !loader.own_arena() && !caller_.is_on_module_path;
  SmallVector<const Reference *, 256> unknown;
  unknown.resize_for_overwrite(references.size());
  size_t count = 0;
  for (const Reference &reference : references) {
    unknown[count] = &reference;
    count += !is_on_class_path || !sound.has(reference);
  }
  unknown.truncate(count);

  for (const Reference *reference : unknown)
    loader.prefetch_slot(reference->owner);
  for (const Reference *reference : unknown)
    loader.prefetch_class(reference->owner);
  for (const Reference *reference : unknown) {
    depends_on_caller_ = !is_on_class_path || reference->tag > Tag::InterfaceMethodref;
    if (!resolve(*reference))
      return false;
    if (!depends_on_caller_)
      sound.add(*reference);
  }
  return true;
}

Status Resolver::resolve_constant(const Reference &reference) {
  switch (reference.tag) {
  case Tag::Class: {
    TRY_LET(target, resolve_class(reference.owner));
    return reference.uses & Instantiate && !reference.owner.starts_with('[') ? check_instantiation(*target)
                                                                             : Status();
  }
  case Tag::Fieldref: TRY(resolve_field(reference, reference.uses)); return {};
  case Tag::Methodref:
  case Tag::InterfaceMethodref: TRY(resolve_method(reference, reference.uses)); return {};
  case Tag::MethodType: return resolve_types(reference.signature.descriptor);
  case Tag::MethodHandle: TRY(resolve_handle(reference)); return {};
  case Tag::Dynamic:
  case Tag::InvokeDynamic: return resolve_dynamic(reference);
  default: return {};
  }
}

Fault Resolver::fail(Finding finding) {
  cause_ = nullptr;
  is_assumed_ = false;
  if (guessing_)
    finding.severity = Severity::Warning;
  return Fault(fault_.emplace(std::move(finding)));
}

Fault Resolver::assume() {
  Fault fault = fail(Finding(Rule::MissingClass, ""));
  is_assumed_ = has_assumed_ = true;
  return fault;
}

Checked<const Class *> Resolver::resolve_class(Symbol name) {
  const Class *target = caller_.loader->find_loaded(name);
  bool is_array = !target && name.starts_with('[');
  if (!target)
    target = &load(element_class_of(name, linker_.interner()));
  guessing_ = target->is_guess;
  note_fringe_api(target->is_fringe);
  depends_on_caller_ |= !target->flags.has(acc::Public) || !target->is_exported;
  if (LLVM_UNLIKELY(!target->is_loaded ||
                    (!target->is_accessible_to(caller_) && !is_unchecked_access(*target))))
    return reject_class(*target);
  return is_array ? &load(known::object) : target;
}

Fault Resolver::reject_class(const Class &target) {
  if (target.is_assumed)
    return assume();
  if (target.is_loaded)
    return fail(inaccessible_class(Rule::InaccessibleClass, target, caller_, "the class"));
  Fault fault = target.failure
                    ? fail(Rule::MissingClass, "`{0}` cannot be loaded", spell(target.name))
                    : fail(Rule::MissingClass, "`{0}` is not on the class path", spell(target.name))
                          .help("add the jar that has `{0}` to the class path", spell(target.name));
  fault.finding().target = target.name.str();
  if (target.is_absent())
    fault.finding().missing_class = target.name.str();
  cause_ = target.failure;
  return fault;
}

/// JVMS 5.4.3.5: every class that a method or field descriptor names.
Status Resolver::resolve_types(Symbol descriptor) {
  for (Type type : parameter_slots(descriptor))
    if (type.has_name() && !resolve_class(type.name()) && !is_assumed_)
      return tl::unexpected(Failed{});
  if (Type result = value_type(descriptor);
      result.has_name() && !resolve_class(result.name()) && !is_assumed_)
    return tl::unexpected(Failed{});
  return {};
}

Status Resolver::check_instantiation(const Class &target) {
  if (LLVM_LIKELY(!target.flags.has(acc::Abstract)))
    return {};
  return fail(Rule::AbstractInstantiation, "`new` cannot create `{0}`, which is {1}", spell(target.name),
              target.is_interface() ? "an interface" : "abstract")
      .help("create a concrete subclass, or run with the version of `{0}` that this was compiled against",
            spell(target.name));
}

Checked<Found> Resolver::resolve_field(const Reference &reference, UseSet uses) {
  TRY_LET(owner, resolve_class(reference.owner));
  Found field = find_field(*owner, reference.signature);
  // An interface has only static fields.
  if (LLVM_UNLIKELY(!field))
    return (uses & static_uses ? owner->has_assumed_supertype : owner->has_assumed_superclass)
               ? assume()
               : reject_missing_member(Rule::MissingField, reference);
  note_fringe_api(field.is_fringe());
  if (!field.has(acc::Public))
    TRY(check_access(field, *owner, false));
  if (LLVM_UNLIKELY(uses & (field.has(acc::Static) ? ~static_uses : static_uses)))
    return reject_static_mismatch(field, uses);
  if (field.has(acc::Final) && (uses & writing_uses))
    TRY(check_final_write(field, uses));
  if (LLVM_UNLIKELY(caller_.loader->is_custom()))
    TRY(check_constraints(field));
  return field;
}

Status Resolver::check_final_write(Found field, UseSet uses) {
  depends_on_caller_ = true;
  if (field.holder != &caller_)
    return fail(Rule::FinalWrite, "the final field `{0}` can be written only by its own class",
                spell(field.reference()))
        .help("set it in its class's initialiser, or make it not final");
  if (caller_.summary->major >= since::final_only_in_initializer && (uses & (PutField | PutStatic)))
    return fail(Rule::FinalWrite, "the final field `{0}` can be written only in `{1}`",
                spell(field.reference()), field.has(acc::Static) ? "<clinit>" : "<init>")
        .help("move the write there, or make the field not final; other methods may write it only below "
              "class version 53");
  return {};
}

Checked<Found> Resolver::resolve_method(const Reference &reference, UseSet uses) {
  TRY_LET(owner, resolve_class(reference.owner));
  if (LLVM_UNLIKELY(owner->is_interface() != reference.names_interface))
    TRY(check_owner_kind(reference, *owner, uses));
  Signature signature = reference.signature;
  if (LLVM_UNLIKELY(owner->name == known::method_handle || owner->name == known::var_handle)) {
    if (Found polymorphic = find_polymorphic(*owner, signature.name)) {
      if (bool(uses & InvokeStatic) != polymorphic.has(acc::Static))
        return reject_missing_member(Rule::MissingMethod, reference);
      TRY(resolve_types(signature.descriptor));
      if (!polymorphic.has(acc::Public))
        return reject_access(polymorphic);
      return polymorphic;
    }
  }
  Found method = find_method(*owner, signature);
  // Constructors and the static methods of interfaces are not inherited.
  if (LLVM_UNLIKELY(!method))
    return signature.name != known::init &&
                   (uses & static_uses ? owner->has_assumed_superclass : owner->has_assumed_supertype)
               ? assume()
               : reject_missing_member(Rule::MissingMethod, reference);
  note_fringe_api(method.is_fringe());
  if (!method.has(acc::Public))
    TRY(check_access(method, *owner, owner->name != reference.owner));
  if (LLVM_UNLIKELY(signature.name == known::init && method.holder != owner) && (uses & InvokeSpecial))
    return reject_missing_member(Rule::MissingMethod, reference);
  if (LLVM_UNLIKELY(caller_.loader->is_custom()))
    TRY(check_constraints(method));
  if (LLVM_UNLIKELY(uses & (method.has(acc::Static) ? ~static_uses : static_uses)))
    return reject_static_mismatch(method, uses);
  if (LLVM_UNLIKELY((uses & InvokeInterface) && method.has(acc::Private)) &&
      has(Quirk::NoPrivateInterfaceCalls))
    return fail(Rule::OwnerKind, "on Java {0}, `invokeinterface` cannot call the private `{1}`",
                linker_.release().number(), spell(method.reference()))
        .help("call it with `invokespecial`");
  if ((uses & InvokeSpecial) && signature.name != known::init)
    TRY(select_special(*owner, method));
  return method;
}

Status Resolver::check_owner_kind(const Reference &reference, const Class &owner, UseSet uses) {
  if (!(uses & (InvokeVirtual | InvokeInterface)) && has(Quirk::StaticCallIgnoresConstantKind))
    return {};
  const char *right = uses & InvokeVirtual     ? "`invokeinterface`"
                      : uses & InvokeInterface ? "`invokevirtual`"
                      : owner.is_interface()   ? "an InterfaceMethodref"
                                               : "a Methodref";
  return fail(Rule::OwnerKind,
              owner.is_interface() ? "`{0}` is an interface, but is called as a class"
                                   : "`{0}` is a class, but is called as an interface",
              spell(reference.owner))
      .help("compile against the version of `{0}` that will run; a generator must use {1} here",
            spell(reference.owner), right);
}

/// JVMS 2.9.3.
Found Resolver::find_polymorphic(const Class &owner, Symbol name) {
  for (const Member &method : owner.methods.all())
    if (method.signature.name == name && method.flags.has_all(acc::Native | acc::Varargs))
      return {&owner, &method};
  return {};
}

/// JVMS 6.5, `invokespecial`: the search starts at the direct superclass, whichever superclass is named.
Status Resolver::select_special(const Class &owner, Found method) {
  depends_on_caller_ = true;
  if (!caller_.is_loaded)
    return {};
  Signature signature = method.member->signature;
  if (owner.is_interface() && &owner != &caller_ && !llvm::is_contained(caller_.interfaces, &owner))
    return fail(Rule::OwnerKind, "`invokespecial` names `{0}`, which is not a direct superinterface",
                spell(owner.name))
        .help("add `{0}` to this class's interfaces, or name one that it lists", spell(owner.name));
  const Class &start =
      !owner.is_interface() && &owner != &caller_ && caller_.extends(owner) ? *caller_.super() : owner;
  Found selected = method.holder == &start ? method : find_in_classes(start, signature, acc::Static);
  if (start.has_assumed_supertype && (!selected || !selected.holder->superclass))
    return {};
  if (!selected || (start.is_interface() && selected.holder != &start && !selected.has(acc::Public))) {
    SmallVector<Found, 2> candidates = most_specific_in_interfaces(start, signature);
    selected = candidates.empty() ? method : candidates[0];
    if (candidates.size() > 1 && !candidates[1].has(acc::Abstract)) {
      Fault fault = fail(Rule::ConflictingDefaults,
                         "`{0}` inherits a default `{1}` from both `{2}` and `{3}`", spell(start.name),
                         spell(signature), spell(selected.holder->name), spell(candidates[1].holder->name));
      fault.finding().severity = guessing_ ? Severity::Warning : Severity::Error;
      return fault.help("override `{0}` in `{1}`, or call the default through a direct superinterface",
                        spell(signature), spell(start.name));
    }
  }
  if (selected.has(acc::Abstract))
    return fail(Rule::AbstractCall, "`invokespecial` calls `{0}`, which is abstract",
                spell(selected.reference()))
        .help("remove the `super` call, or run with a version of `{0}` that implements the method",
              spell(selected.holder->name));
  return {};
}

/// JVMS 5.4.4, for a member that is not public.
Status Resolver::check_access(Found found, const Class &owner, bool through_array) {
  depends_on_caller_ = true;
  const Class &holder = *found.holder;
  if (&holder == &caller_ || caller_.is_privileged ||
      (!found.has(acc::Private) && holder.shares_package_with(caller_)))
    return {};
  if (found.has(acc::Protected)) {
    if (!caller_.is_loaded || (through_array && found.member->signature.name == known::clone))
      return {};
    if (owner.has_assumed_superclass && !holder.superclass) // It may have made `clone` public.
      return {};
    bool is_related = !through_array && (caller_.may_extend(owner) || owner.may_extend(caller_));
    if (!caller_.is_interface() && caller_.may_extend(holder) && (found.has(acc::Static) || is_related))
      return {};
  } else if (found.has(acc::Private) && (caller_.summary->nest_host || holder.summary->nest_host)) {
    TRY_LET(own_host, nest_host_of(caller_));
    TRY_LET(other_host, nest_host_of(holder));
    if (own_host == other_host)
      return {};
  }
  return is_unchecked_access(holder) ? Status() : reject_access(found);
}

Status Resolver::check_constraints(Found found) {
  std::optional<Finding> violation = check_use_constraints(caller_, found, linker_);
  if (violation)
    return fail(std::move(*violation));
  return {};
}

/// Java 8 trusts two old classes from one jar or folder.
bool Resolver::is_unchecked_access(const Class &target) const {
  return has(Quirk::OldClassesSkipAccess) && !caller_.loader->own_arena() && !caller_.loader->is_custom() &&
         target.loader == caller_.loader &&
         std::max(caller_.summary->major, target.summary->major) < since::java5 &&
         target.entry->source == caller_.entry->source;
}

/// A class whose claim does not hold is its own host.
Checked<const Class *> Resolver::nest_host_of(const Class &member) {
  Symbol claimed = member.summary->nest_host;
  if (!claimed || claimed.starts_with('['))
    return &member;
  const Class &host = linker_.load(*member.loader, claimed);
  if (host.is_assumed)
    return assume();
  // A broken caller never runs, and has a finding already.
  bool is_usable = host.is_loaded || (!host.is_absent() && !caller_.is_loaded);
  if (is_usable && host.shares_package_with(member) && lists(host.summary->nest_members, member.name))
    return &host;
  if (!has(Quirk::NestHostErrorsSurface))
    return &member;
  if (!host.is_loaded)
    return reject_class(host);
  Fault fault = fail(Rule::InaccessibleMember, "`{0}` claims the nest host `{1}`, which does not accept it",
                     spell(member.name), spell(claimed))
                    .help("add `{0}` to the `NestMembers` of `{1}`, and keep both in one package",
                          spell(member.name), spell(claimed));
  fault.finding().error = JvmError::IncompatibleClassChangeError;
  return fault;
}

Fault Resolver::reject_access(Found found) {
  const Class &holder = *found.holder;
  Fault fault = fail(Rule::InaccessibleMember, "`{0}` is {1}, and `{2}` may not use it",
                     spell(found.reference()), visibility_of(found.member->flags), spell(caller_.name));
  if (found.has(acc::Protected))
    return fault.help("use it from a subclass of `{0}` and on that subclass, or make it public",
                      spell(holder.name));
  if (!found.has(acc::Private))
    return fault.help("make it public, or run with the version of `{0}` that this was compiled against",
                      spell(holder.name));
  for (const Class *member : {&caller_, &holder}) {
    Symbol claimed = member->summary->nest_host;
    if (!claimed || claimed.starts_with('['))
      continue;
    const Class &host = linker_.load(*member->loader, claimed);
    if (host.is_absent())
      return fault
          .note("the nest host `{0}` of `{1}` is not on the class path", spell(claimed), spell(member->name))
          .help("keep `{0}` on the class path, as its nest members need it", spell(claimed));
    if (!host.is_loaded)
      return fault.note("the nest host `{0}` of `{1}` does not load", spell(claimed), spell(member->name))
          .help("mend `{0}`, as its nest members need it", spell(claimed));
    if (!lists(host.summary->nest_members, member->name))
      return fault
          .note("`{0}` claims the nest host `{1}`, which does not list it", spell(member->name),
                spell(claimed))
          .help("add `{0}` to the `NestMembers` of `{1}`", spell(member->name), spell(claimed));
  }
  return fault.help("widen its access, go through an accessor method, or make the two classes nestmates "
                    "(class version 55)");
}

Fault Resolver::reject_static_mismatch(Found found, UseSet uses) {
  bool is_static = found.has(acc::Static), is_field = uses & field_uses;
  const char *right = !is_field             ? (is_static                      ? "invokestatic"
                                               : found.holder->is_interface() ? "invokeinterface"
                                                                              : "invokevirtual")
                      : uses & writing_uses ? (is_static ? "putstatic" : "putfield")
                                            : (is_static ? "getstatic" : "getfield");
  return fail(Rule::StaticMismatch,
              is_static ? "`{0}` is static, but is used on an object"
                        : "`{0}` is not static, but is used without an object",
              spell(found.reference()))
      .help("compile against the version of `{0}` that will run; a generator must use `{1}` here",
            spell(found.holder->name), right);
}

Fault Resolver::reject_missing_member(Rule rule, const Reference &reference) {
  Signature signature = reference.signature;
  Fault fault =
      signature.name == known::init
          ? fail(rule, "`{0}` has no constructor `{1}`", spell(reference.owner), spell(reference.member()))
          : fail(rule, "`{0}` has no {1} `{2}`", spell(reference.owner),
                 rule == Rule::MissingField ? "field" : "method", spell(signature));
  fault.finding().target = target_key(reference.member());
  return fault.help("run with the version of `{0}` that this was compiled against, or compile against the "
                    "one that will run",
                    spell(reference.owner));
}

} // namespace classlint
