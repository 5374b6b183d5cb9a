// One module that a program can use.
#pragma once

#include "loader/source/module_descriptor.h"

#include <llvm/ADT/StringSet.h>

namespace classlint {

struct PathElement;

struct Module {
  /// An automatic module's is made up: its name, packages and services.
  ModuleDescriptor descriptor;
  const PathElement *element = nullptr; ///< Null for one of the JDK's.
  bool is_automatic = false, is_resolved = false;
  /// The other modules that it reads; the empty name is the unnamed module. An automatic one reads all.
  llvm::StringSet<> read;

  // What the descriptor's names point into.
  std::vector<uint8_t> bytes;
  llvm::StringSet<> texts;

  StringRef name() const { return descriptor.name; }
  StringRef keep(StringRef text) { return texts.insert(text).first->first(); }
  bool reads(StringRef other) const { return is_automatic || read.contains(other); }
  /// As resolution sees it. The empty name is the unnamed module.
  bool exports(StringRef package, StringRef reader) const;
  /// As the JVM sees it, to which an open package is exported too.
  bool grants(StringRef package, StringRef reader) const;
};

/// Describes a jar or folder as `java.lang.module.ModuleFinder` does. The error says why that refuses it.
tl::expected<void, std::string> describe_module(const PathElement &element, unsigned release, Module &module);

} // namespace classlint
