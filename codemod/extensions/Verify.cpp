#include "extensions/Verify.h"

#include "edits/Rewrite.h"
#include "findings/Code.h"
#include "support/Files.h"

namespace tensorlift::codemod::extensions {
namespace {

/// The project after a fix, though each file keeps its path.
class PortedProject {
public:
  PortedProject(const Project &Old, const Fix &Whole)
      : Old(Old), Rewrites(applyFixes({&Whole})), New(Old.withTexts(newTexts())) {}

  ParseList parse(ArrayRef<Unit> Units, const Toolchain &Tools, const RuleSet &Rules,
                  const ParseOptions &Options) const {
    ParseList Parses;
    std::vector<ParseJob> Jobs;
    for (Unit U : Units) {
      U.Main = newVersionOf(U.Main);
      for (const SourceFile *&File : U.Reaches)
        File = newVersionOf(File);
      const Unit &Kept = Parses.emplace_back(std::move(U), Evidence()).TU;
      Jobs.push_back({&Kept, /*Full=*/false, /*WithoutShim=*/Kept.Targets});
    }
    std::vector<Evidence> Learned =
        ParseScheduler(New, Tools, Rules, Options).run(Jobs, "Verifying extensions");
    for (auto [Parsed, Result] : llvm::zip_equal(Parses, Learned))
      Parsed.Result = std::move(Result);
    return Parses;
  }

  std::vector<Finding> findUses(const ParseList &Parses, const Toolchain &Tools,
                                const RuleSet &Rules) const {
    OccurrenceIndex Files = indexOccurrences(New, Parses, Rules);
    std::erase_if(Files, [](const auto &Entry) { return Entry.second.Readers.empty(); });
    return findInCode(Files, Parses, New, Rules, Tools, /*UnsafeFixes=*/false);
  }

  Place originOf(const Place &At) const {
    const SourceFile &File = Old.file(At.Path);
    auto Changed = std::ranges::find(Rewrites, &File, &Rewrite::File);
    return {File.Path, Changed == Rewrites.end() ? At.Offset : Changed->originalOffset(At.Offset)};
  }

private:
  std::map<const SourceFile *, StringRef> newTexts() const {
    std::map<const SourceFile *, StringRef> Texts;
    for (const Rewrite &R : Rewrites)
      if (R.File)
        Texts[R.File] = R.Text;
    return Texts;
  }

  /// A binding is not on disk, and has only one version.
  const SourceFile *newVersionOf(const SourceFile *File) const {
    return isFile(File->Path) ? &New.file(File->Path) : File;
  }

  const Project &Old;
  std::vector<Rewrite> Rewrites;
  Project New;
};

Obstacle describeFailure(const Evidence &After, const PortedProject &Ported, const Draft &D) {
  const Diagnostic *Error = After.firstHardError();
  const Place At = Error && !Error->Trail.empty() && isFile(Error->Trail.front().Path)
                       ? Ported.originOf(Error->Trail.front())
                       : Place{D.Script.File->Path, D.Script.Extensions.front().Call.begin()};
  return {At.Path, At.Offset,
          "the C++ would not compile: " + (Error ? Error->Message : After.Failure)};
}

/// Keeps no pointer into the ported project.
Finding inOldText(const Finding &F, const PortedProject &Ported, const Project &Old) {
  const Place At = Ported.originOf({F.File->Path, F.Offset});
  const SourceFile &File = Old.file(At.Path);
  Finding Moved(
      {&File, At.Offset, std::min<unsigned>(F.Length, File.Text.size() - At.Offset), F.Matched},
      F.isFixable()
          ? Reason{Reason::AwaitsPort, "run 'tensorlift fix' again once the extension is ported"}
          : *F.reason());
  Moved.OldSpelling = F.OldSpelling;
  Moved.NewSpelling = F.NewSpelling;
  Moved.Message = F.Message;
  Moved.MustBeResolved = F.MustBeResolved;
  return Moved;
}

} // namespace

std::vector<Finding> verify(Draft &D, const Fix &Whole, ArrayRef<Unit> Results,
                            const Toolchain &Tools, const RuleSet &Rules,
                            const ParseOptions &Options) {
  const PortedProject Ported(D.P, Whole);
  const ParseList Parses = Ported.parse(Results, Tools, Rules, Options);
  for (const Parse &Parsed : Parses)
    if (!Parsed.Result.isComplete())
      D.Obstacles.push_back(describeFailure(Parsed.Result, Ported, D));
  std::vector<Finding> Remaining;
  if (D.Obstacles.empty())
    for (const Finding &F : Ported.findUses(Parses, Tools, Rules))
      if (F.isLegacyUse() || F.needsWork())
        Remaining.push_back(inOldText(F, Ported, D.P));
  return Remaining;
}

} // namespace tensorlift::codemod::extensions
