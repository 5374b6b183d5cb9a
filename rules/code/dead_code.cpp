#include "rules/analysis/control_flow.h"
#include "rules/lint/lint.h"

namespace classlint {
namespace {

/// By offset. Any instruction is taken to be able to throw.
std::vector<bool> reachable_offsets(const Code &code, const ControlFlow &flow) {
  std::vector<bool> is_reached(code.bytes.size()), is_stretch_done(code.bytes.size() + 1);
  SmallVector<uint32_t, 32> pending;
  auto reach = [&](uint32_t offset) {
    if (flow.length_at(offset) && !is_reached[offset]) {
      is_reached[offset] = true;
      pending.push_back(offset);
    }
  };
  for (reach(0); !pending.empty();) {
    uint32_t offset = pending.pop_back_val();
    flow.for_each_successor(flow.at(offset), reach);
    HandlerIndex::Stretch guards = flow.guards_of(offset);
    if (guards.handlers.empty() || is_stretch_done[guards.end])
      continue;
    is_stretch_done[guards.end] = true;
    for (uint16_t index : guards.handlers)
      reach(code.handler(index).target);
  }
  return is_reached;
}

void check_dead_code(FileView &view) {
  for (const Method &method : view.file.methods) {
    ControlFlow flow(method.code);
    if (!method.has_code() || !flow.is_within_limit())
      continue;
    std::vector<bool> is_reached = reachable_offsets(method.code, flow);
    uint32_t first = 0, count = 0;
    for_each_instruction(method.code.bytes, [&](Instruction instruction) {
      if (!is_reached[instruction.offset()] && count++ == 0)
        first = instruction.offset();
    });
    if (count > 0)
      place(view.report("no path leads to this instruction"), view.file, method, first)
          .note("in all, {0} of the method can never run", count_of(count, "instruction"))
          .help("emit nothing after a jump, return or throw until a label that is used");
  }
}

} // namespace

template <>
Lint lint<Rule::DeadCode>() {
  return {.check_file = check_dead_code};
}

} // namespace classlint
