#include "verifier/classfile/access_flags.h"

namespace classlint {
namespace {

FlagsFault demand(AccessFlags flags, const char *reason, unsigned required, unsigned forbidden) {
  return {reason, static_cast<uint16_t>(required & ~flags.bits),
          static_cast<uint16_t>(forbidden & flags.bits)};
}

/// Forbids all but the first of several visibilities.
FlagsFault check_visibility(AccessFlags flags) {
  unsigned visibility = flags.bits & acc::Visibility;
  return demand(flags, "a member that already has a visibility", 0, visibility & (visibility - 1));
}

unsigned only_if(bool condition, unsigned mask) {
  return condition ? mask : 0;
}

FlagsFault check_interface_method_flags(AccessFlags flags, uint16_t major, const Release &release) {
  using namespace acc;
  if (major < since::interface_code) {
    unsigned stricter =
        Synchronized | Strict | only_if(!release.has(Quirk::LaxVisibility), Private | Protected);
    return demand(flags, "an interface's method before version 52", Public | Abstract,
                  Static | Final | Native | only_if(major >= since::java5, stricter));
  }
  if (FlagsFault fault =
          demand(flags, "an interface's method", only_if(!flags.has(Private), Public),
                 Protected | Final | Synchronized | Native | only_if(flags.has(Public), Private)))
    return fault;
  unsigned strict = only_if(major < since::strict_is_meaningless, Strict);
  return demand(flags, "an abstract method", 0, only_if(flags.has(Abstract), Private | Static | strict));
}

} // namespace

std::vector<StringRef> flag_names(uint16_t bits, FlagsOf owner) {
  static constexpr const char *names[16][3] = {{"ACC_PUBLIC", "ACC_PUBLIC", "ACC_PUBLIC"},
                                               {"ACC_PRIVATE", "ACC_PRIVATE", "ACC_PRIVATE"},
                                               {"ACC_PROTECTED", "ACC_PROTECTED", "ACC_PROTECTED"},
                                               {"ACC_STATIC", "ACC_STATIC", "ACC_STATIC"},
                                               {"ACC_FINAL", "ACC_FINAL", "ACC_FINAL"},
                                               {"ACC_SUPER", nullptr, "ACC_SYNCHRONIZED"},
                                               {nullptr, "ACC_VOLATILE", "ACC_BRIDGE"},
                                               {nullptr, "ACC_TRANSIENT", "ACC_VARARGS"},
                                               {nullptr, nullptr, "ACC_NATIVE"},
                                               {"ACC_INTERFACE", nullptr, nullptr},
                                               {"ACC_ABSTRACT", nullptr, "ACC_ABSTRACT"},
                                               {nullptr, nullptr, "ACC_STRICT"},
                                               {"ACC_SYNTHETIC", "ACC_SYNTHETIC", "ACC_SYNTHETIC"},
                                               {"ACC_ANNOTATION", nullptr, nullptr},
                                               {"ACC_ENUM", "ACC_ENUM", nullptr},
                                               {"ACC_MODULE", nullptr, nullptr}};
  std::vector<StringRef> set;
  for (unsigned bit = 0; bit < std::size(names); ++bit)
    if (const char *name = names[bit][static_cast<size_t>(owner)]; name && (bits >> bit & 1))
      set.emplace_back(name);
  return set;
}

StringRef visibility_of(AccessFlags flags) {
  if (flags.has(acc::Public))
    return "public";
  if (flags.has(acc::Protected))
    return "protected";
  return flags.has(acc::Private) ? "private" : "package-private";
}

AccessFlags effective_class_flags(uint16_t declared, uint16_t major) {
  if (major < since::modules)
    declared &= ~acc::Module;
  if (major < since::explicit_abstract_interface && (declared & acc::Interface))
    declared |= acc::Abstract;
  return {declared};
}

FlagsFault check_class_flags(AccessFlags flags, uint16_t major) {
  using namespace acc;
  bool modern = major >= since::java5;
  if (flags.has(Interface))
    return demand(flags, "an interface", Abstract, Final | only_if(modern, Super | Enum));
  if (flags.has_all(Abstract | Final))
    return demand(flags, "an abstract class", 0, Final);
  return demand(flags, "a class that is no interface", 0, only_if(modern, Annotation));
}

FlagsFault check_field_flags(AccessFlags flags, bool in_interface, uint16_t major) {
  using namespace acc;
  if (in_interface)
    return demand(flags, "an interface's field", Public | Static | Final,
                  Private | Protected | Volatile | Transient | only_if(major >= since::java5, Enum));
  if (flags.has_all(Final | Volatile))
    return demand(flags, "a final field", 0, Volatile);
  return check_visibility(flags);
}

FlagsFault check_method_flags(AccessFlags flags, bool in_interface, bool is_constructor, uint16_t major,
                              const Release &release) {
  using namespace acc;
  if (in_interface)
    return check_interface_method_flags(flags, major, release);
  if (FlagsFault fault = check_visibility(flags);
      fault && !(is_constructor && release.has(Quirk::LaxVisibility)))
    return fault;
  bool modern = major >= since::java5;
  if (is_constructor)
    return demand(flags, "a constructor", 0,
                  Static | Final | Synchronized | Native | Abstract | only_if(modern, Bridge));
  if (!flags.has(Abstract))
    return {};
  unsigned strict = only_if(major < since::strict_is_meaningless, Strict);
  return demand(flags, "an abstract method", 0,
                Final | Native | Private | Static | only_if(modern, Synchronized | strict));
}

} // namespace classlint
