// Libraries that are nobody's target, but that projects include. rules/third-party lists them.
#pragma once

#include "project/Project.h"
#include "target/Toolchain.h"

namespace tensorlift::codemod {

struct ThirdPartyLibrary {
  /// "Eigen"
  std::string Name;
  /// How the names of its headers start: "Eigen/", "png.h".
  Strings HeaderPrefixes;
  /// Its include folders, below a prefix such as `/usr` or below Python's packages.
  Strings Folders;
  /// The packages that have its headers. Each may be empty.
  std::string Debian, Conda, Pip;
  /// Whether it is a rival of the targets, so that a file which uses it is not theirs to port.
  bool IsFramework = false;
  /// A folder that holds one of these files is a copy of it.
  Strings Landmarks = {};
  /// Whether it is the toolkit of other hardware than NVIDIA's.
  bool IsAccelerator = false;
};

/// The library that `#include <Header>` is likely to mean, or null.
const ThirdPartyLibrary *libraryOf(StringRef Header);

/// The landmarks of all these libraries.
Strings thirdPartyLandmarks();

/// The usual folders of the libraries that have these headers, for those of them which neither
/// `Searched` nor the toolchain provides. Other frameworks are not looked for.
Strings findUsualFolders(ArrayRef<std::string> Headers, ArrayRef<std::string> Searched,
                         const Toolchain &Tools);

/// A sentence that says whose the header is, and how to get it. Empty if nothing is known.
std::string adviseOnMissingHeader(StringRef Header, const Project &P, const Toolchain &Tools);

} // namespace tensorlift::codemod
