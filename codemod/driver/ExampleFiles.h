// Writes the examples of a pack as projects.
#pragma once

#include "edits/Rewrite.h"
#include "rules/Rule.h"

namespace tensorlift::codemod {

/// An example, and where it is laid out.
struct Case {
  const Rule *Tested;
  const Example *Shown;
  std::string Folder, Prelude;
  /// Empty if the example is a unit of its own. Otherwise it stands in this namespace, in a header,
  /// and one unit includes all such headers of the folder.
  std::string Namespace = {};
  /// What is wrong with it. Empty if nothing is.
  std::string Fault = {};

  std::string path() const;
  /// What stands before and after the example in its file.
  std::string lead() const;
  std::string trail() const;
};

/// Whether the example can neither affect others in its unit, nor pass because of them.
bool canShareUnit(const Case &C);

/// Writes the examples as they are before the fix, and gives the paths to run on.
Expected<Strings> layOut(ArrayRef<Case *> Cases);

/// Puts the fixed files in their place. Unlike `fix`, it does not wait for the disk after each.
Error layOutFixed(ArrayRef<Rewrite> Rewrites);

} // namespace tensorlift::codemod
