#include "driver/RuleCommands.h"

#include "rules/PackReader.h"
#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

namespace tensorlift::codemod {
namespace {

namespace fs = llvm::sys::fs;

void printIndented(StringRef Label, StringRef Code, raw_ostream &Out) {
  Out << Label << ":\n";
  for (StringRef Line : llvm::split(Code, '\n'))
    Out << "    " << printable(Line) << '\n';
}

std::string summaryOf(const Rule &R) {
  std::string Text = R.Kind == RuleKind::Expression ? R.oldSpelling() : R.Subject;
  if (!R.newSpelling().empty())
    Text += " -> " + R.newSpelling();
  Strings Traits;
  for (auto [Holds, Name] : {std::pair(!R.Result, "manual"), std::pair(R.Unsafe, "unsafe"),
                             std::pair(R.Advisory, "advice"), std::pair(R.OptIn, "off by default")})
    if (Holds)
      Traits.emplace_back(Name);
  return printable(Traits.empty() ? Text : Text + " (" + llvm::join(Traits, ", ") + ")");
}

/// An example laid out as a project of its own.
struct Case {
  const Rule *Tested;
  const Example *Shown;
  std::string Folder, Path;
  /// What stands before the example in its file.
  std::string Lead;
};

/// The outermost namespaces of the names that a rule looks for.
Strings librariesOf(const Rule &R) {
  Strings Names = {R.Subject};
  if (R.Pattern)
    llvm::append_range(Names, llvm::make_second_range(R.Pattern->Where));
  llvm::erase_if(Names, [](StringRef Name) { return !Name.contains("::"); });
  for (std::string &Name : Names)
    Name.resize(Name.find("::"));
  return Names;
}

/// A pack without a prelude may be about a library that a built-in pack knows how to include.
std::string preludeFor(const Rule &R, ArrayRef<Pack> Builtin) {
  Strings Wanted = librariesOf(R);
  for (const Pack &P : Builtin)
    for (const Rule &Known : P.Rules)
      if (llvm::any_of(librariesOf(Known),
                       [&](StringRef Name) { return llvm::is_contained(Wanted, Name); }))
        return P.Prelude;
  return "";
}

Expected<Case> layOut(const std::string &Prelude, const Rule &R, const Example &E,
                      const std::string &Folder) {
  Case C{&R, &E, Folder, joinPath(Folder, E.FileName), ""};
  if (sourceLanguage(C.Path) && R.Kind != RuleKind::Header)
    C.Lead = "#include \"prelude.h\"\n";
  if (std::error_code Failed = fs::create_directories(Folder))
    return llvm::errorCodeToError(Failed);
  if (Error Failed =
          llvm::joinErrors(writeFile(Folder + "/prelude.h", "#pragma once\n" + Prelude + "\n"),
                           writeFile(C.Path, C.Lead + E.Before + "\n")))
    return Failed;
  return C;
}

/// What is wrong with an example, given the run that fixed it and the run after. Empty if nothing.
std::string faultOf(const Case &C, const Report &First, const Report &Second) {
  bool Fired = false;
  for (const Finding &F : First.Findings) {
    if (F.File->Path != C.Path || F.Matched->Id != C.Tested->Id)
      continue;
    if (C.Shown->After && F.Is == Status::Manual)
      return "the rule made no edit: " + F.Reason;
    Fired |= F.Is <= Status::Manual;
  }
  // An example of a name that is gone has no need to compile before it is fixed.
  for (const Failure &F : Second.Failures)
    if (isUnder(F.Path, C.Folder) && (C.Shown->After || !Fired))
      return "it does not compile: " + F.Causes.front();
  if (!Fired)
    return "the rule does not match";
  std::string Text = readFileOrEmpty(C.Path).substr(C.Lead.size());
  // Examples do not repeat the helper that their rule defines.
  if (size_t At = Text.find(C.Tested->Helper); At != std::string::npos)
    Text.erase(At, C.Tested->Helper.size());
  StringRef Result = StringRef(Text).trim();
  if (C.Shown->After && Result != *C.Shown->After)
    return "the result is not 'after', but:\n" + Result.str();
  for (const Finding &F : Second.Findings)
    if (F.File->Path == C.Path && F.isFixable())
      return "a second run would apply " + F.Matched->Id + " to the result";
  return "";
}

/// Runs the examples of the rules that are on by default, or of the one opt-in rule `Enabled`.
Error runCases(const Pack &P, const std::string &Enabled, Settings Given, ArrayRef<Case> Cases,
               unsigned &Failed, raw_ostream &Out) {
  Selection Chosen;
  if (!Enabled.empty())
    Chosen.Enable = {{Enabled, ""}};
  Expected<RuleSet> Rules = RuleSet::create({P}, Chosen);
  if (!Rules)
    return Rules.takeError();
  Given.UnsafeFixes = Given.QuickVerify = true;
  for (const Case &C : Cases)
    Given.Files.Paths.push_back(isBuildScript(C.Path) ? C.Path : C.Folder);
  Pipeline First(Given, *Rules), Second(Given, *Rules);
  if (Error E = First.run(Report::Fix))
    return E;
  if (Error E = Second.run(Report::Check))
    return E;
  for (const Case &C : Cases)
    if (std::string Fault = faultOf(C, First.Outcome, Second.Outcome); !Fault.empty()) {
      printIndented(printable(C.Shown->Place + ": " + C.Tested->Id), Fault, Out);
      ++Failed;
    }
  return Error::success();
}

} // namespace

void listRules(ArrayRef<const Rule *> Rules, raw_ostream &Out) {
  size_t Width = 0;
  for (const Rule *R : Rules)
    Width = std::max(Width, R->Id.size());
  for (const Rule *R : Rules)
    Out << llvm::left_justify(R->Id, Width + 2) << summaryOf(*R) << '\n';
}

void explainRule(const Rule &R, raw_ostream &Out) {
  Out << R.Id << ": " << summaryOf(R) << '\n';
  for (StringRef Paragraph : {R.Why, R.Advice})
    if (!Paragraph.empty())
      Out << '\n' << printable(Paragraph) << '\n';
  if (!R.Since.empty())
    Out << "\nThe replacement needs version " << R.Since << ".\n";
  for (const Example &E : R.Examples) {
    printIndented(E.After ? "\nBefore" : "\nExample", E.Before, Out);
    if (E.After)
      printIndented("After", *E.After, Out);
  }
}

Expected<unsigned> testRules(StringRef PackPath, const Settings &Given, raw_ostream &Out) {
  Expected<Pack> P = readPack(PackPath);
  if (!P)
    return P.takeError();
  if (Error Failed = RuleSet::create({*P}, {}).takeError())
    return Failed;
  Expected<std::vector<Pack>> Builtin = readBuiltinPacks();
  if (!Builtin)
    return Builtin.takeError();
  llvm::SmallString<128> Scratch;
  if (std::error_code Failed = fs::createUniqueDirectory("tensorlift-examples", Scratch))
    return failure("cannot create a temporary folder: " + Failed.message());
  llvm::scope_exit CleanUp([&] { std::ignore = fs::remove_directories(Scratch); });

  std::map<std::string, std::vector<Case>> Groups;
  unsigned Total = 0, Failed = 0;
  for (const Rule &R : P->Rules) {
    if (R.Examples.empty())
      Out << printable(R.Place) << ": " << R.Id << " has no example\n";
    for (const Example &E : R.Examples) {
      Expected<Case> C = layOut(P->Prelude.empty() ? preludeFor(R, *Builtin) : P->Prelude, R, E,
                                joinPath(realPath(Scratch), Twine(++Total)));
      if (!C)
        return C.takeError();
      // An opt-in rule outranks the others, so it runs apart from their examples.
      Groups[R.OptIn ? R.Id : ""].push_back(std::move(*C));
    }
  }
  if (Total == 0)
    return failure(PackPath + ": the pack has no examples to run");
  for (const auto &[Enabled, Cases] : Groups)
    if (Error E = runCases(*P, Enabled, Given, Cases, Failed, Out))
      return E;
  Out << Total - Failed << " passed, " << Failed << " failed\n";
  return Failed;
}

} // namespace tensorlift::codemod
