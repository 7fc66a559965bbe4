// What a file holds, judged by its name.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

enum class Language { C, Cxx, Cuda };

/// The language of a source file, judged by its name. Nothing for headers and other files.
std::optional<Language> sourceLanguage(StringRef Path);
bool isHeader(StringRef Path);

/// `Config` is that of setup.cfg and pyproject.toml.
enum class ScriptSyntax { Python, CMake, Make, Shell, Docker, Config };

/// Nothing for a file that cannot say how code is built. Any Python can, on the fly.
std::optional<ScriptSyntax> scriptSyntax(StringRef Path);
inline bool isBuildScript(StringRef Path) { return scriptSyntax(Path).has_value(); }
inline bool isCMakeScript(StringRef Path) { return scriptSyntax(Path) == ScriptSyntax::CMake; }

/// A source or a header.
inline bool isCode(StringRef Path) { return sourceLanguage(Path) || isHeader(Path); }

} // namespace tensorlift::codemod
