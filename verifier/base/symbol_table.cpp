#include "verifier/base/symbol_table.h"

#include "verifier/base/hash.h"
#include "verifier/base/text.h"

#include <llvm/Support/ErrorHandling.h>

#include <cstring>

namespace classlint {
namespace {

#define CLASSLINT_TEXT(name, text) text,
constexpr llvm::StringLiteral known_texts[] = {CLASSLINT_KNOWN_SYMBOLS(CLASSLINT_TEXT)};
#undef CLASSLINT_TEXT

constexpr size_t first_chunk_bytes = 64 << 10,
                 full_chunk_bytes = size_t{Symbol::first_id} * Symbol::place_bytes;

/// Guards `Symbol::chunks` and every table's list of them.
std::mutex chunk_mutex;

uint64_t slot_of(uint32_t hash, Symbol symbol) {
  return uint64_t{hash} << 32 | symbol.id();
}

Symbol symbol_in(uint64_t slot) {
  return Symbol(static_cast<uint32_t>(slot));
}

/// A descriptor's types, under the most lenient grammar. Text that is no descriptor has none.
struct Shape {
  SmallVector<Type, 16> parameters;
  Type value = Type::Top;
};

Type type_named_by(StringRef descriptor, function_ref<Symbol(StringRef)> intern) {
  switch (descriptor.front()) {
  case 'L': return Type(intern(descriptor.drop_front().drop_back()));
  case '[': return Type(intern(descriptor));
  case 'F': return Type::Float;
  case 'J': return Type::Long;
  case 'D': return Type::Double;
  case 'V': return Type::Void;
  default: return Type::Int;
  }
}

/// An array's type is its own symbol, which `write_symbol` fills in.
Shape shape_of(StringRef text, function_ref<Symbol(StringRef)> intern) {
  Shape shape;
  if (text.empty() || text.front() == '[')
    return shape;
  if (text.consume_front("(")) {
    for (StringRef parameter; !(parameter = take_type(text)).empty();) {
      Type type = type_named_by(parameter, intern);
      shape.parameters.push_back(type);
      if (type.is_wide())
        shape.parameters.push_back(type.high_half());
    }
    text.consume_front(")");
  }
  if (StringRef value = take_type(text); !value.empty() && text.empty())
    shape.value = type_named_by(value, intern);
  return shape;
}

void write_symbol(Symbol symbol, StringRef text, const Shape &shape) {
  Type value = starts_with(text, "[") ? Type(symbol) : shape.value;
  auto *data = new (const_cast<SymbolData *>(&symbol.data())) SymbolData{
      static_cast<uint32_t>(text.size()), static_cast<uint32_t>(shape.parameters.size()), value.bits(), 0};
  std::uninitialized_copy(shape.parameters.begin(), shape.parameters.end(),
                          reinterpret_cast<Type *>(data + 1));
  std::copy(text.begin(), text.end(), const_cast<char *>(data->text()));
}

} // namespace

void SymbolTable::define_known_symbols() {
  alignas(SymbolData) static char chunk[std::size(known_texts) * known::places_each * Symbol::place_bytes];
  Symbol::chunks[1] = chunk;
  for (size_t i = 0; i < std::size(known_texts); ++i) // None of them mentions another name.
    write_symbol(known::at(i), known_texts[i], shape_of(known_texts[i], nullptr));
}

SymbolTable::SymbolTable(size_t expected_symbols) : slots_(expected_symbols) {
  static std::once_flag defined;
  std::call_once(defined, define_known_symbols);
  for (size_t i = 0; i < std::size(known_texts); ++i) {
    uint32_t hash = hash_text(known_texts[i]);
    slots_.insert(hash, slot_of(hash, known::at(i)), [](uint64_t) { return false; });
  }
}

SymbolTable::~SymbolTable() {
  std::lock_guard lock(chunk_mutex);
  for (Chunk chunk : chunks_)
    PageAllocator::Deallocate(std::exchange(Symbol::chunks[chunk.number], nullptr), chunk.size,
                              Symbol::place_bytes);
}

SymbolTable::Chunk SymbolTable::add_chunk(size_t size) {
  std::lock_guard lock(chunk_mutex);
  char **unused = std::find(Symbol::chunks + 2, std::end(Symbol::chunks), nullptr);
  if (unused == std::end(Symbol::chunks))
    llvm::report_bad_alloc_error("more than 32 GiB of names");
  *unused = static_cast<char *>(PageAllocator::Allocate(size, Symbol::place_bytes));
  bytes_ += size;
  return chunks_.emplace_back(Chunk{static_cast<uint32_t>(unused - Symbol::chunks), size});
}

Symbol Interner::allocate(size_t bytes) {
  bytes = llvm::alignTo(bytes, Symbol::place_bytes);
  if (bytes > room_) {
    chunk_bytes_ = std::clamp(2 * chunk_bytes_, first_chunk_bytes, full_chunk_bytes);
    SymbolTable::Chunk chunk = table_.add_chunk(std::max(chunk_bytes_, bytes));
    next_id_ = chunk.number << Symbol::place_bits;
    room_ = chunk.size;
  }
  room_ -= bytes;
  return Symbol(std::exchange(next_id_, next_id_ + bytes / Symbol::place_bytes));
}

LLVM_ATTRIBUTE_NOINLINE Symbol Interner::create(StringRef text) {
  // A class name ends at the first `;`, so it is never itself a descriptor that names a class.
  Shape shape = shape_of(text, [this](StringRef name) { return intern(name); });
  Symbol symbol = allocate(sizeof(SymbolData) + shape.parameters.size_in_bytes() + text.size());
  write_symbol(symbol, text, shape);
  // Publishing a symbol waits until it is written, so the room for the next ones had better be in the cache.
  for (size_t ahead : {256, 320, 384})
    __builtin_prefetch(reinterpret_cast<const char *>(&symbol.data()) + ahead, /*for writing*/ 1);
  return symbol;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Symbol Interner::intern(StringRef text, uint32_t hash) {
  auto matches = [&](uint64_t slot) { return slot >> 32 == hash && symbol_in(slot).text() == text; };
  uint64_t slot = table_.slots_.find(hash, matches);
  return symbol_in(slot ? slot : table_.slots_.insert(hash, slot_of(hash, create(text)), matches));
}

Symbol Interner::intern(StringRef text) {
  return intern(text, hash_text(text));
}

void Interner::intern_all(llvm::MutableArrayRef<Request> requests) {
  for (Request &request : requests) {
    request.hash = hash_text(request.text);
    table_.slots_.prefetch(request.hash);
  }
  for (const Request &request : requests) {
    uint64_t slot = table_.slots_.peek(request.hash);
    const auto *data = reinterpret_cast<const char *>(
        &(decltype(table_.slots_)::is_occupied(slot) ? symbol_in(slot) : known::object).data());
    size_t end = 2 * sizeof(SymbolData) + request.text.size(); // With room for a few parameters.
    for (size_t place : {size_t{0}, end / 2, end})
      __builtin_prefetch(data + place);
  }
  for (const Request &request : requests)
    *request.result = intern(request.text, request.hash);
}

} // namespace classlint
