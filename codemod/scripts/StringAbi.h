// The ABI of libstdc++'s `std::string`, where a build forces one.
#pragma once

#include "scripts/Setting.h"
#include "scripts/Variables.h"

namespace tensorlift::codemod {

/// Gives `_GLIBCXX_USE_CXX11_ABI` the value `Needed` wherever the script sets it to the other.
std::vector<OutdatedSetting> findWrongAbi(const Script &S, const Variables &Known, bool Needed);

/// The same for the `#define` lines of a source or header.
std::vector<OutdatedSetting> findWrongAbi(const SourceFile &Code, bool Needed);

} // namespace tensorlift::codemod
