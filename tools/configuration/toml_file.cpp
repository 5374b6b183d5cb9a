#include "tools/configuration/toml_file.h"

#include "tools/driver/suggestion.h"
#include "tools/driver/text_file.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

// Loading the shared library would slow every start.
#define TOML_HEADER_ONLY 1
#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
// Version 3.3 asserts on some malformed keys that it otherwise refuses, and assumes as much when optimising.
#define TOML_ASSERT(condition) static_cast<void>(0)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

namespace classlint {

static const toml::node &toml_node(const void *node) {
  return *static_cast<const toml::node *>(node);
}

Result<void> Setting::read_file(const std::string &path, Reader read) {
  TRY_LET(text, read_text_file(path, "configuration file"));
  toml::parse_result parsed = toml::parse(text);
  if (!parsed)
    return problem(classlint::format("{0}:{1}", path, parsed.error().source().begin.line),
                   "this is not valid TOML: " + std::string(parsed.error().description()));
  return read(Setting(path, "", static_cast<const toml::node *>(&parsed.table())));
}

std::string Setting::place() const {
  return classlint::format("{0}:{1}", file_, toml_node(node_).source().begin.line);
}

tl::unexpected<Problem> Setting::unknown_key(ArrayRef<StringRef> known) const {
  std::string hint = suggestion_for(key_, known);
  return fault(classlint::format("unknown key `{0}`{1}", key_,
                                 hint.empty() ? "; the keys here are " + llvm::join(known, ", ") : hint));
}

tl::unexpected<Problem> Setting::is_not(StringRef expected) const {
  return fault(classlint::format("`{0}` must be {1}", key_, expected));
}

Result<bool> Setting::flag() const {
  if (const auto *value = toml_node(node_).as_boolean())
    return value->get();
  return is_not("true or false, without quotes");
}

Result<unsigned> Setting::number(unsigned least, unsigned most) const {
  const auto *value = toml_node(node_).as_integer();
  if (value && value->get() >= least && value->get() <= most)
    return static_cast<unsigned>(value->get());
  return is_not(classlint::format("a whole number from {0} to {1}, without quotes", least, most));
}

Result<std::string> Setting::text() const {
  const auto *value = toml_node(node_).as_string();
  if (!value)
    return is_not("text in quotes");
  StringRef trimmed = StringRef(value->get()).trim();
  if (trimmed.empty())
    return fault(classlint::format("`{0}` has an empty value", key_));
  return trimmed.str();
}

Result<std::string> Setting::path() const {
  TRY_LET(written, text());
  if (llvm::sys::path::is_absolute(written))
    return written;
  llvm::SmallString<128> joined(llvm::sys::path::parent_path(file_));
  llvm::sys::path::append(joined, written);
  return joined.str().str();
}

Result<size_t> Setting::choice(ArrayRef<StringRef> words) const {
  TRY_LET(word, text());
  Result<size_t> index = find_word(word, words);
  return index ? index : fault(index.error().message);
}

Result<void> Setting::for_each_item(Reader read) const {
  const toml::array *items = toml_node(node_).as_array();
  if (!items)
    return read(*this);
  for (const toml::node &item : *items)
    TRY(read(Setting(file_, key_, &item)));
  return {};
}

Result<void> Setting::for_each_key(Reader read) const {
  const toml::table *table = toml_node(node_).as_table();
  if (!table)
    return is_not("a table");
  std::vector<Setting> settings;
  for (const auto &[name, value] : *table)
    settings.push_back(Setting(file_, name.str(), &value));
  llvm::stable_sort(settings, [](const Setting &a, const Setting &b) {
    return toml_node(a.node_).source().begin < toml_node(b.node_).source().begin;
  });
  for (const Setting &setting : settings)
    TRY(read(setting));
  return {};
}

} // namespace classlint
