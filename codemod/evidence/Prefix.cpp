#include "evidence/Prefix.h"

#include "evidence/CommandLine.h"
#include "support/Files.h"
#include "units/Includes.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace tensorlift::codemod {
namespace {

class Scanner {
public:
  Scanner(const Unit &U, const Project &P, const Toolchain &Tools, const RuleSet &Rules,
          Strings LayerDirs, function_ref<const SourceFile &(const SourceFile &)> Edited)
      : U(U), P(P), Rules(Rules), Edited(Edited), LayerDirs(std::move(LayerDirs)),
        LibraryDirs(libraryDirs(U, Tools)) {
    llvm::append_range(LibraryDirs, Tools.StandardDirs);
    LibraryDirs.push_back(resourcePath("clang/include"));
  }

  Prefix run() && {
    if (llvm::all_of(U.Options.ForcedIncludes,
                     [&](StringRef Path) { return isFile(Path) && scan(P.file(Path)); }))
      scan(*U.Main);
    // Headers after PyTorch's are cheap, and differ from file to file: more units share without.
    if (U.UsesTorch)
      while (!Result.Includes.empty() && !isTorchHeader(Result.Includes.back().Include->Name))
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
      return isGuarded(O);
    unsigned Position = 0;
    for (const Directive &D : O.Directives) {
      if (!O.tokensIn(Position, D.Begin).empty() || !accept(D, File))
        return false;
      Position = D.End;
    }
    return O.tokensIn(Position, File.Text.size()).empty();
  }

  static bool isGuarded(const Outline &O) {
    return llvm::any_of(O.Branches, std::mem_fn(&Branch::IsIncludeGuard)) ||
           llvm::any_of(O.Directives, [](const Directive &D) { return D.Is == D.PragmaOnce; });
  }

  bool accept(const Directive &D, const SourceFile &File) {
    const Outline &O = File.outline();
    switch (D.Is) {
    case Directive::PragmaOnce:
      return true;
    case Directive::Conditional:
      return llvm::any_of(O.Branches, [&](const Branch &B) {
        return B.IsIncludeGuard && (B.Begin == D.End || B.End == D.Begin);
      });
    case Directive::Define:
      Result.MacrosBefore.push_back(D.Name);
      return true;
    case Directive::Include:
      return acceptInclude(D, File);
    default:
      return false;
    }
  }

  bool acceptInclude(const Directive &D, const SourceFile &File) {
    if (D.Name.empty())
      return false;
    if (const SourceFile *Own = resolveInclude(D, File, U.Options, P))
      return scan(*Own);
    // An unguarded file can come again, and would then have lost its include.
    if (!isGuarded(File.outline()) && File.Path != U.Main->Path)
      return false;
    auto Holds = [&](StringRef Dir) { return isFile(Dir + "/" + D.Name); };
    bool InLibrary = llvm::any_of(LibraryDirs, Holds);
    bool Retired = !Rules.triggeredBy(D.Name).empty();
    // The parse has to see a retired header's line, and only the layer's are sure to bear that.
    if (InLibrary ? Retired : llvm::none_of(LayerDirs, Holds))
      return false;
    Result.Includes.push_back({&File, &D, !InLibrary});
    MacroCounts.push_back(Result.MacrosBefore.size());
    return true;
  }

  const Unit &U;
  const Project &P;
  const RuleSet &Rules;
  function_ref<const SourceFile &(const SourceFile &)> Edited;
  Strings LayerDirs, LibraryDirs;
  llvm::SmallPtrSet<const SourceFile *, 8> Visited;
  /// How many macros came before each include.
  std::vector<size_t> MacroCounts;
  Prefix Result;
};

} // namespace

std::string Prefix::text() const {
  std::string Text;
  for (const Line &L : Includes)
    Text += "#include <" + L.Include->Name + ">\n";
  return Text;
}

void Prefix::blankOut(Overlay &Files) const {
  for (const auto &[File, Include, InLayer] : Includes) {
    if (InLayer)
      continue;
    std::string &Text = Files.try_emplace(File->Path, File->Text).first->second;
    std::replace_if(
        Text.begin() + Include->Begin, Text.begin() + Include->End,
        [](char C) { return C != '\n' && C != '\r'; }, ' ');
  }
}

Prefix findPrefix(const Unit &U, const Project &P, const Toolchain &Tools, const RuleSet &Rules,
                  Strings LayerDirs, function_ref<const SourceFile &(const SourceFile &)> Edited) {
  return Scanner(U, P, Tools, Rules, std::move(LayerDirs), Edited).run();
}

} // namespace tensorlift::codemod
