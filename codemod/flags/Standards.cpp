#include "flags/Standards.h"

#include "flags/Flags.h"

#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {

static unsigned yearOf(const StandardFlag &Flag) {
  return standardYear(("c++" + Flag.Version).str());
}

bool StandardFlag::isComputed() const { return yearOf(*this) == 0; }

bool StandardFlag::isOlderThan(unsigned Needed) const {
  return !isComputed() && yearOf(*this) < 2000 + Needed;
}

std::vector<StandardFlag> findStandardFlags(StringRef Text) {
  static const llvm::Regex Flag(
      "(^|[^[:alnum:]_]|\\\\[nt])"
      "([-/]std([=:]((c|gnu)\\+\\+)?|[\"',; \t\r\n]+(c|gnu)\\+\\+)([0-9a-z]*))");
  std::vector<StandardFlag> Found;
  llvm::SmallVector<StringRef> Groups;
  for (; Flag.match(Text, &Groups); Text = Text.substr(Groups[0].end() - Text.begin()))
    // A Python script may hold C++ code, such as `-std::abs(x)`.
    if (StringRef Version = Groups[7];
        (Groups[3].ends_with("++") || Version.empty()) &&
        !Text.substr(Groups[3].begin() - Text.begin()).starts_with("::"))
      Found.push_back({Groups[2], Version});
  return Found;
}

Strings raiseStandards(Strings Arguments, unsigned Needed) {
  StringRef Previous;
  for (std::string &Word : Arguments) {
    bool IsValue = Previous == "-std" || Previous == "--std";
    const std::string Text = (IsValue ? "-std=" : "") + Word;
    const size_t Added = Text.size() - Word.size();
    // The value of a macro is no flag.
    if (!Word.starts_with("-D") && Previous != "-D") {
      const std::vector<StandardFlag> Flags = findStandardFlags(Text);
      for (const StandardFlag &Flag : llvm::reverse(Flags))
        if (Flag.isOlderThan(Needed))
          Word.replace(Flag.Version.data() - Text.data() - Added, Flag.Version.size(),
                       std::to_string(Needed));
    }
    Previous = Word;
  }
  return Arguments;
}

Strings correctStringAbi(Strings Arguments, bool Needed) {
  const std::string Wrong = (StringAbiMacro + (Needed ? "=0" : "=1")).str();
  for (std::string &Word : Arguments)
    if (const size_t At = Word.find(Wrong); At != std::string::npos)
      Word[At + Wrong.size() - 1] = Needed ? '1' : '0';
  return Arguments;
}

} // namespace tensorlift::codemod
