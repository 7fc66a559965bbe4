#include "flags/GpuFlags.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

constexpr std::pair<StringRef, GpuFlag::KindTy> Options[] = {
    {"-gencode", GpuFlag::Gencode},
    {"--gencode", GpuFlag::Gencode},
    {"--generate-code", GpuFlag::Gencode},
    {"-arch", GpuFlag::Arch},
    {"--gpu-architecture", GpuFlag::Arch},
    {"--cuda-gpu-arch", GpuFlag::Arch},
    {"-code", GpuFlag::Code},
    {"--gpu-code", GpuFlag::Code},
};

/// The generations that some toolkit has dropped, each with its oldest GPU.
constexpr GpuName Generations[] = {
    {"Fermi", 20, true, false},       {"Kepler+Tegra", 32, true, false},
    {"Kepler", 35, true, true},       {"Kepler+Tesla", 37, true, false},
    {"Maxwell", 50, true, true},      {"Maxwell+Tegra", 53, true, false},
    {"Pascal", 60, true, true},       {"Volta", 70, true, true},
    {"Volta+Tegra", 72, true, false},
};

bool isNamePart(char C) { return llvm::isAlnum(C) || C == '_'; }

/// Takes "sm_70" off the front of `Rest`, unless a script goes on to add to it.
std::optional<GpuName> takeName(StringRef &Rest) {
  StringRef After = Rest;
  GpuName Name;
  Name.HasPtx = After.consume_front("compute_");
  Name.HasBinary = !Name.HasPtx && (After.consume_front("sm_") || After.consume_front("lto_"));
  Name.Text = After.take_while(llvm::isDigit);
  After = After.substr(Name.Text.size()).ltrim("af");
  if (Name.HasPtx == Name.HasBinary || Name.Text.size() < 2 ||
      Name.Text.getAsInteger(10, Name.Gpu) ||
      (!After.empty() && (isNamePart(After.front()) || StringRef("{$%@").contains(After.front()))))
    return std::nullopt;
  Rest = After;
  return Name;
}

/// Takes names with commas between them. Returns whether all are spelled out.
bool takeNames(StringRef &Rest, GpuFlag &Flag) {
  do {
    std::optional<GpuName> Name = takeName(Rest);
    if (!Name)
      return false;
    Flag.Names.push_back(*Name);
  } while (Rest.consume_front(","));
  return true;
}

/// Takes `sm_70`, `[sm_70,compute_70]` or `\"sm_70,compute_70\"`.
bool takeCodes(StringRef &Rest, GpuFlag &Flag) {
  size_t Quotes = Rest.size() - Rest.ltrim("[\\\"'").size();
  if (Quotes == 0) {
    std::optional<GpuName> Name = takeName(Rest);
    if (Name)
      Flag.Names.push_back(*Name);
    return Name.has_value();
  }
  Rest = Rest.substr(Quotes);
  if (!takeNames(Rest, Flag) || !Rest.take_front(Quotes).ltrim("]\\\"'").empty())
    return false;
  Rest = Rest.substr(Quotes);
  return true;
}

bool takeGencodeValue(StringRef &Rest, GpuFlag &Flag) {
  auto TakeArch = [&] {
    std::optional<GpuName> Name = takeName(Rest);
    if (Name)
      Flag.Names.push_back({Name->Text, Name->Gpu});
    return Name.has_value();
  };
  if (Rest.consume_front("arch="))
    return TakeArch() && Rest.consume_front(",code=") && takeCodes(Rest, Flag);
  return Rest.consume_front("code=") && takeCodes(Rest, Flag) && Rest.consume_front(",arch=") &&
         TakeArch();
}

GpuFlag parseEntry(StringRef Entry) {
  // "8.6(6.0)" is the binary for 8.6 from the PTX for 6.0.
  static const llvm::Regex Number("^(sm_|compute_)?([0-9][0-9]+|[0-9]+\\.[0-9])[af]?"
                                  "(\\(([0-9]+\\.[0-9])\\))?(-real|-virtual|\\+PTX)?$");
  auto GpuOf = [](StringRef Text) {
    unsigned Gpu = 0;
    auto [Major, Minor] = Text.split('.');
    return llvm::to_integer((Major + Minor).str(), Gpu, 10) ? Gpu : ~0U;
  };
  GpuFlag Flag{GpuFlag::ListEntry, Entry};
  if (llvm::SmallVector<StringRef> Groups; Number.match(Entry, &Groups)) {
    StringRef Suffix = Groups[5];
    bool HasPtx = Groups[2].contains('.') ? Suffix == "+PTX" : Suffix != "-real";
    Flag.Names.push_back({Groups[2], GpuOf(Groups[2]), Suffix != "-virtual", HasPtx});
    if (!Groups[4].empty())
      Flag.Names.push_back({Groups[4], GpuOf(Groups[4])});
  }
  for (const GpuName &Known : Generations)
    if (StringRef Rest = Entry; Rest.consume_front(Known.Text) && (Rest.empty() || Rest == "+PTX"))
      Flag.Names.push_back({Entry, Known.Gpu, true, Known.HasPtx || !Rest.empty()});
  Flag.IsComputed = Flag.Names.empty();
  return Flag;
}

} // namespace

std::string GpuName::spell(unsigned Other) const {
  if (llvm::all_of(Text, llvm::isDigit))
    return std::to_string(Other);
  bool IsGeneration = llvm::isAlpha(Text.front());
  return std::to_string(Other / 10) + "." + std::to_string(Other % 10) +
         (IsGeneration && HasPtx ? "+PTX" : "");
}

const GpuName *GpuFlag::firstBelow(unsigned Oldest) const {
  auto Found = llvm::find_if(Names, [&](const GpuName &Name) { return Name.Gpu < Oldest; });
  return Found == Names.end() ? nullptr : &*Found;
}

bool isGpuOption(StringRef Word) {
  return llvm::is_contained(llvm::make_first_range(Options), Word);
}

std::optional<GpuFlag> gpuFlagAt(StringRef Text) {
  constexpr StringRef Separators = "=,; \t\r\n'\"";
  StringRef Option = Text.take_while([](char C) { return isNamePart(C) || C == '-'; });
  const auto *Known = llvm::find_if(Options, [&](const auto &O) { return O.first == Option; });
  StringRef Rest = Text;
  GpuFlag Flag{GpuFlag::GencodeValue, Text};
  if (Known != std::end(Options)) {
    Flag.Kind = Known->second;
    Rest = Rest.substr(Option.size()).ltrim(Separators);
  } else if (!Text.starts_with("arch=compute_") && !Text.starts_with("code=sm_") &&
             !Text.starts_with("code=compute_")) {
    return std::nullopt;
  }
  bool IsGencode = Flag.Kind == GpuFlag::Gencode || Flag.Kind == GpuFlag::GencodeValue;
  Flag.IsComputed = !(IsGencode ? takeGencodeValue(Rest, Flag) : takeNames(Rest, Flag));
  // What follows an option without a value may be the next flag.
  bool HasValue = Rest.data() != Text.substr(Option.size()).ltrim(Separators).data();
  Flag.Text = HasValue || Flag.Kind == GpuFlag::GencodeValue ? Text.drop_back(Rest.size()) : Option;
  if (Flag.Kind == GpuFlag::Arch)
    for (GpuName &Name : Flag.Names)
      Name.HasPtx = true;
  return Flag;
}

std::vector<GpuFlag> findGpuFlags(StringRef Text) {
  std::vector<GpuFlag> Found;
  for (size_t I = 0; I < Text.size(); ++I) {
    bool FollowsEscape = I >= 2 && Text[I - 2] == '\\';
    // As in a shell's `${ARCH:--arch=sm_50}`.
    bool IsDefault = Text.take_front(I).ends_with(":-");
    if (I != 0 && (isNamePart(Text[I - 1]) || Text[I - 1] == '-') && !FollowsEscape && !IsDefault)
      continue;
    if (std::optional<GpuFlag> Flag = gpuFlagAt(Text.substr(I))) {
      I += Flag->Text.size() - 1;
      Found.push_back(std::move(*Flag));
    }
  }
  return Found;
}

std::vector<GpuFlag> parseGpuList(StringRef List) {
  llvm::SmallVector<StringRef> Entries;
  llvm::SplitString(List, Entries, "; \t\r\n\\");
  std::vector<GpuFlag> Flags;
  llvm::append_range(Flags, llvm::map_range(Entries, parseEntry));
  return Flags;
}

} // namespace tensorlift::codemod
