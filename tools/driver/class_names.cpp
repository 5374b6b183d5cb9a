#include "tools/driver/class_names.h"

#include "tools/driver/suggestion.h"
#include "verifier/base/text.h"

namespace classlint {
namespace {

enum class NameMatch : uint8_t { None, Ending, Whole, Exact };

NameMatch match_name(StringRef typed, StringRef name) {
  if (typed.empty() || typed.size() > name.size())
    return NameMatch::None;
  StringRef front = name.drop_back(typed.size());
  bool is_exact = true;
  for (auto [wanted, found] : llvm::zip(typed, name.take_back(typed.size()))) {
    if (wanted == '.' && found == '$')
      is_exact = false;
    else if (wanted != found && (wanted != '.' || found != '/'))
      return NameMatch::None;
  }
  if (front.empty())
    return is_exact ? NameMatch::Exact : NameMatch::Whole;
  return front.back() == '/' ? NameMatch::Ending : NameMatch::None;
}

} // namespace

std::vector<const Entry *> entries_named(StringRef typed, ArrayRef<const Entry *> entries) {
  typed.consume_back(".class");
  std::vector<const Entry *> found;
  NameMatch best = NameMatch::Ending;
  for (const Entry *entry : entries) {
    NameMatch match = match_name(typed, to_utf8(entry->name));
    if (match > best)
      found.clear(), best = match;
    if (match == best)
      found.push_back(entry);
  }
  return found;
}

Problem no_such_class(StringRef typed, ArrayRef<const Entry *> entries) {
  std::vector<StringRef> names;
  for (const Entry *entry : entries)
    names.push_back(simple_name_of(entry->name));
  StringRef last = typed.drop_front(typed.find_last_of("./") + 1);
  std::vector<const Entry *> elsewhere = entries_named(last, entries);
  return {"",
          format("there is no class `{0}`{1}", typed,
                 elsewhere.empty() ? suggestion_for(last, names)
                                   : format("; did you mean `{0}`?", java_class_name(elsewhere[0]->name)))};
}

} // namespace classlint
