#include "replace/Rename.h"

namespace tensorlift::codemod {
namespace {

/// Removes all but the first `Keep` of the `Count` template arguments that `Tokens` starts with.
Expected<Edit> dropTemplateArgs(const SourceFile &File, ArrayRef<Token> Tokens, unsigned Keep,
                                unsigned Count) {
  const Token *Close = Tokens.empty() || File.text(Tokens.front()) != "<"
                           ? nullptr
                           : File.closingAngle(Tokens.front());
  // Where each argument starts. One after a comma takes that with it.
  std::vector<unsigned> Starts;
  int Depth = 0;
  for (const Token *T = Tokens.begin(); Close && T != Close; T = File.skipGroup(*T)) {
    if (T->Kind == Token::Punctuation)
      Depth += angleDepthChange(File.text(*T));
    if (T == Tokens.begin() || (Depth == 1 && File.text(*T) == ","))
      Starts.push_back(T == Tokens.begin() ? T->end() : T->Offset);
  }
  // A `>>` may close a template in the last argument first.
  if (Close && Starts.size() == Count)
    if (unsigned Begin = Starts[Keep], End = Close->Offset + Depth - 1;
        !StringRef(File.Text).slice(Begin, End).contains('/'))
      return Edit{Begin, End - Begin};
  return failure("its template arguments hold a comment or come from a macro");
}

} // namespace

void appendName(std::vector<Piece> &Pieces, StringRef Name, std::string MustReach) {
  StringRef Identifier = lastComponent(Name);
  if (Identifier != Name)
    Pieces.push_back({Name.drop_back(Identifier.size()).str()});
  Pieces.push_back({Identifier.str(), std::move(MustReach)});
}

Expected<std::vector<Edit>> renameEdits(const Rule &R, const SourceFile &File, SpelledName Old) {
  ArrayRef<Token> From = File.outline().tokensIn(Old.Offset, File.Text.size());
  const Rename &A = *R.action<Rename>();
  StringRef NewName = A.Name;
  // A qualified new name takes the place of the old qualifier too.
  unsigned Begin = NewName.contains("::") ? Old.Begin : Old.Offset;
  // Who wrote `::old::name` wants `::fresh::name`.
  if (StringRef(File.Text).substr(Begin).starts_with("::") && !NewName.starts_with("::"))
    Begin = File.outline().tokensIn(Begin + 1, Old.Offset + 1).front().Offset;
  if (StringRef(File.Text).slice(Begin, Old.Offset).find_first_of("/\\#") != StringRef::npos)
    return failure("its qualifier holds a comment or a line continuation");
  if (llvm::any_of(File.outline().tokensIn(Begin, Old.Offset), [&](const Token &T) {
        return T.Kind != Token::Identifier && File.text(T) != "::";
      }))
    return failure("its qualifier has template arguments or comes from a macro");

  std::vector<Edit> Edits = {{Begin, From.front().end() - Begin}};
  // `::name` says that the name is global, not that the code has to say so.
  appendName(Edits[0].Pieces, scopeOf(NewName).empty() ? lastComponent(NewName) : NewName,
             R.newName());
  Edits[0].Pieces.push_back({A.TemplateArgs});
  if (!A.Append.empty()) {
    const Token *Close =
        From.size() > 1 && File.text(From[1]) == "(" ? File.partnerOf(From[1]) : nullptr;
    if (!Close)
      return failure("it is not followed by its arguments");
    // Replacing the bracket keeps this inside any edit that ends at the same place.
    Edits.push_back({Close->Offset, 1, {{")" + A.Append}}});
  }
  if (A.KeepTemplateArgs && *A.KeepTemplateArgs < Old.TemplateArgs)
    if (Error Failed =
            dropTemplateArgs(File, From.drop_front(), *A.KeepTemplateArgs, Old.TemplateArgs)
                .moveInto(Edits.emplace_back()))
      return Failed;
  return Edits;
}

} // namespace tensorlift::codemod
