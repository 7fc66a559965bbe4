// A Python or CMake script as tokens, which is as far as one can be understood without running it.
#pragma once

#include "source/SourceFile.h"

namespace tensorlift::codemod {

class Script {
public:
  static constexpr int TopLevel = Brackets::None;

  struct Lexeme {
    /// In CMake, a word is a whole unquoted argument.
    enum KindTy { Word, String, Symbol } Kind = Symbol;
    StringRef Text;
    /// The index of the innermost bracket that is open around it.
    int Bracket = TopLevel;
    /// For a bracket, the index of the one that matches it.
    int Partner = Brackets::None;

    /// A string without its prefix and quotes, and anything else as it is.
    StringRef content() const;

    bool operator==(StringRef Spelling) const { return Text == Spelling; }
  };

  /// Drops comments and docstrings.
  explicit Script(const SourceFile &File);

  const SourceFile &File;
  const bool IsCMake;

  int size() const { return Lexemes.size(); }
  /// Gives an empty symbol beyond either end.
  Lexeme operator[](int Index) const {
    return 0 <= Index && Index < size() ? Lexemes[Index] : Lexeme();
  }
  unsigned offsetOf(int Index) const;
  /// The last lexeme that starts at or before `Offset`.
  int indexAt(unsigned Offset) const;

  /// The function or command whose arguments `Bracket` opens. Empty if it opens something else.
  StringRef calleeOf(int Bracket) const;

  /// The CMake command, in lower case, that has this lexeme among its arguments.
  std::string commandOf(int Index) const;

  /// Whether a Python statement starts here, on a line of its own. True past the end too.
  bool startsLine(int Index) const;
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

} // namespace tensorlift::codemod
