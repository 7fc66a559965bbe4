// C++ text as tokens, without preprocessing. Offsets count bytes.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

struct Token {
  enum KindTy : uint8_t { Identifier, Literal, Punctuation };

  /// What the preprocessor takes the token for. `lex` leaves it at `Code`; `outline` fills it in.
  enum RoleTy : uint8_t {
    Code,
    MacroBody,
    /// The subject of `#define`, `#undef`, `#ifdef` or `defined`.
    MacroName,
    MacroParameter,
    /// Any other part of an `#if` or `#elif`, or of a `#pragma omp`.
    Condition,
    Directive,
  };

  unsigned Offset = 0;
  unsigned Length = 0;
  KindTy Kind = Punctuation;
  RoleTy Role = Code;
  bool StartsLine = false;

  unsigned end() const { return Offset + Length; }
  StringRef text(StringRef Source) const { return Source.substr(Offset, Length); }
};

/// The tokens of `Source`, without comments. A `$` is part of an identifier.
std::vector<Token> lex(const std::string &Source);

/// How many bytes of backslash-newline `Text` starts with. Clang counts them into the next token.
unsigned leadingSplices(StringRef Text);

/// `Text` with every backslash-newline removed.
std::string withoutSplices(StringRef Text);

bool isKeyword(StringRef Word);
bool isIdentifier(StringRef Word);

} // namespace tensorlift::codemod
