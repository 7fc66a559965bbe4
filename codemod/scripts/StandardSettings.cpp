#include "scripts/StandardSettings.h"

#include "flags/Standards.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace tensorlift::codemod {
namespace {

/// A standard as the value of a variable: "c++14", "14".
const llvm::Regex &spelledStandard() {
  static const llvm::Regex Pattern("^(c\\+\\+|gnu\\+\\+)?([0-9][0-9a-z])$");
  return Pattern;
}

/// CMake's `CXX_STANDARD 14`, unless it only copies another such setting.
std::vector<StandardFlag> findProperties(StringRef Code) {
  static const llvm::Regex Property(
      "(CXX|CUDA)_STANDARD(:STRING)?[ \t\r\n=]+\"?([0-9]+|\\$\\{[^}]*\\})");
  std::vector<StandardFlag> Found;
  for (const Groups &Match : findAll(Property, Code))
    if (!Match[3].ends_with("_STANDARD}"))
      Found.push_back({Match[0], Match[3]});
  return Found;
}

/// CMake's `cxx_std_14`, which asks for at least that.
std::vector<StandardFlag> findFeatures(StringRef Code) {
  static const llvm::Regex Feature("[ \t\n\";]((cxx|cuda)_std_([0-9]+))");
  std::vector<StandardFlag> Found;
  for (const Groups &Match : findAll(Feature, Code))
    Found.push_back({Match[1], Match[3]});
  return Found;
}

std::vector<StandardFlag> findSettings(StringRef Code) {
  std::vector<StandardFlag> Flags = findStandardFlags(Code);
  llvm::append_range(Flags, findProperties(Code));
  llvm::append_range(Flags, findFeatures(Code));
  return Flags;
}

void checkFlags(const Script &S, const Variables &Known, unsigned Needed,
                std::vector<OutdatedSetting> &Found) {
  const std::string Code = S.withoutProse(), Version = std::to_string(Needed);
  auto IndexOf = [&](const StandardFlag &Flag) {
    return S.indexAt(Flag.Text.data() - Code.data());
  };
  auto Raise = [&](const StandardFlag &Flag) {
    return changedSetting(Code, Flag.Text, Flag.Version, Version);
  };
  // In a shell script, a word may hold much more than the flag.
  auto TextOf = [&](const StandardFlag &Flag) {
    return S.isShellLike() ? Flag.Text : S[IndexOf(Flag)].content();
  };
  const std::vector<StandardFlag> Flags = findSettings(Code);

  // A script that takes a flag out by its text has to go on finding it, so every copy of that text
  // changes along with the first that is set.
  llvm::StringSet<> TakenOut;
  for (const StandardFlag &Flag : Flags)
    if (S.roleOf(IndexOf(Flag)) == Script::Role::TakesOut)
      TakenOut.insert(TextOf(Flag));
  llvm::StringMap<std::vector<Edit>> Copies;
  for (const StandardFlag &Flag : Flags)
    if (TakenOut.contains(TextOf(Flag)) && Flag.isOlderThan(Needed))
      llvm::append_range(Copies[TextOf(Flag)], Raise(Flag).Edits);

  for (const StandardFlag &Flag : Flags) {
    if (S.roleOf(IndexOf(Flag)) != Script::Role::Sets)
      continue;
    OutdatedSetting Pin = Raise(Flag);
    if (Flag.isOlderThan(Needed)) {
      if (auto Group = Copies.find(TextOf(Flag)); Group != Copies.end())
        Pin.Edits = std::exchange(Group->second, {});
      if (!Pin.Edits.empty())
        Found.push_back(std::move(Pin));
    } else if (Flag.isComputed() &&
               !Known.isFollowedByOneOf(S, Pin.Edits.front().Offset, spelledStandard())) {
      Pin.New = "C++" + Version;
      Found.push_back(refusedSetting(
          Pin, "the standard is computed here; make sure that it is at least " + Pin.New));
    }
  }
}

void checkVariables(const Script &S, const Variables &Known, unsigned Needed,
                    std::vector<OutdatedSetting> &Found) {
  static const llvm::Regex Lead("([-/]std[=:](c\\+\\+|gnu\\+\\+)?([\"'] *\\+ *)?|"
                                "(CXX|CUDA)_STANDARD(:STRING)?[ \t\r\n=]+\"?)$");
  for (const Assignment &Value : Known.assignmentsIn(S)) {
    Groups Match;
    if (!spelledStandard().match(Value.Value, &Match) ||
        !StandardFlag{Match[0], Match[2]}.isOlderThan(Needed) ||
        Value.Name.ends_with("CXX_STANDARD") || Value.Name.ends_with("CUDA_STANDARD"))
      continue;
    const OutdatedSetting Pin =
        changedSetting(S.File.Text, Match[0], Match[2], std::to_string(Needed));
    if (const Variables::Flow Flow = Known.flowsAfter(Value, Lead); Flow == Variables::Flow::Always)
      Found.push_back(Pin);
    else if (Flow == Variables::Flow::Sometimes)
      Found.push_back(refusedSetting(Pin, Value.Name + " is the standard, and has other uses too"));
  }
}

void checkCompilers(const Script &S, unsigned Needed, std::vector<OutdatedSetting> &Found) {
  static const llvm::Regex Choice(
      "(-ccbin|--compiler-bindir|(^|[^A-Za-z_])(CC|CXX|CUDAHOSTCXX)|"
      "_COMPILER)[]\"',:?= \t]+[a-z0-9_/-]*((gcc|g\\+\\+)-([0-9]+)[0-9.]*)");
  // The pattern is slow on a large file, since it can start at any character.
  if (const StringRef Text = S.File.Text; !Text.contains("gcc-") && !Text.contains("g++-"))
    return;
  const unsigned Oldest = Needed > 20 ? 11 : Needed == 20 ? 10 : Needed == 17 ? 7 : 4;
  const std::string Code = S.withoutProse(), New = "GCC " + std::to_string(Oldest);
  for (const Groups &Match : findAll(Choice, Code)) {
    const OutdatedSetting Setting = changedSetting(Code, Match[4], Match[4], New);
    if (unsigned Major = 0; llvm::to_integer(Match[6], Major) && Major < Oldest &&
                            S.roleOf(S.indexAt(Setting.Offset)) == Script::Role::Sets)
      Found.push_back(refusedSetting(Setting, "this compiler has no C++" + Twine(Needed) +
                                                  "; choose a newer one, or the default"));
  }
}

} // namespace

std::vector<OutdatedSetting> findOldStandards(const Script &S, const Variables &Known,
                                              unsigned Needed) {
  std::vector<OutdatedSetting> Found;
  checkFlags(S, Known, Needed, Found);
  checkVariables(S, Known, Needed, Found);
  checkCompilers(S, Needed, Found);
  return Found;
}

bool choosesStandard(const Script &S) { return !findSettings(S.withoutProse()).empty(); }

} // namespace tensorlift::codemod
