#include "verifier/classfile/constant_pool.h"

#include "verifier/base/release.h"

#include <array>

namespace classlint {

const TagInfo &tag_info(uint8_t tag) {
  static constexpr std::array<TagInfo, 256> tags = {{{},
                                                     {"Utf8", 2},
                                                     {},
                                                     {"Integer", 4},
                                                     {"Float", 4},
                                                     {"Long", 8},
                                                     {"Double", 8},
                                                     {"Class", 2},
                                                     {"String", 2},
                                                     {"Fieldref", 4},
                                                     {"Methodref", 4},
                                                     {"InterfaceMethodref", 4},
                                                     {"NameAndType", 4},
                                                     {},
                                                     {},
                                                     {"MethodHandle", 3, since::method_handles},
                                                     {"MethodType", 2, since::method_handles},
                                                     {"Dynamic", 4, since::dynamic_constants},
                                                     {"InvokeDynamic", 4, since::method_handles},
                                                     {"Module", 2, since::modules},
                                                     {"Package", 2, since::modules}}};
  return tags[tag];
}

StringRef name_of(Tag tag) {
  return tag == Tag::None ? "nothing" : tag_info(static_cast<uint8_t>(tag)).name;
}

bool is_loadable(Tag tag) {
  return (tag >= Tag::Integer && tag <= Tag::String) || (tag >= Tag::MethodHandle && tag <= Tag::Dynamic);
}

StringRef name_of(HandleKind kind) {
  static constexpr const char *names[] = {"REF_getField",      "REF_getStatic",        "REF_putField",
                                          "REF_putStatic",     "REF_invokeVirtual",    "REF_invokeStatic",
                                          "REF_invokeSpecial", "REF_newInvokeSpecial", "REF_invokeInterface"};
  return names[static_cast<size_t>(kind) - 1];
}

std::string ConstantPool::describe(uint32_t index) const {
  if (index == 0)
    return "reserved";
  if (index >= size())
    return format("past the pool's last index, {0}", size() - 1);
  if (tag(index) == Tag::None)
    return format("the second half of a {0}", name_of(tag(index - 1)));
  StringRef name = name_of(tag(index));
  return format("{0} {1}", name.front() == 'I' ? "an" : "a", name);
}

} // namespace classlint
