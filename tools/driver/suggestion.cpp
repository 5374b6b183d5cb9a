#include "tools/driver/suggestion.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {

std::string suggestion_for(StringRef word, ArrayRef<StringRef> names) {
  std::string typed = word.lower();
  size_t letters = word.ltrim('-').size();
  auto tolerance = static_cast<unsigned>(std::clamp<size_t>((letters + 2) / 3, 1, 4));
  StringRef nearest;
  unsigned least = tolerance + 1;
  for (StringRef name : names) {
    unsigned distance = name.edit_distance(typed, /*AllowReplacements=*/true, tolerance);
    if (letters >= 3 && name.contains(typed))
      distance = std::min(distance, tolerance);
    if (distance < least) {
      least = distance;
      nearest = name;
    }
  }
  return nearest.empty() ? "" : format("; did you mean `{0}`?", nearest);
}

Result<size_t> find_word(StringRef word, ArrayRef<StringRef> words) {
  if (const auto *found = llvm::find(words, word.lower()); found != words.end())
    return found - words.begin();
  return problem(
      "", format("`{0}` is none of {1}{2}", word, llvm::join(words, ", "), suggestion_for(word, words)));
}

} // namespace classlint
