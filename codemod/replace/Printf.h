// From a printf format to the arguments of a macro that streams them one after another.
#pragma once

#include "replace/Semantics.h"
#include "source/SourceFile.h"

namespace tensorlift::codemod {

/// One argument of the old call.
struct FormatArgument {
  ArrayRef<Token> Code;
  /// Its type in each expansion and instantiation. Empty if no parse knows.
  std::vector<TypeFacts> Types = {};
};

/// The edits that turn `"got %d of %s", n, name` into `"got ", n, " of ", name`, which prints the
/// same text. The format is the first of `Arguments`.
Expected<std::vector<Edit>> unformat(const SourceFile &File, ArrayRef<FormatArgument> Arguments);

} // namespace tensorlift::codemod
