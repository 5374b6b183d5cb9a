// JVMS tables 4.1-B, 4.5-A and 4.6-A.
#pragma once

#include "verifier/base/release.h"

namespace classlint {

namespace acc {
constexpr uint16_t Public = 0x1, Private = 0x2, Protected = 0x4, Static = 0x8, Final = 0x10;
constexpr uint16_t Super = 0x20, Synchronized = 0x20, Volatile = 0x40, Bridge = 0x40;
constexpr uint16_t Transient = 0x80, Varargs = 0x80, Native = 0x100, Interface = 0x200, Abstract = 0x400;
constexpr uint16_t Strict = 0x800, Synthetic = 0x1000, Annotation = 0x2000, Enum = 0x4000, Module = 0x8000;
constexpr uint16_t Visibility = Public | Private | Protected;
} // namespace acc

struct AccessFlags {
  uint16_t bits = 0;

  /// Any of them.
  constexpr bool has(uint16_t mask) const { return (bits & mask) != 0; }
  constexpr bool has_all(uint16_t mask) const { return (bits & mask) == mask; }
};

enum class FlagsOf : uint8_t { Class, Field, Method };

/// `ACC_PUBLIC`, `ACC_FINAL` and so on, for the bits that have a meaning there.
std::vector<StringRef> flag_names(uint16_t bits, FlagsOf owner);
/// `public`, `protected`, `private` or `package-private`.
StringRef visibility_of(AccessFlags flags);

/// What is wrong with a set of flags. It converts to false if nothing is.
struct FlagsFault {
  const char *reason = nullptr; ///< Names what the flags are on, such as "an interface's field".
  uint16_t missing = 0, forbidden = 0;

  explicit operator bool() const { return (missing | forbidden) != 0; }
};

/// An old interface is abstract without saying so.
AccessFlags effective_class_flags(uint16_t declared, uint16_t major);

FlagsFault check_class_flags(AccessFlags flags, uint16_t major);
FlagsFault check_field_flags(AccessFlags flags, bool in_interface, uint16_t major);
FlagsFault check_method_flags(AccessFlags flags, bool in_interface, bool is_constructor, uint16_t major,
                              const Release &release);

} // namespace classlint
