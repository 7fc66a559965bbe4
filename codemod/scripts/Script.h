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

  /// Whether the script looks for the flag at `Offset`, takes it out or talks about it, and so does
  /// not set it.
  bool onlyMentions(unsigned Offset) const;

  /// The offsets at which Python spells this dotted name, and not a longer one.
  std::vector<unsigned> findDottedName(StringRef Name) const;

  /// The text, with spaces in place of everything that is no lexeme.
  std::string withoutProse() const;

private:
  std::vector<Lexeme> Lexemes;
};

} // namespace tensorlift::codemod
