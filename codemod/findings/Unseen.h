// The declarations and includes that only the text shows, as in a branch or a file that no parse
// read.
#pragma once

#include "findings/Finding.h"
#include "source/Scopes.h"

namespace tensorlift::codemod {

class UnseenDeclarations {
public:
  /// `Findings` must be sorted.
  UnseenDeclarations(ArrayRef<Finding> Findings, const Project &P) : Findings(Findings), P(P) {}

  /// The places at which the old name of `R` may be part of the function or variable `Name`. Those
  /// in files that are not ours to edit may have no finding.
  std::vector<Use> of(StringRef Name, const Rule &R);

private:
  struct Index {
    /// By each name that the declaration around the use spells.
    llvm::StringMap<std::vector<Use>> ByName;
    /// Any declaration in their files may go through these.
    std::vector<Use> InAliases;
  };

  const Index &indexFor(const Rule &R);
  void add(const Use &At, Index &Out);

  ArrayRef<Finding> Findings;
  const Project &P;
  Scopes Around;
  std::map<const Rule *, Index> Indices;
};

/// Each `#include` and `__has_include` in the project that spells the name which `R` retires, or a
/// relative path to its header. Some may have no finding.
std::vector<Use> findMentions(const SourceFile &Header, const Rule &R, const Project &P);

} // namespace tensorlift::codemod
