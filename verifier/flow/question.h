// What the stack-map checker has to know about other classes. A question can be answered at once, or be
// recorded and answered when all classes are known.
#pragma once

#include "verifier/flow/hierarchy.h"

namespace classlint {

struct Question {
  enum class Kind : uint8_t {
    ClassFits,        ///< Is the class `subject` assignable to the class `target`?
    ArrayFits,        ///< Is any array?
    ReceiverFits,     ///< May `member` of `target` be used on a `subject`, should it be protected
                      ///< (JVMS 4.10.1.8)?
    MayInvokeSpecial, ///< Is `target`, which is no direct supertype, a fit owner for `invokespecial`?
    MayInvokeSpecialInterface, ///< The same through an InterfaceMethodref.
  };
  Kind kind;
  Symbol subject, target;
  Signature member;

  bool operator==(const Question &) const = default;
};

struct Answer {
  bool yes;
  /// A class that the answer needs and that cannot be loaded. `yes` is then true, so that checking can go on.
  Symbol unloadable;

  static Answer needs(Symbol name) { return {true, name}; }
  bool is_plain_yes() const { return yes && !unloadable; }
};

/// Loads just the classes that HotSpot would load, in its order.
Answer answer(const Question &question, Hierarchy &hierarchy, const Release &release);

} // namespace classlint
