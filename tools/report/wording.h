// Phrases that several formats share. They hold names as they are: the caller makes them printable.
#pragma once

#include "verifier/base/finding.h"
#include "verifier/base/text.h"

namespace classlint {

/// `8, 17 and 25`
std::string enumerate_releases(ArrayRef<unsigned> releases);

/// The method without its descriptor.
StringRef method_name(const Finding &finding);
/// `Number one(boolean)`; empty if the finding is in no method.
std::string java_method(const Finding &finding);
/// `Pick.java:7`; empty if the class does not say.
std::string source_place(const Finding &finding);
/// `app.jar!/demo/Pick.class (Pick.java:7) in Number one(boolean)`
std::string place_of(const Finding &finding);
/// `demo.Pick.one (Pick.java:7)`, or the file if the finding is in no method.
std::string short_place_of(const Finding &finding);
/// The archive or folder that holds the finding's class.
StringRef container_of(const Finding &finding);
/// The instruction as far as the finding itself knows it, for when there is no listing.
std::string bare_instruction(const Finding &finding);
/// ``local 2 holds `int`; expected `String` ``
std::string describe(const Mismatch &mismatch);
/// `a.jar: damaged`
std::string describe(const Problem &trouble);
/// The finding's notes, with those for its place in the file and for the classes that it takes down.
std::vector<std::string> notes_of(const Finding &finding);

} // namespace classlint
