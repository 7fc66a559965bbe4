#include "scripts/StandardSettings.h"

#include "flags/Flags.h"

#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {

std::vector<OutdatedSetting> findOldStandards(const Script &S, unsigned Needed) {
  static const llvm::Regex Flag(
      "([-/]std[=:](c\\+\\+|gnu\\+\\+)?|--std[\"', ]+c\\+\\+)([0-9a-z]*)");
  static const llvm::Regex Property("((CXX|CUDA)_STANDARD[ \t\r\n=]+\"?)([0-9]+|\\$\\{[^}]*\\})");
  std::string Code = S.withoutProse();
  std::vector<OutdatedSetting> Pins;
  llvm::SmallVector<StringRef> Groups;
  for (const llvm::Regex *Setting : {&Flag, &Property})
    for (StringRef Rest = Code; Setting->match(Rest, &Groups);
         Rest = Rest.substr(Groups[0].end() - Rest.begin())) {
      StringRef Lead = Groups[1], Value = Groups[3];
      unsigned Offset = Groups[0].begin() - Code.data();
      unsigned Year = standardYear(("c++" + Value).str());
      bool IsForC = Setting == &Flag && !Lead.ends_with("++") && !Value.empty();
      if (IsForC || Year >= 2000 + Needed || Value.ends_with("_STANDARD}") ||
          S.onlyMentions(Offset))
        continue;

      OutdatedSetting &F = Pins.emplace_back(Offset, Groups[0].size(), Groups[0].str());
      if (Year == 0) {
        F.New = "C++" + std::to_string(Needed);
        F.Obstacle = "the standard is computed here; make sure that it is at least " + F.New;
        continue;
      }
      F.New = Lead.str() + std::to_string(Needed);
      F.Edits = {{static_cast<unsigned>(Offset + Lead.size()),
                  static_cast<unsigned>(Value.size()),
                  {{std::to_string(Needed)}}}};
    }
  return Pins;
}

} // namespace tensorlift::codemod
