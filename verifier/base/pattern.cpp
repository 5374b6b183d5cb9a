#include "verifier/base/pattern.h"

#include <algorithm>

namespace classlint {

bool matches_wildcards(StringRef pattern, StringRef text) {
  size_t first = pattern.find('*'), last = pattern.rfind('*');
  if (first == StringRef::npos)
    return pattern == text;
  if (!text.consume_front(pattern.take_front(first)) || !text.consume_back(pattern.drop_front(last + 1)))
    return false;
  for (StringRef middle = pattern.slice(first + 1, last); !middle.empty();) {
    auto [piece, rest] = middle.split('*');
    size_t place = text.find(piece);
    if (place == StringRef::npos)
      return false;
    text = text.drop_front(place + piece.size());
    middle = rest;
  }
  return true;
}

ClassPatterns::ClassPatterns(ArrayRef<std::string> patterns) : patterns_(patterns.vec()) {
  for (std::string &pattern : patterns_)
    std::replace(pattern.begin(), pattern.end(), '.', '/');
}

std::optional<size_t> ClassPatterns::find(StringRef class_name) const {
  for (size_t i = 0; i < patterns_.size(); ++i) {
    StringRef pattern = patterns_[i];
    if (matches_wildcards(pattern, class_name) || (class_name.contains('$') && !ends_with(pattern, "*") &&
                                                   matches_wildcards(patterns_[i] + "$*", class_name)))
      return i;
  }
  return std::nullopt;
}

} // namespace classlint
