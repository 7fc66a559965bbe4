// A generic file is compiled once for each element type, by a header of the old API that includes
// it. No edit suits all the types, so an extension that has such a file is not ported.
#pragma once

#include "extensions/Discover.h"
#include "units/Units.h"

namespace tensorlift::codemod::extensions {

/// Gives an obstacle and the kept files to each script that builds a generic file. For generic
/// code that none of them builds, it adds a script without extensions. Returns the sources that no
/// other step may edit either.
std::vector<const SourceFile *> keepGenericCode(std::vector<BuildScript> &Scripts, const Project &P,
                                                const UnitMaker &Maker, const CApi &Api);

} // namespace tensorlift::codemod::extensions
