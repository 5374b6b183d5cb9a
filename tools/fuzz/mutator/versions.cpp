#include "tools/fuzz/mutator/versions.h"

#include "tools/fuzz/mutator/vocabulary.h"

namespace classlint::fuzz {
namespace {

bool is_too_new(Tag tag, uint16_t major) {
  return tag > Tag::NameAndType && tag_info(uint8_t(tag)).since > major;
}

/// The descriptor of a static method to stand in for an instruction that the version lacks, or empty.
std::string stand_in_for(const Operation &operation, const Pool &pool, uint16_t major) {
  const PoolEntry &constant = pool[operation.operand];
  if (constant.tag == Tag::Class)
    return major < since::java5 && operation.opcode <= Opcode::ldc_w ? "()Ljava/lang/Class;" : "";
  if (!is_too_new(constant.tag, major))
    return "";
  if (constant.tag == Tag::MethodHandle || constant.tag == Tag::MethodType)
    return format("()Ljava/lang/invoke/{0};", name_of(constant.tag));
  return (constant.tag == Tag::Dynamic ? "()" : "") + pool.text(pool[constant.second].second);
}

void port_operation(Subject &subject, Operation &operation) {
  Pool &pool = subject.pool;
  uint16_t major = subject.model.major;
  if (shape_of(operation).kind != OperandShape::PoolIndex)
    return;
  if (std::string descriptor = stand_in_for(operation, pool, major); !descriptor.empty()) {
    operation.opcode = Opcode::invokestatic;
    operation.operand = pool.reference(Tag::Methodref, subject.model.name(), "standIn", descriptor);
  } else if (major < since::interface_code && operation.opcode != Opcode::invokeinterface &&
             pool[operation.operand].tag == Tag::InterfaceMethodref) {
    if (operation.opcode == Opcode::invokespecial)
      operation.opcode = Opcode::invokevirtual;
    operation.operand =
        pool.add({Tag::Methodref, pool[operation.operand].first, pool[operation.operand].second});
  }
}

void drop_attributes_named(const Pool &pool, std::vector<Attribute> &attributes, StringRef name) {
  std::erase_if(attributes, [&](const Attribute &each) { return pool[each.name].text == name; });
}

void make_methods_abstract(Subject &subject) {
  for (Member &method : subject.model.methods) {
    if (subject.pool[method.name].text == "<clinit>")
      continue;
    method.flags = acc::Public | acc::Abstract;
    drop_attributes_named(subject.pool, method.attributes, "Code");
  }
}

/// Before Java 5, a name must be a Java identifier; Kotlin's often have a hyphen.
void drop_hyphens(Pool &pool) {
  for (PoolEntry &constant : pool.constants)
    std::replace(constant.text.begin(), constant.text.end(), '-', '_');
}

bool change_version_alone(Subject &subject) {
  Random &random = subject.random;
  if (random.percent(85))
    subject.model.major = random.between(since::first_version, subject.newest_version);
  else
    subject.model.major =
        random.one_of<int>({0, since::first_version - 1, subject.newest_version + 1, UINT16_MAX});
  return true;
}

bool change_minor_version(Subject &subject) {
  if (subject.random.percent(30))
    subject.model.major = subject.newest_version;
  subject.model.minor = subject.random.one_of({1, 2, 3, 4, UINT16_MAX - 1, UINT16_MAX, UINT16_MAX});
  return true;
}

bool use_oldest_version(Subject &subject) {
  port_to_version(subject, since::first_version);
  subject.model.minor = subject.random.below(4);
  if (subject.random.percent(60))
    for (Code *code : all_code(subject.model))
      code->short_header = true;
  return true;
}

bool change_magic(Subject &subject) {
  subject.model.magic ^= 1U << subject.random.below(32);
  return true;
}

constexpr Mutation version_mutation_table[] = {
    {"major-version", 20, change_version_alone},
    {"minor-version", 8, change_minor_version},
    {"oldest-version", 4, use_oldest_version},
    {"magic", 1, change_magic},
};

} // namespace

void port_to_version(Subject &subject, uint16_t major) {
  ClassModel &model = subject.model;
  model.major = major;
  model.minor = major == since::first_version ? 3 : 0;
  if (subject.is_interface() && major < since::interface_code)
    make_methods_abstract(subject);
  for (Code *code : all_code(model))
    for (Operation &operation : code->operations)
      port_operation(subject, operation);
  for (PoolEntry &constant : subject.pool.constants)
    if (is_too_new(constant.tag, major))
      constant = {Tag::Integer};
  if (major < since::java5)
    drop_hyphens(subject.pool);
}

void port_to_old_version(Subject &subject) {
  port_to_version(subject, subject.random.one_of({45, 46, 47, 48, 49, 49, 49, 50, 50, 50}));
  if (subject.random.percent(subject.model.major == since::stack_maps ? 30 : 70))
    for (Code *code : all_code(subject.model))
      drop_attributes_named(subject.pool, code->attributes, "StackMapTable");
}

ArrayRef<Mutation> version_mutations() {
  return version_mutation_table;
}

} // namespace classlint::fuzz
