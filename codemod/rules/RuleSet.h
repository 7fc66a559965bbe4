// The rules of a run, checked against each other and indexed by the name that they look for.
#pragma once

#include "rules/Rule.h"

#include "llvm/ADT/StringMap.h"

#include <memory>

namespace tensorlift::codemod {

class RuleSet {
public:
  /// Refuses duplicate ids, two rules for the same use, and renames that feed each other.
  /// `Enabled` names the opt-in rules to turn on, by id or glob.
  static Expected<RuleSet> create(std::vector<Pack> Packs, ArrayRef<std::string> Enabled);

  RuleSet(RuleSet &&) = default;

  /// Every rule, those that are off included.
  ArrayRef<const Rule *> all() const { return All; }
  const Rule *find(StringRef Id) const;
  /// The error for an id that names no rule.
  Error unknown(StringRef Id) const;

  /// The rules that are on.
  ArrayRef<const Rule *> active() const { return Active; }
  /// The active rules that look for this token or header, in the order in which to try them.
  ArrayRef<const Rule *> triggeredBy(StringRef Name) const;

  /// Whether a macro of this name stringifies its arguments only for a message.
  bool isMessageMacro(StringRef Name) const;

  /// `QualifiedName` once the rules have renamed the declarations of its scopes.
  std::string afterRenamedScopes(StringRef QualifiedName) const;

private:
  RuleSet() = default;

  std::vector<Pack> Packs;
  std::vector<const Rule *> All, Active;
  llvm::StringMap<std::vector<const Rule *>> ByTrigger;
};

} // namespace tensorlift::codemod
