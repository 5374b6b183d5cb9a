#pragma once

#include "loader/source/module_descriptor.h"
#include "loader/source/platform.h"
#include "verifier/base/release.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

namespace classlint {

/// Where the modules of one release are described.
class ModuleFinder {
public:
  virtual ~ModuleFinder() = default;
  virtual SmallVector<StringRef> module_names() const = 0;
  /// Empty if there is no such module.
  virtual Bytes read_descriptor(StringRef module, ReadBuffer &buffer) const = 0;
};

/// Which of a release's modules a program on the class path sees (JEP 261). It reads as few descriptors as
/// the questions need. One thread may use it at a time.
class ModuleGraph {
public:
  ModuleGraph(const ModuleFinder &finder, unsigned release) : finder_(finder), release_(release) {}

  /// Takes `--add-modules` and `--add-exports`, before any question is asked.
  Result<void> configure(const PlatformOptions &options);

  /// With a module path, the program's modules decide which of the JDK's are needed.
  void set_roots(ArrayRef<StringRef> roots, bool with_defaults);

  SmallVector<StringRef> module_names() const { return finder_.module_names(); }
  /// Null if there is no such module.
  const ModuleDescriptor *find(StringRef name);
  bool is_resolved(const ModuleDescriptor &module);
  /// Whether `--add-exports` gives a package to the class path.
  bool has_added_export(StringRef module, StringRef package) const;

private:
  struct Known {
    std::vector<uint8_t> bytes;
    std::optional<ModuleDescriptor> descriptor;
  };

  Result<void> add_export(StringRef option);
  bool is_root(const ModuleDescriptor &module) const;
  void resolve_all();

  const ModuleFinder &finder_;
  Release release_;
  bool adds_all_system_ = false, has_default_roots_ = true;
  llvm::StringSet<> added_modules_, added_exports_;
  llvm::StringMap<Known> known_;
  std::optional<llvm::StringSet<>> resolved_;
  ReadBuffer buffer_;
};

/// The loader that defines a module of the JDK.
BuiltInLoader loader_of(StringRef module);

} // namespace classlint
