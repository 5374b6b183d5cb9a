#include "loader/pipeline/guards.h"

namespace classlint {
namespace {

JvmError superclass_of(JvmError error) {
  switch (error) {
  case JvmError::AbstractMethodError:
  case JvmError::IllegalAccessError:
  case JvmError::InstantiationError:
  case JvmError::NoSuchFieldError:
  case JvmError::NoSuchMethodError: return JvmError::IncompatibleClassChangeError;
  case JvmError::UnsupportedClassVersionError: return JvmError::ClassFormatError;
  case JvmError::BootstrapMethodError:
  case JvmError::ClassCircularityError:
  case JvmError::ClassFormatError:
  case JvmError::IncompatibleClassChangeError:
  case JvmError::NoClassDefFoundError:
  case JvmError::VerifyError: return JvmError::LinkageError;
  default: return JvmError::None;
  }
}

bool expects(StringRef caught, JvmError thrown) {
  for (; thrown != JvmError::None; thrown = superclass_of(thrown))
    if (caught == name_of(thrown))
      return true;
  return false;
}

/// The simple name of the first `java.lang` class that is caught at the offset, or anywhere, and is wanted.
StringRef find_catch(const ClassFile &file, const Code &code, std::optional<uint32_t> offset,
                     function_ref<bool(StringRef)> is_wanted) {
  for (size_t i = 0; i < code.handler_count; ++i) {
    Handler handler = code.handler(i);
    if (file.pool.tag(handler.catch_type) != Tag::Class ||
        (offset && (*offset < handler.start || *offset >= handler.end)))
      continue;
    if (StringRef name = file.pool.symbol(handler.catch_type).text();
        name.consume_front("java/lang/") && is_wanted(name))
      return name;
  }
  return {};
}

} // namespace

void weigh_guards(Finding &finding, JvmError thrown, const ClassFile &file, const Method &method) {
  StringRef guard =
      find_catch(file, method.code, finding.offset, [&](StringRef name) { return expects(name, thrown); });
  if (guard.empty())
    return;
  finding.is_guarded = true;
  finding.severity = Severity::Note;
  finding.notes.push_back("the code expects this: a `catch` of `" + guard.str() + "` is around it");
}

void FutileGuards::explain(Finding &finding) {
  if (!guarded_methods_) {
    guarded_methods_.emplace();
    for (const Method &method : file_.methods)
      if (method.code.handler_count > 0)
        guarded_methods_->try_emplace(method_key(method.signature), &method);
  }
  auto catches = [&](StringRef name) {
    return name == "Throwable" || name == "Error" || expects(name, finding.error);
  };
  const Method *method = guarded_methods_->lookup(finding.method);
  if (StringRef guard = method ? find_catch(file_, method->code, std::nullopt, catches) : ""; !guard.empty())
    finding.notes.push_back(classlint::format(
        "the `catch` of `{0}` cannot help: the JVM verifies all of `{1}` before it runs any of it, and "
        "throws in the code that first uses that class",
        guard, spell(file_.name)));
}

} // namespace classlint
