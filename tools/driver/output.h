// Where a command's text goes, and how it ends.
#pragma once

#include "verifier/base/support.h"

#include <llvm/Support/raw_ostream.h>

namespace classlint {

enum class ExitStatus : uint8_t { Clean = 0, ErrorsFound = 1, Trouble = 2 };

enum class ColorChoice : uint8_t { Auto, Always, Never };

inline std::vector<StringRef> color_choice_names() {
  return {"auto", "always", "never"};
}

struct Destination {
  std::string file; ///< Empty or `-`: standard output.
  ColorChoice color = ColorChoice::Auto;
};

/// Runs `write` on a stream to the destination. A regular file is replaced at once or not at all.
/// Gives `Clean`, or `Trouble` after it has said why.
ExitStatus write_output(const Destination &destination, function_ref<void(llvm::raw_fd_ostream &)> write);

/// Whether `write_output` would replace a file that is there, and not make one or add to a stream.
bool would_replace(const std::string &file);

/// Prints the problem on standard error, and gives `Trouble`.
ExitStatus complain(const Problem &trouble);

/// Whether a person is watching the file descriptor on a terminal that understands escape sequences.
bool is_capable_terminal(int descriptor);

} // namespace classlint
