#include "flags/DroppedGpus.h"

#include "flags/Nvcc.h"

#include "llvm/ADT/StringExtras.h"

#include <deque>
#include <map>
#include <set>

namespace tensorlift::codemod {
namespace {

bool isBuilt(const GpuName &Name) { return Name.HasBinary || Name.HasPtx; }

GpuChange changeByItself(const PlacedGpuFlag &Flag, unsigned Oldest) {
  if (!Flag.firstBelow(Oldest))
    return GpuChange::None;
  if (Flag.IsComputed)
    return GpuChange::Unknown;
  bool BuildsForOthers = llvm::any_of(
      Flag.Names, [&](const GpuName &Name) { return isBuilt(Name) && Name.Gpu >= Oldest; });
  return BuildsForOthers || !Flag.List ? GpuChange::Raise : GpuChange::Remove;
}

class Planner {
public:
  Planner(ArrayRef<PlacedGpuFlag> Flags, unsigned Oldest)
      : Flags(Flags), Oldest(Oldest), IsPaired(findArchAndCode(Flags)) {
    for (const PlacedGpuFlag &Flag : Flags) {
      Changes.push_back(changeByItself(Flag, Oldest));
      ArchCount[Flag.List] += Flag.Kind == GpuFlag::Arch;
    }
  }

  std::vector<GpuChange> run() && {
    for (size_t I = 0; I != Flags.size(); ++I)
      if (mayBeOverridden(Flags[I]))
        keep(I);
    keepPairsWhole();
    // With no flag left, the builder picks the machine's GPUs; with any, it adds none.
    if (llvm::any_of(Flags, std::mem_fn(&PlacedGpuFlag::ListNeedsEntry)) ||
        llvm::any_of(Changes, [](GpuChange Change) { return Change != GpuChange::Remove; }))
      keepCodeForOldest();
    keepLastEntries();
    keepPairsWhole();
    return std::move(Changes);
  }

private:
  void keep(size_t Index) {
    if (Changes[Index] == GpuChange::Remove)
      Changes[Index] = GpuChange::Raise;
  }

  /// Of several `-arch`, only the last counts.
  bool mayBeOverridden(const PlacedGpuFlag &Flag) {
    return Flag.Kind == GpuFlag::Arch && ArchCount[Flag.List] > 1;
  }

  void keepPairsWhole() {
    bool OneStays = false;
    for (auto [Paired, Change] : llvm::zip_equal(IsPaired, Changes))
      OneStays |= Paired && Change != GpuChange::Remove;
    for (size_t I = 0; I != Flags.size(); ++I)
      if (OneStays && IsPaired[I])
        keep(I);
  }

  void keepCodeForOldest() {
    // The lists that have code for the oldest GPU, and those that have PTX for it.
    std::set<std::pair<std::optional<int>, bool>> Served;
    auto Record = [&](size_t Index, bool PtxIsEnough) {
      const PlacedGpuFlag &Flag = Flags[Index];
      if (mayBeOverridden(Flag) || (IsPaired[Index] && Flag.Kind == GpuFlag::Arch))
        return;
      for (const GpuName &Name : Flag.Names)
        if (isBuilt(Name) && Name.Gpu <= Oldest)
          Served.insert({{Flag.List, Name.HasPtx}, {Flag.List, !Name.HasBinary && !PtxIsEnough}});
    };
    for (size_t I = 0; I != Flags.size(); ++I)
      if (Changes[I] != GpuChange::Remove)
        Record(I, /*PtxIsEnough=*/true);
    for (size_t I = 0; I != Flags.size(); ++I) {
      // A binary runs on the later GPUs of its own generation, and PTX on all later ones.
      auto IsLost = [&](const GpuName &Name) {
        return (Name.HasPtx || (Name.HasBinary && Name.Gpu / 10 == Oldest / 10)) &&
               !Served.contains({Flags[I].List, Name.HasPtx});
      };
      if (Changes[I] == GpuChange::Remove && llvm::any_of(Flags[I].Names, IsLost)) {
        keep(I);
        Record(I, /*PtxIsEnough=*/false);
      }
    }
  }

  void keepLastEntries() {
    std::set<std::optional<int>> Filled;
    for (auto [Flag, Change] : llvm::zip_equal(Flags, Changes))
      if (Change != GpuChange::Remove && !Flag.IsComputed)
        Filled.insert(Flag.List);
    for (size_t I = Flags.size(); I-- != 0;)
      if (Flags[I].ListNeedsEntry && !Flags[I].IsComputed && Filled.insert(Flags[I].List).second)
        keep(I);
  }

  ArrayRef<PlacedGpuFlag> Flags;
  unsigned Oldest;
  std::vector<bool> IsPaired;
  std::vector<GpuChange> Changes;
  std::map<std::optional<int>, unsigned> ArchCount;
};

std::string raised(const GpuFlag &Flag, unsigned Oldest) {
  std::string Text = Flag.Text.str();
  for (const GpuName &Name : llvm::reverse(Flag.Names))
    if (Name.Gpu < Oldest)
      Text.replace(Name.Text.data() - Flag.Text.data(), Name.Text.size(), Name.spell(Oldest));
  return Text;
}

} // namespace

std::vector<bool> findArchAndCode(ArrayRef<PlacedGpuFlag> Flags) {
  bool HasCode = std::ranges::count(Flags, GpuFlag::Code, &GpuFlag::Kind) != 0;
  std::vector<bool> IsPaired;
  for (const GpuFlag &Flag : Flags)
    IsPaired.push_back(HasCode && (Flag.Kind == GpuFlag::Code || Flag.Kind == GpuFlag::Arch));
  return IsPaired;
}

std::vector<GpuChange> planGpuChanges(ArrayRef<PlacedGpuFlag> Flags, unsigned Oldest) {
  return Planner(Flags, Oldest).run();
}

WithoutDroppedGpus replaceDroppedGpus(ArrayRef<std::string> Arguments, unsigned Oldest) {
  const std::string Virtual = "compute_" + std::to_string(Oldest);
  const std::string Ptx = "-gencode=arch=" + Virtual + ",code=" + Virtual;
  std::vector<PlacedGpuFlag> Flags;
  // The flags point into these, and stand for those of the arguments.
  std::deque<std::string> Texts;
  std::vector<ArrayRef<std::string>> Places;
  for (size_t I = 0; I < Arguments.size(); ++I) {
    ArrayRef<std::string> Words =
        Arguments.drop_front(I).take_front(isGpuOption(Arguments[I]) ? 2 : 1);
    std::optional<GpuFlag> Flag = gpuFlagAt(Texts.emplace_back(llvm::join(Words, "=")));
    if (Flag && Flag->Kind != GpuFlag::GencodeValue) {
      Flag->Text = Texts.back();
      bool IsForwarded = I != 0 && takesNextWord(Arguments[I - 1]);
      Flags.push_back({*Flag, IsForwarded ? std::nullopt : std::optional(0)});
      Places.push_back(Words);
    }
    I += Words.size() - 1;
  }
  Flags.push_back({gpuFlagAt(Ptx).value_or(GpuFlag()), 0});

  WithoutDroppedGpus Result;
  const std::string *Next = Arguments.begin();
  const std::vector<GpuChange> Changes = planGpuChanges(Flags, Oldest);
  for (auto [Words, Flag, Change] : llvm::zip_first(Places, Flags, Changes)) {
    if (Change != GpuChange::Raise && Change != GpuChange::Remove)
      continue;
    Result.Arguments.insert(Result.Arguments.end(), std::exchange(Next, Words.end()),
                            Words.begin());
    if (Change == GpuChange::Raise)
      Result.Arguments.push_back(raised(Flag, Oldest));
    appendUnique(Result.Dropped, "sm_" + std::to_string(Flag.firstBelow(Oldest)->Gpu));
  }
  Result.Arguments.insert(Result.Arguments.end(), Next, Arguments.end());
  if (!Result.Dropped.empty())
    appendUnique(Result.Arguments, Ptx);
  return Result;
}

} // namespace tensorlift::codemod
