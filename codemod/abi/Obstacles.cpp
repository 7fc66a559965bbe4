#include "abi/Obstacles.h"

#include "abi/Errors.h"
#include "abi/Routes.h"
#include "source/Language.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace tensorlift::codemod {
namespace {

constexpr StringRef PythonCallId = "tensorlift/python-call";
constexpr StringRef ReleaseId = "tensorlift/release-limit";
constexpr StringRef ReleasesId = "tensorlift/releases";

struct Releases {
  /// The second is empty if there is no limit.
  llvm::VersionTuple Oldest, Newest;
};

std::string describe(Releases Range, const BackEnd &Chosen) {
  return "once it is built, the binary runs on " + Chosen.Library + " " +
         Range.Oldest.getAsString() +
         (Range.Newest.empty() ? " and later" : " to " + Range.Newest.getAsString());
}

/// Whether the finding holds for a build on the shim, even in a unit that has no error.
bool outlastsShim(const Finding &F) {
  using enum BuildMatcher::KindTy;
  if (const auto *Setting = F.Matched->matcher<BuildMatcher>())
    return !llvm::is_contained({Standard, Gpu, StringAbi, Flag}, Setting->Kind);
  if (const auto *Construct = F.Matched->matcher<ConstructMatcher>())
    return Construct->Kind != ConstructMatcher::Deprecation;
  return F.Matched->isAboutScripts() || F.Matched->matcher<UndeclaredMatcher>();
}

void describeCall(const AnnotatedCall &Call, const Route &Taken, const ObstacleContext &Context,
                  Obstacles &Found, Releases &Range) {
  const BackEnd &Chosen = *Context.Tools.Chosen;
  const std::string Name = "'" + Call.Callee + "'";
  auto Add = [&](StringRef Id, const std::string &Text) {
    Found.Remarks.push_back({Call.At.Path,
                             Context.P.file(Call.At.Path).position(Call.At.Offset).Line, Id,
                             Name + Text});
  };
  if (Taken.UsesPython)
    Add(PythonCallId, " goes through Python");
  else if (!Taken.PythonWhen.empty())
    Add(PythonCallId,
        " goes through Python when '" + llvm::join(Taken.PythonWhen, "' or '") + "' has a value");

  if (Chosen.Oldest < Taken.Oldest) {
    Range.Oldest = std::max(Range.Oldest, Taken.Oldest);
    const std::string Need = " needs " + Chosen.Library + " " + Taken.Oldest.getAsString();
    const llvm::VersionTuple Wanted =
        std::ranges::find(Context.Tools.Targets, Chosen.Library, &Target::Library)->MinVersion;
    if (!Wanted.empty() && Wanted < Taken.Oldest)
      Found.Findings.push_back(obstacleAt(Call.At, "too-new", Name + Need, "", Context));
    else
      Add(ReleaseId, Need);
  }
  if (!Taken.Newest.empty()) {
    Range.Newest = Range.Newest.empty() ? Taken.Newest : std::min(Range.Newest, Taken.Newest);
    Add(ReleaseId, " throws after " + Chosen.Library + " " + Taken.Newest.getAsString() +
                       ", the last release with this operator");
  }
}

/// A project can declare one of the library's inner functions for itself. Such code compiles, and
/// then has nothing to link with.
void findBorrowedFunctions(const ParseList &Parses, const ObstacleContext &Context,
                           Obstacles &Found) {
  llvm::StringSet<> Defined, Read;
  std::vector<const AnnotatedCall *> Uses;
  for (const Parse &Parsed : Parses) {
    // Without the library's headers, a unit does not know its namespaces.
    if (Parsed.Result.isComplete() && !Parsed.TU.Targets.empty())
      Read.insert(Parsed.TU.Main->Path);
    for (const AnnotatedCall &Call : Parsed.Result.AnnotatedCalls) {
      if (Call.Annotation == "defined")
        Defined.insert(Call.Callee);
      else if (Call.Annotation == "declared" && !Parsed.TU.Speculative)
        Uses.push_back(&Call);
    }
  }
  for (const AnnotatedCall *Use : Uses) {
    auto MayDefine = [Name = StringRef(Use->Callee).rsplit("::").second, &Read,
                      &Context](const std::string &Path) {
      return !Read.contains(Path) && sourceLanguage(Path) &&
             StringRef(Context.P.file(Path).Text).contains(Name);
    };
    if (!Defined.contains(Use->Callee) && llvm::none_of(Context.P.files(), MayDefine) &&
        llvm::none_of(Context.P.skippedSources(), MayDefine))
      Found.Findings.push_back(obstacleAt(
          Use->At, "unsupported",
          "'" + Use->Callee + "' is not available on " + Context.Tools.Chosen->Name,
          "the project only declares it, so it would have to come from the library", Context));
  }
}

/// A header's lines come once from each unit that includes it.
template <typename T, typename Projection>
void removeRepeats(std::vector<T> &List, Projection Key) {
  std::ranges::stable_sort(List, {}, Key);
  List.erase(std::ranges::unique(List, {}, Key).begin(), List.end());
}

} // namespace

Expected<Obstacles> findObstacles(std::vector<Finding> Legacy, const ParseList &Parses,
                                  const ObstacleContext &Context) {
  const BackEnd &Chosen = *Context.Tools.Chosen;
  Expected<Routes> Table = Routes::read(Chosen);
  if (!Table)
    return Table.takeError();
  Obstacles Found;
  Releases Range{Chosen.Oldest, {}};
  // The back end's rules match its errors like any others, but without their wording.
  std::erase_if(Legacy, [&](const Finding &F) { return F.Matched->pack() == Chosen.Pack; });
  llvm::copy_if(Legacy, std::back_inserter(Found.Findings), outlastsShim);
  explainErrors(Parses, Legacy, Context, Found);
  findBorrowedFunctions(Parses, Context, Found);
  for (const Parse &Parsed : Parses)
    if (!Parsed.TU.Speculative)
      for (const AnnotatedCall &Call : Parsed.Result.AnnotatedCalls)
        describeCall(Call, Table->of(Call), Context, Found, Range);
  removeRepeats(Found.Findings, &Use::key);
  removeRepeats(Found.Remarks, [](const Remark &R) { return std::tie(R.Path, R.Line, R.Message); });
  const auto Client = llvm::find_if(Parses, [](const Parse &P) { return !P.TU.Targets.empty(); });
  if (Client != Parses.end())
    Found.Remarks.push_back({Client->TU.Main->Path, 1, ReleasesId, describe(Range, Chosen)});
  return Found;
}

void describeObstacles(const Obstacles &Found, Report &R) {
  std::erase_if(R.Failures, [&](const Failure &F) { return Found.Explained.contains(F.Path); });
  // A comment that silences a legacy use has a purpose that this run does not see.
  R.Remarks = Found.Remarks;
  if (const size_t Calls = std::ranges::count(Found.Remarks, PythonCallId, &Remark::Id))
    R.Notes.push_back("the binary needs a Python interpreter for " + counted(Calls, "call"));
  if (llvm::any_of(R.Findings,
                   [](const Finding &F) { return F.Matched->matcher<ExtensionMatcher>(); }))
    R.Notes.emplace_back(
        "the sources of an extension with an old builder are judged only once 'fix' "
        "has ported them; 'exec --abi stable' can also build them as they are");
}

} // namespace tensorlift::codemod
