#pragma once

#include "loader/source/entry.h"
#include "loader/source/search_paths.h"
#include "loader/source/workers.h"
#include "verifier/base/finding.h"

namespace classlint {

struct PathElement;

struct ClassPathOptions {
  std::vector<std::string> inputs;       ///< Class files, folders and archives.
  std::vector<std::string> dependencies; ///< The elements of `-cp`; `dir/*` is as in `java`.
  unsigned release = 0;                  ///< Selects among a multi-release jar's entries.
  /// Inputs are only listed, under any names: `find` sees the dependencies alone.
  bool isolate = false;
  /// An input that is also on one of these paths is checked there, and is not on the class path.
  std::vector<std::string> module_path;
  std::vector<LoaderOptions> loaders;
};

/// The inputs and then the dependencies, as `java -cp` sees them. Beside them are the paths of the program's
/// other loaders and of its modules.
class ClassPath {
public:
  /// Never fails as a whole: what cannot be opened is in `problems`, and the rest is usable.
  ClassPath(const ClassPathOptions &options, const Workers &workers);
  ~ClassPath();

  /// Every class file to check, shadowed copies too, in class-path order. `inputs()[i]->input` is `i`.
  ArrayRef<const Entry *> inputs() const;
  /// The copy of a class that the JVM would load, or null. Any thread may ask.
  const Entry *find(StringRef name, unsigned search_path = SearchPath::application) const;
  /// Every copy of one class, in class-path order.
  std::vector<const Entry *> copies_of(StringRef name, unsigned search_path = SearchPath::application) const;
  /// The first copy of a class on the path that `entry` is on.
  const Entry *find_beside(const Entry &entry) const { return find(entry.name, entry.source->search_path); }
  ArrayRef<SearchPath> search_paths() const;
  bool has_module_path() const;
  /// Every copy of every indexed class, in class-path order. It is slow, and meant for diagnostics.
  void for_each_entry(function_ref<void(const Entry &)> visit) const;

  /// The class files, folders and archives, in class-path order.
  ArrayRef<const PathElement *> elements() const;

  /// Gives the mapped pages of inputs that have been read back to the system. They can still be read again.
  static void release_pages(ArrayRef<const Entry *> finished);

  ArrayRef<Problem> problems() const;
  /// Elements of `-cp` that `java` passes over too, such as the absent folders that build tools list.
  /// They belong on stderr, and do not change the exit status.
  ArrayRef<Problem> warnings() const;
  /// Findings about whole jars.
  ArrayRef<Finding> findings() const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace classlint
