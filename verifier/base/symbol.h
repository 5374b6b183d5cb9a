// Interned names and descriptors. Equal text means equal symbols, within one `SymbolTable`.
#pragma once

#include "verifier/base/support.h"

#include <atomic>

namespace classlint {

/// What a table stores for a symbol: this header, the parameters' types, then the text.
/// A descriptor is parsed once, when it is first seen, for every class that uses it.
struct SymbolData {
  uint32_t length;
  uint32_t parameter_slots;
  uint32_t value_type;                    ///< The bits of a field's type, or of a method's result.
  mutable std::atomic<uint32_t> grammars; ///< Which kinds of name the text is known to be legal as.

  const void *parameters() const { return this + 1; }
  const char *text() const {
    return static_cast<const char *>(parameters()) + sizeof(uint32_t) * parameter_slots;
  }
};

class Symbol {
public:
  /// An id is a chunk's number and a place in that chunk. Chunk 0 is never used, so `Type` can have its ids.
  static constexpr unsigned place_bits = 18, place_bytes = 8;
  static constexpr uint32_t first_id = 1U << place_bits, chunk_count = 1U << (32 - place_bits);

  constexpr Symbol() = default;
  constexpr explicit Symbol(uint32_t id) : id_(id) {}

  constexpr uint32_t id() const { return id_; }
  constexpr explicit operator bool() const { return id_ != 0; }
  constexpr bool operator==(const Symbol &) const = default;
  /// For searching only: the order differs from run to run.
  constexpr bool operator<(Symbol other) const { return id_ < other.id_; }

  const SymbolData &data() const {
    return *reinterpret_cast<const SymbolData *>(chunks[id_ >> place_bits] +
                                                 size_t{id_ % first_id} * place_bytes);
  }
  StringRef text() const { return {data().text(), data().length}; }
  std::string str() const { return text().str(); }
  bool starts_with(char first) const { return data().length != 0 && *data().text() == first; }

private:
  friend class SymbolTable;
  /// Where each chunk is, for all tables of the process.
  static inline char *chunks[chunk_count];

  uint32_t id_ = 0;
};

/// A field or method within its class.
struct Signature {
  Symbol name, descriptor;

  bool operator==(const Signature &) const = default;
  uint64_t key() const { return uint64_t{descriptor.id()} << 32 | name.id(); }
};

/// Symbols that have the same id in every table.
namespace known {

#define CLASSLINT_KNOWN_SYMBOLS(X)                                                                           \
  X(object, "java/lang/Object")                                                                              \
  X(string, "java/lang/String")                                                                              \
  X(class_, "java/lang/Class")                                                                               \
  X(throwable, "java/lang/Throwable")                                                                        \
  X(cloneable, "java/lang/Cloneable")                                                                        \
  X(serializable, "java/io/Serializable")                                                                    \
  X(reference, "java/lang/ref/Reference")                                                                    \
  X(method_handle, "java/lang/invoke/MethodHandle")                                                          \
  X(method_type, "java/lang/invoke/MethodType")                                                              \
  X(var_handle, "java/lang/invoke/VarHandle")                                                                \
  X(lookup, "java/lang/invoke/MethodHandles$Lookup")                                                         \
  X(call_site, "java/lang/invoke/CallSite")                                                                  \
  X(lambda_metafactory, "java/lang/invoke/LambdaMetafactory")                                                \
  X(string_concat_factory, "java/lang/invoke/StringConcatFactory")                                           \
  X(object_methods, "java/lang/runtime/ObjectMethods")                                                       \
  X(switch_bootstraps, "java/lang/runtime/SwitchBootstraps")                                                 \
  X(init, "<init>")                                                                                          \
  X(clinit, "<clinit>")                                                                                      \
  X(clone, "clone")                                                                                          \
  X(no_arguments, "()V")                                                                                     \
  X(boolean_array, "[Z")                                                                                     \
  X(char_array, "[C")                                                                                        \
  X(float_array, "[F")                                                                                       \
  X(double_array, "[D")                                                                                      \
  X(byte_array, "[B")                                                                                        \
  X(short_array, "[S")                                                                                       \
  X(int_array, "[I")                                                                                         \
  X(long_array, "[J")

enum class Index : uint32_t {
#define CLASSLINT_INDEX(name, text) name,
  CLASSLINT_KNOWN_SYMBOLS(CLASSLINT_INDEX)
#undef CLASSLINT_INDEX
};

constexpr uint32_t places_each = 8;
constexpr Symbol at(size_t index) {
  return Symbol(Symbol::first_id + static_cast<uint32_t>(index) * places_each);
}

#define CLASSLINT_CONSTANT(name, text) constexpr Symbol name = at(static_cast<size_t>(Index::name));
CLASSLINT_KNOWN_SYMBOLS(CLASSLINT_CONSTANT)
#undef CLASSLINT_CONSTANT

} // namespace known
} // namespace classlint

template <>
struct llvm::format_provider<classlint::Symbol> {
  static void format(const classlint::Symbol &symbol, llvm::raw_ostream &out, llvm::StringRef) {
    out << symbol.text();
  }
};
