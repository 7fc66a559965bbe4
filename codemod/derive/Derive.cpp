#include "derive/Derive.h"

#include "ast/NameLookup.h"
#include "derive/PublicNames.h"
#include "derive/Sources.h"
#include "frontend/CommandLine.h"
#include "frontend/Frontend.h"
#include "rules/PackReader.h"
#include "support/Files.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

namespace path = llvm::sys::path;

void listHeaders(const std::string &Path, Strings &Found) {
  for (const std::string &Entry : listDirectory(Path))
    if (isDirectory(Entry) && realPath(Entry) == Entry)
      listHeaders(Entry, Found);
    else if (isHeader(Entry))
      Found.push_back(Entry);
}

/// The innermost include folder around the header. Without one, that is a folder named `include`,
/// or else the header's own.
std::string rootOf(StringRef Header, ArrayRef<std::string> Dirs) {
  for (std::string Dir = parentPath(Header); !Dir.empty(); Dir = parentPath(Dir))
    if (llvm::is_contained(Dirs, Dir))
      return Dir;
  for (std::string Dir = parentPath(Header); !Dir.empty(); Dir = parentPath(Dir))
    if (path::filename(Dir) == "include")
      return Dir;
  return parentPath(Header);
}

Expected<HeaderSet> locateHeaders(DeriveRequest &Request, const Toolchain &Tools) {
  Flags &Given = Request.CompilerFlags;
  Strings Dirs;
  for (const Strings &List : {Given.IncludeDirs, Given.SystemDirs, Given.LateDirs,
                              Tools.StandardDirs, Tools.libraryDirs()})
    llvm::append_range(Dirs, llvm::map_range(List, realPath));
  HeaderSet Headers;
  for (const std::string &Written : Request.Headers) {
    std::string Path = isTaken(Written) ? Written : findIn(Dirs, Written);
    if (isFile(Path) && sourceLanguage(Path)) {
      Headers.Sources.push_back(realPath(Path));
      continue;
    }
    Strings Files;
    if (isFile(Path))
      Files.push_back(realPath(Path));
    else if (!Path.empty())
      listHeaders(realPath(Path), Files);
    if (Files.empty())
      return failure(Written + (Path.empty() ? ": no such file, here or in an include folder"
                                             : ": it holds no header"));
    for (const std::string &File : Files) {
      std::string Root = rootOf(File, Dirs);
      if (!llvm::is_contained(Dirs, Root))
        appendUnique(Given.SystemDirs, Root);
      appendUnique(Headers.Roots, Root);
      appendUnique(Headers.Names, displayPath(File, Root));
    }
  }
  if (Headers.Names.empty())
    return failure("name a header too, and not only sources");
  return Headers;
}

Language languageOf(const HeaderSet &Headers, const Flags &Given) {
  bool HasKernels =
      llvm::any_of(Headers.Names, [](StringRef Name) { return Name.ends_with(".cuh"); });
  // The examples are C++, also for a library in C.
  return HasKernels || Given.Lang == Language::Cuda ? Language::Cuda : Language::Cxx;
}

/// Parses the headers, and calls `Use` unless they have an error.
Error readLibrary(const HeaderSet &Headers, Flags Given, const Toolchain &Tools,
                  function_ref<void(const Library &)> Use) {
  struct Action : clang::ASTFrontendAction {
    struct Consumer : clang::ASTConsumer {
      explicit Consumer(Action &Owner) : Owner(Owner) {}
      void HandleTranslationUnit(clang::ASTContext &) override {
        clang::CompilerInstance &Compiler = Owner.getCompilerInstance();
        if (llvm::all_of(errorsSoFar(Compiler), std::mem_fn(&Diagnostic::Harmless)))
          Owner.Use(Library(Compiler.getSema(), Owner.Headers));
      }
      Action &Owner;
    };
    Action(const HeaderSet &Headers, function_ref<void(const Library &)> Use)
        : Headers(Headers), Use(Use) {}
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &,
                                                          StringRef) override {
      return std::make_unique<Consumer>(*this);
    }
    const HeaderSet &Headers;
    function_ref<void(const Library &)> Use;
  };

  std::string Includes;
  for (const std::string &Name : Headers.Names)
    Includes += "#include <" + Name + ">\n";
  for (const std::string &Source : Headers.Sources)
    Includes += "#include \"" + Source + "\"\n";
  SourceFile Main(resourcePath("derive"), Includes, Ownership::Foreign);
  Unit U;
  U.Main = &Main;
  U.Lang = languageOf(Headers, Given);
  U.Options = std::move(Given);
  if (standardYear(U.Options.Standard) == 0)
    U.Options.Standard = "gnu++20";
  llvm::append_values(U.Options.Options, "-fparse-all-comments",
                      "-fretain-comments-from-system-headers");
  Action Reader(Headers, Use);
  for (const Diagnostic &Error :
       runFrontend({parseCommand(U, Tools, {}), {{Main.Path, Main.Text}}}, Reader))
    if (!Error.Harmless)
      return failure((Error.Where.empty() ? "" : Error.Where + ": ") + Error.Message +
                     "; the headers have to parse, so give their compiler flags after --");
  return Error::success();
}

Expected<std::vector<PossibleRemoval>>
readPrevious(const DeriveRequest &Request, const HeaderSet &Current, const Toolchain &Tools) {
  HeaderSet Earlier{{realPath(Request.Previous)}, {}};
  llvm::copy_if(Current.Names, std::back_inserter(Earlier.Names),
                [&](StringRef Name) { return isFile(joinPath(Earlier.Roots.front(), Name)); });
  if (Earlier.Names.empty())
    return failure("--previous " + Request.Previous + ": expected an include folder that holds " +
                   Current.Names.front());
  Flags Given = Request.CompilerFlags;
  for (Strings *Dirs : {&Given.IncludeDirs, &Given.SystemDirs})
    std::erase_if(*Dirs,
                  [&](StringRef Dir) { return llvm::is_contained(Current.Roots, realPath(Dir)); });
  Given.IncludeDirs.insert(Given.IncludeDirs.begin(), Earlier.Roots.front());
  std::vector<PossibleRemoval> All;
  if (Error Failed = readLibrary(Earlier, std::move(Given), Tools,
                                 [&](const Library &L) { All = listPossibleRemovals(L); }))
    return Failed;
  return All;
}

void addDeprecations(const Library &L, std::vector<Draft> &Rules) {
  auto Add = [&](std::optional<Draft> Rule) {
    if (Rule)
      Rules.push_back(std::move(*Rule));
  };
  const SuccessorFinder Successors(L);
  for (const auto &[Name, Overloads] : L.Declarations) {
    if (isDetail(Name))
      continue;
    llvm::append_range(Rules, deriveFunctionRules(Name, Overloads, Successors, L));
    // In C, a type is declared once as a tag and once as a typedef.
    if (!isa<clang::FunctionDecl>(Overloads.back()))
      Add(deriveNameRule(Name, *Overloads.back(), L));
  }
  for (const Library::Macro &M : L.Macros)
    Add(deriveMacroRule(M, L));
  for (const auto &[Name, File] : L.Files)
    Add(deriveHeaderRule(Name, File));
}

void addRemovals(ArrayRef<PossibleRemoval> Possible, const Library &L, const HeaderSet &Headers,
                 std::vector<Draft> &Rules) {
  NameLookup Lookup(L.sema());
  llvm::StringSet<> Gone;
  for (const PossibleRemoval &Old : Possible) {
    if (Old.IsHeader ? !findIn(Headers.Roots, Old.Name).empty() : Lookup.isDeclared(Old.Name))
      continue;
    // The members of a class go with it.
    if (Gone.insert(Old.Name).second && !Gone.contains(scopeOf(Old.Name)))
      Rules.push_back(Old.Rule);
  }
}

/// "acme" for "acme/core.h", and for "Acme.hpp" even if the "config.hpp" that it includes is first.
std::string packNameFor(ArrayRef<std::string> Headers, const Library &L) {
  llvm::StringSet<> Included;
  for (const SourceFile &File : llvm::make_second_range(L.Files))
    for (const Directive &D : File.outline().Directives)
      if (D.Kind == Directive::Include)
        Included.insert(D.Name);
  const auto *Main = llvm::find_if(
      Headers, [&](StringRef Name) { return Name.contains('/') || !Included.contains(Name); });
  StringRef Header = Main == Headers.end() ? Headers.front() : *Main;
  std::string Name = path::stem(Header.split('/').first).lower();
  std::ranges::replace_if(Name, std::not_fn(llvm::isAlnum), '-');
  Name = StringRef(Name).trim('-');
  return Name.empty() ? "derived" : Name;
}

/// One form that the rule language cannot say would have the whole pack refused.
void dropInvalidForms(DraftPack &Pack) {
  DraftPack Single = Pack;
  for (Draft &Rule : Pack.Rules)
    std::erase_if(Rule.Forms, [&](const RuleForm &Form) {
      Single.Rules = {{Rule.Name, {Form}}};
      return llvm::errorToBool(parsePack(printPack(Single), Pack.Name).takeError());
    });
  std::erase_if(Pack.Rules, [](const Draft &Rule) { return Rule.Forms.empty(); });
}

} // namespace

Expected<DraftPack> deriveRules(DeriveRequest &Request, const Toolchain &Tools) {
  Expected<HeaderSet> Headers = locateHeaders(Request, Tools);
  if (!Headers)
    return Headers.takeError();
  std::vector<PossibleRemoval> Earlier;
  if (!Request.Previous.empty())
    if (Error Failed = readPrevious(Request, *Headers, Tools).moveInto(Earlier))
      return Failed;
  DraftPack Pack{"",
                 Headers->Names,
                 {},
                 languageOf(*Headers, Request.CompilerFlags) == Language::Cuda ? "example.cu" : "",
                 {}};
  if (Error Failed = readLibrary(*Headers, Request.CompilerFlags, Tools, [&](const Library &L) {
        Pack.Name = packNameFor(Headers->Names, L);
        Pack.HeaderPrefixes = L.HeaderPrefixes;
        addDeprecations(L, Pack.Rules);
        addRemovals(Earlier, L, *Headers, Pack.Rules);
      }))
    return Failed;
  dropInvalidForms(Pack);
  return Pack;
}

Error keepPassingForms(DraftPack &Pack, ExampleTester Test) {
  const DraftPack Original = Pack;
  auto Open = llvm::to_vector(llvm::seq(Pack.Rules.size()));
  do {
    // All rules take part, since one may take the uses of another.
    DraftPack Round = Pack;
    for (auto [Index, Rule] : llvm::enumerate(Round.Rules))
      if (!llvm::binary_search(Open, Index))
        Rule.Forms.front().Examples.clear();
    Expected<Strings> Faults = Test(printPack(Round));
    if (!Faults)
      return Faults.takeError();
    for (auto [Index, Fault] : llvm::zip_equal(std::exchange(Open, {}), *Faults)) {
      if (Fault.empty())
        continue;
      std::vector<RuleForm> &Forms = Pack.Rules[Index].Forms;
      Forms.front().Examples.erase(Forms.front().Examples.begin());
      if (Forms.front().Examples.empty())
        Forms.erase(Forms.begin());
      if (!Forms.empty()) {
        Open.push_back(Index);
        continue;
      }
      // Even the advice failed, so the examples are at fault and not the rule.
      Forms = {Original.Rules[Index].Forms.front()};
      Forms.front().Examples.clear();
    }
  } while (!Open.empty());
  return Error::success();
}

} // namespace tensorlift::codemod
