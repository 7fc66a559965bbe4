#include "frontend/MacroTestListener.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace tensorlift::codemod {

void MacroTestListener::If(SourceLocation Loc, SourceRange, ConditionValueKind) {
  const SourceManager &SM = PP.getSourceManager();
  auto [File, Offset] = SM.getDecomposedLoc(Loc);
  StringRef Text = SM.getBufferData(File);
  Lexer Line(SM.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(), Text.begin() + Offset,
             Text.end());
  Line.setParsingPreprocessorDirective(true);
  for (clang::Token T; Line.LexFromRawLexer(T), !T.isOneOf(tok::eod, tok::eof);)
    if (T.is(tok::raw_identifier) && T.getLocation() != Loc)
      macroTested(*PP.LookUpIdentifierInfo(T), Loc);
}

void MacroTestListener::Elif(SourceLocation Loc, SourceRange Condition, ConditionValueKind Value,
                             SourceLocation) {
  if (Value != CVK_NotEvaluated)
    If(Loc, Condition, Value);
}

void MacroTestListener::MacroExpands(const clang::Token &Name, const MacroDefinition &Macro,
                                     SourceRange, const MacroArgs *) {
  const MacroInfo *Info = Macro.getMacroInfo();
  if (!Info || !PP.isParsingIfOrElifDirective())
    return;
  for (const clang::Token &T : Info->tokens())
    if (T.is(tok::identifier) && Info->getParameterNum(T.getIdentifierInfo()) < 0)
      macroTested(*T.getIdentifierInfo(),
                  PP.getSourceManager().getExpansionLoc(Name.getLocation()));
}

void MacroTestListener::Ifdef(SourceLocation Loc, const clang::Token &Name,
                              const MacroDefinition &) {
  macroTested(*Name.getIdentifierInfo(), Loc);
}
void MacroTestListener::Ifndef(SourceLocation Loc, const clang::Token &Name,
                               const MacroDefinition &) {
  macroTested(*Name.getIdentifierInfo(), Loc);
}
void MacroTestListener::Elifdef(SourceLocation Loc, const clang::Token &Name,
                                const MacroDefinition &) {
  macroTested(*Name.getIdentifierInfo(), Loc);
}
void MacroTestListener::Elifndef(SourceLocation Loc, const clang::Token &Name,
                                 const MacroDefinition &) {
  macroTested(*Name.getIdentifierInfo(), Loc);
}

} // namespace tensorlift::codemod
