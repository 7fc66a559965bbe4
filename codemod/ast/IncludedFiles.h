// The files that a unit's own includes have led to so far, precompiled or not.
#pragma once

#include "frontend/PrecompiledHeader.h"

#include "clang/Basic/FileEntry.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/StringMap.h"

namespace tensorlift::codemod {

/// The name by which include graphs know a file.
std::string graphNameOf(clang::FileEntryRef File);

class IncludedFiles {
public:
  IncludedFiles(const HeaderChain &Chain, const clang::SourceManager &SM);

  /// Empty for the main file, and for text that is in no file.
  std::string nameAt(clang::SourceLocation Loc) const;

  /// Takes note of an include at `Loc`. `From` is empty for the main file and the command line.
  /// Returns whether it is the first to lead to some precompiled file.
  bool add(StringRef From, StringRef To, clang::SourceLocation Loc);

  bool contains(StringRef Name) const { return lookup(Name) != nullptr; }
  /// Whether the command, or an include before `Loc`, has led to the file.
  bool containsBefore(StringRef Name, clang::SourceLocation Loc) const;
  /// Of two precompiled files, whether the preprocessor would have come to the end of `A` first.
  bool endsBefore(StringRef A, StringRef B) const { return rankOf(A) < rankOf(B); }

private:
  struct File {
    std::vector<File *> Includes;
    /// The first include that led to it: invalid if the command does, and nothing if none has.
    std::optional<clang::SourceLocation> IncludedAt;
    /// Its place in a post-order walk of the includes.
    unsigned Rank = 0;
    bool IsPrecompiled = false;
  };

  /// Null unless the file has been reached.
  const File *lookup(StringRef Name) const;
  unsigned rankOf(StringRef Name) const;
  bool reach(File &Start, clang::SourceLocation Loc);

  const clang::SourceManager &SM;
  llvm::StringMap<File> Files;
  unsigned NextRank = 0;
};

} // namespace tensorlift::codemod
