// The modules from which a Python script takes the values that it builds with.
#pragma once

#include "python/Resolver.h"

namespace tensorlift::codemod {

/// The files that define something on which the builds of these scripts depend. All of a setup.py
/// is its build. Elsewhere that is each call of a function of the module `Builder`, and each
/// argument such as `extra_cflags`.
std::vector<const SourceFile *> modulesBehindBuilds(ArrayRef<const SourceFile *> Scripts,
                                                    StringRef Builder,
                                                    const python::Resolver &Names);

/// Whether the file has a statement that may import the module, judged by its name.
bool mayImport(const SourceFile &File, const SourceFile &Module);

/// Whether the offset is in an `import` statement.
bool isInImport(const SourceFile &File, unsigned Offset);

} // namespace tensorlift::codemod
