#include "rules/lint/lint.h"

namespace classlint {

Fault place(Fault fault, const ClassFile &file, const Method &method, std::optional<uint32_t> offset) {
  fault.finding().offset = offset;
  file.locate(fault.finding(), method);
  return fault;
}

Fault about(Fault fault, StringRef target) {
  fault.finding().target = target.str();
  return fault;
}

Fault on_input(Fault fault, const Entry &input) {
  fault.finding().input = input.input;
  return fault;
}

Fault on_file(Fault fault, std::string file) {
  fault.finding().file = std::move(file);
  return fault;
}

const ClassFile *ClassView::file() {
  if (!opened)
    opened = worker.input.reopen(*type.entry, worker.linker.release()).value_or(nullptr);
  return opened;
}

ArrayRef<const Class *> PathView::classes_beside(uint32_t input) const {
  ArrayRef<const Entry *> inputs = program.class_path.inputs();
  auto is_beside = [&](const Entry *other) { return other->source == inputs[input]->source; };
  size_t start = llvm::partition_point(inputs.take_front(input), std::not_fn(is_beside)) - inputs.begin();
  size_t end = llvm::partition_point(inputs.drop_front(input), is_beside) - inputs.begin();
  return classes.slice(start, end - start);
}

} // namespace classlint
