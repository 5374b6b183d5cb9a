#include "loader/source/api_history.h"

#include "verifier/base/hash.h"
#include "verifier/base/limits.h"
#include "verifier/base/release.h"
#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {

/// A folder is named after the releases that share its stubs, each a digit in base 36: `89A`.
static uint64_t releases_in(StringRef folder) {
  uint64_t releases = 0;
  for (char digit : folder) {
    if (!llvm::isDigit(digit) && (digit < 'A' || digit > 'Z'))
      return 0;
    releases |= uint64_t{1} << (llvm::isDigit(digit) ? digit - '0' : digit - 'A' + 10);
  }
  return releases;
}

Result<std::unique_ptr<ApiHistory>> ApiHistory::open(const std::string &path) {
  TRY_LET(file, MappedFile::open(path));
  TRY_LET(zip, Zip::open(file.bytes(), path, Release()));
  std::unique_ptr<ApiHistory> history(new ApiHistory(std::move(file), std::move(zip)));
  std::vector<Stub> &classes = history->classes_;
  classes.reserve(history->zip_.expected_entries());
  TRY(history->zip_.for_each([&](const ZipEntry &entry) { history->add(entry); }));
  NameIndex &index = history->index_.emplace(classes.size());
  for (uint32_t i = 0; i < classes.size(); ++i)
    index.insert(hash_text(classes[i].entry.name), i, [](uint32_t) { return false; });
  return history;
}

/// The path is `89A/java.base/java/lang/Object.sig`. Up to JDK 11 it is `89A/java/lang/Object.sig`, with the
/// descriptors in `9-modules/java.base/module-info.sig`.
void ApiHistory::add(const ZipEntry &entry) {
  auto [folder, path] = entry.name.split('/');
  folder.consume_back("-modules");
  uint64_t releases = releases_in(folder);
  if (releases == 0 || !path.consume_back(".sig"))
    return;
  auto [module, rest] = path.split('/');
  if (rest == "module-info")
    return descriptors_.push_back({{this, module, entry.record, entry.size}, releases});
  // Every module of the JDK has a dot in its name, and no folder of a package has.
  classes_.push_back({{this, module.contains('.') ? rest : path, entry.record, entry.size}, releases});
  releases_ |= releases;
}

std::vector<unsigned> ApiHistory::releases() const {
  std::vector<unsigned> known;
  for (unsigned release = Release::oldest; release < 64; ++release)
    if (releases_ >> release & 1)
      known.push_back(release);
  return known;
}

const Entry *ApiHistory::find(StringRef name, unsigned release) const {
  uint32_t found = index_->find(hash_text(name), [&](uint32_t i) {
    return classes_[i].is_in(release) && classes_[i].entry.name == name;
  });
  return found == NameIndex::none ? nullptr : &classes_[found].entry;
}

llvm::StringSet<> ApiHistory::packages(unsigned release) const {
  llvm::StringSet<> found;
  StringRef last;
  for (const Stub &stub : classes_)
    if (stub.is_in(release) && package_of(stub.entry.name) != last)
      found.insert(last = package_of(stub.entry.name));
  return found;
}

Result<Bytes> ApiHistory::read(const Entry &entry, ReadBuffer &buffer) const {
  return zip_.read(entry.position, {limits::class_bytes, "a class"}, buffer);
}

class ApiHistory::ReleaseModules final : public ModuleFinder {
public:
  ReleaseModules(ArrayRef<Stub> descriptors, unsigned release) {
    for (const Stub &stub : descriptors)
      if (stub.is_in(release))
        entries_.push_back(&stub.entry);
  }

  SmallVector<StringRef> module_names() const override {
    SmallVector<StringRef> names;
    for (const Entry *entry : entries_)
      names.push_back(entry->name);
    return names;
  }

  Bytes read_descriptor(StringRef module, ReadBuffer &buffer) const override {
    for (const Entry *entry : entries_)
      if (entry->name == module)
        return classlint::read(*entry, buffer).value_or(Bytes());
    return {};
  }

private:
  std::vector<const Entry *> entries_;
};

std::unique_ptr<ModuleFinder> ApiHistory::modules(unsigned release) const {
  return std::make_unique<ReleaseModules>(descriptors_, release);
}

} // namespace classlint
