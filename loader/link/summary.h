// What is kept of a class file once its bytes are gone: all that other classes and later passes need.
#pragma once

#include "verifier/bytecode/uses.h"
#include "verifier/classfile/parser.h"
#include "verifier/flow/question.h"

namespace classlint {

/// A constant that an instruction uses or that a bootstrap method gets, free of its pool.
struct Reference {
  union {
    Symbol owner{}; ///< The class of a member or handle, or a Class constant itself.
    int32_t number; ///< An Integer's value, or a dynamic constant's bootstrap index.
  };
  /// A MethodType has only the descriptor, and a String has its text as the name.
  Signature signature;
  UseSet uses = NoUse;
  Tag tag = Tag::None;
  HandleKind handle : 7 = {};
  bool names_interface : 1 = false; ///< Through an InterfaceMethodref.

  MemberRef member() const { return {owner, signature}; }
};

Reference reference_at(const ConstantPool &pool, uint16_t index, Interner &interner);

/// The handle of a bootstrap method, and then its arguments.
using BootstrapCall = ArrayRef<Reference>;

struct ClassSummary {
  Symbol name, super, nest_host; ///< The name is null if the file fails before it.
  AccessFlags flags;
  uint16_t major = 0;
  bool is_sealed = false, is_deprecated = false;
  /// The class verifies if each of `questions` gets a plain yes.
  bool passed_scan = false;
  MemberTable fields, methods;
  ArrayRef<Symbol> interfaces;
  ArrayRef<Symbol> nest_members, permitted_subclasses; ///< Sorted by id, for `lists`.
  ArrayRef<Signature> final_methods;                   ///< Those that a subclass could try to override.

  const Finding *format_fault = nullptr;
  const Problem *unreadable = nullptr;

  ArrayRef<Question> questions;
  /// Each used constant once, without those that the class itself settles.
  ArrayRef<Reference> references;
  ArrayRef<BootstrapCall> bootstraps;

  bool is_well_formed() const { return !format_fault && !unreadable; }
};

bool lists(ArrayRef<Symbol> sorted_names, Symbol name);

/// Parses a class, and sums up its declarations. The parser is left holding the file.
ClassSummary &summarize(const Result<Bytes> &bytes, const Release &release, Trust trust, Parser &parser,
                        Arena &arena);

ArrayRef<BootstrapCall> summarize_bootstraps(const ClassFile &file, Interner &interner, Arena &arena);
/// `uses` is by constant index.
ArrayRef<Reference> summarize_references(const ClassFile &file, ArrayRef<UseSet> uses, Interner &interner,
                                         Arena &arena);

} // namespace classlint
