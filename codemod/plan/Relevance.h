// Which units need no parse, because nothing that they read could be a legacy use.
#pragma once

#include "parse/Parse.h"
#include "rules/RuleSet.h"

#include "llvm/ADT/DenseMap.h"

namespace tensorlift::codemod {

/// Whether the unit can see the library that the rule is about. A built-in pack that is not about
/// its target has the name of its library, as `cuda` does.
bool canReach(const Unit &U, const Rule &R, const Toolchain &Tools);

/// Whether the parse missed a header of a framework that is no target.
bool isForAnotherFramework(const Parse &Parsed);

/// The name of the other hardware whose missing toolkit the unit includes whatever its macros are.
/// Empty if there is none.
StringRef otherAcceleratorOf(const Parse &Parsed, const Project &P);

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
