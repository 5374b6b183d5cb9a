// What the parser, the loader and the verifier make of a class that is being dumped.
#pragma once

#include "loader/link/lookup.h"
#include "loader/pipeline/examination.h"
#include "verifier/trace/method_trace.h"

namespace classlint::dump {

/// The frames of one method: those of the JVM's verifier and, past a stack map's fault, inferred ones.
class Frames {
public:
  Frames() = default;
  Frames(const TraceSetting &setting, const Method &method);

  std::optional<FrameView> before(uint32_t offset) const;

private:
  std::optional<MethodTrace> checked_, inferred_;
};

class Analysis {
public:
  /// Of a module's descriptor, which the JVM never loads as a class.
  Analysis() = default;
  /// The class is defined alone, in front of the class path. It holds on to the worker.
  Analysis(Program &program, Worker &worker, const Entry &entry, Bytes bytes);

  /// The faults of format, loading and verification, in the JVM's order.
  ArrayRef<Finding> findings() const { return findings_; }
  const std::optional<Problem> &refusal() const { return refusal_; }
  /// Has no constants unless they have all passed the format checks.
  const ClassFile &file() const { return file_ ? *file_ : empty_file_; }
  bool has_short_code_header() const;

  /// Of the method at that place in the file, if the format checks got past it.
  Frames frames_of(size_t method, Bytes code);

private:
  const ClassSummary &parse(Bytes bytes);
  void examine(const Class &defined);

  Worker *worker_ = nullptr;
  Release release_;
  const ClassFile empty_file_{};
  const ClassFile *file_ = nullptr;
  size_t sound_methods_ = 0;
  Definition definition_;
  std::optional<Loader> loader_;
  std::optional<ClassHierarchy> hierarchy_;
  std::vector<Finding> findings_;
  std::optional<Problem> refusal_;
};

} // namespace classlint::dump
