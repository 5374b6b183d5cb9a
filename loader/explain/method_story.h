// What is worked out about one method, for all of its findings.
#pragma once

#include "verifier/classfile/parser.h"
#include "verifier/trace/short_names.h"
#include "verifier/trace/value_flow.h"

#include <unordered_map>

namespace classlint {

struct ClassStory {
  TraceSetting setting;
  Interner &interner;
  Parser &spare_parser;
  ShortNames names;
  /// Trying a repair parses the class again, so a huge class with a fault in each method gets only so many.
  size_t repair_bytes_left = size_t{1} << 28;
  std::unordered_map<uint32_t, std::string> instruction_texts; ///< By constant and opcode.
  std::unordered_map<const char *, std::string> type_texts;    ///< By interned name.
};

class MethodStory {
public:
  MethodStory(ClassStory &whole, const Method &told, ArrayRef<Finding *> findings);

  /// The run whose verdict counts.
  const MethodTrace &checked() const { return checked_; }
  /// The run that ignores the declared frames and limits.
  const MethodTrace &inferred();
  ValueFlow &flow();

  const ClassFile &file() const { return owner.setting.file; }
  Instruction instruction_at(uint32_t offset) const { return {method.code.bytes.data(), offset}; }
  /// In backquotes.
  std::string quote(Type type) const { return "`" + owner.names.of_type(type) + "`"; }

  ClassStory &owner;
  const Method &method;
  const Algorithm algorithm;

private:
  MethodTrace checked_;
  std::optional<MethodTrace> inferred_;
  std::optional<ValueFlow> flow_;
};

/// Each instruction with the stack before it: as the JVM's verifier has it and, past its fault, as inferred.
Listing list_method(MethodStory &story);
/// The same for the few instructions up to each of the findings' places. Of the others it has the offsets.
Listing list_excerpts(MethodStory &story, ArrayRef<Finding *> findings);

/// Whether `explain_verification` has anything to add.
bool needs_trace(const Finding &finding);
void explain_verification(Finding &finding, MethodStory &story);

/// Says where a finding's wrong value comes from. Gives the place of the frame that is to blame for its type,
/// if there is one.
std::optional<SlotAt> explain_value(Finding &finding, MethodStory &story);
/// The same for two paths whose stacks differ at `offset`.
void explain_merge(Finding &finding, MethodStory &story, uint32_t offset);
/// Takes back the advice to cast a value to an unrelated class: that verifies, and then throws.
void avoid_hopeless_cast(Finding &finding, MethodStory &story, Type found);

} // namespace classlint
