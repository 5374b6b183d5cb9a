#include "verifier/flow/subroutine_linking.h"

#include "verifier/bytecode/stack_effect.h"
#include "verifier/flow/operands.h"

#include <llvm/ADT/BitVector.h>

#include <unordered_map>

namespace classlint {
namespace {

Fault fail_to_link(MethodContext &context, Rule rule, std::string message) {
  Fault fault = context.fail(rule, std::move(message));
  fault.finding().error = JvmError::LinkageError;
  return fault;
}

/// Older releases cut the method into blocks, dead code too, and expect an instruction after each `jsr`.
Status check_last_instruction_links(MethodContext &context) {
  Instruction last = context.instruction_at(context.decoder.offsets().back());
  bool is_branch = falls_through(last.opcode()) && last.has_targets();
  if (!(calls_subroutine(last.prefix()) && context.has(Quirk::FinalJsrFailsToLink)) &&
      !(is_branch && context.has(Quirk::FinalBranchFailsToLink)))
    return {};
  context.offset = last.offset();
  return fail_to_link(context, Rule::FallsOffEnd,
                      format("no instruction follows this `{0}`, in a method with subroutines",
                             name_of(last.prefix())))
      .help(
          "remove the instruction if nothing leads to it; enter a subroutine that never returns with `goto`");
}

class HeightFlow {
public:
  explicit HeightFlow(MethodContext &context)
      : context_(context), code_(context.code()), states_(code_.bytes.size()) {}

  Status run() {
    find_plausible_calls();
    TRY(flow_to(0, {}));
    while (!waiting_.empty()) {
      context_.offset = waiting_.pop_back_val();
      TRY(step(context_.instruction_at(context_.offset), *states_[context_.offset]));
    }
    return {};
  }

private:
  struct State {
    uint32_t height = 0;
    std::optional<uint32_t> address_on_top;                  ///< The subroutine whose return address that is.
    SmallVector<std::pair<uint32_t, uint32_t>, 2> addresses; ///< A local, and the subroutine.
  };

  uint32_t after(uint32_t offset) const { return offset + instruction_length(code_.bytes, offset); }

  /// A `ret` comes back after each `jsr` that would run if every subroutine returned and every handler ran.
  void find_plausible_calls() {
    llvm::BitVector seen(code_.bytes.size());
    SmallVector<int64_t, 16> next{0};
    for (size_t i = 0; i < code_.handler_count; ++i)
      next.push_back(code_.handler(i).target);
    while (!next.empty()) {
      auto offset = static_cast<uint32_t>(next.pop_back_val());
      if (offset == code_.bytes.size() || seen.test(offset))
        continue;
      seen.set(offset);
      Instruction instruction = context_.instruction_at(offset);
      next.append(instruction.targets());
      if (calls_subroutine(instruction.opcode()))
        returns_of_[instruction.target()].push_back(after(offset));
      if (falls_through(instruction.opcode()) || calls_subroutine(instruction.opcode()))
        next.push_back(after(offset));
    }
  }

  Status step(Instruction instruction, State state) {
    Opcode opcode = instruction.opcode();
    if (is_between(opcode, Opcode::getstatic, Opcode:: instanceof))
      TRY(flow_to_handlers(instruction.offset(), state));
    StackEffect effect = stack_effect(instruction, context_.pool());
    if (effect.pops > state.height || state.height - effect.pops + effect.pushes > code_.max_stack)
      return reject(format("`{0}` does not fit a stack of {1} here", name_of(opcode), state.height));
    state.height += effect.pushes - effect.pops;

    std::optional<LocalAccess> local = instruction.local();
    auto is_that_local = [&](std::pair<uint32_t, uint32_t> held) { return held.first == local->index; };
    if (stores_local(opcode)) {
      llvm::erase_if(state.addresses, is_that_local);
      if (state.address_on_top)
        state.addresses.emplace_back(local->index, *state.address_on_top);
    }
    state.address_on_top =
        calls_subroutine(opcode) ? std::optional<uint32_t>(instruction.target()) : std::nullopt;

    SmallVector<int64_t, 2> successors = instruction.targets();
    if (falls_through(opcode))
      successors.push_back(after(instruction.offset()));
    if (opcode == Opcode::ret)
      if (auto *held = llvm::find_if(state.addresses, is_that_local); held != state.addresses.end())
        llvm::append_range(successors, returns_of_[held->second]);
    for (int64_t successor : successors)
      TRY(flow_to(successor, state));
    return {};
  }

  Status flow_to_handlers(uint32_t offset, const State &state) {
    for (uint16_t index : context_.handlers.at(offset).handlers) {
      TRY(flow_to(code_.handler(index).target, {1, std::nullopt, state.addresses}));
      if (code_.handler(index).catch_type == 0)
        break;
    }
    return {};
  }

  Status flow_to(uint32_t offset, const State &state) {
    TRY(context_.spend(sizeof(Type) * (1 + state.addresses.size() * state.addresses.size())));
    if (offset == code_.bytes.size())
      return reject("control can run past the method's last instruction");
    std::optional<State> &known = states_[offset];
    if (!known) {
      known = state;
      waiting_.push_back(offset);
    } else if (known->height != state.height) {
      return reject(format("this path brings a stack of {0} to {1}, but another brings {2}", state.height,
                           offset, known->height));
    }
    return {};
  }

  Fault reject(std::string message) {
    return fail_to_link(context_, Rule::SubroutineStructure, std::move(message))
        .note("when it links the method, HotSpot lets a `ret` come back after each `jsr` to its subroutine, "
              "even one that never runs")
        .help("remove the dead code, or inline the subroutines");
  }

  MethodContext &context_;
  const Code &code_;
  /// From the first path to each instruction.
  std::vector<std::optional<State>> states_;
  SmallVector<uint32_t, 16> waiting_;
  std::unordered_map<uint32_t, SmallVector<uint32_t, 2>> returns_of_;
};

bool has_sound_subroutines(MethodContext &context, const Method &method) {
  context.start_method(method);
  if (!method.has_code() || !context.decode())
    return false;
  bool has_call = false;
  for (uint32_t offset : context.decoder.offsets()) {
    context.offset = offset;
    has_call |= calls_subroutine(context.instruction_at(offset).prefix());
    if (!check_operands(context, context.instruction_at(offset)))
      return false;
  }
  for (size_t i = 0; i < method.code.handler_count; ++i)
    if (!check_handler_offsets(context, i))
      return false;
  return has_call && context.index_handlers();
}

} // namespace

Status check_subroutine_linking(MethodContext &context, bool all_calls_verified) {
  TRY(check_last_instruction_links(context));
  return all_calls_verified ? Status() : HeightFlow(context).run();
}

std::vector<Finding> check_unverified_subroutines(const ClassFile &file, const Release &release,
                                                  Interner &interner) {
  MethodContext context(interner);
  context.start_class(file, release, nullptr);
  for (const Method &method : file.methods)
    if (has_sound_subroutines(context, method))
      (void)check_subroutine_linking(context, false);
  llvm::erase_if(context.findings,
                 [](const Finding &finding) { return finding.error != JvmError::LinkageError; });
  return std::move(context.findings);
}

} // namespace classlint
