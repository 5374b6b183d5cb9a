#include "loader/link/load_checks.h"

#include "verifier/base/text.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>

namespace classlint {
namespace {

bool is_prohibited(const Class &checked) {
  // HotSpot sees through an overlong encoding only where it starts in the first two bytes.
  StringRef name = checked.name.text();
  return !checked.is_platform && (llvm::isASCII(name.take_front(2)) ? starts_with(name, "java/")
                                                                    : starts_with(to_utf8(name), "java/"));
}

/// Whether the loader was asked for this name, rather than given the bytes with no name.
bool was_requested(const Class &checked) {
  return !checked.loader->defines_outright(checked.name);
}

/// Each check fails as soon as the reporter wants to hear no more.
class LoadChecks {
public:
  LoadChecks(const Class &checked, Linker &linker, function_ref<bool(LoadFault)> report)
      : class_(checked), summary_(*checked.summary), linker_(linker), report_(report) {}

  Status run() {
    if (fails_before_supertypes(class_)) {
      reject_identity();
      return {};
    }
    if (class_.is_platform)
      return summary_.format_fault ? report(*summary_.format_fault) : Status();
    llvm::SmallDenseSet<uint32_t, 8> seen; // Only a malformed class repeats one.
    for (Symbol name : summary_.interfaces)
      if (!summary_.format_fault || seen.insert(name.id()).second)
        TRY(check_presence_and_kind(name, true));
    if (summary_.format_fault)
      return report(*summary_.format_fault);
    if (summary_.super)
      TRY(check_presence_and_kind(summary_.super, false));

    const Class *super = summary_.super ? usable(summary_.super, false) : nullptr;
    if (super && super->name == known::reference && linker_.release().has(Quirk::ReferenceSubclassAborts))
      return report(about(*super, Rule::ExtendsReference,
                          "HotSpot aborts when it loads a direct subclass of `{0}`",
                          "extend `WeakReference`, `SoftReference` or `PhantomReference`"));
    bool prohibits_last = linker_.release().has(Quirk::ProhibitedPackageLast);
    if (is_prohibited(class_) && !prohibits_last)
      TRY(report(prohibited()));
    if (super)
      TRY(check_permission(*super));
    for (Symbol name : llvm::reverse(summary_.interfaces))
      if (const Class *interface = usable(name, true))
        TRY(check_permission(*interface));
    if (super)
      TRY(check_final_methods(*super));
    return is_prohibited(class_) && prohibits_last ? report(prohibited()) : Status();
  }

private:
  Status report(Finding finding) { return send({Failure{class_.entry, std::move(finding), std::nullopt}}); }
  Status send(LoadFault fault) { return report_(std::move(fault)) ? Status() : tl::unexpected(Failed{}); }

  /// A finding whose message and help name a supertype as `{0}`.
  static Finding about(const Class &supertype, Rule rule, const char *message, const char *help) {
    Finding finding(rule, format(message, spell(supertype.name)));
    finding.help = StringRef(help).contains('{') ? format(help, spell(supertype.name)) : help;
    finding.target = supertype.name.str();
    if (supertype.is_guess)
      finding.severity = Severity::Warning;
    return finding;
  }

  Finding prohibited() const {
    Finding finding(
        Rule::ProhibitedPackage,
        format("only the JDK may define `{0}`, which is in a `java.*` package", spell(class_.name)));
    finding.help = "move the class to a package of your own";
    return finding;
  }

  void reject_identity() {
    if (summary_.unreadable) {
      (void)send({refused(*class_.entry, *summary_.unreadable)});
    } else if (is_prohibited(class_) && was_requested(class_)) {
      (void)report(prohibited());
    } else if (!summary_.name) {
      (void)report(*summary_.format_fault);
    } else {
      Finding finding(Rule::WrongName, format("the file for `{0}` holds the class `{1}`", spell(class_.name),
                                              spell(summary_.name)));
      finding.target = summary_.name.str();
      finding.help = format("store it as `{0}.class`; a tool that renames a class must move its file too",
                            summary_.name);
      (void)report(std::move(finding));
    }
  }

  const Class *usable(Symbol name, bool as_interface) {
    const Class &supertype = linker_.load(*class_.loader, name);
    return supertype.is_loaded && supertype.is_interface() == as_interface ? &supertype : nullptr;
  }

  Status check_presence_and_kind(Symbol name, bool as_interface) {
    const Class &supertype = linker_.load(*class_.loader, name);
    if (LLVM_LIKELY(supertype.is_loaded && supertype.is_interface() == as_interface) || supertype.is_assumed)
      return {};
    if (supertype.failure)
      return send({std::nullopt, supertype.failure});
    if (supertype.is_absent()) {
      Finding finding =
          about(supertype, Rule::MissingSupertype,
                as_interface ? "the interface `{0}` is not on the class path"
                             : "the superclass `{0}` is not on the class path",
                "add the jar that has `{0}` to the class path; no use of this class works without it");
      finding.missing_class = name.str();
      return report(std::move(finding));
    }
    if (as_interface)
      return report(about(supertype, Rule::ImplementsClass, "`{0}` is listed as an interface, but is a class",
                          "compile against the version of `{0}` that will run, or run with the one that was "
                          "compiled against"));
    return report(about(
        supertype, Rule::ExtendsInterface, "the superclass `{0}` is an interface",
        "compile against the version of `{0}` that will run, or run with the one that was compiled against"));
  }

  Finding as_final_fault(Finding finding) const {
    if (linker_.release().has(Quirk::FinalIsVerifyError))
      finding.error = JvmError::VerifyError;
    return finding;
  }

  Status check_permission(const Class &supertype) {
    if (supertype.flags.has(acc::Final))
      TRY(report(as_final_fault(
          about(supertype, Rule::FinalSuperclass, "the superclass `{0}` is final",
                "wrap a `{0}` instead of extending it, or run with a version in which it is not final"))));
    if (supertype.summary->is_sealed)
      TRY(check_sealed(supertype));
    if (LLVM_UNLIKELY(!supertype.is_accessible_to(class_)))
      return report(inaccessible_class(Rule::InaccessibleSupertype, supertype, class_,
                                       supertype.is_interface() ? "the interface" : "the superclass"));
    return {};
  }

  Status check_sealed(const Class &supertype) {
    if (supertype.loader != class_.loader || supertype.module != class_.module)
      return report(about(supertype, Rule::SealedSupertype, "`{0}` is sealed, and in another module",
                          "wrap a `{0}` instead of extending it"));
    if (!class_.flags.has(acc::Public) && !supertype.shares_package_with(class_))
      return report(about(supertype, Rule::SealedSupertype,
                          "`{0}` is sealed and in another package, and this class is not public",
                          "make this class public, or move it to the package of `{0}`"));
    if (!lists(supertype.summary->permitted_subclasses, class_.name))
      return report(about(
          supertype, Rule::SealedSupertype, "`{0}` is sealed, and does not permit this class",
          "add this class to the `permits` list of `{0}`, or extend one of its `non-sealed` subclasses"));
    return {};
  }

  bool overrides_final(const Member &method, const Class &ancestor) const {
    return !method.flags.has(acc::Private | acc::Static) && !method.is_initializer() &&
           (ancestor.methods.find(method.signature)->flags.has(acc::Public | acc::Protected) ||
            ancestor.shares_package_with(class_));
  }

  Status check_final_methods(const Class &super) {
    SmallVector<std::pair<const Member *, const Class *>, 2> overriding;
    for (const Class *ancestor = &super; ancestor; ancestor = ancestor->super()) {
      ArrayRef<Signature> finals = ancestor->summary->final_methods;
      // The shorter list is searched for in the longer one's index.
      if (finals.size() <= class_.methods.all().size()) {
        for (Signature signature : finals)
          if (const Member *method = class_.methods.find(signature);
              method && overrides_final(*method, *ancestor))
            overriding.emplace_back(method, ancestor);
        continue;
      }
      for (const Member &method : class_.methods.all())
        if (const Member *other = ancestor->methods.find(method.signature);
            other && other->flags.has(acc::Final) && !other->flags.has(acc::Private | acc::Static) &&
            overrides_final(method, *ancestor))
          overriding.emplace_back(&method, ancestor);
    }
    llvm::stable_sort(overriding, llvm::less_first());
    for (auto [method, ancestor] : overriding) {
      MemberRef overridden{ancestor->name, method->signature};
      Finding finding = about(
          *ancestor, Rule::FinalOverride, "{0}",
          "remove or rename this method, or run with the version of `{0}` that it was compiled against");
      finding.message = format("this overrides the final method `{0}`", spell(overridden));
      finding.method = method_key(method->signature);
      finding.target = target_key(overridden);
      TRY(report(as_final_fault(std::move(finding))));
    }
    return {};
  }

  const Class &class_;
  const ClassSummary &summary_;
  Linker &linker_;
  function_ref<bool(LoadFault)> report_;
};

} // namespace

void check_loading(const Class &checked, Linker &linker, function_ref<bool(LoadFault)> report) {
  (void)LoadChecks(checked, linker, report).run();
}

bool fails_before_supertypes(const Class &checked) {
  return checked.summary->name != checked.name || (is_prohibited(checked) && was_requested(checked));
}

Failure refused(const Entry &culprit, Problem reason) {
  return {&culprit, Finding(Rule::MissingClass, reason.message), std::move(reason)};
}

} // namespace classlint
