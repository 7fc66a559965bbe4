// Whether the code at an edit means what it did. This sees only facts, and no syntax tree.
#pragma once

#include "replace/Semantics.h"
#include "rules/Rule.h"

namespace tensorlift::codemod {

class Comparison {
public:
  /// `Superseded` are the declarations that the edits replace on purpose. A type or function that
  /// mentions one is expected to be called something else afterwards.
  explicit Comparison(Strings Superseded) : Superseded(std::move(Superseded)) {}

  /// For the user, how the site of a use of `R` would differ. Empty if each expansion and
  /// instantiation on either side has one on the other that means the same.
  std::string findDifference(const Rule &R, ArrayRef<SiteFacts> Before,
                             ArrayRef<SiteFacts> After) const;

  /// `After` has to be given in the offsets of the original text.
  bool isSame(const Referent &Before, const Referent &After) const;

private:
  bool isSameName(StringRef Before, StringRef After) const;
  bool isSame(const TypeFacts &Before, const TypeFacts &After) const;
  std::string findDifference(const Rule &R, const SiteFacts &Before, const SiteFacts &After) const;
  bool convertsAlike(const OperandFacts &Before, const OperandFacts &After,
                     const Evaluation &Now) const;
  bool isConsumedAlike(const SiteFacts &Before, const SiteFacts &After) const;
  std::string findChangeOfOperands(const Rule &R, const SiteFacts &Before,
                                   const SiteFacts &After) const;
  std::string findChangeOfResult(const SiteFacts &Before, const SiteFacts &After) const;

  Strings Superseded;
};

} // namespace tensorlift::codemod
