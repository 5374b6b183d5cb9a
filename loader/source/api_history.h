#pragma once

#include "loader/source/files.h"
#include "loader/source/module_graph.h"
#include "loader/source/name_index.h"
#include "loader/source/zip.h"

namespace classlint {

/// A JDK's `lib/ct.sym`: stubs of the exported API of earlier releases. Any number of threads may ask.
class ApiHistory final : public Source {
public:
  static Result<std::unique_ptr<ApiHistory>> open(const std::string &path);

  /// Ascending.
  std::vector<unsigned> releases() const;
  const Entry *find(StringRef name, unsigned release) const;
  /// The packages that have a stub.
  llvm::StringSet<> packages(unsigned release) const;
  /// This history must outlast the result.
  std::unique_ptr<ModuleFinder> modules(unsigned release) const;

  Result<Bytes> read(const Entry &entry, ReadBuffer &buffer) const override;
  std::string file_of(const Entry &entry) const override { return zip_.file_of(entry.position); }
  StringRef path() const override { return zip_.path(); }

private:
  /// One form of a class or of a module's descriptor, which is named after its module.
  struct Stub {
    Entry entry;
    uint64_t releases; ///< A bit for each.

    bool is_in(unsigned release) const { return release < 64 && (releases >> release & 1); }
  };
  class ReleaseModules;

  ApiHistory(MappedFile file, Zip zip) : file_(std::move(file)), zip_(std::move(zip)) {}
  void add(const ZipEntry &entry);

  MappedFile file_;
  Zip zip_;
  uint64_t releases_ = 0;
  std::vector<Stub> classes_, descriptors_;
  std::optional<NameIndex> index_;
};

} // namespace classlint
