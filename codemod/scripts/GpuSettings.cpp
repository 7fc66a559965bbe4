#include "scripts/GpuSettings.h"

#include "scripts/GpuLists.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace tensorlift::codemod {
namespace {

/// Makes the setting for a flag that points into `Text`, which is laid out like the script.
struct Describer {
  StringRef Text;
  unsigned Oldest;
  StringRef Toolkit;

  unsigned offsetOf(StringRef Part) const { return Part.data() - Text.data(); }

  OutdatedSetting at(const GpuFlag &Flag) const {
    return {offsetOf(Flag.Text), static_cast<unsigned>(Flag.Text.size()),
            "sm_" + std::to_string(Flag.firstBelow(Oldest)->Gpu)};
  }

  OutdatedSetting refuse(const GpuFlag &Flag, StringRef Why) const {
    OutdatedSetting Setting = at(Flag);
    Setting.Obstacle = (Toolkit + " cannot build for it, and " + Why).str();
    return Setting;
  }

  OutdatedSetting remove(const GpuFlag &Flag, Edit Cut) const {
    OutdatedSetting Setting = at(Flag);
    Setting.Edits = {std::move(Cut)};
    return Setting;
  }

  OutdatedSetting raise(const GpuFlag &Flag) const {
    OutdatedSetting Setting = at(Flag);
    Setting.New = "sm_" + std::to_string(Oldest);
    for (const GpuName &Name : Flag.Names)
      if (Name.Gpu < Oldest)
        Setting.Edits.push_back(
            {offsetOf(Name.Text), static_cast<unsigned>(Name.Text.size()), {{Name.spell(Oldest)}}});
    return Setting;
  }
};

/// Takes out an entry with the separator on one side, so that no two cuts overlap.
Edit cutEntry(StringRef Text, ArrayRef<PlacedGpuFlag> Entries, ArrayRef<GpuChange> Changes,
              size_t Index) {
  auto Begin = [&](size_t I) -> unsigned { return Entries[I].Text.begin() - Text.begin(); };
  auto End = [&](size_t I) -> unsigned { return Entries[I].Text.end() - Text.begin(); };
  auto Adjoins = [&](size_t I) { return !Text.slice(End(I - 1), Begin(I)).contains('\n'); };
  for (size_t Later = Index + 1; Later != Entries.size() && Adjoins(Later); ++Later)
    if (Changes[Later] != GpuChange::Remove)
      return {Begin(Index), Begin(Index + 1) - Begin(Index)};
  if (Index != 0 && Adjoins(Index))
    return {End(Index - 1), End(Index) - End(Index - 1)};
  auto [From, To] = rangeToRemove(Text, Begin(Index), End(Index));
  return {From, (Text.slice(From, To).contains('\n') ? To : End(Index)) - From};
}

void checkList(const GpuList &List, const Describer &Describe,
               std::vector<OutdatedSetting> &Found) {
  const std::vector<GpuChange> Changes = planGpuChanges(List.Entries, Describe.Oldest);
  for (auto [I, Entry, Change] : llvm::enumerate(List.Entries, Changes)) {
    if (Change == GpuChange::None)
      continue;
    if (!List.IsVerbatim)
      Found.push_back(Describe.refuse(Entry, "the script computes with this value"));
    else if (Change == GpuChange::Remove)
      Found.push_back(Describe.remove(Entry, cutEntry(Describe.Text, List.Entries, Changes, I)));
    else
      Found.push_back(Describe.raise(Entry));
  }
}

/// Makes one setting of two, so that neither is changed without the other.
void join(OutdatedSetting &First, const OutdatedSetting &Second) {
  llvm::append_range(First.Edits, Second.Edits);
  if (First.Obstacle.empty())
    First.Obstacle = Second.Obstacle;
}

struct ScriptFlags {
  std::vector<PlacedGpuFlag> Set;
  /// For each of those, how to take it out.
  std::vector<Removal> Removals;
  /// The flags that the script compares with, or searches for.
  std::set<StringRef> Sought;
};

ScriptFlags readFlags(const Script &S, const Describer &Describe, RemovalFinder &Removals) {
  ScriptFlags Flags;
  for (GpuFlag &Flag : findGpuFlags(Describe.Text)) {
    const unsigned Begin = Describe.offsetOf(Flag.Text), End = Begin + Flag.Text.size();
    const int Index = S.indexAt(Begin);
    const Script::Role Role = S.roleOf(Index);
    if (Role == Script::Role::LooksFor || Role == Script::Role::TakesOut)
      Flags.Sought.insert(Flag.Text);
    if (Role != Script::Role::Sets || (S.isPython() && S[Index].Kind != Script::Lexeme::String))
      continue;
    const bool IsWhole = !Flag.IsComputed && Flag.Kind != GpuFlag::GencodeValue;
    PlacedGpuFlag &Placed = Flags.Set.emplace_back(std::move(Flag));
    const std::optional<Removal> Way = IsWhole ? Removals.find({Begin, End}) : std::nullopt;
    Flags.Removals.push_back(Way.value_or(Removal()));
    if (Way) {
      Placed.List = Way->List;
      Placed.ListNeedsEntry = Way->ListNeedsEntry;
    }
  }
  return Flags;
}

/// Flags that go from the end of a Python list take the commas before them along.
std::vector<Edit> chooseCuts(StringRef Text, ArrayRef<Removal> Ways, ArrayRef<GpuChange> Changes) {
  std::vector<Edit> Cuts;
  // The flags from here on all go, and nothing else stands between them.
  size_t First = 0;
  for (auto [I, Way] : llvm::enumerate(Ways)) {
    if (I != 0 && Ways[I - 1].Cut.end() != Way.Cut.Offset)
      First = I;
    Cuts.push_back(Way.Cut);
    if (Changes[I] != GpuChange::Remove)
      First = I + 1;
    else if (Text.substr(Way.Cut.end()).starts_with("]") &&
             llvm::all_of(Ways.slice(First, I + 1 - First),
                          [](const Removal &R) { return R.CutAtEnd.has_value(); }))
      for (size_t J = First; J <= I; ++J)
        Cuts[J] = Ways[J].CutAtEnd.value_or(Edit());
  }
  return Cuts;
}

/// Has the flags that are all that a line of a Python list holds take the line along.
void cutEmptiedLines(StringRef Text, llvm::MutableArrayRef<Edit> Cuts,
                     ArrayRef<GpuChange> Changes) {
  size_t First = 0;
  for (auto [I, Cut] : llvm::enumerate(Cuts)) {
    if (I != 0 && (Cuts[I - 1].end() != Cut.Offset || lineBegin(Text, Cut.Offset) == Cut.Offset))
      First = I;
    if (Changes[I] != GpuChange::Remove)
      First = I + 1;
    if (First >= I)
      continue;
    const auto [From, To] = rangeToRemove(Text, Cuts[First].Offset, Cut.end());
    if (!Text.slice(Cut.end(), To).contains('\n'))
      continue;
    Cuts[First] = {From, Cuts[First].end() - From};
    Cut.Length = To - Cut.Offset;
  }
}

void checkFlags(const Script &S, const ScriptFlags &Flags, const Describer &Describe,
                std::vector<OutdatedSetting> &Found) {
  const std::vector<GpuChange> Changes = planGpuChanges(Flags.Set, Describe.Oldest);
  const std::vector<bool> IsPaired = findArchAndCode(Flags.Set);
  std::vector<Edit> Cuts = chooseCuts(Describe.Text, Flags.Removals, Changes);
  if (S.isPython())
    cutEmptiedLines(S.File.Text, Cuts, Changes);
  std::optional<size_t> FirstOfPair;
  for (auto [I, Flag, Change] : llvm::enumerate(Flags.Set, Changes)) {
    if (Change == GpuChange::None)
      continue;
    const StringRef Text = Flag.Text;
    const bool IsSought = llvm::any_of(Flags.Sought, [&](StringRef Other) {
      return Text.contains(Other) && llvm::any_of(Other, llvm::isDigit);
    });
    OutdatedSetting Setting =
        Change == GpuChange::Unknown ? Describe.refuse(Flag, "the rest of the flag is computed")
        : IsSought ? Describe.refuse(Flag, "the script also looks for this flag by its text")
        : Change == GpuChange::Remove ? Describe.remove(Flag, Cuts[I])
                                      : Describe.raise(Flag);
    if (IsPaired[I] && FirstOfPair) {
      join(Found[*FirstOfPair], Setting);
      continue;
    }
    if (IsPaired[I])
      FirstOfPair = Found.size();
    Found.push_back(std::move(Setting));
  }
}

} // namespace

std::vector<OutdatedSetting> findDroppedGpus(const Script &S, const Variables &Known,
                                             unsigned Oldest, StringRef Toolkit) {
  const std::string Code = S.withoutProse();
  const Describer InCode{Code, Oldest, Toolkit}, InFile{S.File.Text, Oldest, Toolkit};
  RemovalFinder Removals(S, Known);
  std::vector<OutdatedSetting> Found;
  const ScriptFlags Flags = readFlags(S, InCode, Removals);
  checkFlags(S, Flags, InCode, Found);

  std::vector<unsigned> Computed;
  for (const GpuFlag &Flag : Flags.Set)
    if (Flag.IsComputed)
      Computed.push_back(InCode.offsetOf(Flag.Text) + Flag.Text.size() - 1);
  for (const GpuList &List : findGpuLists(S, Known, Computed, Removals))
    checkList(List, InFile, Found);
  return Found;
}

} // namespace tensorlift::codemod
