// Tells of each macro on which a conditional directive depends.
#pragma once

#include "support/LLVM.h"

#include "clang/Lex/PPCallbacks.h"

namespace tensorlift::codemod {

/// Clang's own callbacks leave out a name that `#if` takes as 0 because it is no macro.
class MacroTestListener : public clang::PPCallbacks {
protected:
  explicit MacroTestListener(clang::Preprocessor &PP) : PP(PP) {}

  /// `Name` need not be defined, and one directive may report it more than once.
  virtual void macroTested(const clang::IdentifierInfo &Name, clang::SourceLocation Loc) = 0;

  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &Macro,
                    clang::SourceRange, const clang::MacroArgs *) override;

  clang::Preprocessor &PP;

private:
  void If(clang::SourceLocation Loc, clang::SourceRange, ConditionValueKind) override;
  void Elif(clang::SourceLocation Loc, clang::SourceRange Condition, ConditionValueKind Value,
            clang::SourceLocation) override;
  void Ifdef(clang::SourceLocation Loc, const clang::Token &Name,
             const clang::MacroDefinition &) override;
  void Ifndef(clang::SourceLocation Loc, const clang::Token &Name,
              const clang::MacroDefinition &) override;
  void Elifdef(clang::SourceLocation Loc, const clang::Token &Name,
               const clang::MacroDefinition &) override;
  void Elifndef(clang::SourceLocation Loc, const clang::Token &Name,
                const clang::MacroDefinition &) override;
};

} // namespace tensorlift::codemod
