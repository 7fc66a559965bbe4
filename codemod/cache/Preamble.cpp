#include "cache/Preamble.h"

#include "frontend/CommandLine.h"
#include "support/Files.h"
#include "units/Includes.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace tensorlift::codemod {
namespace {

class Scanner {
public:
  Scanner(const Unit &U, const Project &P, const Toolchain &Tools, const RuleSet &Rules,
          Strings ShimDirs, function_ref<const SourceFile &(const SourceFile &)> Edited)
      : U(U), P(P), Rules(Rules), Edited(Edited), ShimDirs(std::move(ShimDirs)),
        LibraryDirs(libraryDirs(U, Tools)) {
    llvm::append_range(LibraryDirs, Tools.StandardDirs);
    LibraryDirs.push_back(resourcePath("clang/include"));
  }

  Preamble run() && {
    if (llvm::all_of(U.Options.ForcedIncludes,
                     [&](StringRef Path) { return isFile(Path) && scan(P.file(Path)); }))
      scan(*U.Main);
    // Headers after the target's are cheap, and differ from file to file: more units share without.
    auto IsOfTarget = [&](StringRef Header) {
      return llvm::any_of(U.Targets, [&](const Target *T) { return T->hasOrHad(Header); });
    };
    if (!U.Targets.empty())
      while (!Result.Includes.empty() && !IsOfTarget(Result.Includes.back().Include->Name))
        Result.Includes.pop_back();
    Result.MacrosBefore.resize(Result.Includes.empty() ? 0
                                                       : MacroCounts[Result.Includes.size() - 1]);
    return std::move(Result);
  }

private:
  /// Returns whether the prefix goes on after this file.
  bool scan(const SourceFile &Original) {
    const SourceFile &File = Edited(Original);
    const Outline &O = File.outline();
    if (!Visited.insert(&Original).second)
      return O.isGuarded();
    return llvm::all_of(O.leadingDirectives(),
                        [&](const Directive &D) { return accept(D, File); }) &&
           std::ranges::count(O.Tokens, Token::Code, &Token::Role) == 0;
  }

  bool accept(const Directive &D, const SourceFile &File) {
    switch (D.Kind) {
    case Directive::Define:
      Result.MacrosBefore.push_back(D.Name);
      return true;
    case Directive::Include:
      return acceptInclude(D, File);
    default:
      return File.outline().isPartOfGuard(D);
    }
  }

  bool acceptInclude(const Directive &D, const SourceFile &File) {
    if (D.Name.empty())
      return false;
    if (const SourceFile *Own = resolveInclude(D, File, U.Options, P))
      return scan(*Own);
    // An unguarded file can come again, and would then have lost its include.
    if (!File.outline().isGuarded() && File.Path != U.Main->Path)
      return false;
    bool InLibrary = !findIn(LibraryDirs, D.Name).empty();
    bool Retired = !Rules.triggeredBy(D.Name).empty();
    // The parse has to see a retired header's line, and only a shim's are sure to bear that.
    if (InLibrary ? Retired : findIn(ShimDirs, D.Name).empty())
      return false;
    Result.Includes.push_back({&File, &D, !InLibrary});
    MacroCounts.push_back(Result.MacrosBefore.size());
    return true;
  }

  const Unit &U;
  const Project &P;
  const RuleSet &Rules;
  function_ref<const SourceFile &(const SourceFile &)> Edited;
  Strings ShimDirs, LibraryDirs;
  llvm::SmallPtrSet<const SourceFile *, 8> Visited;
  /// How many macros came before each include.
  std::vector<size_t> MacroCounts;
  Preamble Result;
};

} // namespace

std::string Preamble::text() const {
  std::string Text;
  for (const Line &L : Includes)
    Text += "#include <" + L.Include->Name + ">\n";
  return Text;
}

void Preamble::blankOut(Overlay &Files) const {
  for (const auto &[File, Include, InShim] : Includes) {
    if (InShim)
      continue;
    std::string &Text = Files.try_emplace(File->Path, File->Text).first->second;
    std::replace_if(
        Text.begin() + Include->Begin, Text.begin() + Include->End,
        [](char C) { return C != '\n' && C != '\r'; }, ' ');
  }
}

Preamble findPreamble(const Unit &U, const Project &P, const Toolchain &Tools, const RuleSet &Rules,
                      Strings ShimDirs,
                      function_ref<const SourceFile &(const SourceFile &)> Edited) {
  return Scanner(U, P, Tools, Rules, std::move(ShimDirs), Edited).run();
}

} // namespace tensorlift::codemod
