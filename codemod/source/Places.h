// Moves the places that a message names from one version of a file to another. It goes by the
// wording, since a message may quote the compiler's, which has its places only as text.
#pragma once

#include "source/SourceFile.h"

namespace tensorlift::codemod {

/// `Message`, with each "a.cpp", "a.cpp:3" and "a.cpp:3:5" in the file at `Path`, which holds
/// `Text`, replaced by the place in `Origin` that it came from.
std::string mapPlaces(StringRef Message, StringRef Path, StringRef Text, const SourceFile &Origin,
                      function_ref<unsigned(unsigned)> OffsetInOrigin);

} // namespace tensorlift::codemod
