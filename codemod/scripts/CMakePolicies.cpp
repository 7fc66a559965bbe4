#include "scripts/CMakePolicies.h"

#include "support/Programs.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/VersionTuple.h"

namespace tensorlift::codemod {

std::vector<OutdatedSetting> findDroppedPolicies(const Script &S) {
  constexpr llvm::VersionTuple Oldest(3, 5);
  constexpr StringRef LastDropped = "CMP0065";
  std::vector<OutdatedSetting> Found;
  for (int I : llvm::seq(S.isCMake() ? S.size() : 0)) {
    const std::string Command = S.calleeOf(I).lower();
    if (Command != "cmake_minimum_required" && Command != "cmake_policy")
      continue;
    const StringRef Value = S[I + 2].content();
    const auto [Least, Most] = Value.split("...");
    if (llvm::VersionTuple Version;
        S[I + 1] == "VERSION" && !Version.tryParse(Most.empty() ? Least : Most) && Version < Oldest)
      Found.push_back(changedSetting(S.File.Text, Value, Value.substr(Least.size()),
                                     "..." + Oldest.getAsString()));
    else if (S[I + 1] == "SET" && S[I + 3] == "OLD" && Value.starts_with("CMP") &&
             Value <= LastDropped)
      Found.push_back(refusedSetting(
          changedSetting(S.File.Text, S.textOf(I + 2, I + 4), S[I + 3].Text, "NEW"),
          "CMake 4 has only the new behaviour; see `cmake --help-policy " + Value + "`"));
  }
  return Found;
}

bool installedCMakeDropsPolicies() {
  const std::string Banner =
      llvm::expectedToOptional(outputOf({"cmake", "--version"}, /*Seconds=*/60)).value_or("");
  StringRef Version = StringRef(Banner).split("version ").second;
  unsigned Major = 0;
  return !Version.consumeInteger(10, Major) && Major >= 4;
}

} // namespace tensorlift::codemod
