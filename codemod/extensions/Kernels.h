// From an object file that a build script links to the nvcc command in a shell script that made it.
#pragma once

#include "project/Project.h"
#include "replace/Edit.h"

namespace tensorlift::codemod::extensions {

struct Kernel {
  /// Null if it is not known.
  const SourceFile *Source = nullptr;
  /// The flags that change what it computes. Nothing if the command has some that are not known.
  std::optional<Strings> Flags = {};
};

/// Looks at the scripts and makefiles in the object's folder and above it. The source is below
/// `Folder`.
Kernel findKernel(StringRef Object, StringRef Folder, const Project &P);

struct ShellCommand {
  const SourceFile *Script;
  /// Its lines.
  ByteRange Range;
  Strings Words;
};

/// The commands at or above `Source` that run nvcc on a file of its name, the nearest first.
std::vector<ShellCommand> commandsCompiling(const SourceFile &Source, const Project &P);

} // namespace tensorlift::codemod::extensions
