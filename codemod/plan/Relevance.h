// Which units need no parse, because nothing that they read could be a legacy use.
#pragma once

#include "rules/RuleSet.h"
#include "units/Units.h"

#include "llvm/ADT/DenseMap.h"

namespace tensorlift::codemod {

class Relevance {
public:
  explicit Relevance(const RuleSet &Rules) : Rules(Rules) {}

  /// Judges all the files that the unit reaches, since one with no old name of its own can still
  /// instantiate a template that has one.
  bool canMatter(const Unit &U);

private:
  bool canSpellOldName(const SourceFile &File) const;

  const RuleSet &Rules;
  llvm::DenseMap<const SourceFile *, bool> Known;
};

} // namespace tensorlift::codemod
