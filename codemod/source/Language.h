// What a file holds, judged by its name.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

enum class Language { C, Cxx, Cuda };

/// The language of a source file, judged by its name. Nothing for headers and other files.
std::optional<Language> sourceLanguage(StringRef Path);
bool isHeader(StringRef Path);
bool isCMakeScript(StringRef Path);
/// CMake, or any Python, which may build an extension on the fly.
bool isBuildScript(StringRef Path);

/// A source or a header.
inline bool isCode(StringRef Path) { return sourceLanguage(Path) || isHeader(Path); }

} // namespace tensorlift::codemod
