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

} // namespace classlint
