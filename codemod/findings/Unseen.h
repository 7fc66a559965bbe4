// The declarations and includes that only the text shows, as in a branch or a file that no parse
// read.
#pragma once

#include "findings/Finding.h"
#include "source/Scopes.h"

#include "llvm/ADT/DenseSet.h"

namespace tensorlift::codemod {

class UnseenDeclarations {
public:
  /// `Findings` must be sorted.
  UnseenDeclarations(ArrayRef<Finding> Findings, const Project &P, const ParseList &Parses);

  /// The places that spell the old name of `R` in the files that are not ours to edit, and that no
  /// parse read.
  std::vector<Use> inUnreadFiles(const Rule &R);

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
  std::vector<Use> inOthersFiles(const Rule &R) const;

  ArrayRef<Finding> Findings;
  const Project &P;
  llvm::DenseSet<const SourceFile *> Read;
  Scopes Around;
  std::map<const Rule *, Index> Indices;
};

/// Each `#include` and `__has_include` in the project that spells the name which `R` retires, or a
/// relative path to its header. Some may have no finding.
std::vector<Use> findMentions(const SourceFile &Header, const Rule &R, const Project &P);

} // namespace tensorlift::codemod
