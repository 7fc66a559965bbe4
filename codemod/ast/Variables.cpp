#include "ast/Variables.h"

#include "support/Text.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"

namespace tensorlift::codemod {
namespace {

struct UseFinder : clang::DynamicRecursiveASTVisitor {
  bool VisitDeclRefExpr(clang::DeclRefExpr *E) override {
    if (E->getDecl()->getCanonicalDecl() == Variable)
      Found.push_back(E->getLocation());
    return true;
  }

  const clang::Decl *Variable = nullptr;
  std::vector<clang::SourceLocation> Found;
};

std::vector<clang::SourceLocation>
usesInUnit(const clang::VarDecl &Variable, const RecordedPP &Recorded, clang::ASTContext &Context) {
  UseFinder Finder;
  Finder.Variable = Variable.getCanonicalDecl();
  Finder.ShouldVisitTemplateInstantiations = true;
  for (clang::Decl *D : projectDecls(Context, Recorded))
    Finder.TraverseDecl(D);
  return std::move(Finder.Found);
}

} // namespace

Expected<std::vector<Edit>> removeVariable(const Reference &Ref, const RecordedPP &Recorded,
                                           clang::ASTContext &Context, std::vector<Place> &Uses) {
  const auto *Variable = lastAs<clang::VarDecl>(Ref.Around);
  if (!Variable || isa<clang::ParmVarDecl>(Variable) || Variable->isStaticDataMember())
    return failure("it is not the type of a plain variable");
  const clang::SourceManager &SM = Recorded.sources();
  Spelling Begin = Recorded.spellingOf(Variable->getBeginLoc());
  Spelling Last = Recorded.spellingOf(SM.getExpansionRange(Variable->getEndLoc()).getEnd());
  std::optional<unsigned> First = Recorded.indexOf(Variable->getBeginLoc());
  if (Variable->getBeginLoc().isMacroID() || !First || Begin.File != Last.File)
    return failure("its declaration comes from a macro");
  const SourceFile &File = *Begin.File;
  ArrayRef<Token> Tail = File.outline().tokensIn(Last.Offset, File.Text.size());
  if (Tail.size() < 2 || File.text(Tail[1]) != ";" ||
      Recorded.text(*Recorded.indexOf(Variable->getLocation()) - 2) == "," ||
      !llvm::is_contained({"", ";", "{", "}"}, Recorded.text(*First - 1)))
    return failure("its declaration is not a statement of its own");

  for (clang::SourceLocation Loc : usesInUnit(*Variable, Recorded, Context)) {
    Spelling Use = Recorded.spellingOf(Loc);
    if (!Use.File)
      return failure("a library's macro uses the variable");
    Uses.push_back({Use.File->Path, Use.Offset});
  }

  const clang::Expr *Value = Variable->getInit();
  if (!Value || !Value->HasSideEffects(Context)) {
    auto [From, To] = rangeToRemove(File.Text, Begin.Offset, Tail[1].end());
    return std::vector<Edit>{{From, To - From}};
  }
  unsigned Start = Recorded.spellingOf(SM.getExpansionLoc(Value->getBeginLoc())).Offset;
  if (Variable->getInitStyle() != clang::VarDecl::CInit)
    return failure("its initialiser has to stay, and does not follow an '='");
  if (Variable->hasLocalStorage())
    return std::vector<Edit>{{Begin.Offset, Start - Begin.Offset}};
  // A statement cannot stand here, and the initialiser has to run once.
  std::string Flag =
      "[[maybe_unused]] static const bool " + Variable->getName().str() + "_ready = (";
  return std::vector<Edit>{{Begin.Offset, Start - Begin.Offset, {{Flag}}},
                           {Tail[1].Offset, 1, {{", true);"}}}};
}

} // namespace tensorlift::codemod
