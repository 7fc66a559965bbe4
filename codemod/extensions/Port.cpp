#include "extensions/Port.h"

#include "extensions/Draft.h"
#include "extensions/Findings.h"
#include "extensions/Generic.h"
#include "extensions/Verify.h"
#include "support/Files.h"
#include "support/Serialize.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

using namespace extensions;

/// The files that are compiled, and use the old API or are C.
std::vector<const SourceFile *> sourcesOf(const Extension &E, const CApi &Api) {
  std::vector<const SourceFile *> Files;
  for (const NamedFile &Source : E.Sources)
    appendUnique(Files, Source.File);
  for (const NamedFile &Kernel : E.Kernels)
    if (spellsHandle(*Kernel.File, Api))
      appendUnique(Files, Kernel.File);
  return Files;
}

bool fails(const TranslatedUnit &U) { return !U.Error.empty(); }

class Porter {
public:
  Porter(Draft &D, const UnitMaker &Maker, const Toolchain &Tools, const RuleSet &Rules,
         WorkerLimits Limits)
      : D(D), Api(*D.port().Api), Maker(Maker), Tools(Tools), Rules(Rules), Limits(Limits) {}

  void run() {
    Strings Bindings;
    for (const Extension &E : D.Script.Extensions) {
      const std::vector<TranslatedUnit> Units = translateAll(E);
      for (const TranslatedUnit &U : Units)
        merge(U);
      // A source that does not parse would seem to define nothing.
      if (llvm::none_of(Units, fails))
        link(D, Units);
      Bindings.push_back(addBinding(D, E, Units.back()));
      for (const NamedFile &Source : E.Sources)
        rename(Source, E);
    }
    portScripts(D, Bindings);
    for (auto [E, Path] : llvm::zip_equal(D.Script.Extensions, Bindings))
      addResult(E, Path);
  }

  /// The project's files that the sources and the listed headers reach.
  std::set<const SourceFile *> Reached;
  /// The units as they are built afterwards, though each source keeps its old path.
  std::vector<Unit> Results;

private:
  Unit onOldApi(const SourceFile &File, const Extension &E) const {
    Unit U = Maker.infer(File);
    U.Targets.clear();
    U.Shimmed.clear();
    U.Lang = sourceLanguage(File.Path).value_or(Language::C);
    U.Options.Standard = U.Lang == Language::C ? "gnu11" : "gnu++17";
    U.Options.SystemDirs.insert(U.Options.SystemDirs.begin(), Api.IncludeDirs.begin(),
                                Api.IncludeDirs.end());
    llvm::append_range(U.Options.Macros, E.Macros);
    return U;
  }

  /// Stands for the file in which the old builder pasted the listed headers after its own.
  const SourceFile &listing(const Extension &E) {
    std::string Text;
    for (const std::string &Name : Api.Prelude)
      Text += "#include <" + Name + ">\n";
    for (const NamedFile &Header : E.Headers)
      Text += "#include \"" + Header.File->Path + "\"\n";
    return Made.emplace_back(D.Script.File->Path + ".headers.c", Text, Ownership::Foreign);
  }

  /// The last unit is that of the listed headers.
  std::vector<TranslatedUnit> translateAll(const Extension &E) {
    std::vector<Unit> Units;
    for (const SourceFile *File : sourcesOf(E, Api))
      Units.push_back(onOldApi(*File, E));
    Units.push_back(onOldApi(listing(E), E));
    for (const NamedFile &Header : E.Headers)
      appendUnique(Units.back().Reaches, Header.File);
    std::vector<TranslatedUnit> Translated = translateEach(Units);
    // Some projects had their C files compiled as C++.
    if (llvm::any_of(Translated, fails)) {
      for (Unit &U : Units)
        if (U.Lang == Language::C)
          std::tie(U.Lang, U.Options.Standard) = std::pair(Language::Cxx, "gnu++17");
      if (std::vector<TranslatedUnit> AsCxx = translateEach(Units); llvm::none_of(AsCxx, fails))
        Translated = std::move(AsCxx);
    }
    for (auto [U, Result] : llvm::zip_equal(Units, Translated)) {
      Reached.insert(U.Reaches.begin(), U.Reaches.end());
      if (fails(Result))
        D.refuse(*D.Script.File, E.Call.begin(), "the old code does not parse: " + Result.Error);
    }
    // Python calls every function that is listed.
    for (Function &F : Translated.back().Functions)
      F.IsCalled = true;
    return Translated;
  }

  std::vector<TranslatedUnit> translateEach(ArrayRef<Unit> Units) const {
    auto Job = [&](size_t I) { return serialize(translate(Units[I], Api, D.P, Tools, Rules)); };
    std::vector<TranslatedUnit> Translated;
    for (const WorkerResult &Done : runInWorkers(Units.size(), Job, Limits, "Porting C")) {
      std::optional<TranslatedUnit> U = deserialize<TranslatedUnit>(Done.Output);
      Translated.push_back(U.value_or(TranslatedUnit{{}, {}, {}, "the worker " + Done.Failure}));
    }
    return Translated;
  }

  void merge(const TranslatedUnit &U) {
    llvm::append_range(D.Obstacles, U.Obstacles);
    for (const FileEdits &File : U.Files)
      if (auto [It, IsNew] = Agreed.try_emplace(File.Path, File); IsNew)
        D.Files.insert(*It);
      else if (It->second != File)
        D.refuse(D.P.file(File.Path), File.Edits.front().Offset,
                 "the sources that include this header need different edits in it");
  }

  void rename(const NamedFile &Source, const Extension &E) {
    StringRef Stem = Source.File->Path;
    if (!Stem.consume_back(".c"))
      return;
    // The builder names an object after its source's stem.
    const bool Clashes = llvm::any_of(E.Kernels, [&](const NamedFile &Kernel) {
      return Kernel.File->Path == Stem.str() + ".cu";
    });
    if (Clashes && Source.IsGlob)
      D.refuse(*Source.File, 0, "a kernel has the same stem, and so would have the same object");
    D.NewPaths[Source.File] = Stem.str() + (Clashes ? "_host.cpp" : ".cpp");
  }

  void addResult(const Extension &E, const std::string &BindingPath) {
    const Target &T = Tools.targetOf(D.R);
    auto Add = [&](const SourceFile &File) -> Unit & {
      Unit &U = Results.emplace_back(Maker.infer(File));
      U.Lang = U.Lang == Language::Cuda ? U.Lang : Language::Cxx;
      U.Targets = U.Shimmed = {&T};
      U.UsesCuda = true;
      U.IsOutdatedC = false;
      U.Options.Standard = "gnu++" + std::to_string(std::max(T.Standard, 17U));
      llvm::append_range(U.Options.Macros,
                         llvm::concat<const std::string>(T.BuiltBy.Macros, E.Macros));
      return U;
    };
    for (const SourceFile *File : sourcesOf(E, Api))
      Add(*File);
    Unit &Binding =
        Add(Made.emplace_back(BindingPath, D.Created.at(BindingPath), Ownership::Foreign));
    for (const NamedFile &Header : E.Headers) {
      appendUnique(Binding.Reaches, Header.File);
      Binding.Options.Macros.push_back("-D" + macroFor(*Header.File));
    }
  }

  Draft &D;
  const CApi &Api;
  const UnitMaker &Maker;
  const Toolchain &Tools;
  const RuleSet &Rules;
  WorkerLimits Limits;
  std::map<std::string, FileEdits> Agreed;
  /// Files that are not on disk.
  std::deque<SourceFile> Made;
};

/// A kernel, or C++ that is not ported, must read a header as it did, apart from its linkage.
void checkSharedHeaders(Draft &D, ArrayRef<Unit> Others) {
  auto KeepsMeaning = [](const Edit &E) {
    return E.Pieces.front().Text.starts_with("extern \"C\"");
  };
  for (const Unit &U : Others)
    for (const SourceFile *File : U.Reaches)
      if (auto It = D.Files.find(File->Path);
          It != D.Files.end() && !U.Main->Path.ends_with(".c") && sourceLanguage(U.Main->Path))
        if (auto Change = llvm::find_if_not(It->second.Edits, KeepsMeaning);
            Change != It->second.Edits.end())
          D.refuse(*File, Change->Offset,
                   "this has to change, and " + displayPath(U.Main->Path) + " reads it too");
}

} // namespace

Extensions::Extensions(const Project &P, const RuleSet &Rules, UnitMaker &Maker)
    : P(P), Rules(Rules), Maker(Maker) {
  for (const Rule *R : Rules.active()) {
    if (!R->matcher<ExtensionMatcher>() || !Rules.isSelected(*R))
      continue;
    const CApi &Api = *R->action<PortExtension>()->Api;
    std::vector<BuildScript> Found = findBuildScripts(P, *R);
    for (const SourceFile *File : keepGenericCode(Found, P, Maker, Api))
      ++Sources[File];
    for (BuildScript &Script : Found) {
      std::set<const SourceFile *> Own;
      for (const Extension &E : Script.Extensions)
        for (const SourceFile *File : sourcesOf(E, Api))
          if (Script.Obstacles.empty() && Own.insert(File).second)
            ++Sources[File];
      Scripts.emplace_back(R, std::move(Script));
    }
  }
  for (const SourceFile *File : llvm::make_first_range(Sources))
    Maker.leaveOut(*File);
}

void Extensions::port(std::vector<Finding> &Findings, const Toolchain &Tools,
                      const ParseOptions &Options) const {
  if (Scripts.empty())
    return;
  const std::vector<Unit> Others = Maker.units();
  std::vector<Finding> Added;
  for (const auto &[R, Script] : Scripts) {
    Draft D{*R, P, Script};
    D.Obstacles = Script.Obstacles;
    Porter Steps(D, Maker, Tools, Rules, Options.Limits);
    if (D.Obstacles.empty())
      Steps.run();
    checkSharedHeaders(D, Others);
    for (const SourceFile *File : Steps.Reached)
      if (auto It = Sources.find(File); It != Sources.end() && It->second > 1)
        D.refuse(*File, 0, "another build script compiles this file too");
    checkOwnership(D, Steps.Reached);

    std::shared_ptr<const Fix> Whole = D.Obstacles.empty() ? makeFix(D, Steps.Reached) : nullptr;
    std::vector<Finding> Remaining;
    if (Whole && Options.Verifies)
      Remaining = verify(D, *Whole, Steps.Results, Tools, Rules, Options);

    std::set<const SourceFile *> Exclusive = Steps.Reached;
    Exclusive.insert(Script.Kept.begin(), Script.Kept.end());
    for (const Unit &U : Others)
      if (sourceLanguage(U.Main->Path))
        for (const SourceFile *File : U.Reaches)
          Exclusive.erase(File);
    std::erase_if(Findings, [&](const Finding &F) {
      return Exclusive.contains(F.File) || (D.Obstacles.empty() && isOverwritten(F, D));
    });
    llvm::append_range(Added, D.Obstacles.empty() ? reportFix(D, Whole) : reportObstacles(D));
    llvm::copy_if(Remaining, std::back_inserter(Added),
                  [&](const Finding &F) { return Exclusive.contains(F.File); });
  }
  llvm::append_range(Findings, Added);
  sortFindings(Findings);
}

} // namespace tensorlift::codemod
