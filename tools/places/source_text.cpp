#include "tools/places/source_text.h"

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

/// Of the comment or literal that the text starts with; zero if there is none.
size_t length_of_prose(StringRef text) {
  if (starts_with(text, "//"))
    return std::min(text.find('\n'), text.size());
  if (starts_with(text, "/*")) { // A comment has fewer slashes than stars.
    size_t end = text.find('/', 3);
    while (end != StringRef::npos && text[end - 1] != '*')
      end = text.find('/', end + 1);
    return std::min(end, text.size()) + 1;
  }
  if (starts_with(text, R"(""")"))
    return std::min(text.find(R"(""")", 3), text.size()) + 3;
  if (text.front() != '"' && text.front() != '\'')
    return 0;
  size_t end = 1;
  while (end < text.size() && text[end] != text.front() && text[end] != '\n')
    end += text[end] == '\\' ? 2 : 1;
  return end + 1;
}

bool starts_declaration(StringRef word) {
  return word == "class" || word == "interface" || word == "enum" || word == "record" || word == "object" ||
         word == "trait";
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
    for (size_t at = text_.find('\r'); at != std::string::npos; at = text_.find('\r', at))
      text_[at] = text_[at + 1] == '\n' ? ' ' : '\n';
    StringRef text = text_;
    text.consume_front("\xEF\xBB\xBF");
    read_words(text);
  }
}

void SourceText::read_words(StringRef text) {
  constexpr size_t usual_bytes_per_word = 16;
  words_.reserve(text.size() / usual_bytes_per_word);
  line_count = 1;
  char before = 0;
  bool has_java_prose = !is_clojure(path);
  for (size_t length = 0; !text.empty(); text = text.substr(length)) {
    char first = text.front();
    length = 1;
    line_count += first == '\n';
    if (static_cast<uint8_t>(first) <= ' ' || first == '`')
      continue;
    if (size_t prose =
            has_java_prose && (first == '/' || first == '"' || first == '\'') ? length_of_prose(text) : 0) {
      length = prose;
      line_count += std::count(text.begin(), text.take_front(length).end(), '\n');
      continue;
    }
    if (!words_.empty() && !words_.back().after)
      words_.back().after = first;
    if (is_name_part(first)) {
      while (length < text.size() && is_name_part(text[length]))
        ++length;
      add_word({text.take_front(length), line_count, before, 0});
    }
    before = first;
  }
}

void SourceText::add_word(Word word) {
  if (word.text == "package" && word.before != '.')
    package_clauses_.push_back(words_.size());
  if (is_name_part(word.before) && starts_declaration(words_.back().text) && words_.back().before != '.')
    classes_[word.text].push_back(words_.size());
  words_.push_back(word);
}

ArrayRef<size_t> SourceText::uses_after(const WordIndex &index, StringRef word, size_t start) {
  auto found = index.find(word);
  if (found == index.end())
    return {};
  return {llvm::upper_bound(found->second, start), found->second.end()};
}

bool SourceText::is_in_package(StringRef package) const {
  for (size_t next : package_clauses_) {
    if (++next == words_.size())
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
  if (classes_.count(top))
    return true;
  // Compilers name classes after files too, and Scala's spell out the symbols in a name.
  if (ends_with(path, ".kt"))
    return ends_with(top, "Kt") || StringRef(text_).contains(("JvmName(\"" + top + "\"").str());
  return starts_with((simple_name_of(name) + "$").str(), (stem + "$").str()) ||
         (ends_with(path, ".scala") && (top == "package" || starts_with(top, "$")));
}

uint32_t SourceText::line_of(StringRef class_name, StringRef method) const {
  size_t declaration = 0;
  for (StringRef part : llvm::split(simple_name_of(class_name), '$')) {
    ArrayRef<size_t> inner = uses_after(classes_, part, declaration);
    if (inner.empty())
      break;
    declaration = inner.front();
  }
  if (!method.empty() && calls_.empty())
    for (size_t i = 0; i < words_.size(); ++i)
      if (words_[i].after == '(' && words_[i].before != '.')
        calls_[words_[i].text].push_back(i);
  // Of several, none can be told from an overload or a call.
  ArrayRef<size_t> methods = uses_after(calls_, method, declaration);
  return methods.size() == 1 ? words_[methods.front()].line : declaration ? words_[declaration].line : 0;
}

} // namespace classlint
