#include "tests/support/class_builder.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint::testing {

static std::string counted(const std::vector<std::string> &items) {
  return big_endian(items.size(), 2) + llvm::join(items, "");
}

std::string big_endian(uint64_t value, size_t size) {
  std::string bytes;
  while (size-- > 0)
    bytes += static_cast<char>(value >> 8 * size);
  return bytes;
}

ClassBuilder::ClassBuilder(StringRef name, StringRef super, uint16_t major) : major_(major) {
  header_ = big_endian(0x21, 2) + big_endian(type(name), 2);
  header_ += big_endian(type(super), 2) + counted({});
}

uint16_t ClassBuilder::constant(const std::string &bytes) {
  auto [known, is_new] = indexes_.try_emplace(bytes, indexes_.size() + 1);
  if (is_new)
    pool_ += bytes;
  return known->second;
}

uint16_t ClassBuilder::utf8(StringRef text) {
  return constant("\1" + big_endian(text.size(), 2) + text.str());
}

uint16_t ClassBuilder::type(StringRef name) {
  return constant("\7" + big_endian(utf8(name), 2));
}

uint16_t ClassBuilder::method_ref(StringRef owner, StringRef name, StringRef descriptor) {
  uint16_t signature = constant("\14" + big_endian(utf8(name), 2) + big_endian(utf8(descriptor), 2));
  return constant("\12" + big_endian(type(owner), 2) + big_endian(signature, 2));
}

std::string ClassBuilder::attribute(StringRef name, const std::string &body) {
  return big_endian(utf8(name), 2) + big_endian(body.size(), 4) + body;
}

ClassBuilder &ClassBuilder::method(StringRef name, StringRef descriptor, const Body &body) {
  std::vector<std::string> tables;
  if (!body.frames.empty())
    tables.push_back(attribute("StackMapTable", counted(body.frames)));
  if (body.line)
    tables.push_back(attribute("LineNumberTable", counted({big_endian(body.line, 4)})));
  std::string code = big_endian(body.max_stack, 2) + big_endian(body.max_locals, 2) +
                     big_endian(body.code.size(), 4) + body.code + counted(body.handlers) + counted(tables);
  methods_.push_back(big_endian(0x9, 2) + big_endian(utf8(name), 2) + big_endian(utf8(descriptor), 2) +
                     counted({attribute("Code", code)}));
  return *this;
}

ClassBuilder &ClassBuilder::class_attribute(StringRef name, const std::string &body) {
  attributes_.push_back(attribute(name, body));
  return *this;
}

std::string ClassBuilder::build() const {
  return big_endian(0xCAFEBABE, 4) + big_endian(major_, 4) + big_endian(indexes_.size() + 1, 2) + pool_ +
         header_ + counted({}) + counted(methods_) + counted(attributes_);
}

} // namespace classlint::testing
