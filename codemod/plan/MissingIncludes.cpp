#include "plan/MissingIncludes.h"

#include "plan/Relevance.h"

#include "llvm/ADT/Sequence.h"

namespace tensorlift::codemod {
namespace {

/// The namespaces that a using-directive or a definition opens anywhere in the file.
void addOpenedNamespaces(const SourceFile &File, Strings &Opened) {
  ArrayRef<Token> Rest = File.outline().Tokens;
  while (!(Rest = Rest.drop_until([&](const Token &T) {
            return File.text(T) == "namespace";
          })).empty()) {
    std::string Name;
    for (Rest = Rest.drop_front();
         !Rest.empty() && (Rest[0].Kind == Token::Identifier || File.text(Rest[0]) == "::");
         Rest = Rest.drop_front())
      Name += File.text(Rest[0]);
    appendUnique(Opened, Name + "::");
  }
}

/// A variable whose type is undeclared is undeclared in turn, and may be called `count` or `time`.
bool seemsDeclaredIn(const SourceFile &File, StringRef Name) {
  ArrayRef<Token> All = File.outline().Tokens;
  return llvm::any_of(llvm::seq<size_t>(1, std::max<size_t>(All.size(), 2) - 1), [&](size_t I) {
    StringRef Before = File.text(All[I - 1]), After = File.text(All[I + 1]);
    return File.text(All[I]) == Name && All[I - 1].Role == Token::Code &&
           (Before == ">" || (isIdentifier(Before) && !isKeyword(Before))) &&
           llvm::is_contained({";", "=", "(", "{", "[", ",", ")"}, After);
  });
}

} // namespace

std::vector<Provider> providersFor(const Diagnostic &Error, const SourceFile &File, const Unit &U,
                                   HeaderIndex &Index, const Toolchain &Tools) {
  StringRef Name = Error.Undeclared;
  if (Name.empty() || seemsDeclaredIn(File, Name))
    return {};
  Strings Scopes = {""};
  addOpenedNamespaces(File, Scopes);
  for (const SourceFile *Reached : U.Reaches)
    if (Reached->Owner != Ownership::Foreign)
      addOpenedNamespaces(*Reached, Scopes);
  std::vector<Provider> All;
  for (const std::string &Scope : Scopes)
    llvm::append_range(All, Index.providersOf(Scope + Name.str(), U.Lang, [&](const Rule &R) {
      return canReach(U, R, Tools);
    }));
  return All;
}

/// Whether a rule accounts for the error: the name is gone, and no header will bring it back.
bool IncludeSearch::isKnownUse(const Place &At) const {
  const SourceFile &File = P.file(At.Path);
  auto Read = std::ranges::find(Failed.Result.Files, File.Path, &FileEvidence::Path);
  return Read != Failed.Result.Files.end() &&
         llvm::any_of(Read->Occurrences, [&](const Occurrence &S) {
           return S.Offset == At.Offset && S.Kind == OccurrenceKind::Legacy && S.Removed;
         });
}

std::optional<Unit> IncludeSearch::guess() {
  Guesses.clear();
  // A header that is not found may declare anything, and one that is read alone may rely on others.
  if (Failed.Result.missesHeader() ||
      (Failed.TU.Speculative && !sourceLanguage(Failed.TU.Main->Path)))
    return std::nullopt;
  Unit U = Failed.TU;
  std::map<std::pair<StringRef, const SourceFile *>, std::vector<Provider>> Asked;
  for (const Diagnostic &Error : Failed.Result.Diagnostics) {
    auto At = llvm::find_if(Error.NeededAt, [&](const Place &Next) {
      return P.file(Next.Path).Owner == Ownership::Given;
    });
    if (At == Error.NeededAt.end())
      continue;
    const SourceFile &File = P.file(At->Path);
    auto [Providers, IsNew] = Asked.try_emplace({Error.Undeclared, &File});
    if (IsNew)
      Providers->second = providersFor(Error, File, Failed.TU, Index, Tools);
    auto Next = llvm::find_if(Providers->second, [&](const Provider &From) {
      return !Refuted.contains({Error.Undeclared, From.Header}) &&
             !llvm::is_contained(Failed.TU.SuppliedHeaders, From.Header) &&
             (From.IsLegacy || !isKnownUse(*At));
    });
    if (Next == Providers->second.end())
      continue;
    Guesses.push_back({&Error, *At, *Next});
    appendUnique(U.SuppliedHeaders, Next->Header);
  }
  return Guesses.empty() ? std::nullopt : std::optional(std::move(U));
}

void IncludeSearch::learn(Unit Tried, Evidence Learned) {
  auto CountInLibraries = [](const Evidence &E) {
    return std::ranges::count(E.Diagnostics, true, &Diagnostic::InLibrary);
  };
  bool BreaksMore = !Learned.Failure.empty() || Learned.missesHeader() ||
                    CountInLibraries(Learned) > CountInLibraries(Failed.Result);
  // A wrong header leaves the name undeclared, or causes another error in its place.
  llvm::StringSet<> Remaining;
  for (const Diagnostic &Error : Learned.Diagnostics)
    Remaining.insert_range(std::array{Error.Where, Error.Undeclared});
  size_t Before = Refuted.size();
  for (const Guess &G : Guesses)
    if (BreaksMore || Remaining.contains(G.Error->Where) || Remaining.contains(G.Error->Undeclared))
      Refuted.emplace(G.Error->Undeclared, G.From.Header);
  if (Refuted.size() != Before)
    return;

  for (const Guess &G : Guesses)
    if (!G.From.IsLegacy)
      Failed.MissingIncludes.push_back({G.At, G.Error->Undeclared, G.From.Header, G.From.Matched});
  Failed.TU = std::move(Tried);
  Failed.Result = std::move(Learned);
}

} // namespace tensorlift::codemod
