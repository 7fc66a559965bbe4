// Collects the edits of one unit, which may lie inside each other, and flattens them.
#pragma once

#include "extensions/Translate.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/StringSet.h"

#include <set>

namespace tensorlift::codemod::extensions {

/// Bytes of one of the project's files. It is null where the text is someone else's.
struct Span {
  const SourceFile *File = nullptr;
  unsigned Begin = 0, End = 0;

  explicit operator bool() const { return File; }
  StringRef text() const { return StringRef(File->Text).slice(Begin, End); }
  ArrayRef<Token> tokens() const { return File->outline().tokensIn(Begin, End); }
  Piece copy() const { return {"", "", Begin, End - Begin}; }
};

/// A call or a parameter list as it is written, which may be in the body of a macro.
struct WrittenCall {
  Span Whole;
  std::vector<Span> Arguments;
};

class Editor {
public:
  Editor(clang::ASTContext &Context, const Project &P) : Context(Context), P(P) {}

  /// The token as it is spelled.
  Span tokenAt(clang::SourceLocation Loc) const;
  /// Where an expression is written: in a file, in a macro's argument, or in a macro's body. If
  /// `Parent` lies in a macro's body, so does the result.
  Span spanOf(const clang::Stmt &S, const clang::Stmt *Parent = nullptr) const;
  /// The same, for the place at which its token `Inner` is spelled.
  Span spanAround(const clang::Stmt &S, Span Inner) const;
  /// The list that follows the name at `Loc`, if it has this many entries as it is written.
  std::optional<WrittenCall> callAt(clang::SourceLocation Loc, size_t Arguments) const;

  /// `Cause` is where to report that the text is not ours, or that expansions of it disagree.
  void replace(Span Old, std::vector<Piece> New, clang::SourceLocation Cause);
  /// Goes around any replacement of the same text.
  void wrap(Span Inside, const std::string &Before, const std::string &After,
            clang::SourceLocation Cause);
  /// Takes out a statement or a declaration along with its semicolon, or leaves `Instead`.
  void removeStatement(Span Old, clang::SourceLocation Cause, StringRef Instead = "");
  /// Takes these entries out of a list, along with their commas.
  void removeArguments(const WrittenCall &Call, function_ref<bool(size_t)> Goes,
                       clang::SourceLocation Cause);
  void need(const SourceFile &File, const Translation &T);

  void refuse(clang::SourceLocation Loc, const Twine &Why);
  /// Refuses, unless an edit drops the token.
  void mustGo(clang::SourceLocation Loc, const Twine &Why);
  void mustGo(Span Name, const Twine &Why);

  /// Adds the edits and the obstacles to `Result`.
  void finish(TranslatedUnit &Result);

  struct Nested : Edit {
    bool Wraps = false;
  };
  struct Pending {
    std::vector<Nested> Edits;
    std::map<unsigned, std::string> MustGo;
    Strings Includes, Helpers;
  };

private:
  Span spanInMacro(const clang::Stmt &S) const;
  Span spanBetween(clang::SourceLocation First, clang::SourceLocation Last) const;
  void add(Span Old, std::vector<Piece> New, bool Wraps, clang::SourceLocation Cause);

  clang::ASTContext &Context;
  const Project &P;
  std::map<const SourceFile *, Pending, ByPath> Files;
  std::vector<Obstacle> Obstacles;
};

} // namespace tensorlift::codemod::extensions
