// The vocabulary of every other file: LLVM's views, results and message formatting.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Compiler.h>
#include <llvm/Support/FormatVariadic.h>
#include <tl/expected.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace classlint {

using llvm::ArrayRef;
using llvm::function_ref;
using llvm::SmallVector;
using llvm::SmallVectorImpl;
using llvm::StringRef;

using Bytes = ArrayRef<uint8_t>;

/// A reason why part of the job could not be done, such as an unreadable input. It makes the exit status 2.
struct Problem {
  std::string file; ///< Empty if no file is at fault.
  std::string message;
};

template <class T>
using Result = tl::expected<T, Problem>;

inline tl::unexpected<Problem> problem(std::string file, std::string message) {
  return tl::unexpected(Problem{std::move(file), std::move(message)});
}

/// A check failed. The details are with whoever ran it, which keeps `Status` in a register.
struct Failed {};
using Status = tl::expected<void, Failed>;

/// A `Status` with a value. It is no `tl::expected`, whose union GCC will not keep in registers: the stalls
/// of copying it through memory took a twentieth of a run.
template <class T>
class [[nodiscard]] Checked {
public:
  // NOLINTBEGIN(google-explicit-constructor)
  Checked(T value) : value_(value), has_value_(true) {}
  Checked(tl::unexpected<Failed>) {}
  // NOLINTEND(google-explicit-constructor)

  explicit operator bool() const { return has_value_ != 0; }
  T &operator*() { return value_; }
  T *operator->() { return &value_; }
  T value_or(T other) const { return has_value_ ? value_ : other; }
  static Failed &error() {
    static Failed only;
    return only;
  }

private:
  T value_{};
  /// As wide as the value's parts, so that there is no padding to copy.
  std::conditional_t<(alignof(T) > sizeof(uint32_t)), uint64_t, uint32_t> has_value_ = false;
};

/// Returns the error of a `tl::expected`, if it has one.
#define TRY(expression)                                                                                      \
  do {                                                                                                       \
    if (auto try_outcome = (expression); LLVM_UNLIKELY(!try_outcome))                                        \
      return tl::unexpected(std::move(try_outcome.error()));                                                 \
  } while (false)

/// Declares `name` as the value of a `tl::expected`, or returns its error.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define TRY_LET(name, expression)                                                                            \
  auto name##_outcome = (expression);                                                                        \
  if (LLVM_UNLIKELY(!name##_outcome))                                                                        \
    return tl::unexpected(std::move(name##_outcome.error()));                                                \
  auto &name = *name##_outcome
// NOLINTEND(bugprone-macro-parentheses)

/// Fills in `{0}`, `{1}` and so on, as `llvm::formatv` does. It is an object, so that a call never finds
/// `std::format` or `llvm::format` through its arguments.
inline constexpr struct Formatter {
  template <class... Args>
  LLVM_ATTRIBUTE_NOINLINE std::string operator()(const char *pattern, const Args &...args) const {
    return llvm::formatv(pattern, args...).str();
  }
} format;

// LLVM renamed `startswith` and `endswith` between the versions that the project builds with.
inline bool starts_with(StringRef text, StringRef prefix) {
  return std::string_view(text).starts_with(prefix);
}
inline bool ends_with(StringRef text, StringRef suffix) {
  return std::string_view(text).ends_with(suffix);
}

inline StringRef as_text(Bytes bytes) {
  return {reinterpret_cast<const char *>(bytes.data()), bytes.size()};
}
inline Bytes as_bytes(StringRef text) {
  return {text.bytes_begin(), text.size()};
}

} // namespace classlint
