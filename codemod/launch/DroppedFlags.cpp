#include "launch/DroppedFlags.h"

#include "flags/Nvcc.h"
#include "rules/PackReader.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {

static bool isFoundByCommand(StringRef Flag, ArrayRef<std::string> Arguments) {
  if (!Flag.consume_front("-l"))
    return false;
  StringRef Previous;
  return llvm::any_of(Arguments, [&](StringRef Word) {
    const bool IsFolder = std::exchange(Previous, Word) == "-L" || Word.consume_front("-L");
    return IsFolder &&
           (isFile(Word + "/lib" + Flag + ".so") || isFile(Word + "/lib" + Flag + ".a"));
  });
}

Error replaceDroppedFlags(Strings &Arguments, const Toolchain &Tools, raw_ostream &Notes) {
  Expected<std::vector<Pack>> Packs = readBuiltinPacks();
  if (!Packs)
    return Packs.takeError();
  llvm::StringMap<StringRef> Replacements;
  for (const Pack &P : *Packs)
    for (const Rule &R : P.Rules)
      if (R.matchesSetting(BuildMatcher::Flag) && R.edits()) {
        const llvm::VersionTuple Dropped = R.matcher<BuildMatcher>()->Cuda;
        if (Dropped.empty() || (Tools.Cuda && cudaRelease(Tools.Cuda->Version) >= Dropped))
          Replacements[R.subject()] = R.action<UpdateSetting>()->New;
      }

  Strings Result;
  for (const std::string &Word : Arguments) {
    auto Found = Replacements.find(StringRef(Word).split('=').first);
    if (Found == Replacements.end() || isFoundByCommand(Word, Arguments) ||
        (!Result.empty() && StringRef(Result.back()).starts_with("-X"))) {
      Result.push_back(Word);
      continue;
    }
    llvm::SmallVector<StringRef> New;
    llvm::SplitString(Found->second, New);
    Result.insert(Result.end(), New.begin(), New.end());
    Notes << "tensorlift: " << Word << " is gone; "
          << (New.empty() ? "leaving it out" : "using " + Found->second.str()) << '\n';
  }
  Arguments = std::move(Result);
  return Error::success();
}

} // namespace tensorlift::codemod
