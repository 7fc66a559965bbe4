// Reads a baseline, updates it, and reads the result.
#include "Target.h"
#include "filter/Baseline.h"
#include "rules/PackReader.h"

namespace tensorlift::codemod {

void fuzz(StringRef Input) {
  static const RuleSet Rules = llvm::cantFail(
      RuleSet::create({llvm::cantFail(parsePack(
                          "{version: 1, pack: p, rules: [{id: f, function: f, rename: g}]}", ""))},
                      {}));
  std::string Path = scratchFile("baseline", Input);
  Project Tree = llvm::cantFail(Project::open({}));
  Expected<Baseline> Read = Baseline::read(Path, Rules, /*MayBeAbsent=*/false);
  if (!accepted(Read, "baseline"))
    return;

  // No entry is for a file of this project, so all have to survive, in one canonical form.
  REQUIRE(Read->apply(Tree, Rules, {}).empty() && !Read->update(Tree, Rules, {}));
  std::string Canonical = readFileOrEmpty(Path);
  Expected<Baseline> Again = Baseline::read(Path, Rules, /*MayBeAbsent=*/false);
  REQUIRE(Again && !Again->update(Tree, Rules, {}) && readFileOrEmpty(Path) == Canonical);
}

} // namespace tensorlift::codemod
