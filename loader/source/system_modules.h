#pragma once

#include "loader/source/files.h"
#include "loader/source/image.h"
#include "loader/source/module_graph.h"

#include <mutex>

namespace classlint {

/// A package of one of a JDK's modules, resolved or not.
struct ModulePackage {
  PlatformPackage package;
  bool is_api;      ///< Its module exports it to all, whatever the options.
  bool is_resolved; ///< Its module is.
};

/// The modules in a JDK's `lib/modules`. Any number of threads may ask.
class SystemModules final : public Source, private ModuleFinder {
public:
  static Result<std::unique_ptr<SystemModules>> open(const std::string &path);

  unsigned release() const { return release_; }
  /// Takes `--add-modules` and `--add-exports`, before any question is asked.
  Result<void> configure(const PlatformOptions &options) { return graph_->configure(options); }

  /// Only before any question is asked.
  ModuleGraph &graph() { return *graph_; }

  std::optional<ModulePackage> find_package(StringRef package) const;
  const Entry *find_class(StringRef module, StringRef name) const;
  /// Whether Java 8 had a package. Releases 9 to 15 let the class path use those.
  bool was_in_java_8(StringRef package) const;

  Result<Bytes> read(const Entry &entry, ReadBuffer &buffer) const override {
    return image_.read(entry.position, buffer);
  }
  std::string file_of(const Entry &entry) const override { return image_.file_of(entry.position); }
  StringRef path() const override { return image_.path(); }

private:
  SystemModules(MappedFile file, Image image) : file_(std::move(file)), image_(std::move(image)) {}

  SmallVector<StringRef> module_names() const override { return image_.modules(); }
  Bytes read_descriptor(StringRef module, ReadBuffer &buffer) const override;
  /// Empty if it is absent or damaged.
  Bytes read_resource(StringRef module, StringRef name, ReadBuffer &buffer) const;
  std::optional<ModulePackage> describe(StringRef package, ArrayRef<StringRef> candidates) const;

  MappedFile file_;
  Image image_;
  unsigned release_ = 0;

  mutable std::mutex mutex_;
  mutable std::optional<ModuleGraph> graph_;
  mutable llvm::StringMap<std::optional<ModulePackage>> packages_;
  mutable llvm::StringMap<Entry> classes_; ///< By their names in the image.
  mutable std::once_flag java_8_packages_read_;
  mutable std::string java_8_packages_;
};

} // namespace classlint
