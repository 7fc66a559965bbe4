// What one parse learned, as plain data. Nothing past this stage sees a Clang AST.
#pragma once

#include "support/LLVM.h"

#include <tuple>

namespace tensorlift::codemod {

/// Part of an edit's new text: literal text, or a copy of the original with its own edits applied.
struct Piece {
  std::string Text = {};
  /// If `Text` is a name, the declaration or macro that it has to reach: "acme::Tensor::numel".
  std::string MustReach = {};
  unsigned CopyOffset = 0, CopyLength = 0;

  auto fields() { return std::tie(Text, MustReach, CopyOffset, CopyLength); }
  auto operator<=>(const Piece &) const = default;
};

/// Replaces bytes of the original text.
struct Edit {
  unsigned Offset = 0, Length = 0;
  std::vector<Piece> Pieces = {};

  unsigned end() const { return Offset + Length; }
  auto fields() { return std::tie(Offset, Length, Pieces); }
  auto operator<=>(const Edit &) const = default;
};

struct Place {
  std::string Path;
  unsigned Offset = 0;

  auto fields() { return std::tie(Path, Offset); }
  auto operator<=>(const Place &) const = default;
};

enum class Meaning {
  Legacy,
  /// Rewritten along with a legacy use that points at another token.
  PartOfLegacy,
  Unrelated,
  /// It depends on a template parameter.
  Dependent,
  /// The parser read it, but left no node for it, as happens after an error.
  Unknown,
  /// A macro turned it into a string or pasted it onto another token.
  Quoted,
};

/// What a token meant in one macro expansion or template instantiation.
struct Sighting {
  unsigned Offset = 0;
  std::string Name;
  Meaning Means = Meaning::Unrelated;
  /// Seen in a template's own text. An instantiation knows better.
  bool Provisional = false;
  /// Whether each instantiation of its template can give it another meaning.
  bool Varies = false;
  /// For a token in a macro's body, the call that expanded it: "src/op.cpp:12:3".
  std::string Expansion;
  /// What it named: "std::vector<int>::size".
  std::string Named;
  /// Why an edit here is not safe.
  std::string Obstacle;

  std::string Rule;
  std::vector<Edit> Edits;
  /// Text that other edits have to remove, for these to hold.
  std::vector<Place> MustRemove;
  /// Whether the library in use no longer has the old name.
  bool Removed = false;
  /// Where the old name is declared, unless that is a library header.
  std::string DeclaredIn;
  /// Whether that declaration is local to one source file that lacks the new name.
  bool PrivateCopy = false;
  /// Whether the new name is missing altogether, so that `Obstacle` holds for the whole rule.
  bool TargetMissing = false;
  /// Whether the rule's edits have to be made everywhere or nowhere.
  bool AllOrNothing = false;
  /// The macros and the template through which other code can give the token another meaning.
  Strings Carriers;

  auto fields() {
    return std::tie(Offset, Name, Means, Provisional, Varies, Expansion, Named, Obstacle, Rule,
                    Edits, MustRemove, Removed, DeclaredIn, PrivateCopy, TargetMissing,
                    AllOrNothing, Carriers);
  }
  auto operator<=>(const Sighting &) const = default;
};

struct ByteRange {
  unsigned Begin = 0, End = 0;

  auto fields() { return std::tie(Begin, End); }
};

struct FileEvidence {
  std::string Path;
  uint64_t ContentHash = 0;
  unsigned TimesEntered = 0;
  /// What the preprocessor skipped, once for each time that it did.
  std::vector<ByteRange> Skipped;
  std::vector<Sighting> Sightings;

  /// Whether the text at `Offset` was read at least once.
  bool isActive(unsigned Offset) const {
    return llvm::count_if(Skipped, [&](ByteRange R) {
             return R.Begin < Offset && Offset < R.End;
           }) < TimesEntered;
  }
  auto fields() { return std::tie(Path, ContentHash, TimesEntered, Skipped, Sightings); }
};

/// A compiler error.
struct Problem {
  unsigned Id = 0;
  /// "src/op.cpp:12:3"
  std::string Where;
  std::string Message;
  /// The places outside libraries that led to it, the nearest first.
  std::vector<Place> Trail;
  bool InLibrary = false;
  /// Whether Clang read the code as its owner's compiler does despite the error.
  bool Harmless = false;
  std::string MissingHeader;

  auto fields() { return std::tie(Id, Where, Message, Trail, InLibrary, Harmless, MissingHeader); }
};

/// A new name in edited text, and what it has to reach.
struct Probe {
  std::string Path;
  unsigned Offset = 0;
  std::string MustReach;
  /// Whether the declaration is renamed too, and so must keep exactly the uses that it has.
  bool Moves = false;
};

struct ProbeOutcome {
  unsigned Index = 0;
  /// Empty if it reached the right thing.
  std::string Objection;

  auto fields() { return std::tie(Index, Objection); }
  auto operator<=>(const ProbeOutcome &) const = default;
};

struct Evidence {
  /// Why there was no parse: a crash, a timeout, an unreadable file.
  std::string Failure;
  std::vector<FileEvidence> Files;
  std::vector<Problem> Problems;
  std::vector<ProbeOutcome> Probes;
  /// The user's rules whose old name is declared here.
  Strings Declared;
  /// Whether the bodies of library functions were parsed.
  bool Full = false;

  /// The first error that may have hidden something, or null.
  const Problem *damage() const {
    auto It = llvm::find_if_not(Problems, std::mem_fn(&Problem::Harmless));
    return It == Problems.end() ? nullptr : &*It;
  }
  size_t countDamage() const { return std::ranges::count(Problems, false, &Problem::Harmless); }
  bool missesHeader() const {
    return llvm::any_of(Problems, [](const Problem &E) { return !E.MissingHeader.empty(); });
  }
  bool isComplete() const { return Failure.empty() && !damage(); }
  auto fields() { return std::tie(Failure, Files, Problems, Probes, Declared, Full); }
};

} // namespace tensorlift::codemod
