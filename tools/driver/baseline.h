// The findings that a project has accepted for now. docs/configuration.md describes the file.
#pragma once

#include "verifier/base/finding.h"

#include <llvm/Support/raw_ostream.h>

#include <map>

namespace classlint {

/// `lib/guava-33.0-jre.jar` gives `guava`.
StringRef without_place_and_version(StringRef path);

/// Stays the same when the code moves, is built elsewhere or is packed under another version.
std::string baseline_key(const Finding &finding);

class Baseline {
public:
  explicit Baseline(ArrayRef<Finding> findings);
  static Result<Baseline> read(const std::string &path);
  /// Fails if a file is there that is no baseline, as with `--write-baseline lib/*.jar`.
  static Result<void> check_replaceable(const std::string &path);

  void write(llvm::raw_ostream &out) const;

  /// Removes the findings that it has. If a key has more than before, none can be told from the new one, and
  /// all of them stay.
  void remove_known(std::vector<Finding> &findings) const;

  struct Stale {
    size_t line;
    std::string key;
  };
  /// The entries of which `current` has fewer, among the rules that it has looked for.
  std::vector<Stale> stale_beside(const Baseline &current, function_ref<bool(Rule)> was_checked) const;

private:
  Baseline() = default;

  struct Accepted {
    uint64_t count = 0;
    size_t line = 0;
  };
  std::map<std::string, Accepted> entries_;
};

} // namespace classlint
