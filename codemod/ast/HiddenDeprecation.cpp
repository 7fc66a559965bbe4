#include "ast/HiddenDeprecation.h"

#include "support/LLVM.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace tensorlift::codemod {

static bool isDeprecationMacro(StringRef Name) {
  static const llvm::Regex Marks("^[A-Z0-9_]*DEPRECATED[A-Z0-9_]*$"),
      Silences("(^|_)(NO|NOT|NON|UN)_?DEPRECATED|SUPPRESS|IGNORE|DISABLE|SILENCE|ALLOW|WARNING|"
               "(^|_)(PUSH|POP|BEGIN|END|RESTORE)(_|$)");
  return Marks.match(Name) && !Silences.match(Name);
}

/// A macro that expands to nothing is not in the declaration's range, so this reads the text
/// between the end of what comes before and the `;` or the body.
static bool isDeclaredWithMacro(const FunctionDecl &Function) {
  const ASTContext &Context = Function.getASTContext();
  const SourceManager &SM = Context.getSourceManager();
  // One macro may declare several overloads.
  if (!Function.getLocation().isFileID() || Function.getLocation().isInvalid())
    return false;
  auto [File, NameOffset] = SM.getDecomposedLoc(Function.getLocation());
  Lexer Raw(File, SM.getBufferOrFake(File), SM, Context.getLangOpts());
  bool IsMarked = false, InDirective = false;
  for (clang::Token T; !Raw.LexFromRawLexer(T);) {
    if (T.isAtStartOfLine())
      InDirective = T.is(tok::hash);
    if (InDirective)
      continue;
    if (T.isOneOf(tok::semi, tok::l_brace, tok::r_brace)) {
      if (SM.getFileOffset(T.getLocation()) > NameOffset)
        break;
      IsMarked = false;
    }
    IsMarked |= T.is(tok::raw_identifier) && isDeprecationMacro(T.getRawIdentifier());
  }
  return IsMarked;
}

bool hasHiddenDeprecation(const FunctionDecl &Function) {
  auto IsMarked = [](const NamedDecl *D) {
    const FunctionDecl *Overload = D->getUnderlyingDecl()->getAsFunction();
    return Overload && Overload->isDeprecated();
  };
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern(/*ForDefinition=*/false);
  return llvm::none_of(
             Function.getDeclContext()->getRedeclContext()->lookup(Function.getDeclName()),
             IsMarked) &&
         isDeclaredWithMacro(*(Pattern ? Pattern : &Function)->getFirstDecl());
}

} // namespace tensorlift::codemod
