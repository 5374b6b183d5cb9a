#pragma once

#include "loader/source/jar.h"
#include "loader/source/manifest.h"
#include "verifier/base/finding.h"

#include <llvm/ADT/StringMap.h>

#include <deque>

namespace classlint {

struct ArchiveOptions {
  Release release;
  /// An input is opened as its launcher or container would open it; a dependency as `java -cp` would.
  bool is_input;
  bool is_module = false;
};

struct NestedArchive {
  uint64_t record;
  /// It lies where a launcher or container looks for libraries, and is not merely a resource.
  bool is_deployed;
};

/// A class file under `META-INF/versions`.
struct VersionedClass {
  unsigned version;
  StringRef path; ///< Below the version's folder.
  ZipEntry entry;
};

/// A jar, war, ear or jmod: its package roots, and the other archives that it holds or names.
class Archive {
public:
  static Result<std::unique_ptr<Archive>> open(MappedFile file, std::string path,
                                               const ArchiveOptions &options);
  /// `bytes` must outlast the result.
  static Result<std::unique_ptr<Archive>> open(Bytes bytes, std::string path, const ArchiveOptions &options);
  /// Reads one of `nested()`. This archive must outlast it.
  Result<std::unique_ptr<Archive>> open_nested(const NestedArchive &inner) const;

  const Zip &zip() const { return zip_; }
  /// In the order of delegation: the top of the archive comes first.
  std::deque<JarRoot> &roots() { return roots_; }
  /// In class-path order.
  ArrayRef<NestedArchive> nested() const { return nested_; }
  /// Null if it has none.
  const Manifest *manifest() const { return manifest_ ? &*manifest_ : nullptr; }
  /// Those of every version, ascending; none unless this is a multi-release jar.
  ArrayRef<VersionedClass> versioned() const { return versioned_; }
  /// An input's or a module's service files and module descriptors.
  ArrayRef<ZipEntry> declarations() const { return declarations_; }
  bool has_module_descriptor() const { return module_descriptor() != nullptr; }
  /// Only if it has one.
  Result<Bytes> read_module_descriptor(ReadBuffer &buffer) const;
  /// Where the manifest's `Class-Path` leads, for an archive that is a file.
  std::vector<std::string> class_path() const;

  /// What is wrong with an archive that can still be used in part.
  ArrayRef<Problem> problems() const { return problems_; }
  ArrayRef<Finding> findings() const { return findings_; }

private:
  struct Survey;

  explicit Archive(const ArchiveOptions &options) : options_(options) {}

  Result<void> index(Bytes bytes, std::string path);
  void sort_class(const ZipEntry &entry, Survey &survey);
  void sort_resource(const ZipEntry &entry, Survey &survey);
  Result<void> read_manifest(uint64_t record);
  bool follows_class_path() const;
  const ZipEntry *module_descriptor() const;
  void select_versions(Survey &survey);
  void order_nested(const Survey &survey);

  ArchiveOptions options_;
  std::optional<MappedFile> file_;
  std::optional<ReadBuffer> inflated_;
  const MappedFile *mapping_ = nullptr; ///< This archive's file, or that of one that stores it.
  Zip zip_;
  std::optional<Manifest> manifest_;
  bool has_jar_index_ = false;
  std::deque<JarRoot> roots_;
  std::vector<NestedArchive> nested_;
  std::vector<VersionedClass> versioned_;
  std::vector<ZipEntry> declarations_;
  std::vector<Problem> problems_;
  std::vector<Finding> findings_;
};

/// Sorts libraries as a Spring Boot `classpath.idx` lists them. Those that it leaves out come last.
class ClassPathIndex {
public:
  explicit ClassPathIndex(StringRef text);
  size_t rank_of(StringRef library) const;

private:
  llvm::StringMap<size_t> ranks_;
};

} // namespace classlint
