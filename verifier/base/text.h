// Names from class files, as people and other programs need them.
#pragma once

#include "verifier/base/support.h"

namespace classlint {

/// Takes the first character off non-empty text in UTF-8, modified or not, joining a surrogate pair.
/// A byte that starts no well-formed sequence is taken alone, and gives nothing.
std::optional<char32_t> take_character(StringRef &text);

/// Well-formed UTF-8, for JSON: a malformed byte or a lone surrogate becomes U+FFFD.
std::string to_utf8(StringRef text);

/// Well-formed UTF-8 on one line: control characters, marks that reorder text, lone surrogates and malformed
/// bytes are written as `\u001b` or `\xff`. Baselines store this spelling, so it must not change.
std::string without_controls(StringRef text);
/// Safe on a terminal and in a CI log, where `##[` starts a command wherever it stands.
std::string printable(StringRef text);

/// `java/util/Map$Entry` gives `java.util.Map$Entry`, and `[[I` gives `int[][]`. `java.lang.` is left out.
std::string java_class_name(StringRef name);
/// Unlike `java_class_name`, this keeps `java.lang`, so that a package has one spelling.
std::string with_dots(StringRef name);
/// As `java_class_name`, for a field descriptor or `V`. A malformed descriptor comes back as it is.
std::string java_type(StringRef descriptor);
std::string java_type(StringRef descriptor, function_ref<std::string(StringRef)> spell_class);
/// `int count` for a field and `String name(int, long)` for a method; `owner` may be empty.
/// A constructor is `Owner(int)`, and a class initialiser `static {}`.
std::string java_member(StringRef owner, StringRef name, StringRef descriptor);
/// The same for a message: classes go without their packages, unless two of them would then look alike.
std::string short_member(StringRef owner, StringRef name, StringRef descriptor);

/// `p/q` for `p/q/C`; empty for the unnamed package.
StringRef package_of(StringRef class_name);

/// `C` for `p/q/C`.
StringRef simple_name_of(StringRef class_name);

/// The last `count` of them, in lower case.
std::string hex_digits(uint64_t value, unsigned count);

/// What follows the parameters of a method descriptor.
StringRef result_of(StringRef descriptor);

/// Takes one type off the front of a descriptor. Gives an empty string, and takes nothing, if none is there.
StringRef take_type(StringRef &descriptor);

/// A method descriptor's parameters and then its result, or a field descriptor's one type.
SmallVector<StringRef, 8> types_in(StringRef descriptor);

/// `a, b and c`, or `a, b and 7 more` if `items` are only the first of `total`.
std::string enumerate(ArrayRef<std::string> items, size_t total);

/// `1 slot`, `2 slots`.
std::string count_of(uint64_t count, StringRef noun);

} // namespace classlint
