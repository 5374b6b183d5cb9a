// The JAR File Specification, "Multi-release JAR files".
#include "loader/source/path_elements.h"
#include "rules/analysis/api.h"
#include "rules/lint/lint.h"
#include "verifier/base/limits.h"

namespace classlint {
namespace {

class VersionsCheck {
public:
  VersionsCheck(PathView &view, const Archive &archive) : view_(view), archive_(archive) {}

  void run() {
    llvm::StringMap<std::optional<uint64_t>> bases;
    for (const VersionedClass &versioned : archive_.versioned())
      bases.try_emplace(versioned.path);
    (void)archive_.zip().for_each([&](const ZipEntry &entry) {
      if (auto base = bases.find(entry.name); base != bases.end())
        base->second = entry.record;
    });
    for (const VersionedClass &versioned : archive_.versioned())
      check(versioned, bases[versioned.path]);
  }

private:
  /// Whatever its version, since the jar is for other releases than the target too.
  const ClassFile *open(uint64_t record, OpenFile &room) const {
    Result<Bytes> bytes = archive_.zip().read(record, {limits::class_bytes, "a class"}, room.buffer);
    return bytes && room.parser.parse(*bytes, view_.program.release, Trust::Platform) ? &room.parser.file()
                                                                                      : nullptr;
  }

  template <class... Args>
  Fault report(const VersionedClass &versioned, const char *pattern, const Args &...args) {
    Fault fault = on_file(view_.report(pattern, args...), archive_.zip().file_of(versioned.entry.record));
    fault.finding().class_name = versioned.path.drop_back(class_extension.size()).str();
    return fault;
  }

  void check(const VersionedClass &versioned, std::optional<uint64_t> base_record) {
    const ClassFile *file = open(versioned.entry.record, view_.worker.input);
    if (!file || versioned.version < Release::oldest)
      return;
    if (file->major > Release(versioned.version).newest_class_version())
      report(versioned, "the class is for Java {0}, but Java {1} already selects it",
             Release::of_class_version(file->major), versioned.version)
          .help("compile it with `--release {0}`, or move it to `META-INF/versions/{1}`", versioned.version,
                Release::of_class_version(file->major));
    const ClassFile *base = base_record ? open(*base_record, view_.worker.supertype) : nullptr;
    if (!base)
      return;
    const char *help = "give every version of the class the same public and protected members and supertypes";
    if (std::string lost = api_only_in(*base, *file); !lost.empty())
      report(versioned, "the version for Java {0} lacks {1}, which the base class has", versioned.version,
             lost)
          .help(help);
    else if (std::string gained = api_only_in(*file, *base); !gained.empty())
      report(versioned, "the version for Java {0} has {1}, which the base class lacks", versioned.version,
             gained)
          .help(help)
          .finding()
          .severity = Severity::Note;
  }

  PathView &view_;
  const Archive &archive_;
};

void check_multi_release_jars(PathView &view) {
  for (const PathElement *element : view.program.class_path.elements())
    if (element->role == PathElement::Role::Input && element->archive &&
        !element->archive->versioned().empty())
      VersionsCheck(view, *element->archive).run();
}

} // namespace

template <>
Lint lint<Rule::MultiReleaseMismatch>() {
  return {.check_path = check_multi_release_jars};
}

} // namespace classlint
