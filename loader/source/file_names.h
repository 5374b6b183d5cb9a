// What the name of a file or of an archive's entry says.
#pragma once

#include "verifier/base/support.h"

namespace classlint {

constexpr llvm::StringLiteral class_extension = ".class", module_info_file = "module-info.class";

/// `C.class` for `p/C.class`.
inline StringRef last_part(StringRef path) {
  return path.substr(path.rfind('/') + 1);
}

/// `p/C` for `p.C`.
std::string with_slashes(StringRef name);

/// Whether an operating system left this file or folder beside the real ones.
bool is_litter(StringRef path);

/// Whether the path ends in `.class` and is neither litter nor a module descriptor.
bool is_class_path_name(StringRef path);

/// Whether the extension, in any case, is `extension`.
bool has_extension(StringRef path, StringRef extension);

/// Whether the path is that of a jar, war, ear or jmod.
bool is_archive_name(StringRef path);
/// The same, or a zip file.
bool looks_like_archive(StringRef path);

bool is_ascii(StringRef text);

/// Whether a file name has a character beyond U+FFFF, which class files spell as two surrogates.
bool needs_surrogates(StringRef name);
/// A file name in UTF-8 as a class file spells it (JVMS 4.4.7).
std::string with_surrogates(StringRef name);

} // namespace classlint
