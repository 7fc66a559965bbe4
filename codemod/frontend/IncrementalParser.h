// Drives Clang's parser through text that is decided on while it runs.
#pragma once

#include "support/LLVM.h"

#include <memory>

namespace clang {
class CompilerInstance;
class Parser;
class SourceLocation;
} // namespace clang

namespace tensorlift::codemod {

class IncrementalParser {
public:
  /// A placeholder for the main file. The parser pauses with the second `;` as its lookahead, and
  /// the first proves that no declaration is open. On one line, Clang would consume both.
  static constexpr llvm::StringLiteral Pause = ";\n;";

  explicit IncrementalParser(clang::CompilerInstance &Compiler);
  ~IncrementalParser();

  /// Gives a file this text in place of that on disk. Returns false if it has been read from there.
  bool provide(StringRef Path, StringRef Text);

  /// Reads a header ahead of the line that includes it, and instantiates what it uses so far.
  /// Returns false if the parse cannot go on from its end.
  bool readAhead(ArrayRef<StringRef> Spellings);

  /// Applies a `-D` flag from here on. Returns false if what has been read knows of the macro.
  bool define(StringRef Flag);

  /// Reads the real main file, and ends the parse. Returns false if reading ahead made a
  /// difference.
  bool finish(StringRef Path);

private:
  class OrderChecker;

  clang::SourceLocation enter(const std::string &Text);
  bool parseUpToPause(clang::SourceLocation First);

  clang::CompilerInstance &Compiler;
  std::unique_ptr<clang::Parser> Parser;
  /// Owned by the preprocessor.
  OrderChecker *Checker;
  bool IsPaused = false;
  std::string Definitions;
};

} // namespace tensorlift::codemod
