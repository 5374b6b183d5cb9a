#include "tools/driver/suggestion.h"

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

} // namespace classlint
