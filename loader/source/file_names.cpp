#include "loader/source/file_names.h"

#include "verifier/base/text.h"

#include <cstring>

namespace classlint {

std::string with_slashes(StringRef name) {
  std::string internal = name.str();
  std::replace(internal.begin(), internal.end(), '.', '/');
  return internal;
}

bool is_litter(StringRef path) {
  StringRef name = last_part(path);
  return starts_with(name, "._") || name == "__MACOSX" || name == ".AppleDouble" ||
         starts_with(path, "__MACOSX/");
}

bool is_class_path_name(StringRef path) {
  if (!ends_with(path, class_extension))
    return false;
  // Litter has a dot or an underscore where no class has one, so most names need no closer look.
  bool is_plain = path.drop_back(class_extension.size()).find('.') == StringRef::npos && path.front() != '_';
  return (is_plain || !is_litter(path)) &&
         (!ends_with(path, module_info_file) || last_part(path) != module_info_file);
}

bool has_extension(StringRef path, StringRef extension) {
  return path.take_back(extension.size()).equals_insensitive(extension);
}

bool is_archive_name(StringRef path) {
  return (has_extension(path, ".jar") || has_extension(path, ".war") || has_extension(path, ".ear") ||
          has_extension(path, ".jmod")) &&
         !is_litter(path);
}

bool looks_like_archive(StringRef path) {
  return is_archive_name(path) || has_extension(path, ".zip");
}

bool is_ascii(StringRef text) {
  uint64_t bits = 0, word = 0;
  if (text.size() < sizeof word)
    return llvm::all_of(text.bytes(), [](uint8_t byte) { return byte < 0x80; });
  for (size_t i = 0; i + sizeof word < text.size(); i += sizeof word) {
    std::memcpy(&word, text.data() + i, sizeof word);
    bits |= word;
  }
  std::memcpy(&word, text.end() - sizeof word, sizeof word);
  return ((bits | word) & 0x8080808080808080) == 0;
}

bool needs_surrogates(StringRef name) {
  return !is_ascii(name) && llvm::any_of(name.bytes(), [](uint8_t byte) { return byte >= 0xF0; });
}

std::string with_surrogates(StringRef name) {
  std::string spelled;
  while (!name.empty()) {
    StringRef before = name;
    char32_t character = take_character(name).value_or(0);
    if (character < 0x10000) {
      spelled += before.drop_back(name.size());
      continue;
    }
    for (char32_t unit : {0xD7C0 + (character >> 10), 0xDC00 + (character & 0x3FF)})
      for (char32_t byte : {0xE0 | unit >> 12, 0x80 | (unit >> 6 & 0x3F), 0x80 | (unit & 0x3F)})
        spelled += static_cast<char>(byte);
  }
  return spelled;
}

} // namespace classlint
