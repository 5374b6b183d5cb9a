#include "loader/source/manifest.h"

#include "loader/source/file_names.h"
#include "loader/source/files.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace classlint {
namespace {

struct ManifestHeader {
  StringRef first_line; ///< Empty for a blank line.
  StringRef text;       ///< With its continuation lines.
  bool is_complete;     ///< False if the last of those has no line break, which drops the header.
};

class HeaderReader {
public:
  HeaderReader(StringRef text, const Release &release)
      : rest_(text), splits_at_return_(!release.has(Quirk::LoneReturnEndsNoLine)) {}

  /// Nothing at the end, or after a fault.
  std::optional<ManifestHeader> next() {
    std::optional<StringRef> first = take_line();
    header_line_ = line_number_;
    if (!first)
      return std::nullopt;
    if (first->empty() || !starts_with(rest_, " "))
      return ManifestHeader{*first, *first, true};
    joined_ = *first;
    while (starts_with(rest_, " ")) {
      std::optional<StringRef> more = take_line();
      if (!more)
        return ManifestHeader{*first, joined_, false};
      joined_ += more->drop_front();
    }
    return ManifestHeader{*first, joined_, true};
  }

  void refuse_header(StringRef cause) { fail(header_line_, cause); }
  const std::string &fault() const { return fault_; }

private:
  void fail(unsigned line, StringRef cause) {
    fault_ = format("line {0} {1}", line, cause);
    rest_ = {};
  }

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
        fail(line_number_, "is longer than 512 bytes");
      rest_ = {};
      return std::nullopt;
    }
    StringRef line = rest_.take_front(end);
    rest_ = rest_.drop_front(end + (starts_with(window.drop_front(end), "\r\n") ? 2 : 1));
    line.consume_back("\r");

    return line;
  }

  StringRef rest_;
  bool splits_at_return_;
  unsigned line_number_ = 0, header_line_ = 0;
  std::string joined_, fault_;
};

/// What is wrong with a header; else null.
const char *header_fault(const ManifestHeader &header) {
  constexpr size_t longest_name = 70;
  StringRef line = header.first_line;
  if (line.front() == ' ')
    return "continues no header";
  if (starts_with(line, "\xEF\xBB\xBF"))
    return "starts with a byte-order mark";
  auto [name, rest] = line.split(':');
  if (!starts_with(rest, " "))
    return "is not of the form `Name: value`";
  auto is_name_character = [](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; };
  if (header.is_complete &&
      (name.empty() || name.size() > longest_name || !llvm::all_of(name, is_name_character)))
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

/// Empty for a relative URL.
StringRef protocol_of(StringRef url) {
  StringRef start =
      url.take_while([](char c) { return llvm::isAlnum(c) || c == '.' || c == '+' || c == '-'; });
  bool is_protocol = starts_with(url.drop_front(start.size()), ":") && llvm::isAlpha(url.front());
  return is_protocol ? start : StringRef();
}

/// The path in a relative or `file:` URL. Nothing for one that leads off this machine.
std::optional<std::string> path_in_url(StringRef url) {
  url = url.split('#').first;
  if (StringRef protocol = protocol_of(url); !protocol.empty()) {
    if (!protocol.equals_insensitive("file"))
      return std::nullopt;
    url = url.drop_front(protocol.size() + 1);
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

tl::expected<Manifest, std::string> Manifest::parse(StringRef text, const Release &release) {
  enum class Place { MainSection, BetweenSections, NamedSection } place = Place::MainSection;
  Manifest manifest;
  std::string section;
  HeaderReader reader(text, release);
  while (std::optional<ManifestHeader> header = reader.next()) {
    if (header->first_line.empty()) {
      place = Place::BetweenSections;
      continue;
    }
    auto [name, spaced_value] = header->text.split(':');
    StringRef value = spaced_value.substr(1);
    if (const char *fault = header_fault(*header)) {
      reader.refuse_header(fault);
    } else if (place == Place::BetweenSections && !name.equals_insensitive("Name")) {
      reader.refuse_header("follows a blank line, so it must start with `Name: `");
    } else if (!header->is_complete) {
      break;
    } else if (place == Place::MainSection) {
      manifest.main_.emplace_back(name, value);
    } else if (place == Place::BetweenSections) {
      section = value;
      place = Place::NamedSection;
    } else if (name.equals_insensitive("Sealed")) {
      manifest.sealed_.emplace_back(section, value);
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

SmallVector<StringRef> Manifest::class_path_urls() const {
  SmallVector<StringRef> urls;
  llvm::SplitString(value("Class-Path"), urls, " \t\r\f");
  return urls;
}

StringRef Manifest::malformed_url() const {
  static constexpr llvm::StringLiteral known[] = {"",    "file", "ftp", "http",  "https",
                                                  "jar", "jmod", "jrt", "mailto"};
  for (StringRef url : class_path_urls())
    if (!llvm::is_contained(known, protocol_of(url).lower()))
      return url;
  return {};
}

std::vector<std::string> Manifest::class_path(StringRef folder) const {
  std::vector<std::string> paths;
  for (StringRef url : class_path_urls()) {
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
