#include "loader/source/manifest.h"

#include "loader/source/file_names.h"
#include "loader/source/files.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace classlint {
namespace {

/// Gives a manifest's headers, each joined with its continuation lines.
class HeaderReader {
public:
  HeaderReader(StringRef text, const ArchiveQuirks &quirks)
      : rest_(text), splits_at_return_(quirks.lone_return_ends_line) {}

  /// Empty for a blank line. Nothing at the end, or after a fault.
  std::optional<StringRef> next() {
    std::optional<StringRef> header = take_line();
    if (!header || header->empty() || !starts_with(rest_, " "))
      return header;
    joined_ = *header;
    while (starts_with(rest_, " ")) {
      std::optional<StringRef> more = take_line();
      if (!more)
        return std::nullopt;
      joined_ += more->drop_front();
    }
    return StringRef(joined_);
  }

  /// The length of the first line of the last header.
  size_t first_line_size() const { return first_line_size_; }

  void fail(StringRef cause) {
    fault_ = classlint::format("line {0} {1}", line_number_, cause);
    rest_ = {};
  }
  const std::string &fault() const { return fault_; }

private:
  /// A last line with no line break is dropped.
  std::optional<StringRef> take_line() {
    constexpr size_t longest_line = 512;
    StringRef window = rest_.take_front(longest_line);
    size_t end = window.find('\n');
    if (splits_at_return_)
      end = std::min(end, window.take_front(end).find('\r'));
    ++line_number_;
    if (end == StringRef::npos) {
      if (window.size() == longest_line)
        fail("is longer than 512 bytes");
      return std::nullopt;
    }
    StringRef line = rest_.take_front(end);
    rest_ = rest_.drop_front(end + (starts_with(rest_.drop_front(end), "\r\n") ? 2 : 1));
    line.consume_back("\r");
    if (!starts_with(line, " "))
      first_line_size_ = line.size();
    return line;
  }

  StringRef rest_;
  bool splits_at_return_;
  unsigned line_number_ = 0;
  size_t first_line_size_ = 0;
  std::string joined_, fault_;
};

/// What is wrong with a header; else null.
const char *header_fault(StringRef header, size_t first_line_size) {
  constexpr size_t longest_name = 70;
  if (header.front() == ' ')
    return "continues no header";
  if (starts_with(header, "\xEF\xBB\xBF"))
    return "starts with a byte-order mark";
  size_t colon = header.find(':');
  if (colon == StringRef::npos || colon + 1 >= first_line_size || header[colon + 1] != ' ')
    return "is not of the form `Name: value`";
  auto is_name_character = [](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; };
  if (colon == 0 || colon > longest_name || !llvm::all_of(header.take_front(colon), is_name_character))
    return "has an illegal header name";
  return nullptr;
}

std::optional<std::string> percent_decoded(StringRef text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t byte = text[i];
    if (byte == '%' && (i + 2 >= text.size() || text.substr(i + 1, 2).getAsInteger(16, byte)))
      return std::nullopt;
    if (byte == 0)
      return std::nullopt;
    i += text[i] == '%' ? 2 : 0;
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

/// The path in a relative or `file:` URL. Nothing for one that leads off this machine.
std::optional<std::string> path_in_url(StringRef url) {
  url = url.split('#').first;
  size_t colon = url.find(':');
  if (colon != StringRef::npos && colon < url.find('/')) {
    if (!url.take_front(colon).equals_insensitive("file"))
      return std::nullopt;
    url = url.drop_front(colon + 1);
  }
  if (url.consume_front("//")) {
    StringRef host = url.take_front(url.find('/'));
    if (!host.empty() && !host.equals_insensitive("localhost"))
      return std::nullopt;
    url = url.drop_front(host.size());
  }
  return url.empty() ? std::nullopt : percent_decoded(url);
}

} // namespace

tl::expected<Manifest, std::string> Manifest::parse(StringRef text, const ArchiveQuirks &quirks) {
  enum class Place { MainSection, BetweenSections, NamedSection } place = Place::MainSection;
  Manifest manifest;
  std::string section;
  HeaderReader reader(text, quirks);
  while (std::optional<StringRef> header = reader.next()) {
    if (header->empty()) {
      place = Place::BetweenSections;
      continue;
    }
    auto [name, spaced_value] = header->split(':');
    StringRef value = spaced_value.substr(1);
    if (const char *fault = header_fault(*header, reader.first_line_size())) {
      reader.fail(fault);
    } else if (place == Place::MainSection) {
      manifest.main_.emplace_back(name, value);
    } else if (place == Place::NamedSection) {
      if (name.equals_insensitive("Sealed"))
        manifest.sealed_.emplace_back(section, value);
    } else if (name.equals_insensitive("Name")) {
      section = value;
      place = Place::NamedSection;
    } else {
      reader.fail("follows a blank line, so it must start with `Name: `");
    }
  }
  if (!reader.fault().empty())
    return tl::unexpected(reader.fault());
  // The JVM first searches the raw text, so a value that is wrapped does not count.
  manifest.is_multi_release_ = manifest.value("Multi-Release").equals_insensitive("true") &&
                               text.contains_insensitive("Multi-Release: true");
  return manifest;
}

StringRef Manifest::value(StringRef name) const {
  for (const auto &[key, text] : llvm::reverse(main_))
    if (name.equals_insensitive(key))
      return text;
  return {};
}

bool Manifest::seals(StringRef package) const {
  for (const auto &[section, text] : llvm::reverse(sealed_))
    if (StringRef name = section; name.consume_back("/") && name == package)
      return StringRef(text).equals_insensitive("true");
  return !package.empty() && value("Sealed").equals_insensitive("true");
}

std::vector<std::string> Manifest::class_path(StringRef folder) const {
  SmallVector<StringRef> urls;
  llvm::SplitString(value("Class-Path"), urls, " \t\f");
  std::vector<std::string> paths;
  for (StringRef url : urls) {
    std::optional<std::string> path = path_in_url(url);
    if (!path)
      continue;
    StringRef last = last_part(*path);
    llvm::SmallString<256> resolved(path->front() == '/' ? *path : join_path(folder, *path));
    llvm::sys::path::remove_dots(resolved, /*remove_dot_dot=*/true);
    if ((last.empty() || last == "." || last == "..") && !ends_with(resolved, "/"))
      resolved += '/';
    paths.emplace_back(resolved);
  }
  return paths;
}

} // namespace classlint
