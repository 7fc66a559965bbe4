#include "findings/OwnLerp.h"

#include "clang/Basic/DiagnosticSema.h"

namespace tensorlift::codemod {
namespace {

constexpr StringRef OldName = "lerp", NewName = "own_lerp";

/// Nothing if the file has the new name, or has the old one as a member, a qualified name, a macro
/// or anything but a function.
std::optional<std::vector<Edit>> editsIn(const SourceFile &File) {
  std::vector<Edit> Edits;
  ArrayRef<Token> Tokens = File.outline().Tokens;
  auto TextAt = [&](size_t I) { return I < Tokens.size() ? File.text(Tokens[I]) : ""; };
  for (auto [I, T] : llvm::enumerate(Tokens)) {
    if (TextAt(I) == NewName)
      return std::nullopt;
    if (TextAt(I) != OldName)
      continue;
    if ((T.Role != Token::Code && T.Role != Token::MacroBody) || TextAt(I + 1) != "(" ||
        llvm::is_contained({".", "->", "::", "##"}, TextAt(I - 1)))
      return std::nullopt;
    Edits.push_back({T.Offset, T.Length, {{NewName.str()}}});
  }
  return Edits;
}

} // namespace

std::vector<Finding> renameOwnLerp(const Diagnostic &Error, const Rule &R, const Project &P,
                                   const ParseList &Parses) {
  const Place &Clash = Error.Trail.front();
  const Token *Name = P.file(Clash.Path).outline().tokenAt(Clash.Offset);
  if (Error.Id != clang::diag::err_using_decl_conflict_reverse || !Name ||
      P.file(Clash.Path).text(*Name) != OldName)
    return {};
  std::vector<Finding> Found;
  for (StringRef Path : llvm::make_filter_range(P.files(), isCode)) {
    const SourceFile &File = P.file(Path);
    if (!StringRef(File.Text).contains(OldName))
      continue;
    const std::optional<std::vector<Edit>> Edits = editsIn(File);
    if (!Edits || (!Edits->empty() && File.Owner != Ownership::Given))
      return {};
    if (Edits->empty())
      continue;
    const Use At = Use::ofToken(File, Path == Clash.Path ? Clash.Offset : Edits->front().Offset, R);
    Finding &F = Found.emplace_back(At, Fix{{{At, *Edits}}});
    F.Group = F.OldSpelling = OldName;
    F.NewSpelling = NewName;
    for (const Parse &Parsed : Parses)
      if (!Parsed.Discarded && llvm::is_contained(Parsed.TU.Reaches, &File))
        F.Witnesses.push_back(&Parsed);
  }
  return Found;
}

} // namespace tensorlift::codemod
