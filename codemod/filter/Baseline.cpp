#include "filter/Baseline.h"

#include "edits/RewriteBuilder.h"
#include "support/Files.h"
#include "support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <filesystem>
#include <set>

namespace tensorlift::codemod {

namespace json = llvm::json;

constexpr StringRef Header = "# tensorlift baseline, version 1";

/// Where the name of a finding is after the rewrite.
static std::optional<unsigned> offsetAfter(const Rewrite &R, const Finding &F) {
  const auto After = llvm::partition_point(
      R.Changes, [&](const Rewrite::Change &C) { return C.Old.Begin <= F.Offset; });
  if (After == R.Changes.begin())
    return F.Offset;
  const Rewrite::Change &Last = *std::prev(After);
  if (Last.Old.End <= F.Offset)
    return Last.New.End + (F.Offset - Last.Old.End);
  // It is in an operand that the fix of an enclosing use has moved.
  StringRef Name = StringRef(F.File->Text).substr(F.Offset, F.Length);
  for (const Rewrite::Change &C : R.Changes)
    if (C.Owner == Last.Owner)
      if (size_t Found = StringRef(R.Text).take_front(C.New.End).find(Name, C.New.Begin);
          Found != StringRef::npos)
        return Found;
  return std::nullopt;
}

std::string Baseline::Key::line() const {
  return llvm::formatv("{0}", json::Value(json::Array{File, Rule, Scope, Code}));
}

Expected<Baseline> Baseline::read(StringRef Path, const RuleSet &Rules, bool MayBeAbsent) {
  Baseline Result;
  Result.Source = std::make_unique<SourceFile>(realPath(Path), "", Ownership::Given);
  if (!llvm::sys::fs::exists(Path))
    return MayBeAbsent ? Expected<Baseline>(std::move(Result))
                       : failure(Path + ": no such file; --update-baseline creates it");
  if (Error Failed = readText(Path).moveInto(Result.Source->Text))
    return failure(Path + ": " + toString(std::move(Failed)));
  StringRef Text = Result.Source->Text;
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
    std::optional<Strings> Fields = isNestedTooDeeply(Line)
                                        ? std::nullopt
                                        : llvm::expectedToOptional(json::parse<Strings>(Line));
    if (!Fields || Fields->size() != 4)
      return Fail(R"(a damaged entry; expected ["file", "rule", "scope", "code"])");
    Key Entry{(*Fields)[0], (*Fields)[1], (*Fields)[2], (*Fields)[3]};
    // Updating is how an entry for a rule that has since been removed goes away.
    if (!Rules.isMisspelt(Entry.Rule))
      Result.Entries.emplace(std::move(Entry), At);
    else if (!MayBeAbsent)
      return Fail(toString(Rules.unknown(Entry.Rule)));
  }
  return Result;
}

Baseline::Key Baseline::keyOf(const Use &At, Scopes &Around) const {
  std::string File =
      std::filesystem::path(At.File->Path).lexically_relative(parentPath(Source->Path));
  return {printable(File), At.Matched->Id, printable(Around.at(*At.File, At.Offset)), codeOf(At)};
}

bool Baseline::isCovered(const Key &Entry, const Project &P, const RuleSet &Rules) const {
  const Rule *R = Rules.find(Entry.Rule);
  return R && llvm::is_contained(Rules.active(), R) && Rules.isSelected(*R) &&
         P.ownershipOf(realPath(joinPath(parentPath(Source->Path), Entry.File))) ==
             Ownership::Given;
}

std::map<std::string, std::string> Baseline::findRenames(ArrayRef<Finding> Findings) const {
  // The uses in each file, without its name.
  std::map<std::string, std::multiset<Key>> Gone, Unknown;
  auto Add = [](auto &Files, Key Use) {
    std::string File = std::exchange(Use.File, "");
    Files[File].insert(std::move(Use));
  };
  std::set<std::string> Known;
  for (const Key &Entry : llvm::make_first_range(Entries))
    if (Known.insert(Entry.File).second ? !isFile(joinPath(parentPath(Source->Path), Entry.File))
                                        : Gone.contains(Entry.File))
      Add(Gone, Entry);
  if (Gone.empty())
    return {};
  Scopes Around;
  for (const Finding &F : Findings)
    if (Key Use = keyOf(F, Around); !Known.contains(Use.File))
      Add(Unknown, std::move(Use));
    else // A name that is not UTF-8 is recorded in another spelling than it has on disk.
      Gone.erase(Use.File);

  struct Pair {
    StringRef Old, New;
    size_t Shared, Differing;
  };
  std::vector<Pair> Pairs;
  for (const auto &[Old, Before] : Gone)
    for (const auto &[New, After] : Unknown) {
      std::vector<Key> Shared;
      std::ranges::set_intersection(Before, After, std::back_inserter(Shared));
      if (!Shared.empty())
        Pairs.push_back(
            {Old, New, Shared.size(), Before.size() + After.size() - 2 * Shared.size()});
    }
  std::ranges::stable_sort(Pairs, [](const Pair &A, const Pair &B) {
    return std::tie(B.Shared, A.Differing) < std::tie(A.Shared, B.Differing);
  });
  // Each file takes part once, so that a copy of a renamed file is new.
  std::map<std::string, std::string> Renames;
  std::set<StringRef> Taken;
  for (const Pair &Best : Pairs)
    if (!Renames.contains(Best.Old.str()) && Taken.insert(Best.New).second)
      Renames.emplace(Best.Old, Best.New);
  return Renames;
}

/// Gives the entries of each renamed file its new name.
static auto withRenames(const auto &Entries, const std::map<std::string, std::string> &Renames) {
  std::remove_cvref_t<decltype(Entries)> Renamed;
  for (const auto &[Entry, Offset] : Entries) {
    auto Moved = Entry;
    if (auto It = Renames.find(Entry.File); It != Renames.end())
      Moved.File = It->second;
    Renamed.emplace(std::move(Moved), Offset);
  }
  return Renamed;
}

std::vector<Remark> Baseline::apply(const Project &P, const RuleSet &Rules,
                                    llvm::MutableArrayRef<Finding> Findings) {
  const std::map<std::string, std::string> Renames = findRenames(Findings);
  std::multimap<Key, unsigned> Left = withRenames(Entries, Renames);
  Scopes Around;
  // Of several equal lines, those that --since passed over are the old ones.
  for (bool Passed : {true, false})
    for (Finding &F : Findings) {
      if (Passed ? !F.is(Status::Ignored) : !F.isLegacyUse() && !F.is(Status::Unresolved))
        continue;
      if (auto It = Left.find(keyOf(F, Around)); It != Left.end()) {
        Claims[&F] = It->second;
        Left.erase(It);
        F.Accepted = true;
      }
    }
  std::vector<Remark> Stale;
  auto Note = [&](unsigned Offset, std::string Text) {
    Stale.push_back({Source->Path, Source->position(Offset).Line, "tensorlift/stale-baseline",
                     std::move(Text)});
  };
  for (const auto &[Old, New] : Renames)
    Note(Entries.lower_bound({Old, "", "", ""})->second,
         (Twine(Old) + " seems to be " + New + " now; --update-baseline records that").str());
  for (const auto &[Entry, Offset] : Left)
    if (isCovered(Entry, P, Rules))
      Note(Offset, "the use of " + Entry.Rule + " in " + Entry.File +
                       " is gone; --update-baseline drops this entry");
  return Stale;
}

Rewrite Baseline::follow(ArrayRef<Rewrite> Rewrites) const {
  std::map<unsigned, std::string> NewLines;
  std::map<const SourceFile *, std::vector<std::pair<const Finding *, unsigned>>> ClaimsByFile;
  for (auto [F, Entry] : Claims)
    ClaimsByFile[F->File].emplace_back(F, Entry);
  std::map<unsigned, StringRef> FileOfEntry;
  for (const auto &[Entry, Offset] : Entries)
    FileOfEntry[Offset] = Entry.File;
  for (const Rewrite &R : Rewrites) {
    SourceFile Edited(R.Path, R.Text, Ownership::Given);
    Scopes Around;
    for (auto [F, Entry] : ClaimsByFile[R.File]) {
      std::optional<unsigned> Offset =
          !R.Path.empty() && !F->isFixable() ? offsetAfter(R, *F) : std::nullopt;
      if (!Offset)
        continue;
      if (Key Moved = keyOf({&Edited, *Offset, F->Length, F->Matched}, Around);
          Moved != keyOf(*F, Around)) {
        // A file that was renamed before this run is known as such only while it has no entry.
        if (R.Path == R.File->Path)
          Moved.File = FileOfEntry[Entry];
        NewLines[Entry] = Moved.line();
      }
    }
  }
  RewriteBuilder Out(Source.get(), Source->Path);
  for (const auto &[Begin, Line] : NewLines)
    Out.replace({Begin, static_cast<unsigned>(Begin + lineAt(Source->Text, Begin).size())}, Line);
  return std::move(Out).finish();
}

Error Baseline::update(const Project &P, const RuleSet &Rules, ArrayRef<Finding> Findings) {
  Entries = withRenames(Entries, findRenames(Findings));
  std::erase_if(Entries, [&](const auto &Entry) { return isCovered(Entry.first, P, Rules); });
  Scopes Around;
  for (const Finding &F : Findings)
    if (F.needsWork())
      Entries.emplace(keyOf(F, Around), 0);
  std::string Text = Header.str() + '\n';
  for (const Key &Entry : llvm::make_first_range(Entries))
    Text += Entry.line() + '\n';
  return writeFile(Source->Path, Text);
}

} // namespace tensorlift::codemod
