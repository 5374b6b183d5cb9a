// What reflection must find for a signature: its classes, with as many parameters, and its variables.
#include "rules/analysis/generic_signature.h"

#include <llvm/ADT/StringSet.h>

#include <unordered_map>

namespace classlint {
namespace {

/// The type parameters that a class and its methods declare.
struct TypeParameters {
  llvm::StringSet<> of_class;
  llvm::StringMap<llvm::StringSet<>> of_methods; ///< By `method_key`.

  TypeParameters() = default;
  explicit TypeParameters(const ClassFile &file) {
    for_each_generic_signature(file, [&](const Declaration &declaration, const GenericSignature &signature) {
      for (StringRef name : signature.type_parameters)
        (declaration.member ? of_methods[method_key(declaration.member->signature)] : of_class).insert(name);
    });
  }
};

class SignatureResolver {
public:
  SignatureResolver(ClassView &view, const ClassFile &file) : view_(view), file_(file), own_(file) {}

  void check(const Declaration &declaration, const GenericSignature &signature) {
    auto report = [&](const std::string &clause) {
      return place(view_.report("the generic signature of {0} {1}", describe(declaration), clause), file_,
                   declaration);
    };
    for (const auto &[name, arguments] : signature.classes) {
      const Class &named = view_.load(view_.worker.linker.interner().intern(name));
      if (named.is_absent() && !named.is_guess && reported_.insert(name).second)
        about(report(format("names `{0}`, which is not on the class path", spell(named.name))), name)
            .help("add the jar that has it; a tool that renames classes must rename them in signatures too")
            .finding()
            .missing_class = name;
      if (!named.is_loaded || arguments == 0)
        continue;
      if (size_t declared = parameters_of(named).of_class.size();
          declared != arguments && reported_.insert(name).second)
        about(report(format("gives {0} to `{1}`, which takes {2}", count_of(arguments, "type argument"),
                            spell(named.name), declared)),
              name)
            .help("compile against the version of that class that will run, and keep its `Signature` when "
                  "shrinking");
    }
    llvm::StringSet<> in_scope;
    for (StringRef name : signature.type_parameters)
      in_scope.insert(name);
    for (StringRef variable : signature.variables)
      if (in_scope.insert(variable).second && !may_be_declared_outside(variable) &&
          reported_.insert(("." + variable).str()).second)
        report(format("uses the type variable `{0}`, which nothing around it declares", variable))
            .help("declare the variable, or keep `Signature`, `InnerClasses` and `EnclosingMethod` on the "
                  "classes around it");
  }

private:
  const TypeParameters &parameters_of(const Class &type) {
    if (&type == &view_.type)
      return own_;
    auto &by_entry =
        view_.knowledge.memo<std::unordered_map<const Entry *, std::unique_ptr<TypeParameters>>>();
    std::unique_ptr<TypeParameters> &known = by_entry[type.entry];
    if (!known) {
      const ClassFile *file = view_.knowledge.read(type);
      known = file ? std::make_unique<TypeParameters>(*file) : std::make_unique<TypeParameters>();
    }
    return *known;
  }

  /// In this class, or in the methods and classes around it. Where one is missing, nothing can be said.
  bool may_be_declared_outside(StringRef variable) {
    constexpr unsigned deepest_nesting = 256;
    const Nesting *nesting = view_.facts.nesting;
    if (own_.of_class.contains(variable))
      return true;
    for (unsigned depth = 0; nesting && nesting->outer(); ++depth) {
      const Class &outer = view_.load(nesting->outer());
      if (!outer.is_loaded || &outer == &view_.type || depth == deepest_nesting)
        return true;
      const TypeParameters &around = parameters_of(outer);
      auto method = nesting->enclosing_method.name
                        ? around.of_methods.find(method_key(nesting->enclosing_method))
                        : around.of_methods.end();
      if (around.of_class.contains(variable) ||
          (method != around.of_methods.end() && method->second.contains(variable)))
        return true;
      nesting = &view_.knowledge.nesting_of(outer);
    }
    return false;
  }

  ClassView &view_;
  const ClassFile &file_;
  TypeParameters own_;
  llvm::StringSet<> reported_; ///< Classes, and variables after a dot.
};

void check_signature_names(ClassView &view) {
  const ClassFile *file = view.links() ? view.file() : nullptr;
  if (!file)
    return;
  SignatureResolver resolver(view, *file);
  for_each_generic_signature(*file, [&](const Declaration &declaration, const GenericSignature &signature) {
    resolver.check(declaration, signature);
  });
}

} // namespace

template <>
Lint lint<Rule::UnresolvedSignature>() {
  return {.check_class = check_signature_names, .needs_nesting = true};
}

} // namespace classlint
