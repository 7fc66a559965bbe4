// Where a flag can be taken out of a build script, with no other change to what the script does.
#pragma once

#include "replace/Edit.h"
#include "scripts/Script.h"

#include "llvm/ADT/StringMap.h"

namespace tensorlift::codemod {

struct Removal {
  Edit Cut;
  /// The bracket that opens the list or command.
  int List = 0;
  /// Whether that list must keep an entry, and has nothing but GPU flags.
  bool ListNeedsEntry = false;
  /// `Cut` plus the comma before it, for a flag that ends up last in its list.
  std::optional<Edit> CutAtEnd = {};
};

/// Knows the places that are safe. In each, the flag is a whole entry of a list that is only added
/// to and handed to the compiler, so that nothing depends on the list's length or order.
class RemovalFinder {
public:
  /// `All` are the project's scripts, since CMake files share their variables.
  RemovalFinder(const Script &S, ArrayRef<Script> All) : S(S), All(All) {}

  std::optional<Removal> find(ByteRange Flag);

  /// Whether nothing in the scripts looks at the entries of this variable, which may be one of the
  /// environment.
  bool isOnlyPassedOn(StringRef Variable);

private:
  std::optional<Removal> findInPython(ByteRange Flag);
  std::optional<Removal> findInCMake(ByteRange Flag);
  /// The same for the Python expression in the lexemes from `First` to `Last`.
  bool isOnlyPassedOn(int First, int Last);
  bool isAssignedSafely(int LastOfTarget);
  bool isHarmlessInPython(int Index, StringRef Variable);

  const Script &S;
  ArrayRef<Script> All;
  llvm::StringMap<bool> Variables;
  /// The same variables, in the order in which they were first asked about.
  std::vector<StringRef> Order;
};

} // namespace tensorlift::codemod
