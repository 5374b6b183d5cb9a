#pragma once

#include "tools/dump/analysis.h"
#include "tools/dump/raw_class.h"

namespace classlint::dump {

/// A class to be shown.
struct Subject {
  StringRef path;
  const RawClass &file;
  Analysis &analysis;
  StringRef method; ///< As for `RawClass::is_selected`.
};

/// Writes the class in the order of its bytes. Gives whether it marked an error.
bool write_listing(llvm::raw_ostream &out, const Subject &subject);

/// Writes a Graphviz cluster for each method with code. `id` tells the class from others in the same graph.
/// Gives whether it marked an error.
bool write_clusters(llvm::raw_ostream &out, const Subject &subject, size_t id);
void open_graph(llvm::raw_ostream &out);
void close_graph(llvm::raw_ostream &out);

} // namespace classlint::dump
