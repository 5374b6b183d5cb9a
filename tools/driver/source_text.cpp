#include "tools/driver/source_text.h"

#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

namespace classlint {
namespace {

bool is_clojure(StringRef file) {
  return ends_with(file, ".clj") || ends_with(file, ".cljc");
}

bool is_name_part(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '$' || static_cast<uint8_t>(c) >= 0x80;
}

size_t length_through(StringRef text, StringRef closing, size_t from) {
  return std::min(text.find(closing, from), text.size()) + closing.size();
}

/// Of the comment or literal that the text starts with; zero if there is none.
size_t length_of_prose(StringRef text) {
  if (starts_with(text, "//"))
    return std::min(text.find_first_of("\r\n"), text.size());
  if (starts_with(text, "/*"))
    return length_through(text, "*/", 2);
  if (starts_with(text, R"(""")"))
    return length_through(text, R"(""")", 3);
  if (text.front() != '"' && text.front() != '\'')
    return 0;
  size_t end = 1;
  while (end < text.size() && text[end] != text.front() && text[end] != '\n')
    end += text[end] == '\\' ? 2 : 1;
  return end + 1;
}

bool starts_declaration(StringRef word) {
  static constexpr const char *keywords[] = {"class", "interface", "enum", "record", "object", "trait"};
  return llvm::is_contained(keywords, word);
}

} // namespace

bool is_source_name(StringRef file) {
  static constexpr const char *extensions[] = {".java", ".kt", ".kts", ".scala", ".groovy"};
  return is_clojure(file) || llvm::is_contained(extensions, llvm::sys::path::extension(file));
}

StringRef top_class_of(StringRef class_name) {
  StringRef name = simple_name_of(class_name);
  return name.take_front(name.find('$', 1));
}

SourceText::SourceText(std::string file) : path(std::move(file)) {
  if (auto buffer = llvm::MemoryBuffer::getFile(path)) {
    text_ = (*buffer)->getBuffer().str();
    if (is_clojure(path)) // As its compiler does for the names of classes.
      std::replace(text_.begin(), text_.end(), '-', '_');
    StringRef text = text_;
    text.consume_front("\xEF\xBB\xBF");
    read_words(text);
  }
}

void SourceText::read_words(StringRef text) {
  line_count = 1;
  char before = 0;
  bool has_java_prose = !is_clojure(path);
  while (!text.empty()) {
    size_t length = has_java_prose ? length_of_prose(text) : 0;
    if (length == 0 && !llvm::isSpace(text.front()) && text.front() != '`') {
      if (!words_.empty() && !words_.back().after)
        words_.back().after = text.front();
      StringRef word = text.take_while(is_name_part);
      if (!word.empty()) {
        uses_[word].push_back(words_.size());
        words_.push_back({word, line_count, before, 0});
      }
      before = text.front();
      length = word.size();
    }
    length = std::clamp<size_t>(length, 1, text.size());
    for (size_t i = 0; i < length; ++i)
      line_count += text[i] == '\n' || (text[i] == '\r' && !starts_with(text.substr(i), "\r\n"));
    text = text.drop_front(length);
  }
}

ArrayRef<size_t> SourceText::uses_of(StringRef word) const {
  auto found = uses_.find(word);
  return found == uses_.end() ? ArrayRef<size_t>() : ArrayRef<size_t>(found->second);
}

bool SourceText::is_in_package(StringRef package) const {
  for (size_t next : uses_of("package")) {
    if (words_[next].before == '.' || ++next == words_.size())
      continue;
    // Scala's clauses add up, and one that opens a block holds for that block alone.
    bool is_object = words_[next].text == "object" && words_[next].after != '.' && next + 1 < words_.size();
    next += is_object;
    std::string name = words_[next].text.str();
    while (words_[next].after == '.' && next + 1 < words_.size())
      name.append("/").append(words_[++next].text);
    if (package == name || starts_with(package, name + "/"))
      package = package.substr(name.size() + 1);
    else if (!is_object && words_[next].after != '{' && words_[next].after != ':')
      return false;
    if (!ends_with(path, ".scala"))
      break;
  }
  return package.empty();
}

/// The namespace `a.b` is in `a/b.clj`, and has such classes as `a/b$f`, `a/b__init` and `a/b/Record`.
bool SourceText::is_in_namespace(StringRef class_name) const {
  StringRef stem = StringRef(path).rsplit('.').first;
  StringRef of_function = class_name.take_front(class_name.find('$'));
  of_function.consume_back("__init");
  return llvm::any_of(std::array{of_function, package_of(class_name)}, [&](StringRef name) {
    std::string dotted = " " + with_dots(name);
    return ends_with(stem, ("/" + name).str()) &&
           (StringRef(text_).contains(dotted) || StringRef(text_).contains(dotted.replace(0, 1, "'")));
  });
}

bool SourceText::may_declare(StringRef class_name) const {
  std::string name = to_utf8(class_name);
  if (is_clojure(path))
    return is_in_namespace(name);
  if (line_count == 0 || !is_in_package(package_of(name)))
    return false;
  StringRef top = top_class_of(name), stem = llvm::sys::path::stem(path);
  if (declaration_of(top, 0))
    return true;
  // Compilers name classes after files too, and Scala's spell out the symbols in a name.
  if (ends_with(path, ".kt"))
    return ends_with(top, "Kt") || StringRef(text_).contains(("JvmName(\"" + top + "\"").str());
  return starts_with((simple_name_of(name) + "$").str(), (stem + "$").str()) ||
         (ends_with(path, ".scala") && (top == "package" || starts_with(top, "$")));
}

size_t SourceText::declaration_of(StringRef name, size_t after) const {
  for (size_t use : uses_of(name))
    if (use > after && starts_declaration(words_[use - 1].text) && is_name_part(words_[use].before) &&
        words_[use - 1].before != '.')
      return use;
  return 0;
}

uint32_t SourceText::line_of(StringRef class_name, StringRef method) const {
  size_t declaration = 0;
  for (StringRef part : llvm::split(simple_name_of(class_name), '$')) {
    size_t inner = declaration_of(part, declaration);
    if (!inner)
      break;
    declaration = inner;
  }
  // Of several, none can be told from an overload or a call.
  SmallVector<size_t> methods;
  llvm::copy_if(uses_of(method), std::back_inserter(methods), [&](size_t use) {
    return use > declaration && words_[use].after == '(' && words_[use].before != '.';
  });
  return methods.size() == 1 ? words_[methods.front()].line : declaration ? words_[declaration].line : 0;
}

} // namespace classlint
