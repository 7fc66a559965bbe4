#include "scripts/GpuSettings.h"

#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <set>

namespace tensorlift::codemod {
namespace {

struct GpuFlag {
  /// In the script without its prose.
  StringRef Text;
  /// 70 for sm_70.
  unsigned Gpu = 0;
  /// Whether `Text` is all of the flag, from the option to the end of its value.
  bool IsWhole = false;
  /// Whether it builds PTX, which all later GPUs can run.
  bool HasPtx = false;
};

std::vector<GpuFlag> findFlags(const Script &S, StringRef Code) {
  static const llvm::Regex Flag(
      "((--?gencode|--generate-code)[=, \t\r\n'\"]+arch=compute_|(-arch|--gpu-architecture)[=, "
      "'\"]+(sm|compute)_)([0-9]+)[a-z]?(,code=[a-z_0-9]+)?|arch=compute_([0-9]+)");
  std::vector<GpuFlag> Flags;
  llvm::SmallVector<StringRef> Groups;
  for (StringRef Rest = Code; Flag.match(Rest, &Groups);
       Rest = Rest.substr(Groups[0].end() - Rest.begin())) {
    GpuFlag Found{Groups[0], 0, !Groups[5].empty(), !Groups[6].starts_with(",code=sm")};
    unsigned Begin = Found.Text.begin() - Code.begin();
    if (!Groups[Found.IsWhole ? 5 : 7].getAsInteger(10, Found.Gpu) && Begin != 0 &&
        !S.onlyMentions(Begin))
      Flags.push_back(Found);
  }
  return Flags;
}

/// Takes out a whole element of a Python list, or a flag that stands inside a CMake argument.
std::optional<Edit> removeFlag(const Script &S, StringRef Code, size_t Begin, size_t End) {
  if (S.IsCMake) {
    bool Separated = llvm::isSpace(Code[Begin - 1]) && !Code.slice(Begin, End).contains('"');
    if (!Separated || !StringRef(" \t\r\n\")").contains(Code.substr(End, 1)))
      return std::nullopt;
  } else {
    StringRef Before = Code.take_front(Begin - 1).rtrim(), After = Code.substr(End + 1).ltrim();
    StringRef List = S[S[S.indexAt(Begin)].Bracket].Text;
    if (!StringRef("'\"").contains(Code[Begin - 1]) ||
        !StringRef("'\"").contains(Code.substr(End, 1)) || List != "[" ||
        !StringRef("[,").contains(Before.back()) ||
        !(After.starts_with(",") || After.starts_with("]")))
      return std::nullopt;
    --Begin;
    End = After.starts_with(",") ? After.begin() + 1 - Code.begin() : End + 1;
  }
  // A comment among the words would go with them.
  if (StringRef(S.File.Text).slice(Begin, End).contains('#'))
    return std::nullopt;
  auto [From, To] = rangeToRemove(S.File.Text, Begin, End);
  return Edit{From, To - From};
}

/// Writes `Gpu` for each number in the flag, which starts at `Begin`.
std::vector<Edit> raise(const GpuFlag &Flag, unsigned Begin, unsigned Gpu) {
  std::vector<Edit> Edits;
  for (StringRef Rest = Flag.Text; !(Rest = Rest.drop_until(llvm::isDigit)).empty();
       Rest = Rest.drop_while(llvm::isDigit))
    Edits.push_back({static_cast<unsigned>(Begin + (Rest.begin() - Flag.Text.begin())),
                     static_cast<unsigned>(Rest.take_while(llvm::isDigit).size()),
                     {{std::to_string(Gpu)}}});
  return Edits;
}

} // namespace

std::vector<OutdatedSetting> findDroppedGpus(const Script &S, unsigned Oldest, StringRef Toolkit) {
  std::string Code = S.withoutProse();
  std::vector<GpuFlag> Flags = findFlags(S, Code);
  auto OffsetOf = [&](const GpuFlag &Flag) -> unsigned { return Flag.Text.begin() - Code.data(); };
  auto ListOf = [&](const GpuFlag &Flag) { return S[S.indexAt(OffsetOf(Flag))].Bracket; };
  // With no flag left, the builder picks the machine's GPUs; with any, it adds none.
  static const llvm::Regex Computed("arch=compute_[^0-9]|-arch=(sm|compute)_[^0-9]");
  bool OthersStay = Computed.match(Code);
  // The lists that have code for the oldest GPU, and those that have PTX for it.
  std::set<std::pair<int, bool>> Served;
  for (const GpuFlag &Flag : Flags) {
    OthersStay |= Flag.Gpu >= Oldest;
    if (Flag.Gpu == Oldest)
      Served.insert({{ListOf(Flag), false}, {ListOf(Flag), Flag.HasPtx}});
  }

  std::vector<OutdatedSetting> Dropped;
  for (const GpuFlag &Flag : Flags) {
    if (Flag.Gpu >= Oldest)
      continue;
    unsigned Begin = OffsetOf(Flag);
    OutdatedSetting &F =
        Dropped.emplace_back(Begin, Flag.Text.size(), "sm_" + std::to_string(Flag.Gpu));
    // Machine code runs on the later GPUs of its own generation.
    bool RanOnOldest = Flag.HasPtx || Flag.Gpu / 10 == Oldest / 10;
    std::optional<Edit> Removal =
        Flag.IsWhole ? removeFlag(S, Code, Begin, Begin + F.Length) : std::nullopt;
    if (!Removal) {
      F.Obstacle =
          Toolkit.str() + " cannot build for it, and the flag is not a plain entry of a list";
    } else if (OthersStay && RanOnOldest && Served.emplace(ListOf(Flag), Flag.HasPtx).second) {
      F.New = "sm_" + std::to_string(Oldest);
      F.Edits = raise(Flag, Begin, Oldest);
    } else {
      F.Edits = {std::move(*Removal)};
    }
  }
  return Dropped;
}

} // namespace tensorlift::codemod
