// The legacy uses that a team has accepted for now. docs/formats.md defines the format.
#pragma once

#include "edits/Rewrite.h"
#include "rules/RuleSet.h"
#include "source/Scopes.h"

namespace tensorlift::codemod {

class Baseline {
public:
  /// With `MayBeAbsent`, a file that does not exist is an empty baseline.
  static Expected<Baseline> read(StringRef Path, const RuleSet &Rules, bool MayBeAbsent);

  /// Marks the findings that it holds as accepted, each entry at most once. Returns a remark for
  /// each entry that this run could have met and did not, and for each file that was renamed.
  std::vector<Remark> apply(const Project &P, const RuleSet &Rules,
                            llvm::MutableArrayRef<Finding> Findings);

  /// Where `Rewrites` change the line of an accepted use that stays, the change to its entry that
  /// keeps it accepted. Has no changes if there is no such use. Comes after `apply`.
  Rewrite follow(ArrayRef<Rewrite> Rewrites) const;

  /// Replaces the entries that this run could have met with its findings, keeps the others, and
  /// writes the file.
  Error update(const Project &P, const RuleSet &Rules, ArrayRef<Finding> Findings);

private:
  struct Key {
    /// Relative to the baseline's folder.
    std::string File;
    std::string Rule;
    std::string Scope;
    std::string Code;

    std::string line() const;
    auto operator<=>(const Key &) const = default;
  };

  /// The new name of each file that is gone, if a file without entries has some of its uses.
  std::map<std::string, std::string> findRenames(ArrayRef<Finding> Findings) const;

  Key keyOf(const Use &At, Scopes &Around) const;
  bool isCovered(const Key &Entry, const Project &P, const RuleSet &Rules) const;

  /// Empty if it does not exist yet. Rewrites point to it.
  std::unique_ptr<SourceFile> Source;
  /// With the offset of each in the file.
  std::multimap<Key, unsigned> Entries;
  /// The offset of the entry that each accepted finding has claimed.
  std::map<const Finding *, unsigned> Claims;
};

} // namespace tensorlift::codemod
