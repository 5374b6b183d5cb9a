// A bootstrap method is called as by `MethodHandle.invokeWithArguments` (JVMS 5.4.3.6).
#include "loader/link/bootstrap_methods.h"

#include "verifier/base/text.h"

namespace classlint {
namespace {

constexpr size_t leading_arguments = 3; // The lookup, the name and the type.

class CallCheck {
public:
  CallCheck(const DynamicSite &site, Resolver &resolver)
      : site_(site), resolver_(resolver), types_(resolver), type_(site.bootstrap.constant) {}

  /// Gives whether the declared parameters all got values that are known before the program runs.
  Checked<bool> run() {
    ArrayRef<JavaType> parameters = type_.parameters;
    bool collects = is_method_descriptor(site_.bootstrap.constant.signature.descriptor) &&
                    site_.bootstrap.target.has(acc::Varargs) && !parameters.empty() &&
                    !parameters.back().primitive && parameters.back().name.starts_with('[');
    size_t given = leading_arguments + site_.arguments.size(), fixed = parameters.size() - collects;
    if (site_.constant.tag == Tag::Dynamic && (parameters.empty() || parameters[0] != lookup_type()))
      return fail("the bootstrap method `{0}` of a dynamic constant does not take a `Lookup` first",
                  bootstrap_name())
          .help("declare its first parameters as `(MethodHandles.Lookup, String, Class)`");
    if (given < fixed || (given > fixed && !collects))
      return fail("the bootstrap method `{0}` takes {1}, but gets {2}", bootstrap_name(),
                  count_of(fixed, "argument"), given)
          .help("make the two agree: the JVM passes a lookup, a name and a type, and then the {0} of the "
                "class file",
                count_of(site_.arguments.size(), "argument"));
    JavaType collected =
        collects
            ? MethodType(resolver_.linker().interner().intern(parameters.back().name.text().drop_front()))
                  .result
            : JavaType();
    bool all_known = true;
    for (size_t i = 0; i < given; ++i) {
      std::optional<JavaType> value = class_of_argument(i);
      all_known &=
          i < leading_arguments || i >= fixed || site_.arguments[i - leading_arguments].tag != Tag::Dynamic;
      if (JavaType wanted = i < fixed ? parameters[i] : collected; value && !converts(*value, wanted))
        return fail("the bootstrap method `{0}` takes `{1}` as argument {2}, but gets `{3}`",
                    bootstrap_name(), spell(wanted), i + 1, spell(*value))
            .help("make the two agree: the JVM passes a lookup, a name and a type before the class file's "
                  "arguments");
    }
    if (site_.constant.tag == Tag::InvokeDynamic && !may_be_call_site(type_.result))
      return fail("the bootstrap method `{0}` does not return a `CallSite`", bootstrap_name())
          .help("return a `ConstantCallSite` that holds the target's handle");
    if (JavaType declared = MethodType(site_.descriptor()).result;
        site_.constant.tag == Tag::Dynamic && !may_become(type_.result, declared))
      return fail("the bootstrap method `{0}` returns `{1}`, which cannot be a constant of type `{2}`",
                  bootstrap_name(), spell(type_.result), spell(declared))
          .help("make the method's result and the constant's descriptor agree");
    return all_known;
  }

private:
  template <class... Args>
  Fault fail(const char *pattern, const Args &...args) {
    return resolver_.fail(Rule::BootstrapCall, pattern, args...);
  }
  std::string bootstrap_name() const {
    return spell(site_.bootstrap.constant.owner) + "." + site_.bootstrap.constant.signature.name.str();
  }
  static JavaType lookup_type() { return JavaType::of(known::lookup); }

  /// Unknown for a dynamic constant of a class, which may be null or of a subclass.
  std::optional<JavaType> class_of_argument(size_t index) {
    if (index < leading_arguments) {
      Symbol type = site_.constant.tag == Tag::Dynamic ? known::class_ : known::method_type;
      return index == 0 ? lookup_type() : JavaType::of(index == 1 ? known::string : type);
    }
    switch (const Reference &argument = site_.arguments[index - leading_arguments]; argument.tag) {
    case Tag::Integer: return types_.boxed({'I', {}});
    case Tag::Float: return types_.boxed({'F', {}});
    case Tag::Long: return types_.boxed({'J', {}});
    case Tag::Double: return types_.boxed({'D', {}});
    case Tag::String: return JavaType::of(known::string);
    case Tag::Class: return JavaType::of(known::class_);
    case Tag::MethodType: return JavaType::of(known::method_type);
    case Tag::MethodHandle: return JavaType::of(known::method_handle);
    default:
      JavaType declared = MethodType(argument.signature.descriptor).result;
      return declared.primitive ? std::optional(types_.boxed(declared)) : std::nullopt;
    }
  }

  bool converts(JavaType value, JavaType wanted) {
    return wanted.primitive ? widens(unboxed(value), wanted.primitive) : types_.is_subtype(value, wanted);
  }

  /// Null becomes any class, so only a primitive on either side can rule a result out.
  bool may_become(JavaType result, JavaType declared) {
    if (result.is_void())
      return !declared.primitive;
    if (result.primitive)
      return converts(types_.boxed(result), declared);
    return !declared.primitive || llvm::any_of(StringRef("ZBSCIJFD"), [&](char held) {
      return widens(held, declared.primitive) && types_.is_subtype(types_.boxed({held, {}}), result);
    });
  }

  bool may_be_call_site(JavaType result) {
    JavaType call_site = JavaType::of(known::call_site);
    if (result == call_site || types_.is_subtype(result, call_site) || types_.is_subtype(call_site, result))
      return true;
    const Class *declared = types_.class_of(result);
    return declared && declared->is_interface();
  }

  const DynamicSite &site_;
  Resolver &resolver_;
  JavaTypes types_;
  MethodType type_;
};

Status check_call_and_method(const DynamicSite &site, Resolver &resolver) {
  TRY_LET(all_known, CallCheck(site, resolver).run());
  if (!all_known || !site.bootstrap.target.holder->is_platform)
    return {};
  Symbol owner = site.bootstrap.target.holder->name;
  if (owner == known::object_methods)
    return check_object_methods(site, resolver);
  if (site.constant.tag != Tag::InvokeDynamic)
    return {};
  if (owner == known::lambda_metafactory)
    return check_lambda(site, resolver);
  if (owner == known::string_concat_factory)
    return check_string_concat(site, resolver);
  return owner == known::switch_bootstraps ? check_switch(site, resolver) : Status();
}

} // namespace

Status check_bootstrap_call(const DynamicSite &site, Resolver &resolver) {
  Status status = check_call_and_method(site, resolver);
  if (!status && resolver.fault().target.empty())
    resolver.fault().target = target_key(site.bootstrap.constant.member());
  return status;
}

} // namespace classlint
