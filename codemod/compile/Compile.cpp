#include "compile/Compile.h"

#include "compile/Blame.h"
#include "support/Files.h"
#include "support/Text.h"

#include "clang/Basic/DiagnosticSema.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

/// Of each kind, explained or not. The later errors of a compiler are mostly echoes.
constexpr size_t MaxErrorsPerUnit = 10;

struct Outcome {
  std::vector<BlamedError> Errors;
  std::string Failure;
};

/// sm_80 is the oldest that has all the types and atomics which code takes for granted today.
unsigned commonGpu(const Toolchain &Tools) {
  return Tools.Cuda && Tools.Cuda->Version >= 11000
             ? std::max(80U, Tools.Cuda->oldestArchitecture())
             : 0;
}

Expected<std::vector<Outcome>> compileAll(ArrayRef<BuiltUnit> Units, EditedTree Edits,
                                          const CompileContext &Context, const Report &R,
                                          StringRef Label) {
  Expected<std::vector<Compilation>> Results =
      runCompilers(Units, Edits, Context.Tools, Context.Options, Label);
  if (!Results)
    return Results.takeError();
  std::vector<Outcome> Outcomes;
  for (auto [Built, Result] : llvm::zip_equal(Units, *Results))
    Outcomes.push_back({blame(Result.Errors, Built.TU, Edits, R, Context.P, Context.Tools),
                        std::move(Result.Failure)});
  return Outcomes;
}

bool hasFixes(const Unit &U, const Report &R) {
  return llvm::any_of(U.Reaches, [&](const SourceFile *File) {
    return llvm::any_of(findingsIn(R.Findings, *File),
                        [&](const Finding &F) { return F.isFixable() && R.fails(F); });
  });
}

/// An error far from any finding may still follow from one. It does if the fixes remove it.
Error explainByFixing(ArrayRef<BuiltUnit> Units, llvm::MutableArrayRef<Outcome> Outcomes,
                      const CompileContext &Context, const Report &R) {
  std::vector<BuiltUnit> Doubtful;
  std::vector<Outcome *> Owners;
  for (auto [Built, Before] : llvm::zip_equal(Units, Outcomes))
    if (!llvm::all_of(Before.Errors, std::mem_fn(&BlamedError::IsExplained)) &&
        hasFixes(Built.TU, R)) {
      Doubtful.push_back(Built);
      Owners.push_back(&Before);
    }
  if (Doubtful.empty())
    return Error::success();
  const std::vector<Rewrite> Rewrites = applyFixes(acceptedFixes(R.Findings));
  Expected<std::vector<Outcome>> Fixed =
      compileAll(Doubtful, {Rewrites}, Context, R, "Compiling with the fixes");
  if (!Fixed)
    return Fixed.takeError();
  for (auto [Before, After] : llvm::zip_equal(Owners, *Fixed))
    for (BlamedError &E : Before->Errors)
      E.IsExplained |=
          After.Failure.empty() &&
          std::ranges::find(After.Errors, E.Place, &BlamedError::Place) == After.Errors.end();
  return Error::success();
}

/// A header's error comes once from each unit that includes it, and is reported once.
void reportErrors(ArrayRef<BuiltUnit> Units, ArrayRef<Outcome> Outcomes, Report &R) {
  struct Entry {
    const BlamedError *Error;
    Language Lang;
  };
  std::map<SourceLine, Entry> ByPlace;
  for (auto [Built, Result] : llvm::zip_equal(Units, Outcomes)) {
    size_t Explained = 0, Unexplained = 0;
    for (const BlamedError &E : Result.Errors)
      if (++(E.IsExplained ? Explained : Unexplained) <= MaxErrorsPerUnit)
        if (Entry &Known = ByPlace[E.Place];
            !Known.Error || (Known.Error->IsExplained && !E.IsExplained))
          Known = {&E, Built.TU.Lang};
  }
  for (const auto &[Place, First] : ByPlace)
    (First.Error->IsExplained ? R.Remarks : R.Mistakes)
        .push_back(
            {Place.Path, Place.Line, CompilerErrorId,
             (First.Lang == Language::Cuda ? "nvcc: " : "the compiler: ") + First.Error->Message});
}

/// Takes the sources that compile out of the failures. Returns whether each one does.
std::map<std::string, bool> dropAccepted(ArrayRef<BuiltUnit> Units, ArrayRef<Outcome> Outcomes,
                                         Report &R) {
  // A file may be built with several commands.
  std::map<std::string, bool> Compiles;
  for (auto [Built, Result] : llvm::zip_equal(Units, Outcomes))
    Compiles.try_emplace(Built.TU.Main->Path, true).first->second &=
        Result.Errors.empty() && Result.Failure.empty();
  Strings Unread;
  for (const BuiltUnit &Built : Units) {
    const std::string &Path = Built.TU.Main->Path;
    if (!Compiles.at(Path) ||
        !std::erase_if(R.Failures, [&](const Failure &F) { return F.Path == Path; }))
      continue;
    Unread.push_back(displayPath(Path));
    for (Finding &F : R.Findings)
      F.MustBeResolved |= F.MayBeHidden && llvm::is_contained(Built.TU.Reaches, F.File);
  }
  if (!Unread.empty())
    R.Notes.push_back("these compile, though Clang could not read all of them and may have missed "
                      "uses: " +
                      llvm::join(shortened(std::move(Unread), "more file"), ", "));
  return Compiles;
}

void reportFailures(ArrayRef<BuiltUnit> Units, ArrayRef<Outcome> Outcomes, Report &R) {
  for (auto [Built, Result] : llvm::zip_equal(Units, Outcomes)) {
    const std::string &Path = Built.TU.Main->Path;
    if (Result.Failure.empty())
      continue;
    auto Known = std::ranges::find(R.Failures, Path, &Failure::Path);
    appendUnique((Known == R.Failures.end() ? R.Failures.emplace_back(Path) : *Known).Causes,
                 Result.Failure);
  }
  const std::map<std::string, bool> Compiles = dropAccepted(Units, Outcomes, R);
  R.Notes.push_back("the compilers accept " +
                    llvm::utostr(llvm::count(llvm::make_second_range(Compiles), true)) + " of " +
                    counted(Compiles.size(), "source") +
                    (R.Mode == RunMode::Check ? "" : " after the fixes") + "; nothing was linked");
}

void chooseGpus(llvm::MutableArrayRef<BuiltUnit> Units, const CompileContext &Context) {
  for (BuiltUnit &One : Units)
    if (One.Gpu == 0)
      One.Gpu = Context.Tools.Cuda && Context.Gpu >= Context.Tools.Cuda->oldestArchitecture()
                    ? Context.Gpu
                    : commonGpu(Context.Tools);
}

/// No compiler finds a header that is missing, or a name that is undeclared and stays so.
bool mayBeDialect(const Parse &Parsed, const Project &P, const Report &R) {
  auto IsFixed = [&](const Diagnostic &Error) {
    if (Error.Trail.empty())
      return false;
    const SourceFile &File = P.file(Error.Trail.front().Path);
    return llvm::any_of(findingsIn(R.Findings, File), [&](const Finding &F) {
      return F.isFixable() &&
             File.position(F.Offset).Line == File.position(Error.Trail.front().Offset).Line;
    });
  };
  auto IsCertain = [&](const Diagnostic &Error) {
    // nvcc leaves this one to the host compiler, which a check of the syntax does not run.
    if (Error.Id == clang::diag::err_using_decl_conflict_reverse &&
        Parsed.TU.Lang == Language::Cuda)
      return !IsFixed(Error);
    if (Error.Undeclared.empty() || StringRef(Error.Message).starts_with("no matching"))
      return !Error.MissingHeader.empty();
    return !IsFixed(Error);
  };
  return !Parsed.TU.Speculative && Parsed.Result.Failure.empty() && !Parsed.Result.isComplete() &&
         std::ranges::count(R.Failures, Parsed.TU.Main->Path, &Failure::Path) != 0 &&
         llvm::none_of(Parsed.Result.Diagnostics, IsCertain);
}

} // namespace

void confirmFailures(const ParseList &Parses, function_ref<BuiltUnits()> Built,
                     ArrayRef<Rewrite> Rewrites, const CompileContext &Context, Report &R) {
  // More than this is no matter of dialect, and would take as long as a build.
  constexpr size_t MaxDoubtful = 12;
  llvm::SmallPtrSet<const SourceFile *, 8> Doubtful;
  for (const Parse &Parsed : Parses)
    if (mayBeDialect(Parsed, Context.P, R) && (Context.Tools.Cuda || !Parsed.TU.UsesCuda))
      Doubtful.insert(Parsed.TU.Main);
  if (Doubtful.empty() || Doubtful.size() > MaxDoubtful)
    return;
  std::vector<BuiltUnit> Units = Built().Units;
  std::erase_if(Units, [&](const BuiltUnit &One) { return !Doubtful.contains(One.TU.Main); });
  chooseGpus(Units, Context);
  for (BuiltUnit &One : Units)
    One.IsSyntaxOnly = Context.Tools.Cuda && Context.Tools.Cuda->Version >= 13000;
  const std::vector<Rewrite> Unapplied =
      R.Mode == RunMode::Check ? applyFixes(acceptedFixes(R.Findings)) : std::vector<Rewrite>();
  const EditedTree Edits{R.Mode == RunMode::Check ? ArrayRef(Unapplied) : Rewrites,
                         R.Mode == RunMode::Fix};
  if (std::optional<std::vector<Outcome>> Outcomes = llvm::expectedToOptional(
          compileAll(Units, Edits, Context, R, "Compiling what Clang refused")))
    dropAccepted(Units, *Outcomes, R);
}

Error compileUnits(BuiltUnits Built, ArrayRef<Rewrite> Rewrites, const CompileContext &Context,
                   Report &R) {
  chooseGpus(Built.Units, Context);
  Expected<std::vector<Outcome>> Outcomes =
      compileAll(Built.Units, {Rewrites, R.Mode == RunMode::Fix}, Context, R, "Compiling");
  if (!Outcomes)
    return Outcomes.takeError();
  if (R.Mode == RunMode::Check)
    if (Error Failed = explainByFixing(Built.Units, *Outcomes, Context, R))
      return Failed;
  reportErrors(Built.Units, *Outcomes, R);
  reportFailures(Built.Units, *Outcomes, R);
  if (!Built.Unbuilt.empty())
    R.Notes.push_back("no build names these, so they were not compiled: " +
                      llvm::join(shortened(std::move(Built.Unbuilt), "more file"), ", "));
  return Error::success();
}

} // namespace tensorlift::codemod
