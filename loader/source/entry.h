// Where a class file is, and how its bytes are read.
#pragma once

#include "verifier/base/support.h"

#include <memory>

namespace classlint {

class Manifest;
class Source;

/// One class file in a source. Its address is its identity, and lasts as long as the source.
struct Entry {
  static constexpr uint32_t not_an_input = UINT32_MAX;

  const Source *source;
  /// The class that the JVM would look for here, such as `p/C`, in modified UTF-8.
  /// Empty for a class file given by itself whose name cannot be read.
  StringRef name;
  uint64_t position = 0;         ///< Means what the source wants it to.
  uint32_t size = 0;             ///< Unpacked, where the source knows that without reading; else 0.
  uint32_t input = not_an_input; ///< Its index among the inputs.
  /// If set, `ClassPath::find` gives this copy for its name. If not, it still may.
  bool is_first_listed = false;
};

/// One thread's room for the class that it is reading.
class ReadBuffer {
public:
  ReadBuffer();
  ReadBuffer(ReadBuffer &&) noexcept;
  ~ReadBuffer();

  struct State;
  State &state() { return *state_; }

private:
  std::unique_ptr<State> state_;
};

/// A folder, an archive, a JDK image or a single file. Any number of threads may read from it.
class Source {
public:
  virtual ~Source() = default;

  /// The bytes last until `buffer` is used again.
  virtual Result<Bytes> read(const Entry &entry, ReadBuffer &buffer) const = 0;
  /// Its compressed data, which `Entry::size` bytes are inflated from; empty if it has none.
  virtual Bytes deflated(const Entry & /*entry*/) const { return {}; }
  /// As reports show it: the path as given, or `a.jar!/p/C.class`.
  virtual std::string file_of(const Entry &entry) const = 0;
  /// The jar or folder, as given.
  virtual StringRef path() const = 0;
  /// Null unless this is a jar that has one.
  virtual const Manifest *manifest() const { return nullptr; }
  /// Gives back the memory that reading these entries, all of this source, has taken.
  virtual void release_pages(ArrayRef<const Entry *> /*finished*/) const {}

  /// Which of `ClassPath::search_paths` it is on.
  unsigned search_path = 0;
};

inline Result<Bytes> read(const Entry &entry, ReadBuffer &buffer) {
  return entry.source->read(entry, buffer);
}
inline std::string file_of(const Entry &entry) {
  return entry.source->file_of(entry);
}

} // namespace classlint
