#pragma once

#include "verifier/base/rule.h"

#include <memory>

namespace classlint {

/// Another instruction of the same method that takes part in a fault.
struct Related {
  uint32_t offset;
  std::string label;
};

/// A value of the wrong type.
struct Mismatch {
  enum class Place : uint8_t { Stack, Local };
  Place place;
  uint32_t slot; ///< The local's index, or the stack slot counted from the bottom before the instruction.
  std::string expected, found; ///< In Java spelling.
};

/// One instruction of a method's listing.
struct ListedInstruction {
  uint32_t offset;
  std::string text;                              ///< `invokestatic Long.valueOf(long)`
  std::optional<std::vector<std::string>> stack; ///< Before it, a value an item; absent where unknown.
  std::vector<uint32_t> targets;                 ///< Where it branches to.
  std::optional<uint32_t> line;
};
using Listing = std::vector<ListedInstruction>;
/// A diagnostic shows no more instructions before a fault or a related place.
constexpr size_t most_rows_before_place = 4;

/// Whether findings get their methods' listings. `Excerpts` spells only the instructions that a diagnostic
/// shows, and leaves the others blank.
enum class Listings : uint8_t { With, Excerpts, Without };

/// One fault. Strings hold names as the class file has them, in modified UTF-8 that may be malformed:
/// a report passes each through `printable`. An empty string means that the field does not apply.
struct Finding {
  Finding(Rule broken, std::string sentence)
      : rule(broken), severity(info(broken).severity), phase(info(broken).phase), error(info(broken).error),
        message(std::move(sentence)) {}

  Rule rule;
  Severity severity;
  Phase phase;
  JvmError error;
  std::string message; ///< One sentence, with types in Java spelling and code in backquotes.

  std::string file;       ///< As given, or `a.jar!/p/C.class`.
  std::string class_name; ///< `p/C`
  std::string method;     ///< `name(descriptor)`
  std::optional<uint32_t> offset;
  StringRef opcode;
  std::string source; ///< `C.java`
  std::optional<uint32_t> line;
  std::string target; ///< `p/D` or `p/D.name:descriptor`

  /// Those that it applies to, in the order given. Empty in a run for one release.
  std::vector<unsigned> releases;
  /// The index of the input class file that it is about, if any.
  std::optional<uint32_t> input;
  /// The class whose absence is the cause, by which reports group findings.
  std::string missing_class;
  /// The fault is in a dependency, and the place is where this input first meets it.
  bool is_in_dependency = false;
  /// A handler around the instruction expects the error, which makes the finding a note.
  bool is_guarded = false;
  /// With entry points: the methods that lead here, in Java spelling, and last the method or class itself.
  std::vector<std::string> chain;
  /// How many other input classes cannot link because of this fault.
  uint32_t takes_down = 0;
  /// For a fault of format: where in the file, and the way there, as in `methods[3].Code.StackMapTable[2]`.
  std::optional<uint32_t> byte_offset;
  std::string path;

  std::optional<Mismatch> mismatch;
  std::vector<Related> related;
  std::vector<std::string> notes;
  std::string help;
  /// The whole method, once the finding has been explained. A method's findings share it.
  std::shared_ptr<const Listing> listing;

  ArrayRef<ListedInstruction> instructions() const {
    return listing ? ArrayRef<ListedInstruction>(*listing) : ArrayRef<ListedInstruction>();
  }
};

} // namespace classlint
