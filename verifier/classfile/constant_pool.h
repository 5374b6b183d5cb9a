// JVMS 4.4.
#pragma once

#include "verifier/base/symbol.h"
#include "verifier/classfile/byte_reader.h"

namespace classlint {

enum class Tag : uint8_t {
  None = 0, ///< Index 0, the slot after a long or double, and all indexes past the end.
  Utf8 = 1,
  Integer = 3,
  Float,
  Long,
  Double,
  Class,
  String,
  Fieldref,
  Methodref,
  InterfaceMethodref,
  NameAndType,
  MethodHandle = 15,
  MethodType,
  Dynamic,
  InvokeDynamic,
  Module,
  Package,
};

struct TagInfo {
  const char *name = nullptr; ///< Null for a byte that is no tag.
  uint8_t size = 0;           ///< After the tag; for Utf8, that of the length.
  uint16_t since = 0;         ///< The first class version that has it.
};
const TagInfo &tag_info(uint8_t tag);
StringRef name_of(Tag tag);

/// JVMS table 4.4-C.
bool is_loadable(Tag tag);

/// JVMS table 5.4.3.5-A.
enum class HandleKind : uint8_t {
  GetField = 1,
  GetStatic,
  PutField,
  PutStatic,
  InvokeVirtual,
  InvokeStatic,
  InvokeSpecial,
  NewInvokeSpecial,
  InvokeInterface,
};
/// `REF_getField` and so on.
StringRef name_of(HandleKind kind);

struct Constant {
  uint32_t position; ///< Of its tag in the file.
  /// Its two operands, such as a Fieldref's class and NameAndType. A handle's are its kind and its member;
  /// a Utf8's first is its length.
  uint16_t first, second;
  Symbol symbol;     ///< A Class's name, a MethodType's descriptor, or a Utf8 that is used as a name.
  uint8_t attribute; ///< For the parser: which attribute a Utf8 names.
  uint8_t grammars;  ///< For the parser: what a Utf8 has been found legal as.
  bool wanted;       ///< For the parser: whether a Utf8 is to be interned.
  Tag tag;
};

/// Constants that are checked and used alike.
enum class Family : uint8_t { Classes, Strings, Signatures, Members, Invocables, Others };

struct MemberRef {
  Symbol owner;
  Signature signature;
};

/// Except for `tag`, its functions expect an index of the right kind in a class that has passed the format
/// checks.
class ConstantPool {
public:
  uint32_t size() const { return static_cast<uint32_t>(constants_.size()); }
  Tag tag(uint32_t index) const { return index < constants_.size() ? constants_[index].tag : Tag::None; }
  const Constant &operator[](uint32_t index) const { return constants_[index]; }

  /// A loop for each family is much faster than one for all, as the order of kinds defeats branch prediction.
  ArrayRef<uint16_t> indexes_of(Family family) const {
    return {by_family_.data() + static_cast<size_t>(family) * size(),
            family_sizes_[static_cast<size_t>(family)]};
  }

  StringRef utf8(uint32_t index) const {
    return as_text({file_ + constants_[index].position + 3, constants_[index].first});
  }
  /// What follows the tag, such as a number's bytes.
  const uint8_t *body(uint32_t index) const { return file_ + constants_[index].position + 1; }
  Symbol symbol(uint32_t index) const { return constants_[index].symbol; }

  /// Of a member reference, a Dynamic or an InvokeDynamic.
  Signature signature(uint32_t index) const {
    const Constant &name_and_type = constants_[constants_[index].second];
    return {symbol(name_and_type.first), symbol(name_and_type.second)};
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE MemberRef member(uint32_t index) const {
    return {symbol(constants_[index].first), signature(index)};
  }

  /// `a Utf8`, `a Class`, or why there is no constant at that index.
  std::string describe(uint32_t index) const;

private:
  friend class Parser;

  const uint8_t *file_ = nullptr;
  SmallVector<Constant, 0> constants_;
  /// For each family, room for the indexes of all constants.
  SmallVector<uint16_t, 0> by_family_;
  std::array<uint32_t, static_cast<size_t>(Family::Others) + 1> family_sizes_{};
};

} // namespace classlint
