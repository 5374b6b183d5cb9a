// What both verifiers share while they work on one method: the code, the outside world and the findings.
#pragma once

#include "verifier/base/fault.h"
#include "verifier/base/limits.h"
#include "verifier/bytecode/decoder.h"
#include "verifier/flow/frame.h"
#include "verifier/flow/handler_index.h"
#include "verifier/flow/lattice.h"
#include "verifier/flow/question.h"

namespace classlint {

class MethodContext {
public:
  explicit MethodContext(Interner &symbols) : interner(symbols) {}

  /// Without a hierarchy, questions are recorded and taken to pass.
  void start_class(const ClassFile &class_file, const Release &target, Hierarchy *others);
  void start_method(const Method &next);
  /// That all of the method's code is instructions.
  Status decode();
  Status index_handlers();

  Interner &interner;
  const ClassFile *file = nullptr;
  const Release *release = nullptr;
  Hierarchy *hierarchy = nullptr;
  FrameObserver observer;
  bool infers = false; ///< Which verifier is at work.

  const Method *method = nullptr;
  Decoder decoder;
  HandlerIndex handlers;
  /// Where the next finding goes; `nowhere` for the method as a whole.
  uint32_t offset = nowhere;
  static constexpr uint32_t nowhere = UINT32_MAX;

  std::vector<Finding> findings;
  std::vector<Question> questions;

  const Code &code() const { return method->code; }
  const ConstantPool &pool() const { return file->pool; }
  Type this_type() const { return Type(file->name); }
  bool has(Quirk quirk) const { return release->has(quirk); }
  Instruction instruction_at(uint32_t at) const { return {code().bytes.data(), at}; }
  Type caught_type(Handler handler) const {
    return Type(handler.catch_type ? pool().symbol(handler.catch_type) : known::throwable);
  }

  /// JVMS 4.10.1.2, for the stack-map checker.
  bool is_assignable(Type value, Type target) {
    if (value == target || target == Type::Top)
      return true;
    if (!value.is_object() || !target.has_name())
      return false;
    return value == Type::Null || target == Type(known::object) ||
           is_name_assignable(value.name(), target.name());
  }
  bool ask(const Question &question);
  /// Adds to `questions`, unless it has just been asked.
  void record(const Question &question);
  /// Reports that a class is needed and cannot be loaded, once in a method. Checking goes on.
  void report_unloadable(Symbol name, const std::string &purpose);

  /// Counts work against the limit.
  Status spend(uint64_t slots) {
    spent_ += slots;
    return LLVM_LIKELY(spent_ <= limits::slot_operations) ? Status() : tl::unexpected(Failed{});
  }
  bool is_over_limit() const { return spent_ > limits::slot_operations; }

  [[gnu::cold]] Fault fail(Rule rule, std::string message);
  template <class... Args>
  [[gnu::cold]] Fault fail(Rule rule, const char *pattern, const Args &...args) {
    return fail(rule, format(pattern, args...));
  }
  /// For a fault in a table of the Code attribute: gives the finding its place in the file.
  [[gnu::cold]] Fault in_table(Fault fault, StringRef table, size_t index, const uint8_t *position) const;

private:
  bool is_name_assignable(Symbol value, Symbol target);
  [[gnu::cold]] Fault reject_bytes();

  uint64_t spent_ = 0;
  std::vector<Symbol> unloadable_;
  /// Recent questions by hash, as indexes in `questions`. Stale ones are harmless, as each is compared.
  std::array<uint32_t, 256> recent_{};
};

} // namespace classlint
