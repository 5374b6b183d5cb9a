#pragma once

#include "verifier/base/support.h"

#include <map>

namespace classlint::testing {

/// `value` in `size` bytes, the highest first.
std::string big_endian(uint64_t value, size_t size);

/// Writes a class that is too large or too regular for the corpus.
class ClassBuilder {
public:
  explicit ClassBuilder(StringRef name, StringRef super = "java/lang/Object", uint16_t major = 52);

  /// From its tag on.
  uint16_t constant(const std::string &bytes);
  uint16_t utf8(StringRef text);
  uint16_t type(StringRef name);
  uint16_t method_ref(StringRef owner, StringRef name, StringRef descriptor);

  struct Body {
    std::string code;
    uint16_t max_stack = 2, max_locals = 0;
    std::vector<std::string> handlers, frames;
    uint16_t line = 0; ///< Of all the code; zero for none.
  };
  /// A public static method.
  ClassBuilder &method(StringRef name, StringRef descriptor, const Body &body);
  ClassBuilder &class_attribute(StringRef name, const std::string &body);

  std::string build() const;

private:
  std::string attribute(StringRef name, const std::string &body);

  uint16_t major_;
  std::map<std::string, uint16_t> indexes_;
  std::string pool_, header_;
  std::vector<std::string> methods_, attributes_;
};

} // namespace classlint::testing
