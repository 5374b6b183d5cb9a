// Verifies a class that has passed the format checks (JVMS 4.10).
#pragma once

#include "verifier/base/symbol_table.h"
#include "verifier/bytecode/uses.h"
#include "verifier/classfile/class_file.h"
#include "verifier/flow/frame.h"
#include "verifier/flow/question.h"

namespace classlint {

struct Verification {
  /// Each method's first fault, after a `VerifierNeedsClass` for each class that it needs and cannot load;
  /// that finding's target is the class. The first of all is what the JVM throws.
  std::vector<Finding> findings;
  /// A class of version 50 failed its stack maps, and was inferred instead.
  bool fell_back = false;
  /// A method that is past `limits::slot_operations`. The class then has no verdict.
  const Method *too_complex = nullptr;
};

enum class Algorithm : uint8_t { TypeChecking, Inference };

/// One thread's verifier. It reuses its memory from class to class.
class Verifier {
public:
  explicit Verifier(Interner &interner);
  ~Verifier();

  /// The fast way, which needs no other class and never rejects. If it returns true, the class verifies
  /// provided that each of `questions` gets a plain yes. Otherwise only `verify` can tell.
  bool scan(const ClassFile &file, const Release &release);
  /// After `verify`, those that were asked and answered.
  ArrayRef<Question> questions() const;
  /// By constant index. After `scan`, it is complete for every method that can be decoded.
  ArrayRef<UseSet> uses() const;

  Verification verify(const ClassFile &file, const Release &release, Hierarchy &hierarchy);

  /// Runs one method for a diagnostic, and gives its findings. `method` may be an altered copy.
  std::vector<Finding> trace(const ClassFile &file, const Method &method, Algorithm algorithm,
                             const Release &release, Hierarchy &hierarchy, FrameObserver observer);

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

} // namespace classlint
