#include "tools/fuzz/diff/opinions.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint::fuzz {
namespace {

StringRef without_place(StringRef message) {
  // The type-inferring verifier starts with "(class: C, method: m signature: ()V) ".
  if (starts_with(message, "(class: ") && message.contains(") "))
    message = message.split(") ").second;
  for (StringRef place : {" Exception Details:", " in class file ", " in method '"})
    message = message.split(place).first;
  return message;
}

bool is_prose(StringRef word) {
  word = word.ltrim('(').rtrim(".,:)");
  if (word == "<init>" || word == "<clinit>")
    return true;
  return !word.empty() && llvm::all_of(word, [](char c) { return llvm::isAlpha(c) || c == '_' || c == '-'; });
}

} // namespace

Outcome outcome_of(const Opinions &opinions) {
  if (!opinions.ours.is_given())
    return Outcome::NoVerdict;
  if (!opinions.jvm.is_given())
    return Outcome::JvmFailure;
  if (opinions.jvm.name == opinions.ours.name)
    return Outcome::Agreement;
  if (opinions.ours.accepts())
    return Outcome::Miss;
  return opinions.jvm.accepts() ? Outcome::FalseAlarm : Outcome::OtherError;
}

StringRef name_of(Outcome outcome) {
  constexpr const char *names[outcome_count] = {"agreement",   "miss",         "false alarm", "no verdict",
                                                "other error", "method order", "JVM failure"};
  return names[static_cast<size_t>(outcome)];
}

std::string mask_message(StringRef message) {
  SmallVector<StringRef, 16> words, kept;
  without_place(message).split(words, ' ', -1, false);
  bool quoted = false;
  for (size_t i = 0; i < words.size(); ++i) {
    StringRef word = words[i];
    // A simple name looks like any word, as in "Method m in class C".
    bool is_name = (i >= 2 && words[i - 2] == "in" && words[i - 1] == "class") ||
                   (i == 1 && words.size() > 2 && words[0] == "Method" && words[2] == "in");
    if (!quoted && !is_name && is_prose(word))
      kept.push_back(word);
    else if (kept.empty() || kept.back() != "_")
      kept.push_back("_");
    quoted ^= word.count('"') % 2 == 1;
  }
  return llvm::join(kept, " ");
}

std::string signature_of(const Opinions &opinions) {
  // The message of these is a class's name, which in the unnamed package looks like a word.
  bool only_a_name =
      opinions.jvm.name == "NoClassDefFoundError" || opinions.jvm.name == "ClassCircularityError";
  only_a_name &= !StringRef(opinions.jvm.detail).contains(' ');
  return format("{0}\t{1}\t{2}\t{3}", opinions.jvm.name,
                only_a_name ? "_" : mask_message(opinions.jvm.detail), opinions.ours.name,
                opinions.ours.detail);
}

} // namespace classlint::fuzz
