// Small class files, module descriptors, JDK images and class paths for the tests of sources.
#pragma once

#include "loader/source/class_path.h"
#include "tests/support/catch.h"
#include "tests/support/class_builder.h"
#include "tests/support/jar_builder.h"
#include "tests/support/scratch_folder.h"

namespace classlint::testing {

using Texts = std::vector<std::string>;

std::string utf8_constant(StringRef text);

/// A class with no members. `mark` is a constant by which copies can be told apart.
std::string class_named(StringRef name, StringRef mark = "", unsigned major_version = 52);
/// The mark of the class, `absent`, or the problem of reading it.
std::string mark_of(const Entry *entry);

struct ModuleSample {
  std::string name;
  Texts exported, concealed, required, used, provided;
  Texts exported_to_friends, required_statically;
  bool is_incubator = false;
};
std::string module_info(const ModuleSample &module, unsigned release);

/// Writes a JDK's `lib/modules`.
class ImageBuilder {
public:
  /// Adds the descriptor, and a class `A` in each package.
  ImageBuilder &add(const ModuleSample &module, unsigned release);
  ImageBuilder &add(StringRef module, StringRef path, StringRef contents, bool is_packed = false);
  /// The offset of a text among the image's strings.
  uint32_t string(StringRef text);
  /// One layer of compression: the header, and then `stream`.
  std::string packed(StringRef method, StringRef stream, uint64_t unpacked_size);
  std::string build();

private:
  uint32_t locate(StringRef module, StringRef parent, StringRef base, StringRef extension, StringRef contents,
                  bool is_packed = false);
  std::string hash_table() const;

  std::string strings_ = std::string(1, '\0'), locations_ = std::string(1, '\0'), data_;
  std::vector<std::pair<std::string, uint32_t>> names_;
  std::vector<std::pair<std::string, std::string>> folders_; ///< A dotted package, and a module that has it.
  Texts modules_;
};

/// Opens class paths in a scratch folder. Paths go in and come out relative to it.
class PathFixture : public ScratchFolder {
public:
  void open(const Texts &inputs, const Texts &dependencies = {});
  void write_class(StringRef root, StringRef name, StringRef mark = "") const;
  void link(StringRef relative, StringRef target) const;

  Texts files() const;
  Texts names() const;
  /// Each as `file: message`.
  Texts problems() const { return describe(class_path->problems()); }
  Texts warnings() const { return describe(class_path->warnings()); }
  std::string found(StringRef name) const { return mark_of(class_path->find(name)); }
  std::string relative(StringRef file) const;

  unsigned release = 17, threads = 2;
  bool isolate = false;
  std::optional<ClassPath> class_path;

private:
  Texts describe(ArrayRef<Problem> list) const;
};

/// A jar with one class.
std::string jar_of(StringRef name, StringRef mark = "");

} // namespace classlint::testing
