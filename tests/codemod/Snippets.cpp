#include "Snippets.h"

#include "driver/Pipeline.h"
#include "rules/PackReader.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"

namespace tensorlift::codemod {
namespace {

namespace fs = llvm::sys::fs;

struct Sides {
  std::string Before, After;
};

Sides unmark(StringRef Marked) {
  Sides Text;
  while (!Marked.empty()) {
    auto [Same, Rest] = Marked.split("«");
    auto [Old, New] = Rest.split("»").first.split('|');
    Text.Before += (Same + Old).str();
    Text.After += (Same + New).str();
    Marked = Rest.split("»").second;
  }
  return Text;
}

struct Outcome {
  std::string Text;
  std::optional<Reason::KindTy> FirstReason = {};
  bool Parsed = false;
  /// The reasons and errors, to explain a failure.
  std::string Log = {};
};

Outcome runFix(StringRef Header, StringRef RuleKeys, StringRef Code) {
  constexpr StringRef Start = "#include <lib.h>\n";
  TestFolder Folder;
  Folder.add("include/lib.h", Header);
  Settings Options;
  Options.Files.Paths = {Folder.add("project/a.cpp", Start + Code)};
  Options.CompilerFlags.SystemDirs = {Folder.Path + "/include"};
  Options.Libraries.Cuda = "none";
  std::string Yaml = "version: 1\npack: p\nrules: [{id: a, " + RuleKeys.str() + "}]";
  RuleSet Rules = cantFail(RuleSet::create({cantFail(parsePack(Yaml, "p.yaml"))}, {}));
  RunResult Run = cantFail(runPipeline(Options, Rules, RunMode::Diff));

  Outcome Result{Run.Rewrites.empty() ? Code.str() : Run.Rewrites[0].Text.substr(Start.size())};
  Result.Parsed = Run.Outcome.Failures.empty();
  for (const Failure &F : Run.Outcome.Failures)
    Result.Log += "\nerror: " + F.Causes.front();
  for (const Finding &F : Run.Outcome.Findings)
    Result.Log += ("\n" + nameOf(F.status()) + ": " + F.reasonText()).str();
  if (!Run.Outcome.Findings.empty() && Run.Outcome.Findings.front().reason())
    Result.FirstReason = Run.Outcome.Findings.front().reason()->Kind;
  return Result;
}

testing::AssertionResult expect(bool Holds, const Outcome &Result) {
  return testing::AssertionResult(Holds && Result.Parsed)
         << "the result is\n" + Result.Text + Result.Log;
}

} // namespace

std::string TestFolder::add(StringRef Name, const Twine &Text) const {
  std::string File = joinPath(Path, Name);
  EXPECT_FALSE(fs::create_directories(parentPath(File)));
  cantFail(writeFile(File, Text));
  return File;
}

testing::AssertionResult Library::fixes(StringRef RuleKeys, StringRef Marked) const {
  Sides Code = unmark(Marked);
  Outcome Result = runFix(Header, RuleKeys, Code.Before);
  return expect(Result.Text == Code.After, Result);
}

testing::AssertionResult Library::leaves(StringRef RuleKeys, StringRef Code,
                                         Reason::KindTy Why) const {
  Outcome Result = runFix(Header, RuleKeys, Code);
  return expect(Result.Text == Code && Result.FirstReason == Why, Result);
}

testing::AssertionResult holds(StringRef Text, StringRef Part) {
  return testing::AssertionResult(Text.contains(Part))
         << ("'" + Text + "' does not hold '" + Part + "'").str();
}

Use useOf(const SourceFile &File, StringRef Word) {
  static const Rule Plain = [] {
    Rule R;
    R.Id = "p/a";
    return R;
  }();
  size_t Offset = File.Text.find(Word);
  internalAssert(Offset != std::string::npos, "the file does not hold the word");
  return {&File, static_cast<unsigned>(Offset), static_cast<unsigned>(Word.size()), &Plain};
}

UseEdits editOf(const SourceFile &File, StringRef Word, StringRef New) {
  Use At = useOf(File, Word);
  return {At, {{At.Offset, At.Length, {{New.str()}}}}};
}

} // namespace tensorlift::codemod
