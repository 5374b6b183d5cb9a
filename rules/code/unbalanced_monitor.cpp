// Structured locking (JVMS 2.11.10). Monitors are counted; which object each belongs to is not followed.
#include "rules/analysis/control_flow.h"
#include "rules/lint/lint.h"

#include <llvm/ADT/DenseSet.h>

namespace classlint {
namespace {

/// As for HotSpot's compilers, a `monitorexit` that has its `monitorenter` cannot throw.
bool may_throw(Opcode opcode) {
  return is_between(opcode, Opcode::iaload, Opcode::saload) ||
         is_between(opcode, Opcode::iastore, Opcode::sastore) ||
         is_between(opcode, Opcode::getstatic, Opcode:: instanceof) || opcode == Opcode::multianewarray ||
         opcode == Opcode::idiv || opcode == Opcode::ldiv || opcode == Opcode::irem || opcode == Opcode::lrem;
}

class MonitorWalk {
public:
  MonitorWalk(FileView &view, const Method &method)
      : view_(view), method_(method), flow_(method.code), before_(method.code.bytes.size()) {}

  /// Stops at the first fault, and at what it cannot judge.
  Status run() {
    if (!flow_.is_within_limit() || !flow_.length_at(0))
      return {};
    TRY(reach(0, {.count = 0}));
    while (!pending_.empty())
      TRY(step(flow_.at(pending_.pop_back_val())));
    if (escape_)
      return fault(*escape_, before_[*escape_], "an exception here leaves the method with a monitor held")
          .help("guard the code with a handler for any exception, which exits the monitor and throws again");
    return {};
  }

private:
  struct Held {
    int32_t count = -1;     ///< -1 until an instruction is reached.
    uint32_t innermost = 0; ///< The offset of its `monitorenter`.
  };

  Status step(Instruction instruction) {
    uint32_t offset = instruction.offset();
    Opcode opcode = instruction.opcode();
    Held held = before_[offset];
    if (calls_subroutine(opcode))
      return tl::unexpected(Failed{});
    if (may_throw(opcode) && !is_inline_marker(instruction))
      TRY(throw_from(offset, held));
    if (is_between(opcode, Opcode::ireturn, Opcode::return_) && held.count > 0)
      return fault(offset, held, "the method returns with a monitor held")
          .help("exit the monitor before each return");
    if (opcode == Opcode::monitorexit && held.count == 0) {
      // A synchronized method may let go of its own monitor for a while.
      if (method_.flags.has(acc::Synchronized))
        return tl::unexpected(Failed{});
      return fault(offset, held, "`monitorexit` is reached with no monitor held")
          .help("enter and exit a monitor in the same method, once each on every path");
    }
    if (opcode == Opcode::monitorenter)
      held = {held.count + 1, offset};
    else if (opcode == Opcode::monitorexit)
      held = before_[held.innermost];
    Status status;
    flow_.for_each_successor(instruction,
                             [&](uint32_t next) { status = status ? reach(next, held) : status; });
    return status;
  }

  /// kotlinc leaves these empty calls around the `monitorexit` of an inline function.
  bool is_inline_marker(Instruction instruction) const {
    const ConstantPool &pool = view_.file.pool;
    return instruction.opcode() == Opcode::invokestatic && pool.tag(instruction.u2(1)) == Tag::Methodref &&
           pool.member(instruction.u2(1)).owner.text() == "kotlin/jvm/internal/InlineMarker";
  }

  Status throw_from(uint32_t offset, Held held) {
    HandlerIndex::Stretch guards = flow_.guards_of(offset);
    if (!thrown_.insert({guards.end, held.count}).second)
      return {};
    for (uint16_t index : guards.handlers) {
      Handler handler = method_.code.handler(index);
      if (flow_.length_at(handler.target))
        TRY(reach(handler.target, held));
      if (handler.catch_type == 0 || view_.file.pool.symbol(handler.catch_type) == known::throwable)
        return {};
    }
    // A fault on an ordinary path says more, so this one waits.
    if (held.count > 0 && !escape_)
      escape_ = offset;
    return {};
  }

  Status reach(uint32_t offset, Held held) {
    Held &known = before_[offset];
    if (known.count < 0) {
      known = held;
      pending_.push_back(offset);
    } else if (known.count != held.count) {
      return fault(offset, known.count > held.count ? known : held,
                   "paths that hold different numbers of monitors meet here")
          .help("exit the monitor on every path that has entered it, before the paths meet");
    }
    return {};
  }

  Fault fault(uint32_t offset, Held held, const char *message) {
    Fault made = place(view_.report(message), view_.file, method_, offset);
    return held.count > 0 ? made.related(held.innermost, "the monitor is entered here") : made;
  }

  FileView &view_;
  const Method &method_;
  ControlFlow flow_;
  std::vector<Held> before_; ///< By offset.
  SmallVector<uint32_t, 16> pending_;
  llvm::SmallDenseSet<std::pair<uint32_t, int32_t>, 16> thrown_; ///< A stretch's end, and a count.
  std::optional<uint32_t> escape_;
};

bool has_monitor_instruction(Bytes code) {
  auto has_byte = [&](Opcode opcode) { return as_text(code).contains(static_cast<char>(opcode)); };
  bool has_any = false;
  if (has_byte(Opcode::monitorenter) || has_byte(Opcode::monitorexit))
    for_each_instruction(code, [&](Instruction instruction) {
      has_any |= is_between(instruction.prefix(), Opcode::monitorenter, Opcode::monitorexit);
    });
  return has_any;
}

void check_monitors(FileView &view) {
  if (view.uses.front() & Monitor)
    for (const Method &method : view.file.methods)
      if (has_monitor_instruction(method.code.bytes))
        (void)MonitorWalk(view, method).run();
}

} // namespace

template <>
Lint lint<Rule::UnbalancedMonitor>() {
  return {.check_file = check_monitors};
}

} // namespace classlint
