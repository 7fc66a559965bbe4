#include "verify/ShimUses.h"

#include "source/Declarations.h"
#include "support/Files.h"

#include <set>

namespace tensorlift::codemod {
namespace {

const llvm::StringSet<> &identifiersOf(const SourceFile &File) {
  struct Identifiers : std::optional<llvm::StringSet<>> {};
  std::optional<llvm::StringSet<>> &Names = File.memo<Identifiers>();
  if (!Names) {
    Names.emplace();
    for (const Token &T : File.outline().Tokens)
      if (T.Kind == Token::Identifier)
        Names->insert(File.text(T));
  }
  return *Names;
}

/// What a target's shim declares and no rule looks for, judged from its tokens.
class ShimIndex {
public:
  ShimIndex(const Target &T, const RuleSet &Rules) : T(T), Rules(Rules) {
    for (const Rule *R : Rules.all())
      Known.insert(R->trigger());
    for (const Strings *Paths : {&T.Compat.ForcedIncludes, &T.Compat.FirstDirs, &T.Compat.LastDirs})
      for (const std::string &Path : *Paths)
        read(Path);
  }

  bool mayServe(ArrayRef<const SourceFile *> Files) {
    // A name in a namespace is within reach only of code that mentions the namespace.
    auto IsSpelled = [&](StringRef Scope) {
      return Scope.empty() || llvm::any_of(Files, [&](const SourceFile *File) {
               return identifiersOf(*File).contains(Scope);
             });
    };
    for (const SourceFile *File : Files) {
      for (const Directive &D : File->outline().Directives)
        if (D.Kind == Directive::Include && !isKnown(D.Name) &&
            !findIn(T.Compat.LastDirs, D.Name).empty())
          return true;
      for (StringRef Name : identifiersOf(*File).keys())
        if (llvm::any_of(scopesOf(Name), IsSpelled))
          return true;
    }
    return false;
  }

private:
  void read(const std::string &Path) {
    for (const std::string &Entry : listDirectory(Path))
      read(Entry);
    if (isFile(Path))
      Headers.try_emplace(Path, Path, readFileOrEmpty(Path), Ownership::Foreign);
  }

  bool isKnown(StringRef Name) const {
    return Known.contains(Name) || !Rules.triggeredBy(Name).empty();
  }

  /// The innermost namespace of each declaration of the name.
  const Strings &scopesOf(StringRef Name) {
    auto [It, IsNew] = Scopes.try_emplace(Name);
    if (!IsNew || isKnown(Name))
      return It->second;
    for (const SourceFile &Header : llvm::make_second_range(Headers))
      if (identifiersOf(Header).contains(Name))
        for (const Declaration &D : findDeclarations(Header, Name))
          if (D.Kind != Declaration::Namespace)
            appendUnique(It->second, D.Scope.empty() ? std::string() : D.Scope.back());
    return It->second;
  }

  const Target &T;
  const RuleSet &Rules;
  llvm::StringSet<> Known;
  std::map<std::string, SourceFile> Headers;
  llvm::StringMap<Strings> Scopes;
};

} // namespace

const Rule &shimRule() {
  static const Pack NoPack;
  static const Rule R = [] {
    Rule Result;
    Result.Id = "tensorlift/legacy-layer";
    Result.Parent = &NoPack;
    return Result;
  }();
  return R;
}

Finding needsShim(const SourceFile &File, unsigned Offset, const Diagnostic &Error) {
  return {{&File, Offset, 1, &shimRule()},
          Reason{Reason::NeedsShim,
                 "without the legacy headers it does not compile: " + Error.Message}};
}

std::vector<Finding> findUsesOfShims(ArrayRef<Finding> Findings, const ParseList &Parses,
                                     const Project &P, const RuleSet &Rules, const Toolchain &Tools,
                                     ParseScheduler &Parser) {
  std::set<std::pair<const Parse *, const Target *>> WithUses;
  for (const Finding &F : Findings)
    if (F.isFixable() || !F.Matched->isAdvisory())
      for (const Parse *Witness : F.Witnesses)
        WithUses.emplace(Witness, &Tools.targetOf(*F.Matched));

  std::map<const Target *, ShimIndex> Shims;
  std::vector<ParseJob> Jobs;
  for (const Parse &Parsed : Parses) {
    const Unit &U = Parsed.TU;
    if (U.Speculative || U.Main->Owner != Ownership::Given || !Parsed.Result.isComplete() ||
        !U.SuppliedHeaders.empty())
      continue;
    auto Files = llvm::map_to_vector(Parsed.Result.Files,
                                     [&](const FileEvidence &File) { return &P.file(File.Path); });
    std::vector<const Target *> Suspects;
    for (const Target *T : U.Shimmed)
      if (!T->Compat.empty() && !WithUses.contains({&Parsed, T}) &&
          Shims.try_emplace(T, *T, Rules).first->second.mayServe(Files))
        Suspects.push_back(T);
    if (!Suspects.empty())
      Jobs.push_back({&U, /*Full=*/false, std::move(Suspects)});
  }

  std::vector<Finding> Found;
  std::set<std::pair<const SourceFile *, unsigned>> Places;
  for (auto [Job, Without] : llvm::zip_equal(Jobs, Parser.run(Jobs, "Trying without the shim"))) {
    const Diagnostic *Error = Without.firstHardError();
    if (!Error)
      continue;
    std::pair At(Job.TU->Main, 0U);
    if (!Error->Trail.empty())
      At = {&P.file(Error->Trail.front().Path), Error->Trail.front().Offset};
    if (Places.insert(At).second)
      Found.push_back(needsShim(*At.first, At.second, *Error));
  }
  return Found;
}

} // namespace tensorlift::codemod
