// Method handles (JVMS 5.4.3.5), and dynamic constants and call sites (5.4.3.6).
#include "loader/link/bootstrap_methods.h"
#include "loader/link/resolver.h"

namespace classlint {
namespace {

/// The instruction that a handle behaves like.
Use use_of(HandleKind kind) {
  static constexpr Use uses[] = {GetField,     GetStatic,     PutField,      PutStatic,      InvokeVirtual,
                                 InvokeStatic, InvokeSpecial, InvokeSpecial, InvokeInterface};
  return uses[static_cast<size_t>(kind) - 1];
}

bool is_same_handle(const Reference &one, const Reference &other) {
  return one.owner == other.owner && one.signature == other.signature && one.handle == other.handle &&
         one.names_interface == other.names_interface;
}

} // namespace

Checked<ResolvedHandle> Resolver::resolve_handle(const Reference &handle) {
  bool types_first = has(Quirk::OldHandleErrors);
  if (types_first) {
    TRY(resolve_class(handle.owner));
    TRY(resolve_types(handle.signature.descriptor));
  }
  Checked<Found> target = resolve_handle_member(handle);
  if (!target) {
    // `java.lang.invoke` turns these into errors of access.
    bool is_field = use_of(handle.handle) & field_uses;
    bool is_mismatch = fault_->error == JvmError::IncompatibleClassChangeError ||
                       fault_->error == JvmError::AbstractMethodError;
    if (is_mismatch && (is_field || types_first))
      fault_->error = JvmError::IllegalAccessError;
    fault_->target = target_key(handle.member());
    return tl::unexpected(Failed{});
  }
  if (!types_first)
    TRY(resolve_types(handle.signature.descriptor));
  return ResolvedHandle{handle, *target};
}

Checked<Found> Resolver::resolve_handle_member(const Reference &handle) {
  Use use = use_of(handle.handle);
  if (use & field_uses) {
    TRY_LET(field, resolve_field(handle, use & static_uses ? GetStatic : GetField));
    if ((use & writing_uses) && field.has(acc::Final))
      return fail(Rule::FinalWrite, "a method handle cannot write the final field `{0}`",
                  spell(field.reference()))
          .help("make the field not final");
    return field;
  }
  TRY_LET(method, resolve_method(handle, use));
  if (handle.handle == HandleKind::InvokeInterface && handle.signature.name == known::init)
    return fail(Rule::InaccessibleMember, "a REF_invokeInterface handle cannot name a constructor")
        .help("use REF_newInvokeSpecial and a Methodref");
  if (ArrayRef<Type> parameters = parameter_slots(method.member->signature.descriptor);
      method.has(acc::Varargs) && (parameters.empty() || !parameters.back().is_array()))
    return fail(Rule::InaccessibleMember,
                "no handle can name `{0}`: it has ACC_VARARGS, but its last parameter is not an array",
                spell(method.reference()))
        .help("clear ACC_VARARGS on the method; a tool that adds parameters must do so");
  if (handle.handle == HandleKind::InvokeSpecial && caller_.is_loaded &&
      !caller_.is_subtype_of(*method.holder))
    return fail(Rule::InaccessibleMember,
                "a REF_invokeSpecial handle names `{0}`, which this class does not inherit",
                spell(method.reference()))
        .help("use REF_invokeVirtual or REF_invokeInterface for another class's method");
  if (handle.handle == HandleKind::NewInvokeSpecial && method.has(acc::Protected) &&
      !method.holder->shares_package_with(caller_))
    return reject_access(method);
  return method;
}

Status Resolver::resolve_dynamic(const Reference &site) {
  if (LLVM_LIKELY(link_site(site)))
    return {};
  if (has(Quirk::BootstrapWrapsLinkageErrors))
    fault_->error = JvmError::BootstrapMethodError;
  return tl::unexpected(Failed{});
}

/// A dynamic constant among the arguments is linked first, to any depth.
Status Resolver::link_site(const Reference &site) {
  struct Linking {
    const Reference *site;
    size_t next = 0; ///< In its bootstrap call, whose first is the handle.
    ResolvedHandle bootstrap{};
    SmallVector<ResolvedHandle, 1> handles{};
  };
  auto key_of = [](const Reference &constant) { return std::pair(constant.number, constant.signature); };
  SmallVector<Linking, 1> stack;
  llvm::SmallDenseSet<int32_t, 4> unfinished;
  has_assumed_ = false;
  stack.push_back(Linking{&site});
  while (!stack.empty()) {
    Linking &linking = stack.back();
    const Reference &current = *linking.site;
    BootstrapCall call = bootstraps_[current.number];
    size_t index = linking.next++;
    if (index == call.size()) {
      if (!has_assumed_)
        TRY(check_bootstrap_call({current, linking.bootstrap, call.drop_front(), linking.handles}, *this));
      if (stack.size() > 1) {
        linked_constants_.insert(key_of(current));
        unfinished.erase(current.number);
      }
      stack.pop_back();
    } else if (const Reference &constant = call[index]; index == 0) {
      bootstrap_arguments_ += call.size() - 1;
      if (LLVM_UNLIKELY(is_over_limit()))
        return fail(Rule::BootstrapCall,
                    "its call sites pass more than the limit of {0:N} bootstrap arguments",
                    limits::bootstrap_arguments);
      if (!last_bootstrap_ || !is_same_handle(last_bootstrap_->constant, constant)) {
        TRY_LET(bootstrap, resolve_handle(constant));
        last_bootstrap_ = bootstrap;
      }
      linking.bootstrap = *last_bootstrap_;
      TRY(resolve_types(current.signature.descriptor));
    } else if (constant.tag == Tag::MethodHandle) {
      if (Checked<ResolvedHandle> handle = resolve_handle(constant))
        linking.handles.push_back(*handle);
      else if (!is_assumed_)
        return tl::unexpected(Failed{});
    } else if (constant.tag != Tag::Dynamic) {
      if (!resolve_constant(constant) && !is_assumed_)
        return tl::unexpected(Failed{});
    } else if (!linked_constants_.contains(key_of(constant))) {
      if (!unfinished.insert(constant.number).second)
        return fail(Rule::ConstantCycle, "the dynamic constant `{0}` needs its own value",
                    spell(constant.signature))
            .help("remove the constant from its own bootstrap arguments, direct or not");
      stack.push_back(Linking{&constant});
    }
  }
  return {};
}

} // namespace classlint
