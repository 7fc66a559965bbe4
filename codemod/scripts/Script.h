// A build script as tokens, which is as far as one can be understood without running it.
#pragma once

#include "source/Language.h"
#include "source/SourceFile.h"

#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {

class Script {
public:
  static constexpr int TopLevel = Brackets::None;

  struct Lexeme {
    /// In CMake, a word is a whole unquoted argument, and in a shell it is any argument.
    enum KindTy { Word, String, Symbol } Kind = Symbol;
    StringRef Text;
    /// Whether a statement starts with it. Not set for CMake.
    bool StartsStatement = false;
    /// The index of the innermost bracket that is open around it.
    int Bracket = TopLevel;
    /// For a bracket, the index of the one that matches it.
    int Partner = Brackets::None;

    /// A string without its prefix and quotes, and anything else as it is.
    StringRef content() const;
    /// Whether it is one of Python's f-strings.
    bool isFormatted() const;

    bool operator==(StringRef Spelling) const { return Text == Spelling; }
  };

  /// Drops comments and docstrings.
  explicit Script(const SourceFile &File);

  const SourceFile &File;
  const ScriptSyntax Syntax;

  bool isPython() const { return Syntax == ScriptSyntax::Python; }
  bool isCMake() const { return Syntax == ScriptSyntax::CMake; }
  bool isShellLike() const { return !isPython() && !isCMake(); }

  int size() const { return Lexemes.size(); }
  /// Gives an empty symbol beyond either end.
  Lexeme operator[](int Index) const {
    return 0 <= Index && Index < size() ? Lexemes[Index] : Lexeme();
  }
  unsigned offsetOf(int Index) const;
  /// The last lexeme that starts at or before `Offset`.
  int indexAt(unsigned Offset) const;
  /// The same for the start of a part of the file.
  int indexOf(StringRef Part) const { return indexAt(Part.data() - File.Text.data()); }
  /// The text of the lexemes in [Begin, End), and what is between them.
  StringRef textOf(int Begin, int End) const;

  /// Whether the script has `include FILE` or `source FILE` for the other, judged by its name.
  bool includes(const Script &Other) const;

  /// The function or command whose arguments `Bracket` opens. Empty if it opens something else.
  StringRef calleeOf(int Bracket) const;

  /// The CMake command, in lower case, that has this lexeme among its arguments.
  std::string commandOf(int Index) const;

  /// True beyond either end too.
  bool startsStatement(int Index) const {
    return Index <= 0 || Index >= size() || Lexemes[Index].StartsStatement;
  }
  /// The lexeme after this one, or after its partner if it opens a bracket.
  int skipGroup(int Index) const { return std::max(Index, (*this)[Index].Partner) + 1; }
  /// The first lexeme after the Python argument, element or value that goes on at `Index`.
  int endOfExpression(int Index) const;

  /// What a script does with a flag that it spells.
  enum class Role { Sets, Prints, LooksFor, TakesOut };
  Role roleOf(int Index) const;

  /// The offsets at which Python spells this dotted name, and not a longer one.
  std::vector<unsigned> findDottedName(StringRef Name) const;

  /// The text, with spaces in place of everything that is no lexeme.
  std::string withoutProse() const;

private:
  std::vector<Lexeme> Lexemes;
};

/// A match of a regular expression, and then its groups.
using Groups = llvm::SmallVector<StringRef>;

/// Each match in `Text`. The search goes on after the group `Through`.
std::vector<Groups> findAll(const llvm::Regex &Pattern, StringRef Text, unsigned Through = 0);

} // namespace tensorlift::codemod
