// JVMS 4.7.3 and the debugging tables inside Code. Instructions and stack maps wait for verification.
#include "verifier/classfile/parser.h"

#include "verifier/base/text.h"
#include "verifier/base/type.h"

namespace classlint {

Status Parser::parse_code(ByteReader &in) {
  constexpr uint32_t max_length = 65535;
  Method &method = file_.methods.back();
  Code &code = method.code;
  if (method.flags.has(acc::Abstract | acc::Native)) {
    const char *flag = method.flags.has(acc::Abstract) ? "ACC_ABSTRACT" : "ACC_NATIVE";
    return fail(Rule::UnexpectedCode, "`{0}` has code, although it has {1}", spell(method.signature), flag)
        .help("clear {0}, or drop the `Code` attribute", flag);
  }
  bool is_short = uses_short_code_header(file_, *release_);
  TRY(need(in, is_short ? 4 : 8));
  code.max_stack = is_short ? in.u1() : in.u2();
  code.max_locals = is_short ? in.u1() : in.u2();
  uint32_t length = is_short ? in.u2() : in.u4();
  if (length == 0 || length > max_length)
    return fail(Rule::CodeLength, "the method has {0} of code, and must have 1 to 65535",
                count_of(length, "byte"))
        .help(length == 0 ? "emit at least a return or `athrow`"
                          : "split the method, or move its data to a resource");
  size_t slots = parameter_slots(method.signature.descriptor).size() + !method.flags.has(acc::Static);
  if (slots > code.max_locals)
    return fail(Rule::ParametersExceedLocals, "the parameters take {0}, but `max_locals` is {1}",
                count_of(slots, "slot"), code.max_locals)
        .help("raise `max_locals` to at least {0}; `this` takes one slot, and a `long` or `double` two",
              slots);
  TRY(need(in, length));
  code.bytes = in.take(length);
  TRY(parse_handlers(in, code));

  code.first_local_table = file_.local_tables.size();
  local_type_tables_.clear();
  TRY(parse_attributes(in, OnCode, code.attributes));
  code.local_table_count = file_.local_tables.size() - code.first_local_table;
  return code.local_table_count ? match_local_variables(code) : Status();
}

Status Parser::parse_handlers(ByteReader &in, Code &code) {
  TRY_LET(count, table_length(in, Handler::size));
  code.handler_count = count;
  enter("exception_table");
  for (uint16_t i = 0; i < count; ++i) {
    at_entry(i, in.skip(Handler::size));
    Handler handler = code.handler(i);
    if (handler.start >= handler.end || handler.end > code.bytes.size())
      return fail(Rule::HandlerRange, "a handler guards {0} up to {1}, which is {2}", handler.start,
                  handler.end, handler.start >= handler.end ? "no code" : "past the end of the code")
          .help(handler.start == handler.end
                    ? "leave out a handler whose range has become empty"
                    : "update the exception table when the code changes; the end is exclusive");
    if (handler.target >= code.bytes.size())
      return fail(Rule::HandlerRange, "a handler starts at {0}, but the code has only {1}", handler.target,
                  count_of(code.bytes.size(), "byte"))
          .help("update the exception table when the code changes");
    TRY(expect_or_zero(handler.catch_type, Tag::Class, "the caught type"));
  }
  leave();
  return {};
}

Status Parser::parse_line_numbers(ByteReader &in) {
  TRY_LET(count, table_length(in, 4));
  const uint8_t *entries = in.skip(4 * size_t{count});
  size_t length = file_.methods.back().code.bytes.size();
  for (size_t i = 0; i < count; ++i) {
    if (uint16_t start = u2_at(entries + 4 * i); LLVM_UNLIKELY(start >= length)) {
      at_entry(i, entries + 4 * i);
      return fail(Rule::LineNumberTable, "line {0} starts at offset {1}, but the code has only {2}",
                  u2_at(entries + 4 * i + 2), start, count_of(length, "byte"))
          .help("leave out a line that no instruction follows");
    }
  }
  return {};
}

Status Parser::parse_local_variables(ByteReader &in, bool generic) {
  TRY_LET(count, table_length(in, LocalVariable::size));
  if (count == 0)
    return {};
  Bytes entries = in.take(LocalVariable::size * count);
  (generic ? local_type_tables_ : file_.local_tables).push_back(entries);
  const Code &code = file_.methods.back().code;
  for (size_t i = 0; i < count; ++i) {
    at_entry(i, &entries[LocalVariable::size * i]);
    TRY(check_local_variable(LocalVariable::at(position_), code, generic));
  }
  return {};
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Status Parser::check_local_variable(const LocalVariable &variable,
                                                                 const Code &code, bool generic) {
  const ConstantPool &pool = file_.pool;
  TRY(expect(variable.name, Tag::Utf8, "the variable's name"));
  TRY(expect(variable.descriptor, Tag::Utf8, "the variable's type"));
  if (variable.start >= code.bytes.size() || size_t{variable.start} + variable.length > code.bytes.size())
    return fail(Rule::LocalVariableTable,
                "the variable `{0}` lives from {1} to {2}, but the code has only {3}",
                pool.utf8(variable.name), variable.start, variable.start + variable.length,
                count_of(code.bytes.size(), "byte"))
        .help("update the variable's range when the code changes, or drop its entry");
  TRY(expect_legal(variable.name, Grammar::FieldName));
  unsigned end = variable.slot + 1;
  if (!generic) {
    TRY(expect_legal(variable.descriptor, Grammar::FieldDescriptor));
    char kind = pool.utf8(variable.descriptor).front();
    end += kind == 'J' || kind == 'D';
  }
  if (end > code.max_locals)
    return fail(Rule::LocalVariableTable, "the variable `{0}` is in local {1}, but `max_locals` is {2}",
                pool.utf8(variable.name), variable.slot, code.max_locals)
        .help("raise `max_locals` to {0}, or drop the entry of a variable that was optimised away", end);
  return {};
}

/// What tells two variables apart. It is never 0, as the name is not.
static uint64_t key_of(const LocalVariable &variable) {
  return uint64_t{variable.start} << 48 | uint64_t{variable.length} << 32 | uint64_t{variable.name} << 16 |
         variable.slot;
}

/// Most methods have no two variables in one slot.
static bool are_surely_distinct(ArrayRef<Bytes> tables) {
  uint64_t slots = 0, repeated = 0;
  for (size_t at = 0; at < tables.front().size(); at += LocalVariable::size) {
    uint64_t bit = uint64_t{1} << LocalVariable::at(&tables.front()[at]).slot % 64;
    repeated |= slots & bit;
    slots |= bit;
  }
  return !repeated && tables.size() == 1;
}

/// Holds the entries of a method's variable tables against each other.
Status Parser::match_local_variables(const Code &code) {
  if (local_type_tables_.empty() && are_surely_distinct(file_.local_tables_of(code)))
    return {};
  size_t count = 0;
  for (Bytes table : file_.local_tables_of(code))
    count += table.size() / LocalVariable::size;
  // An open-addressed set.
  size_t mask = llvm::NextPowerOf2(2 * count) - 1;
  variables_.assign(mask + 1, {});
  for (bool generic : {false, true}) {
    enter(generic ? "LocalVariableTypeTable" : "LocalVariableTable");
    for (Bytes table : generic ? ArrayRef(local_type_tables_) : file_.local_tables_of(code)) {
      for (size_t i = 0; i < table.size() / LocalVariable::size; ++i) {
        at_entry(i, &table[LocalVariable::size * i]);
        LocalVariable variable = LocalVariable::at(position_);
        uint64_t key = key_of(variable);
        size_t probe = hash_key(key);
        while (variables_[probe & mask].key != 0 && variables_[probe & mask].key != key)
          ++probe;
        SeenVariable &seen = variables_[probe & mask];
        if (generic && seen.key == 0)
          return fail(Rule::LocalVariableTable,
                      "the variable `{0}` has a generic type but no entry in `LocalVariableTable`",
                      file_.pool.utf8(variable.name))
              .help("give both entries the same range, name and slot; whatever changes one table must change "
                    "the other");
        if (generic ? seen.has_generic_type : seen.key != 0 && file_.major >= since::java5)
          return fail(Rule::LocalVariableTable, "the variable `{0}` is listed twice",
                      file_.pool.utf8(variable.name))
              .help("drop one entry; two ranges may have become equal when code was removed");
        seen = {key, generic};
      }
    }
    leave();
  }
  return {};
}

} // namespace classlint
