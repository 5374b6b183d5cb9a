// A class file that can be edited, and made wrong in any way.
#pragma once

#include "tools/fuzz/model/code.h"

namespace classlint::fuzz {

struct Member {
  uint16_t flags = 0;
  Index name = 0, descriptor = 0;
  std::vector<Attribute> attributes;
};

struct ClassModel {
  uint32_t magic = 0xCAFEBABE;
  uint16_t minor = 0, major = 0;
  Pool pool;
  uint16_t flags = 0;
  Index this_class = 0, super_class = 0;
  std::vector<Index> interfaces;
  std::vector<Member> fields, methods;
  std::vector<Attribute> attributes;
  std::string trailer; ///< Bytes after the class's end.

  std::string name() const { return pool.class_name(this_class); }
  std::string super_name() const { return pool.class_name(super_class); }
};

/// Nothing if the file is cut short or has a constant of unknown size. Any other fault is kept:
/// `write_class` gives back the same bytes.
std::optional<ClassModel> read_class(Bytes bytes);
std::string write_class(const ClassModel &model);

/// A public class without members, which every release accepts.
ClassModel empty_class(StringRef name);

inline Code *code_of(Member &method) {
  return find_body<Code>(method.attributes);
}
std::vector<Code *> all_code(ClassModel &model);
/// Those of the class, its members and their code. Each list comes before the lists inside it.
std::vector<std::vector<Attribute> *> attribute_lists(ClassModel &model);

} // namespace classlint::fuzz
