// The linkage requirements of `java.lang.invoke.LambdaMetafactory`.
#include "loader/link/bootstrap_methods.h"

#include "verifier/base/text.h"

#include <llvm/ADT/DenseSet.h>

namespace classlint {
namespace {

constexpr const char *recompile_lambda = "compile this class again against the libraries that will run";

class LambdaCheck {
public:
  LambdaCheck(const DynamicSite &site, Resolver &resolver)
      : site_(site), resolver_(resolver), types_(resolver), factory_(site.descriptor()) {}

  Status run() {
    // What a dynamic argument will be is known only at run time.
    if (llvm::any_of(site_.arguments, [](const Reference &argument) { return argument.tag == Tag::Dynamic; }))
      return {};
    ArrayRef<Reference> rest = site_.arguments;
    TRY_LET(erased, take(rest, Tag::MethodType));
    TRY(take(rest, Tag::MethodHandle));
    TRY_LET(instantiated, take(rest, Tag::MethodType));
    SmallVector<Symbol, 2> implemented{erased->signature.descriptor};
    SmallVector<JavaType, 2> interfaces{factory_.result};
    if (site_.bootstrap.target.has(acc::Varargs))
      TRY(take_alternatives(rest, interfaces, implemented));

    const ResolvedHandle &body = site_.handles.front();
    if (body.constant.handle < HandleKind::InvokeVirtual)
      return fail("a lambda's implementation cannot be a {0} handle", name_of(body.constant.handle))
          .help("put the field access in a synthetic method, and name that");
    if (site_.name().starts_with('<'))
      return fail("a lambda cannot implement `{0}`", site_.name())
          .help("give the call site the name of the interface's method");
    for (JavaType interface : interfaces)
      TRY(check_interface(interface));
    MethodType dynamic(instantiated->signature.descriptor);
    TRY(check_implementation(body, dynamic));
    for (Symbol descriptor : implemented)
      if (descriptor != instantiated->signature.descriptor)
        TRY(check_specializes(dynamic, MethodType(descriptor)));
    return check_definable(interfaces, implemented);
  }

private:
  template <class... Args>
  Fault fail(const char *pattern, const Args &...args) {
    Fault fault = resolver_.fail(Rule::LambdaConversion, pattern, args...);
    if (!site_.handles.empty())
      fault.finding().target = target_key(site_.handles.front().constant.member());
    return fault;
  }

  Checked<const Reference *> take(ArrayRef<Reference> &rest, Tag tag) {
    if (rest.empty() || rest.front().tag != tag)
      return fail("argument {0} of `altMetafactory` must be a constant of kind {1}",
                  site_.arguments.size() - rest.size() + 1, name_of(tag))
          .help("pass the three arguments of `metafactory`, the flags, and then a count and a list for "
                "markers and for bridges");
    return std::exchange(rest, rest.drop_front()).data();
  }

  /// The further arguments of `altMetafactory`.
  Status take_alternatives(ArrayRef<Reference> rest, SmallVectorImpl<JavaType> &interfaces,
                           SmallVectorImpl<Symbol> &implemented) {
    constexpr int32_t has_markers = 2, has_bridges = 4;
    TRY_LET(flags, take(rest, Tag::Integer));
    for (int32_t flag : {has_markers, has_bridges}) {
      if (!(flags->number & flag))
        continue;
      TRY_LET(count, take(rest, Tag::Integer));
      if (count->number < 0)
        return fail("`altMetafactory` gets the count {0}", count->number)
            .help("pass the number of markers or bridges that follow");
      for (int32_t i = 0; i < count->number; ++i) {
        TRY_LET(item, take(rest, flag == has_markers ? Tag::Class : Tag::MethodType));
        if (flag == has_markers)
          interfaces.push_back(JavaType::of(item->owner));
        else
          implemented.push_back(item->signature.descriptor);
      }
    }
    if (!rest.empty() && resolver_.has(Quirk::LambdaArgumentsCounted))
      return fail("`altMetafactory` gets {0} more than its flags announce", count_of(rest.size(), "argument"))
          .help("set FLAG_MARKERS or FLAG_BRIDGES for the lists that you pass");
    return {};
  }

  Status check_interface(JavaType type) {
    const Class *interface = types_.class_of(type);
    if (interface && interface->is_interface())
      return {};
    return fail("a lambda cannot implement `{0}`, which is not an interface", spell(type))
        .help("generate a subclass instead, or {0}", recompile_lambda);
  }

  /// The factory writes a class that implements those interfaces and methods, and the JVM checks that class.
  Status check_definable(ArrayRef<JavaType> interfaces, ArrayRef<Symbol> implemented) {
    auto undefinable = [&](Fault fault, JvmError bare) {
      fault.finding().error = resolver_.has(Quirk::LambdaClassErrorsSurface) ? bare : JvmError::InternalError;
      return fault;
    };
    for (JavaType type : interfaces)
      if (types_.class_of(type)->summary->is_sealed)
        return undefinable(fail("a lambda cannot implement the sealed interface `{0}`", spell(type))
                               .help("use a permitted class instead"),
                           JvmError::IncompatibleClassChangeError);
    llvm::SmallDenseSet<uint32_t> descriptors;
    for (Symbol descriptor : implemented) {
      Signature method{site_.name(), descriptor};
      if (!descriptors.insert(descriptor.id()).second)
        return undefinable(fail("the lambda would have the method `{0}` twice", spell(method))
                               .help("list each bridge once, and not the interface method's own type"),
                           JvmError::ClassFormatError);
      if (llvm::is_contained(resolver_.load(known::object).summary->final_methods, method))
        return undefinable(fail("the lambda would override the final `Object.{0}`", site_.name())
                               .help("give the call site the name of the interface's method"),
                           JvmError::VerifyError);
    }
    return {};
  }

  /// A handle to a protected method of another package takes only the caller's own class as its receiver.
  bool is_restricted(const ResolvedHandle &body) const {
    return body.target.has(acc::Protected) && !body.target.holder->shares_package_with(resolver_.caller()) &&
           (!body.constant.owner.starts_with('[') || resolver_.has(Quirk::ArrayCloneHandleIsProtected));
  }

  Status check_receiver(const ResolvedHandle &body, JavaType given) {
    if (is_restricted(body) && resolver_.has(Quirk::LambdaLacksProtectedAccess))
      return fail("a lambda's class may not call the protected `{0}`", spell(body.target.reference()))
          .help("call it from a synthetic method of this class, and name that");
    Symbol wanted = body.constant.owner;
    if (body.constant.handle == HandleKind::InvokeSpecial)
      wanted = resolver_.has(Quirk::OldHandleErrors) ? resolver_.caller().name : body.target.holder->name;
    else if (is_restricted(body))
      wanted = resolver_.caller().name;
    if (types_.is_subtype(given, JavaType::of(wanted)))
      return {};
    Fault fault = fail("the receiver `{0}` is not a subtype of `{1}`, whose method the lambda calls",
                       spell(given), spell(wanted));
    return is_restricted(body)
               ? fault.help(
                     "the method is protected: call it from a synthetic method of this class, and name that")
               : fault.help("run with a version of `{0}` that has that supertype, or {1}", spell(given),
                            recompile_lambda);
  }

  Status check_implementation(const ResolvedHandle &body, const MethodType &dynamic) {
    MethodType target(body.constant);
    ArrayRef<JavaType> captured = factory_.parameters;
    auto name = [&] { return spell(body.constant.member()); };
    if (target.parameters.size() != captured.size() + dynamic.parameters.size())
      return fail("`{0}` takes {1}, but the lambda captures {2} and is called with {3}", name(),
                  count_of(target.parameters.size(), "value"), captured.size(), dynamic.parameters.size())
          .help("give the implementation the captured values first, and then the interface method's "
                "parameters; a receiver counts");
    bool has_receiver = body.constant.handle != HandleKind::InvokeStatic &&
                        body.constant.handle != HandleKind::NewInvokeSpecial;
    for (size_t i = 0; i < target.parameters.size(); ++i) {
      JavaType wanted = target.parameters[i],
               given = i < captured.size() ? captured[i] : dynamic.parameters[i - captured.size()];
      if (i == 0 && has_receiver) {
        TRY(check_receiver(body, given));
      } else if (i < captured.size() && given != wanted) {
        return fail("the lambda captures `{0}`, but `{1}` takes `{2}` there", spell(given), name(),
                    spell(wanted))
            .help("write `{0}` in the call site's descriptor; captured types must match exactly",
                  spell(wanted));
      } else if (!adapts(given, wanted, true)) {
        return fail("the lambda is called with `{0}`, but `{1}` takes `{2}` there", spell(given), name(),
                    spell(wanted))
            .help("narrow the instantiated method type to `{0}`, or {1}", spell(wanted), recompile_lambda);
      }
    }
    if (!dynamic.result.is_void() &&
        (target.result.is_void() || !adapts(target.result, dynamic.result, false)))
      return fail("the lambda must return `{0}`, but `{1}` returns `{2}`", spell(dynamic.result), name(),
                  spell(target.result))
          .help("convert the result in a synthetic method, or {0}", recompile_lambda);
    return {};
  }

  Status check_specializes(const MethodType &dynamic, const MethodType &erased) {
    bool fits = dynamic.parameters.size() == erased.parameters.size();
    for (size_t i = 0;
         fits && i < erased.parameters.size() && !resolver_.has(Quirk::LambdaParametersUnchecked); ++i)
      fits = types_.is_subtype(dynamic.parameters[i], erased.parameters[i]);
    bool has_void = dynamic.result.is_void() || erased.result.is_void();
    if (fits && (has_void ? dynamic.result == erased.result : adapts(dynamic.result, erased.result, true)))
      return {};
    return fail("the lambda's type `{0} {1}` does not specialise the interface method's `{2} {3}`",
                spell(dynamic.result), spell(dynamic.parameters), spell(erased.result),
                spell(erased.parameters))
        .help("pass the erased type first and the instantiated one third; each of its types must be the same "
              "or a subtype");
  }

  /// By subtyping, widening or boxing. Unless `strict`, a cast may be added too.
  bool adapts(JavaType from, JavaType to, bool strict) {
    if (from == to)
      return true;
    if (from.primitive)
      return to.primitive ? widens(from.primitive, to.primitive) : types_.is_subtype(types_.boxed(from), to);
    if (char held = to.primitive ? unboxed(from) : '\0')
      return widens(held, to.primitive);
    return !strict || types_.is_subtype(from, to);
  }

  const DynamicSite &site_;
  Resolver &resolver_;
  JavaTypes types_;
  MethodType factory_;
};

} // namespace

Status check_lambda(const DynamicSite &site, Resolver &resolver) {
  return LambdaCheck(site, resolver).run();
}

} // namespace classlint
