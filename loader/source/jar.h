#pragma once

#include "loader/source/files.h"
#include "loader/source/listed_source.h"
#include "loader/source/zip.h"

namespace classlint {

/// The classes under one package root of an archive: its top, or such a folder as `WEB-INF/classes/`.
class JarRoot final : public ListedSource {
public:
  /// `mapping` holds the archive's bytes, unless it is null.
  JarRoot(const Zip &zip, const MappedFile *mapping, StringRef prefix)
      : zip_(zip), mapping_(mapping), prefix_(prefix) {}

  const Zip &zip() const { return zip_; }
  StringRef prefix() const { return prefix_; }
  using ListedSource::reserve;

  /// Lists `entry` as the class file at `path` from the root.
  void add_class(StringRef path, const ZipEntry &entry) { add(class_at(path), entry.record, entry.size); }
  /// Leaves one entry for each name: the one added last, in the place of the first.
  void drop_duplicates();
  void drop_named_packages();
  void set_manifest(const Manifest *manifest) { manifest_ = manifest; }

  Result<Bytes> read(const Entry &entry, ReadBuffer &buffer) const override;
  Bytes deflated(const Entry &entry) const override { return zip_.deflated(entry.position); }
  std::string file_of(const Entry &entry) const override { return zip_.file_of(entry.position); }
  StringRef path() const override { return zip_.path(); }
  const Manifest *manifest() const override { return manifest_; }
  void release_pages(ArrayRef<const Entry *> finished) const override;

private:
  /// Keeps the entries for which `keeps(index, kept_so_far)` holds.
  template <class Keeps>
  void filter(Keeps keeps);

  const Zip &zip_;
  const MappedFile *mapping_;
  StringRef prefix_;
  const Manifest *manifest_ = nullptr;
};

} // namespace classlint
