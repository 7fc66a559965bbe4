#include "scripts/StandardSettings.h"

#include "flags/Standards.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {

/// CMake's `CXX_STANDARD 14`, unless it only copies another such setting.
static std::vector<StandardFlag> findProperties(StringRef Code) {
  static const llvm::Regex Property(
      "(CXX|CUDA)_STANDARD(:STRING)?[ \t\r\n=]+\"?([0-9]+|\\$\\{[^}]*\\})");
  std::vector<StandardFlag> Found;
  for (llvm::SmallVector<StringRef> Groups; Property.match(Code, &Groups);
       Code = Code.substr(Groups[0].end() - Code.begin()))
    if (!Groups[3].ends_with("_STANDARD}"))
      Found.push_back({Groups[0], Groups[3]});
  return Found;
}

std::vector<OutdatedSetting> findOldStandards(const Script &S, unsigned Needed) {
  const std::string Code = S.withoutProse(), Version = std::to_string(Needed);
  auto OffsetOf = [&](StringRef Part) -> unsigned { return Part.data() - Code.data(); };
  auto IndexOf = [&](const StandardFlag &Flag) { return S.indexAt(OffsetOf(Flag.Text)); };
  std::vector<StandardFlag> Flags = findStandardFlags(Code);
  llvm::append_range(Flags, findProperties(Code));

  // A script that takes a flag out by its text has to go on finding it, so every copy of that text
  // changes along with the first that is set.
  llvm::StringSet<> TakenOut;
  for (const StandardFlag &Flag : Flags)
    if (S.roleOf(IndexOf(Flag)) == Script::Role::TakesOut)
      TakenOut.insert(S[IndexOf(Flag)].content());
  llvm::StringMap<std::vector<Edit>> Copies;
  auto Raise = [&](const StandardFlag &Flag) {
    return Edit{OffsetOf(Flag.Version), static_cast<unsigned>(Flag.Version.size()), {{Version}}};
  };
  for (const StandardFlag &Flag : Flags)
    if (StringRef Text = S[IndexOf(Flag)].content();
        TakenOut.contains(Text) && Flag.isOlderThan(Needed))
      Copies[Text].push_back(Raise(Flag));

  std::vector<OutdatedSetting> Pins;
  for (const StandardFlag &Flag : Flags) {
    if (!(Flag.isComputed() || Flag.isOlderThan(Needed)) ||
        S.roleOf(IndexOf(Flag)) != Script::Role::Sets)
      continue;
    OutdatedSetting Pin{OffsetOf(Flag.Text), static_cast<unsigned>(Flag.Text.size()),
                        Flag.Text.str()};
    if (Flag.isComputed()) {
      Pin.New = "C++" + Version;
      Pin.Obstacle = "the standard is computed here; make sure that it is at least " + Pin.New;
    } else {
      auto Group = Copies.find(S[IndexOf(Flag)].content());
      Pin.New = Flag.Text.drop_back(Flag.Version.size()).str() + Version;
      Pin.Edits =
          Group == Copies.end() ? std::vector{Raise(Flag)} : std::exchange(Group->second, {});
      if (Pin.Edits.empty())
        continue;
    }
    Pins.push_back(std::move(Pin));
  }
  return Pins;
}

} // namespace tensorlift::codemod
