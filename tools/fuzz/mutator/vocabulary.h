// Names, types and constants to put into a class. Those called `some` are legal; those called `odd` lie on
// either side of the boundary of what some JVM accepts.
#pragma once

#include "tools/fuzz/mutator/subject.h"

namespace classlint::fuzz {

/// A class or an interface: of the JDK, of the subject, or missing.
std::string some_class(Subject &subject);
std::string some_interface(Subject &subject);
/// Types are descriptors.
std::string some_reference_type(Subject &subject);
std::string some_type(Subject &subject);
/// A type that a value of `type` may well be assignable to, or just not.
std::string related_type(Subject &subject, StringRef type);
/// A field or method descriptor with one type changed, or a parameter more or less.
std::string related_descriptor(Subject &subject, StringRef descriptor);
std::string some_method_descriptor(Subject &subject);

std::string odd_class_name(Subject &subject);
std::string odd_member_name(Subject &subject);
std::string odd_field_descriptor(Subject &subject);
std::string odd_method_descriptor(Subject &subject);
/// With a character inserted, dropped, replaced or spelled overlong.
std::string misspell(Random &random, std::string text);

Tag some_loadable_tag(Subject &subject);
Tag any_tag(Random &random);
/// Adds a well-formed constant, with a bootstrap method if it needs one.
Index some_constant(Subject &subject, Tag tag);

inline bool is_reference_type(StringRef type) {
  return starts_with(type, "L") || starts_with(type, "[");
}
/// Converts between a descriptor and the name in a Class constant.
std::string type_of_class(StringRef name);
std::string class_of_type(StringRef type);
/// The parameter types and then the return type, as far as the descriptor is well formed.
std::vector<std::string> types_in(StringRef method_descriptor);
/// The last two bytes of an `invokeinterface` of such a method.
uint16_t interface_call_bytes(StringRef method_descriptor);

} // namespace classlint::fuzz
