#include "loader/source/archive.h"

#include "verifier/base/limits.h"
#include "verifier/base/text.h"

#include <llvm/Support/Path.h>

namespace classlint {

static constexpr llvm::StringLiteral application_roots[] = {"BOOT-INF/classes/", "WEB-INF/classes/",
                                                            "APP-INF/classes/"};
static constexpr llvm::StringLiteral library_folders[] = {"BOOT-INF/lib", "WEB-INF/lib",
                                                          "WEB-INF/lib-provided"};
static constexpr SizeLimit text_entry_limit{limits::class_bytes, "a manifest or index"};

/// What the walk over the directory leaves for later.
struct Archive::Survey {
  std::optional<uint64_t> manifest, class_path_index;
  std::vector<VersionedClass> versioned;
};

Result<std::unique_ptr<Archive>> Archive::open(MappedFile file, std::string path,
                                               const ArchiveOptions &options) {
  std::unique_ptr<Archive> archive(new Archive(options));
  archive->mapping_ = &archive->file_.emplace(std::move(file));
  TRY(archive->index(archive->mapping_->bytes(), std::move(path)));
  return archive;
}

Result<std::unique_ptr<Archive>> Archive::open(Bytes bytes, std::string path, const ArchiveOptions &options) {
  std::unique_ptr<Archive> archive(new Archive(options));
  TRY(archive->index(bytes, std::move(path)));
  return archive;
}

Result<std::unique_ptr<Archive>> Archive::open_nested(const NestedArchive &inner) const {
  std::unique_ptr<Archive> archive(new Archive(options_));
  TRY_LET(bytes, zip_.read(inner.record, {limits::nested_archive_bytes, "a nested archive"},
                           archive->inflated_.emplace()));
  if (zip_.inflated_size(inner.record) == 0)
    archive->mapping_ = mapping_;
  else if (mapping_)
    mapping_->release(zip_.span(inner.record));
  TRY(archive->index(bytes, zip_.file_of(inner.record)));
  return archive;
}

Result<void> Archive::index(Bytes bytes, std::string path) {
  const StringRef jmod_magic("JM\1\0", 4);
  bool is_jmod = starts_with(as_text(bytes), jmod_magic);
  TRY_LET(zip,
          Zip::open(bytes.drop_front(is_jmod ? jmod_magic.size() : 0), std::move(path), options_.release));
  zip_ = std::move(zip);
  roots_.emplace_back(zip_, mapping_, is_jmod ? "classes/" : "").reserve(zip_.expected_entries());

  Survey survey;
  TRY(zip_.for_each([&](const ZipEntry &entry) {
    if (is_class_path_name(entry.name))
      sort_class(entry, survey);
    else if (!is_jmod && !ends_with(entry.name, "/"))
      sort_resource(entry, survey);
  }));
  if (survey.manifest)
    TRY(read_manifest(*survey.manifest));
  select_versions(survey);
  for (JarRoot &root : roots_)
    root.drop_duplicates();
  order_nested(survey);
  return {};
}

void Archive::sort_class(const ZipEntry &entry, Survey &survey) {
  StringRef path = entry.name;
  JarRoot *root = &roots_.front();
  if (!path.consume_front(root->prefix()))
    return;
  for (StringRef prefix : application_roots) {
    if (!options_.is_input || !path.consume_front(prefix))
      continue;
    auto known = llvm::find_if(roots_, [&](const JarRoot &other) { return other.prefix() == prefix; });
    root = known != roots_.end() ? &*known : &roots_.emplace_back(zip_, mapping_, prefix);
    break;
  }
  if (!starts_with(path, "META-INF/"))
    return root->add_class(path, entry);

  unsigned version = 0;
  if (root->prefix().empty() && path.consume_front("META-INF/versions/") && !starts_with(path, "0") &&
      !path.consumeInteger(10, version) && path.consume_front("/") && !starts_with(path, "META-INF/"))
    survey.versioned.push_back({version, path, entry});
}

void Archive::sort_resource(const ZipEntry &entry, Survey &survey) {
  StringRef name = entry.name;
  if (name.equals_insensitive("META-INF/MANIFEST.MF"))
    survey.manifest = entry.record;
  else if (name == "META-INF/INDEX.LIST")
    has_jar_index_ = true;
  else if (name == "BOOT-INF/classpath.idx" || name == "WEB-INF/classpath.idx")
    survey.class_path_index = entry.record;
  else if ((options_.is_input || options_.is_module) &&
           (ends_with(package_of(name), "META-INF/services") || last_part(name) == module_info_file))
    declarations_.push_back(entry);
  else if (options_.is_input && is_archive_name(name))
    nested_.push_back({entry.record, has_extension(zip_.path(), ".ear") ||
                                         llvm::is_contained(library_folders, package_of(name))});
}

Result<void> Archive::read_manifest(uint64_t record) {
  ReadBuffer buffer;
  TRY_LET(bytes, zip_.read(record, text_entry_limit, buffer));
  tl::expected<Manifest, std::string> parsed = Manifest::parse(as_text(bytes), options_.release);
  if (parsed) {
    if (StringRef url = parsed->malformed_url(); !url.empty() && follows_class_path())
      return problem(
          zip_.path(),
          format("the JVM skips this archive: `{0}` in its manifest's `Class-Path` is not a URL", url));
    roots_.front().set_manifest(&manifest_.emplace(std::move(*parsed)));
    return {};
  }
  if (as_text(bytes).contains_insensitive("Class-Path: "))
    return problem(zip_.path(), format("the JVM skips this archive: in its manifest, {0}", parsed.error()));
  // The JVM needs the manifest to define a package.
  problems_.push_back(
      {zip_.path(),
       format("the JVM loads no class of a named package from this archive: in its manifest, {0}",
              parsed.error())});
  roots_.front().drop_named_packages();
  return {};
}

void Archive::select_versions(Survey &survey) {
  if (survey.versioned.empty())
    return;
  if (manifest_ && manifest_->is_multi_release()) {
    llvm::stable_sort(survey.versioned,
                      [](const auto &left, const auto &right) { return left.version < right.version; });
    unsigned lowest = Release::oldest + options_.release.has(Quirk::VersionsStartAtNine);
    for (const auto &[version, path, entry] : survey.versioned)
      if (version >= lowest && version <= options_.release.number())
        roots_.front().add_class(path, entry);
    versioned_ = std::move(survey.versioned);
  } else if (options_.is_input) {
    Finding &note = findings_.emplace_back(
        Rule::IgnoredVersions,
        format("the JVM ignores {0} under `META-INF/versions`, since the jar is not marked as multi-release",
               count_of(survey.versioned.size(), "class file")));
    note.file = zip_.path();
    note.help = "add `Multi-Release: true` to the manifest";
  }
}

void Archive::order_nested(const Survey &survey) {
  if (nested_.empty())
    return;
  llvm::StringMap<uint64_t> last_records;
  for (const NestedArchive &inner : nested_)
    last_records[zip_.name(inner.record)] = inner.record;
  llvm::erase_if(nested_, [&](const NestedArchive &inner) {
    return last_records[zip_.name(inner.record)] != inner.record;
  });

  ReadBuffer buffer;
  Result<Bytes> text =
      survey.class_path_index ? zip_.read(*survey.class_path_index, text_entry_limit, buffer) : Bytes();
  if (!text)
    problems_.push_back(text.error());
  ClassPathIndex listed(as_text(text.value_or(Bytes())));
  // An ear's libraries belong to the parent of its modules' loaders.
  auto rank = [&](const NestedArchive &inner) {
    StringRef name = zip_.name(inner.record);
    return std::pair(listed.rank_of(name), !starts_with(name, "lib/") && !starts_with(name, "APP-INF/lib/"));
  };
  llvm::stable_sort(nested_, [&](const auto &left, const auto &right) { return rank(left) < rank(right); });
}

/// The one that the release selects.
const ZipEntry *Archive::module_descriptor() const {
  const ZipEntry *selected = nullptr;
  unsigned highest = 0;
  for (const ZipEntry &entry : declarations_) {
    StringRef path = entry.name;
    unsigned version = 0;
    if (manifest_ && manifest_->is_multi_release() && path.consume_front("META-INF/versions/") &&
        (path.consumeInteger(10, version) || !path.consume_front("/")))
      continue;
    if (path == module_info_file && version >= highest && version <= options_.release.number()) {
      selected = &entry;
      highest = version;
    }
  }
  return selected;
}

Result<Bytes> Archive::read_module_descriptor(ReadBuffer &buffer) const {
  return zip_.read(module_descriptor()->record, {limits::class_bytes, "a class"}, buffer);
}

/// A nested archive is opened by a launcher, which has its own class path.
bool Archive::follows_class_path() const {
  return file_ && !(has_jar_index_ && options_.release.has(Quirk::JarIndexOverridesClassPath));
}

std::vector<std::string> Archive::class_path() const {
  if (!manifest_ || manifest_->value("Class-Path").empty() || !follows_class_path())
    return {};
  return manifest_->class_path(llvm::sys::path::parent_path(real_path(zip_.path())));
}

ClassPathIndex::ClassPathIndex(StringRef text) {
  // Each line is `- "BOOT-INF/lib/a.jar"`, or only `- "a.jar"` in early versions.
  for (StringRef line; !text.empty();) {
    std::tie(line, text) = text.split('\n');
    ranks_.try_emplace(last_part(line.split('"').second.split('"').first), ranks_.size());
  }
}

size_t ClassPathIndex::rank_of(StringRef library) const {
  auto found = ranks_.find(last_part(library));
  return found == ranks_.end() ? ranks_.size() : found->second;
}

} // namespace classlint
