#include "verifier/trace/method_trace.h"

namespace classlint {

/// Bounds the time and the memory of one trace.
constexpr size_t most_traced_slots = size_t{1} << 25;

Method with_limits_lifted(Method method) {
  method.code.max_stack = method.code.max_locals = UINT16_MAX;
  return method;
}

MethodTrace::MethodTrace(const TraceSetting &setting, const Method &method, Algorithm algorithm)
    : frames_(method.code.bytes.size()) {
  Method traced = algorithm == Algorithm::Inference ? with_limits_lifted(method) : method;
  findings_ = setting.verifier.trace(setting.file, traced, algorithm, setting.release, setting.hierarchy,
                                     [this](uint32_t offset, FrameView frame) { keep(offset, frame); });
}

void MethodTrace::keep(uint32_t offset, FrameView frame) {
  highest_stack_ = std::max<uint32_t>(highest_stack_, frame.stack.size());
  most_locals_ = std::max<uint32_t>(most_locals_, frame.locals.size());
  slots_seen_ += frame.locals.size() + frame.stack.size() + 1;
  is_complete_ = slots_seen_ <= most_traced_slots;
  if (is_complete_)
    frames_[offset] = latest_ = {store(frame.locals, latest_.locals), store(frame.stack, latest_.stack), true,
                                 frame.this_uninitialized};
}

MethodTrace::Slice MethodTrace::store(ArrayRef<Type> types, Slice previous) {
  Slice slice{previous.first, static_cast<uint32_t>(types.size())};
  if (types != types_of(previous).take_front(types.size())) {
    slice.first = slots_.size();
    slots_.insert(slots_.end(), types.begin(), types.end());
  }
  return slice;
}

std::optional<FrameView> MethodTrace::before(uint32_t offset) const {
  if (!is_complete_ || offset >= frames_.size() || !frames_[offset].reached)
    return std::nullopt;
  const Kept &frame = frames_[offset];
  return FrameView{types_of(frame.locals), types_of(frame.stack), frame.this_uninitialized};
}

const Finding *MethodTrace::fault() const {
  return findings_.empty() || findings_.back().rule == Rule::VerifierNeedsClass ? nullptr : &findings_.back();
}

bool MethodTrace::lacks_class() const {
  return !findings_.empty() && findings_.front().rule == Rule::VerifierNeedsClass;
}

} // namespace classlint
