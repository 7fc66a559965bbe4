// Where a flag can be taken out of a build script, with no other change to what the script does.
#pragma once

#include "scripts/Variables.h"

#include "llvm/ADT/StringMap.h"

namespace tensorlift::codemod {

inline bool isOneOf(Script::Lexeme L, std::initializer_list<StringRef> Spellings) {
  return llvm::is_contained(Spellings, L.Text);
}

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
  RemovalFinder(const Script &S, const Variables &Known) : S(S), Known(Known) {}

  std::optional<Removal> find(ByteRange Flag);
  /// The same for a flag that no other can stand in for, such as a library. It is also taken out of
  /// a string of several flags, and out of CMake's lists of libraries.
  std::optional<Removal> findAnywhere(ByteRange Flag);

  /// Whether nothing in the scripts looks at the entries of this variable, which may be one of the
  /// environment.
  bool isOnlyPassedOn(StringRef Variable);

private:
  std::optional<Removal> cut(size_t Begin, size_t End, int List) const;
  std::optional<Removal> findInPython(ByteRange Flag);
  std::optional<Removal> findInCMake(ByteRange Flag);
  std::optional<Removal> findInShell(ByteRange Flag);
  /// Whether these words of a shell script reach nothing but a compiler's command line.
  bool reachesOnlyCompiler(const Script &In, StringRef Words);
  /// The same for the Python expression in the lexemes from `First` to `Last`.
  bool isOnlyPassedOn(int First, int Last);
  bool isAssignedSafely(int LastOfTarget);
  bool isHarmlessInPython(int Index, StringRef Variable);
  /// Whether the scripts that import this one only pass the variable on. Nothing if there are none.
  std::optional<bool> isPassedOnByImporters(StringRef Variable);

  const Script &S;
  const Variables &Known;
  /// Whether the question is about a variable of a module that this script imports.
  bool IsImporter = false;
  llvm::StringMap<bool> Answers;
  /// The same variables, in the order in which they were first asked about.
  std::vector<StringRef> Order;
};

} // namespace tensorlift::codemod
