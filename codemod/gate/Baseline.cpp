#include "gate/Baseline.h"

#include "support/Files.h"
#include "support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

#include <filesystem>

namespace tensorlift::codemod {

namespace json = llvm::json;

constexpr StringRef Header = "# tensorlift baseline, version 1";

Expected<Baseline> Baseline::read(StringRef Path, const RuleSet &Rules, bool MayBeAbsent) {
  Baseline Result;
  Result.Path = realPath(Path);
  if (!llvm::sys::fs::exists(Path))
    return MayBeAbsent ? Expected<Baseline>(Result)
                       : failure(Path + ": no such file; --update-baseline creates it");
  Expected<std::string> Bytes = readText(Path);
  if (!Bytes)
    return failure(Path + ": " + toString(Bytes.takeError()));
  StringRef Text = *Bytes;
  Text.consume_front(ByteOrderMark);
  if (MayBeAbsent && Text.empty())
    return Result;

  unsigned Number = 0;
  auto Fail = [&](const Twine &Cause) {
    return failure(Path + ":" + Twine(Number) + ": " + Cause);
  };
  for (size_t At = 0; At < Text.size() || Number == 0; At = lineEnd(Text, At)) {
    StringRef Line = lineAt(Text, At).trim();
    if (++Number == 1 && Line != Header)
      return Fail("expected '" + Header + "'");
    if (Line.empty() || Line.starts_with("#"))
      continue;
    if (Line.starts_with("<<<<<<<") || Line.starts_with("=======") || Line.starts_with(">>>>>>>"))
      return Fail("an unresolved merge conflict");
    std::optional<Strings> Fields = llvm::expectedToOptional(json::parse<Strings>(Line));
    if (!Fields || Fields->size() != 3)
      return Fail(R"(a damaged entry; expected ["file", "rule", "code"])");
    Use Entry{(*Fields)[0], (*Fields)[1], (*Fields)[2]};
    // Updating is how an entry for a rule that has since been removed goes away.
    if (!Rules.isMisspelt(Entry.Rule))
      Result.Entries.emplace(std::move(Entry), Number);
    else if (!MayBeAbsent)
      return Fail(toString(Rules.unknown(Entry.Rule)));
  }
  return Result;
}

Baseline::Use Baseline::useOf(const Finding &F) const {
  std::string File = std::filesystem::path(F.File->Path).lexically_relative(parentPath(Path));
  return {printable(File), F.Matched->Id, codeOf(F)};
}

bool Baseline::isCovered(const Use &Entry, const Project &P, const RuleSet &Rules) const {
  const Rule *R = Rules.find(Entry.Rule);
  return R && llvm::is_contained(Rules.active(), R) && Rules.isSelected(*R) &&
         P.standingOf(realPath(joinPath(parentPath(Path), Entry.File))) == Standing::Given;
}

void Baseline::apply(const Project &P, const RuleSet &Rules, Report &Outcome) const {
  std::multimap<Use, unsigned> Left = Entries;
  // Of several equal lines, those that --since passed over are the old ones.
  for (bool Passed : {true, false})
    for (Finding &F : Outcome.Findings) {
      if (Passed ? F.Is != Status::Ignored : F.Is > Status::Unresolved)
        continue;
      if (auto It = Left.find(useOf(F)); It != Left.end()) {
        Left.erase(It);
        F.Accepted = true;
      }
    }
  if (!Outcome.Failures.empty())
    return;
  for (const auto &[Entry, Line] : Left)
    if (isCovered(Entry, P, Rules))
      Outcome.Remarks.push_back({Path, Line, "tensorlift/stale-baseline",
                                 "the use of " + Entry.Rule + " in " + Entry.File +
                                     " is gone; --update-baseline drops this entry"});
}

Error Baseline::update(const Project &P, const RuleSet &Rules, const Report &Outcome) {

  std::erase_if(Entries, [&](const auto &Entry) { return isCovered(Entry.first, P, Rules); });
  for (const Finding &F : Outcome.Findings)
    if (F.Is <= Status::Manual && !F.Matched->Advisory)
      Entries.emplace(useOf(F), 0);
  return llvm::writeToOutput(Path, [&](raw_ostream &Out) {
    Out << Header << '\n';
    for (const auto &[Entry, Line] : Entries)
      Out << json::Value(json::Array{Entry.File, Entry.Rule, Entry.Code}) << '\n';
    return Error::success();
  });
}

} // namespace tensorlift::codemod
