#include "compile/Blame.h"

#include "source/Scopes.h"
#include "support/Files.h"
#include "support/Text.h"
#include "target/ThirdParty.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

/// A line in the text that the findings refer to.
struct Origin {
  /// Null for a file that a fix creates.
  const SourceFile *File;
  unsigned Offset;

  unsigned line() const { return File->position(Offset).Line; }
};

unsigned offsetOfLine(StringRef Text, unsigned Line) {
  size_t Offset = 0;
  for (; Line > 1 && lineEnd(Text, Offset) < Text.size(); --Line)
    Offset = lineEnd(Text, Offset);
  return Offset;
}

Origin originOf(const SourceLine &At, EditedTree Edits, const Project &P) {
  const auto *R = std::ranges::find(Edits.Rewrites, At.Path, &Rewrite::Path);
  if (R != Edits.Rewrites.end())
    return {R->File, R->originalOffset(offsetOfLine(R->Text, At.Line))};
  const SourceFile &File = P.file(At.Path);
  return {&File, offsetOfLine(File.Text, At.Line)};
}

/// Whether the message quotes a name that is spelled on the line of the finding.
bool quotesNameAt(StringRef Message, const Finding &F) {
  const StringRef Text = F.File->Text;
  return llvm::any_of(
      F.File->outline().tokensIn(lineBegin(Text, F.Offset), lineEnd(Text, F.Offset)),
      [&](const Token &T) {
        const std::string Name = F.File->text(T).str();
        return T.Kind == Token::Identifier && (Message.starts_with("'" + Name + "' ") ||
                                               Message.contains("identifier \"" + Name + "\""));
      });
}

class Explainer {
public:
  Explainer(const Unit &U, const Report &R, bool AreFixesMade) {
    for (const SourceFile *File : U.Reaches)
      for (const Finding &F : findingsIn(R.Findings, *File))
        if (R.fails(F) && !(F.isFixable() && AreFixesMade))
          Remaining.push_back(&F);
  }

  bool explains(StringRef Message, Origin At) {
    return At.File && llvm::any_of(Remaining, [&](const Finding *F) {
             if (F->File == At.File && F->File->position(F->Offset).Line == At.line())
               return true;
             // What follows from a fixable use is found by compiling its fix. For the others we go
             // by where errors spread: through a function, and to the users of a declaration.
             return !F->isFixable() && (isInSameFunction(*F, At) || quotesNameAt(Message, *F));
           });
  }

private:
  bool isInSameFunction(const Finding &F, Origin At) {
    const StringRef Function = Around.at(*F.File, F.Offset);
    return F.File == At.File && !Function.empty() && Function == Around.at(*At.File, At.Offset);
  }

  std::vector<const Finding *> Remaining;
  Scopes Around;
};

} // namespace

std::vector<BlamedError> blame(ArrayRef<CompilerError> Errors, const Unit &U, EditedTree Edits,
                               const Report &R, const Project &P, const Toolchain &Tools) {
  Explainer Findings(U, R, /*AreFixesMade=*/!Edits.Rewrites.empty());
  std::vector<BlamedError> Blamed;
  for (const CompilerError &E : Errors) {
    std::vector<SourceLine> Own = E.Trail;
    std::erase_if(
        Own, [&](const SourceLine &At) { return P.ownershipOf(At.Path) == Ownership::Foreign; });
    BlamedError New{Own.empty() ? SourceLine{Edits.pathOf(*U.Main), 1} : Own.front(), E.Message,
                    llvm::any_of(Own, [&](const SourceLine &At) {
                      return Findings.explains(E.Message, originOf(At, Edits, P));
                    })};
    New.Place.Line = std::max(New.Place.Line, 1U);
    if (!E.Trail.empty() && E.Trail.front() != New.Place)
      New.Message +=
          " (at " + E.Trail.front().Path + ":" + llvm::utostr(E.Trail.front().Line) + ")";
    if (!E.missingHeader().empty() && !New.IsExplained)
      if (std::string Advice = adviseOnMissingHeader(E.missingHeader(), P, Tools); !Advice.empty())
        New.Message += "; " + Advice;
    if (Origin At = originOf(New.Place, Edits, P); At.File && !Edits.IsWritten)
      New.Place = {At.File->Path, At.line()};
    if (std::ranges::find(Blamed, New.Place, &BlamedError::Place) == Blamed.end())
      Blamed.push_back(std::move(New));
  }
  return Blamed;
}

} // namespace tensorlift::codemod
