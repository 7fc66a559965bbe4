// One set of fixes put to the test, and which use is to blame for what goes wrong.
#pragma once

#include "edits/Rewrite.h"
#include "parse/ParseScheduler.h"
#include "verify/Compare.h"

namespace tensorlift::codemod {

struct VerifyOptions {
  /// Never parses library bodies only for the sake of an edit.
  bool Quick = false;
  /// Refuses a new name that its library has deprecated.
  bool RefusesDeprecated = false;
};

/// Whether libraries may find the declaration by its name, as `std::ranges::size` finds `size`.
bool renamesVisibleDeclaration(const Fix *Whole);

class Trial {
public:
  Trial(ArrayRef<const Fix *> Accepted, const Project &P, VerifyOptions Options);
  /// Jobs point into it.
  Trial(const Trial &) = delete;

  /// The accepted fixes that change a file which `Original` read, in the order given.
  Fixes fixesSeenBy(const Parse &Original) const;

  /// The parse that tests the fixes in this unit.
  ParseJob jobFor(const Parse &Original, std::vector<const Target *> WithoutShim);

  /// The errors of `After` that `Before`, a parse of the original text, does not have.
  std::vector<const Diagnostic *> newErrors(const Evidence &After, const Evidence &Before) const;

  /// Objects to the edits whose new names reached something else.
  Objections findCaptures(const Evidence &After) const;
  /// Objects to the edits that `Original` saw and whose new names `After` never came to.
  Objections findUnreached(const Evidence &After, const Parse &Original,
                           ArrayRef<Finding> Findings) const;
  /// Objects to the edits whose code would mean something else than it did in `Before`.
  Objections findChangedSites(const Evidence &After, const Evidence &Before) const;
  /// The places outside the edits that would come to refer to something else, and for the user how.
  std::map<Place, std::string> findChangedReferents(const Evidence &After,
                                                    const Evidence &Before) const;
  /// The edit nearest to an error on a line that led to it, or null.
  const Use *suspectFor(const Diagnostic &Error) const;

  /// The file as the fixes leave it.
  const SourceFile &editedVersionOf(const SourceFile &File) const { return Edited.versionOf(File); }
  /// Where a place in the edited text was in the original. The file is null for a created one.
  std::pair<const SourceFile *, unsigned> originOf(const Place &At) const;

private:
  const Rewrite *rewriteOf(StringRef NewPath) const;
  /// What `Before` recorded for the file that `After` is the edited version of, or null.
  const FileEvidence *originalOf(const FileEvidence &After, const Evidence &Before) const;

  const Project &P;
  VerifyOptions Options;
  Fixes Accepted;
  /// Indices of `Accepted`, by the files that they change.
  llvm::DenseMap<const SourceFile *, std::vector<size_t>> FixesByFile;
  /// The files with an edit that can make a library instantiate something new.
  llvm::DenseSet<const SourceFile *> Inexact;
  /// By their new paths.
  llvm::StringMap<Rewrite> Rewrites;
  EditedFiles Edited;
  std::deque<Unit> ChangedUnits;

  Checks ToCheck;
  Comparison Compare;

  std::vector<const Use *> ReferenceOwners;
};

} // namespace tensorlift::codemod
