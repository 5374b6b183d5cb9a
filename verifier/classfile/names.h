// JVMS 4.2 and 4.3: which text is a legal name or descriptor.
#pragma once

#include "verifier/base/release.h"
#include "verifier/base/symbol.h"

namespace classlint {

constexpr size_t max_dimensions = 255;

enum class Grammar : uint8_t { FieldName, MethodName, ClassName, FieldDescriptor, MethodDescriptor };

/// Judges names for one class version on one release.
class NameRules {
public:
  NameRules() = default;
  NameRules(const Release &release, uint16_t major);

  /// Why the text is illegal, as a clause, or null if it is legal.
  const char *objection(StringRef text, Grammar grammar) const;

  /// A quick yes for the name of a field or variable. Up to `readable` bytes may be read from its start.
  bool is_plain_variable_name(StringRef text, size_t readable) const;

  /// Remembers a pass in the symbol, so that most names are read only once in a run.
  bool allows(Symbol symbol, Grammar grammar) { return is_known(symbol, grammar) || learn(symbol, grammar); }

  /// Whether a symbol has been allowed that another release forbids.
  bool was_lenient() const { return was_lenient_; }

private:
  uint32_t memo_bit(Grammar grammar) const {
    return 1U << (static_cast<unsigned>(grammar) + (identifiers_ ? 8 : 0));
  }
  bool is_known(Symbol symbol, Grammar grammar) const {
    return (symbol.data().grammars.load(std::memory_order_relaxed) & memo_bit(grammar)) != 0;
  }
  bool learn(Symbol symbol, Grammar grammar);
  bool learn_from_text(Symbol symbol, Grammar grammar) const;
  void remember(Symbol symbol, Grammar grammar) const;
  bool has_sound_parts(Symbol descriptor, Grammar grammar) const;

  const char *object_to_name(StringRef name, Grammar grammar) const;
  const char *object_to_identifiers(StringRef name, bool qualified, bool in_descriptor) const;
  const char *take_field_type(StringRef &text) const;
  const char *object_to_method_descriptor(StringRef text) const;

  bool identifiers_ = false; ///< Names must be Java identifiers.
  bool lax_class_names_ = false, trailing_slash_ = false, was_lenient_ = false;
  unsigned unicode_of_release_ = 0; ///< 0 allows only ASCII.
};

} // namespace classlint
