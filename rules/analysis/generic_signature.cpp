#include "rules/analysis/generic_signature.h"

#include "verifier/base/byte_vector.h"

#include <bit>

namespace classlint {
namespace {

/// Works on one character, or on a vector of them. The codes of `:`, `;` and `<` are adjacent.
template <class Characters>
auto ends_generic_name(Characters c) {
  return ((c >= ':') & (c <= '<')) | (c == '>') | (c == '.') | (c == '[');
}

template <bool KeepsParts>
class SignatureParser {
public:
  /// Bytes up to `readable` may be read, though they are not part of the text.
  SignatureParser(StringRef text, const char *readable, GenericSignature *parts)
      : next_(text.begin()), end_(text.end()), readable_(readable), parts_(parts) {}

  const char *position() const { return next_; }

  bool parse(Declaration::Kind kind) {
    bool is_sound = kind == Declaration::Kind::Class    ? class_signature()
                    : kind == Declaration::Kind::Method ? method_signature()
                                                        : declared_type();
    return is_sound && next_ == end_;
  }

private:
  char peek() const { return next_ < end_ ? *next_ : '\0'; }
  bool eat(char wanted) {
    bool is_there = peek() == wanted;
    next_ += is_there;
    return is_there;
  }

  /// Takes a name, with its package if it has one.
  StringRef name() {
    const char *start = next_, *at = next_;
    for (; at < end_ && readable_ - at >= static_cast<ptrdiff_t>(sizeof(ByteVector));
         at += sizeof(ByteVector)) {
      auto ends = ends_generic_name(vector_at(at));
      uint64_t low = llvm::support::endian::read64le(&ends);
      uint64_t high = llvm::support::endian::read64le(reinterpret_cast<const char *>(&ends) + 8);
      if (low | high) {
        next_ = std::min(end_, at + (low ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8);
        return {start, static_cast<size_t>(next_ - start)};
      }
    }
    while (at < end_ && !ends_generic_name(*at))
      ++at;
    next_ = std::min(at, end_);
    return {start, static_cast<size_t>(next_ - start)};
  }

  bool class_signature() {
    if (!type_parameters())
      return false;
    do {
      if (peek() != 'L' || !declared_type())
        return false;
    } while (next_ < end_);
    return true;
  }

  bool method_signature() {
    if (!type_parameters() || !eat('('))
      return false;
    while (!eat(')'))
      if (!declared_type())
        return false;
    if (eat('V'))
      keep_type("V");
    else if (!declared_type())
      return false;
    while (eat('^'))
      if ((peek() != 'L' && peek() != 'T') || !reference_type())
        return false;
    return true;
  }

  bool type_parameters() {
    if (!eat('<'))
      return true;
    do {
      StringRef parameter = name();
      if (parameter.empty() || !eat(':'))
        return false;
      if constexpr (KeepsParts)
        parts_->type_parameters.push_back(parameter);
      if ((peek() == 'L' || peek() == 'T' || peek() == '[') && !reference_type())
        return false;
      while (eat(':'))
        if (!reference_type())
          return false;
    } while (!eat('>'));
    return true;
  }

  bool primitive() {
    constexpr auto bit = [](char letter) { return 1U << (letter - 'A'); };
    constexpr unsigned letters =
        bit('B') | bit('C') | bit('D') | bit('F') | bit('I') | bit('J') | bit('S') | bit('Z');
    bool is_there = peek() >= 'A' && peek() <= 'Z' && (letters & bit(peek())) != 0;
    next_ += is_there;
    return is_there;
  }

  /// A type that the descriptor has too.
  bool declared_type() {
    const char *start = next_;
    if (!primitive() && !reference_type())
      return false;
    keep_type({start, static_cast<size_t>(next_ - start)});
    return true;
  }

  /// Type arguments nest without limit, so they are counted and not recursed into.
  bool reference_type() {
    enum class At : uint8_t { Type, ClassName, ClassEnd, TypeEnd };
    size_t depth = 0;
    for (At at = At::Type;;) {
      switch (at) {
      case At::Type:
        if (depth > 0 && argument_is_wildcard()) {
          at = At::TypeEnd;
        } else if (bool is_array = dimensions(); eat('L')) {
          open_class();
          at = At::ClassName;
        } else if (eat('T') ? variable() : is_array && primitive()) {
          at = At::TypeEnd;
        } else {
          return false;
        }
        break;
      case At::ClassName:
        if (!class_name())
          return false;
        at = eat('<') ? At::Type : At::ClassEnd;
        depth += at == At::Type;
        break;
      case At::ClassEnd:
        at = eat('.') ? At::ClassName : At::TypeEnd;
        if (at == At::TypeEnd && !eat(';'))
          return false;
        close_class(at == At::TypeEnd);
        break;
      case At::TypeEnd:
        if (depth == 0)
          return true;
        at = eat('>') ? At::ClassEnd : At::Type;
        depth -= at == At::ClassEnd;
        break;
      }
    }
  }

  /// Starts a type argument, and says whether that was all of it.
  bool argument_is_wildcard() {
    if constexpr (KeepsParts)
      ++open_.back().arguments;
    return !eat('+') && !eat('-') && eat('*');
  }

  bool dimensions() {
    bool is_array = peek() == '[';
    while (eat('['))
      ;
    return is_array;
  }

  bool variable() {
    StringRef used = name();
    if constexpr (KeepsParts)
      parts_->variables.push_back(used);
    return !used.empty() && eat(';');
  }

  void open_class() {
    if constexpr (KeepsParts)
      open_.emplace_back();
  }

  bool class_name() {
    StringRef part = name();
    if constexpr (KeepsParts)
      open_.back().name.append(open_.back().name.empty() ? "" : "$").append(part.begin(), part.end());
    return !part.empty();
  }

  /// An outer class without arguments is not kept, so that `a.b.c` takes no more room than its text.
  void close_class(bool is_last_part) {
    if constexpr (KeepsParts) {
      if (is_last_part || open_.back().arguments > 0)
        parts_->classes.push_back(open_.back());
      open_.back().arguments = 0;
      if (is_last_part)
        open_.pop_back();
    }
  }

  void keep_type([[maybe_unused]] StringRef text) {
    if constexpr (KeepsParts) {
      size_t rank = text.find_first_not_of('[');
      std::string element = text[rank] == 'L'   ? "L" + parts_->classes.back().name + ";"
                            : text[rank] == 'T' ? std::string()
                                                : std::string(1, text[rank]);
      parts_->types.push_back({std::string(rank, '[') + element, text[rank] == 'T'});
    }
  }

  const char *next_, *end_, *readable_;
  GenericSignature *parts_;
  std::vector<GenericSignature::ClassType> open_;
};

template <bool KeepsParts>
std::optional<size_t> run_signature_parser(const Declaration &declaration, const ClassFile &file,
                                           GenericSignature *parts) {
  StringRef text = declaration.generic_signature(file.pool);
  SignatureParser<KeepsParts> parser(text, as_text(file.bytes).end(), parts);
  return parser.parse(declaration.kind) ? std::nullopt
                                        : std::optional<size_t>(parser.position() - text.begin());
}

} // namespace

std::optional<size_t> parse_generic_signature(const Declaration &declaration, const ClassFile &file,
                                              GenericSignature *parts) {
  return parts ? run_signature_parser<true>(declaration, file, parts)
               : run_signature_parser<false>(declaration, file, parts);
}

void for_each_generic_signature(const ClassFile &file,
                                function_ref<void(const Declaration &, const GenericSignature &)> visit) {
  for_each_declaration(file, [&](const Declaration &declaration) {
    GenericSignature parts;
    if (declaration.attributes.has(AttributeKind::Signature) &&
        !parse_generic_signature(declaration, file, &parts))
      visit(declaration, parts);
  });
}

} // namespace classlint
