#include "driver/PortInline.h"

#include "findings/InlineSources.h"
#include "findings/Verdict.h"
#include "source/Places.h"
#include "support/Files.h"
#include "support/TemporaryFolder.h"

#include <set>

namespace tensorlift::codemod {
namespace {

/// Brings what a run says of the copies back to the Python files.
class Importer {
public:
  Importer(const RunResult &Run, std::map<std::string, const InlineSource *> Copies)
      : Run(Run), Copies(std::move(Copies)) {}

  void addTo(Report &Out) {
    for (const Rewrite &R : Run.Rewrites)
      for (const Rewrite::Change &C : R.Changes)
        addEdit(*Copies.at(R.File->Path), C.Old, StringRef(R.Text).slice(C.New.Begin, C.New.End));
    for (const Finding &F : Run.Outcome.Findings)
      if (Copies.contains(F.File->Path) && !F.isFixable())
        ByFile[Copies.at(F.File->Path)->File].Unfixed.emplace(useOf(F).Offset, F.Matched);
    for (const Finding &F : Run.Outcome.Findings)
      if (Copies.contains(F.File->Path))
        addFinding(F);
    for (auto &[File, Results] : ByFile)
      finish(Results, Out.Findings);
    for (const Failure &F : Run.Outcome.Failures)
      if (Copies.contains(F.Path)) {
        Failure &Own = Out.Failures.emplace_back(Copies.at(F.Path)->File->Path);
        for (const std::string &Cause : F.Causes)
          Own.Causes.push_back(withOwnPlaces(Cause));
      }
    Out.Units = Run.Outcome.Units;
  }

private:
  struct FileResults {
    std::set<Edit> Edits;
    /// Why the edits cannot be made.
    std::string Obstacle;
    std::set<std::pair<unsigned, const Rule *>> Unfixed, Seen;
    std::vector<Finding> Findings;
  };

  Use useOf(const Finding &F) const {
    const InlineSource &Source = *Copies.at(F.File->Path);
    return {Source.File, Source.Value.Offsets[F.Offset], F.Length, F.Matched};
  }

  /// The text, with each place in a copy given as the place in its Python file.
  std::string withOwnPlaces(std::string Text) const {
    for (const auto &[Path, Source] : Copies)
      Text = mapPlaces(Text, Path, Source->Value.Text, *Source->File,
                       [&](unsigned Offset) { return Source->Value.Offsets[Offset]; });
    return Text;
  }

  void addEdit(const InlineSource &Source, ByteRange Old, StringRef Text) {
    FileResults &Results = ByFile[Source.File];
    if (std::optional<Edit> InFile = editInLiteral(Source, Old, Text))
      Results.Edits.insert(std::move(*InFile));
    else
      Results.Obstacle = "the new code does not fit into the string at " +
                         Source.File->place(Source.Value.Offsets[Old.Begin]);
  }

  void addFinding(const Finding &F) {
    Use At = useOf(F);
    FileResults &Results = ByFile[At.File];
    if (F.isFixable() && Results.Unfixed.contains({At.Offset, At.Matched}))
      Results.Obstacle = "several sources share the string at " + At.place();
    else if (Results.Seen.emplace(At.Offset, At.Matched).second) {
      Finding &Own = F.isFixable()
                         ? Results.Findings.emplace_back(At, Fix())
                         : Results.Findings.emplace_back(
                               At, Reason{F.reason()->Kind, withOwnPlaces(F.reason()->Text)});
      Own.OldSpelling = F.OldSpelling;
      Own.NewSpelling = F.NewSpelling;
      Own.MustBeResolved = F.MustBeResolved;
    }
  }

  /// The edits were verified together, and so make one fix.
  static void finish(FileResults &Results, std::vector<Finding> &Out) {
    sortFindings(Results.Findings);
    auto Whole = std::make_shared<Fix>();
    for (const Finding &F :
         llvm::make_filter_range(Results.Findings, std::mem_fn(&Finding::isFixable))) {
      Whole->Uses.push_back({F});
      Whole->Prerequisites.push_back({Prerequisite::ChangesTogether, F});
    }
    if (!Whole->Uses.empty())
      Whole->Uses.front().Edits.assign(Results.Edits.begin(), Results.Edits.end());
    if (std::ranges::adjacent_find(Results.Edits, [](const Edit &A, const Edit &B) {
          return A.end() > B.Offset;
        }) != Results.Edits.end())
      Results.Obstacle = "several sources share a string, and need different edits in it";
    Objections Raised;
    for (Finding &F : Results.Findings)
      if (F.isFixable()) {
        F.Proposed = Whole;
        if (!Results.Obstacle.empty())
          Raised.push_back({F, {Reason::NoSafeEdit, Results.Obstacle}});
      }
    llvm::append_range(Out, decide(std::move(Results.Findings), Raised));
  }

  const RunResult &Run;
  /// By their paths.
  std::map<std::string, const InlineSource *> Copies;
  std::map<const SourceFile *, FileResults, ByPath> ByFile;
};

} // namespace

Expected<Report> portInlineSources(const Project &P, const Settings &Options,
                                   const RuleSet &Rules) {
  InlineSources Sources = findInlineSources(P, Rules);
  Report Out;
  Out.Findings = std::move(Sources.Computed);
  if (Sources.Literal.empty())
    return Out;

  Expected<TemporaryFolder> Scratch = TemporaryFolder::create("tensorlift-inline");
  if (!Scratch)
    return Scratch.takeError();
  Settings Own;
  Own.Files.Paths = {Scratch->path()};
  Own.CompilerFlags = Options.CompilerFlags;
  Own.Libraries = Options.Libraries;
  Own.UnsafeFixes = Options.UnsafeFixes;
  Own.Parsing = Options.Parsing;
  // It marks the top of a project.
  if (Error Failed = writeFile(joinPath(Scratch->path(), "pyproject.toml"), ""))
    return Failed;
  std::map<std::string, const InlineSource *> Copies;
  for (const InlineSource &Source : Sources.Literal) {
    std::string Path = joinPath(Scratch->path(), Twine(Copies.size()) + Source.Extension);
    if (Error Failed = writeFile(Path, Source.Value.Text))
      return Failed;
    Copies[Path] = &Source;
    appendUnique(Own.CompilerFlags.IncludeDirs, parentPath(Source.File->Path));
  }
  Expected<RunResult> Run = runPipeline(Own, Rules, RunMode::Diff);
  if (!Run)
    return Run.takeError();
  Importer(*Run, std::move(Copies)).addTo(Out);
  return Out;
}

} // namespace tensorlift::codemod
