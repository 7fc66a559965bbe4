#include "edits/Rewrite.h"

#include "edits/Imports.h"
#include "edits/Includes.h"
#include "support/Files.h"

#include "llvm/ADT/DenseSet.h"

namespace tensorlift::codemod {
namespace {

/// Sorted by offset, and all in one file.
using Uses = ArrayRef<const UseEdits *>;

Uses usesIn(Uses Group, const Piece &Copy) {
  return {std::ranges::lower_bound(Group, Copy.CopyOffset, {}, &Use::Offset),
          std::ranges::lower_bound(Group, Copy.CopyOffset + Copy.CopyLength, {}, &Use::Offset)};
}

/// The edits of `Group`, less those in text that another use moves: they move along.
std::vector<OwnedEdit> outermostEdits(Uses Group) {
  std::vector<bool> IsMoved(Group.size());
  for (const UseEdits *Part : Group)
    for (const Edit &E : Part->Edits)
      for (const Piece &P : E.Pieces)
        if (P.CopyLength != 0 && llvm::any_of(Part->Edits, [&](const Edit &Cut) {
              return Cut.Offset <= P.CopyOffset && P.CopyOffset < Cut.end();
            }))
          for (const UseEdits *const &Inside : usesIn(Group, P))
            IsMoved[&Inside - Group.data()] = true;
  std::vector<OwnedEdit> Edits;
  for (auto [I, Part] : llvm::enumerate(Group))
    if (!IsMoved[I])
      for (const Edit &E : Part->Edits)
        Edits.push_back({E, Part});
  return Edits;
}

void sortEdits(std::vector<OwnedEdit> &Edits) {
  std::ranges::stable_sort(Edits, {},
                           [](const OwnedEdit &E) { return std::pair(E.Offset, E.Length); });
}

/// Adds a space if `Next` would fuse with the end of `Text` into another token, as `-` and `-x` do.
void keepApart(std::string &Text, StringRef Next) {
  if (Text.empty() || Next.empty())
    return;
  std::string Seam = {Text.back(), Next.front()};
  if (Seam.find_first_of(" \t\r\n\\\"'") == std::string::npos && lex(Seam).size() != 2)
    Text += ' ';
}

/// Where the old bytes in `Range` are after `Changes`, which begin and end with one that is empty.
/// An insertion at an edge is part of them if the use that makes it is.
ByteRange follow(ByteRange Range, ArrayRef<Rewrite::Change> Changes) {
  auto IsPart = [&](const Rewrite::Change &C) {
    return C.Owner && Range.contains(C.Owner->Offset);
  };
  const Rewrite::Change &First =
      *llvm::partition_point(Changes.drop_back(), [&](const Rewrite::Change &C) {
        return C.Old.End < Range.Begin ||
               (C.Old.End == Range.Begin && !(C.Old.Begin == C.Old.End && IsPart(C)));
      });
  const Rewrite::Change &Last =
      llvm::partition_point(Changes.drop_front(), [&](const Rewrite::Change &C) {
        return C.Old.Begin < Range.End || (C.Old.End == Range.End && IsPart(C));
      })[-1];
  return {First.New.Begin - (std::max(First.Old.Begin, Range.Begin) - Range.Begin),
          Last.New.End + (Range.End - std::min(Last.Old.End, Range.End))};
}

bool cuts(const UseEdits &Part, ByteRange Operand) {
  return llvm::any_of(Part.Edits, [&](const Edit &E) {
    return E.Offset <= Operand.Begin && Operand.End <= E.end();
  });
}

/// Notes where the operands of `Part` that `IsHere` accepts have gone.
void followOperands(Rewrite &Out, const UseEdits &Part, ArrayRef<Rewrite::Change> Changes,
                    function_ref<bool(ByteRange)> IsHere) {
  std::vector<std::vector<ByteRange>> &Operands = Out.NewExtents[&Part].Operands;
  Operands.resize(Part.Replaced.Operands.size());
  for (auto [Old, New] : llvm::zip_equal(Part.Replaced.Operands, Operands))
    if (Old.Begin != Old.End && IsHere(Old))
      New.push_back(follow(Old, Changes));
}

void followExtents(Rewrite &Out, ArrayRef<OwnedEdit> Edits, ArrayRef<Rewrite::Change> Changes) {
  llvm::DenseSet<const UseEdits *> Followed;
  for (const OwnedEdit &E : Edits) {
    const UseEdits &Part = *E.Owner;
    if (Part.Replaced.empty() || !Followed.insert(&Part).second)
      continue;
    ByteRange Whole = Part.Replaced.Whole;
    for (const Edit &Own : Part.Edits)
      Whole = {std::min(Whole.Begin, Own.Offset), std::max(Whole.End, Own.end())};
    Out.NewExtents[&Part].Wholes.push_back(follow(Whole, Changes));
    followOperands(Out, Part, Changes, [&](ByteRange Operand) { return !cuts(Part, Operand); });
  }
}

enum class Rendering { WholeFile, ChangesOnly };

/// Appends `Range` of the original to `Out`, with `Edits` made. Returns the changes, between an
/// empty one for each end of the range.
std::vector<Rewrite::Change> render(Rewrite &Out, ByteRange Range, std::vector<OwnedEdit> Edits,
                                    Uses Group, Rendering What) {
  StringRef Original = Out.File->Text;
  unsigned Position = Range.Begin;
  auto CopyUpTo = [&](unsigned End) {
    // One byte is enough to tell whether two tokens would fuse.
    Out.Text += Original.slice(Position, End)
                    .take_back(What == Rendering::ChangesOnly ? 1 : StringRef::npos);
  };
  auto Here = [&] { return static_cast<unsigned>(Out.Text.size()); };
  std::vector<Rewrite::Change> Changes = {{{Range.Begin, Range.Begin}, {Here(), Here()}, nullptr}};
  sortEdits(Edits);
  for (const OwnedEdit &E : Edits) {
    internalAssert(Position <= E.Offset && E.end() <= Range.End, "edits overlap");
    CopyUpTo(E.Offset);
    unsigned Start = Here();
    bool MovesTokens =
        E.Owner->Matched->action<Replace>() && E.Owner->Matched->action<Replace>()->Format.empty();
    for (const Piece &P : E.Pieces) {
      if (MovesTokens)
        keepApart(Out.Text, P.Text.empty() ? Original.substr(P.CopyOffset, P.CopyLength) : P.Text);
      if (!P.MustReach.empty())
        Out.NewNames.push_back({Here(), P.MustReach, E.Owner});
      Out.Text += P.Text;
      if (P.CopyLength == 0)
        continue;
      ByteRange Copied{P.CopyOffset, P.CopyOffset + P.CopyLength};
      Uses Inside = usesIn(Group, P);
      followOperands(Out, *E.Owner,
                     render(Out, Copied, outermostEdits(Inside), Inside, Rendering::WholeFile),
                     [&](ByteRange Operand) { return Copied.contains(Operand.Begin); });
    }
    if (MovesTokens)
      keepApart(Out.Text, Original.slice(E.end(), Range.End));
    Changes.push_back({{E.Offset, E.end()}, {Start, Here()}, E.Owner});
    Position = E.end();
  }
  CopyUpTo(Range.End);
  Changes.push_back({{Range.End, Range.End}, {Here(), Here()}, nullptr});
  if (What == Rendering::WholeFile)
    followExtents(Out, Edits, Changes);
  return Changes;
}

void findOverlaps(Uses Group, Objections &Raised) {
  auto Object = [&](const Use &At, const Use &Rival) {
    Raised.push_back({At,
                      {Reason::Overlap,
                       "its edit overlaps that of " + Rival.Matched->Id + " at " + Rival.place()}});
  };
  std::vector<OwnedEdit> Edits = outermostEdits(Group);
  sortEdits(Edits);
  const OwnedEdit *Furthest = nullptr;
  for (const OwnedEdit &E : Edits) {
    // Two insertions at one place have no order.
    if (Furthest && Furthest->Owner != E.Owner &&
        (E.Offset < Furthest->end() || (E.Offset == Furthest->Offset && E.Length == 0))) {
      Object(*E.Owner, *Furthest->Owner);
      Object(*Furthest->Owner, *E.Owner);
    }
    if (!Furthest || E.end() >= Furthest->end())
      Furthest = &E;
    for (const Piece &P : E.Pieces)
      if (P.CopyLength != 0)
        findOverlaps(usesIn(Group, P), Raised);
  }
}

/// No two fixes may do something to the same path.
void findSharedPaths(ArrayRef<const Fix *> All, Objections &Raised) {
  llvm::StringMap<const Fix *> Claims;
  auto Claim = [&](StringRef Path, const Fix *Claimant) {
    if (const Fix *Rival = std::exchange(Claims[Path], Claimant); Rival && Rival != Claimant)
      for (const Fix *Loser : {Rival, Claimant})
        Raised.push_back({Loser->Uses.front(),
                          {Reason::Overlap,
                           "another fix also renames, creates or deletes " + displayPath(Path)}});
  };
  for (const Fix *Whole : All)
    for (const FileOperation &Operation : Whole->Operations) {
      if (Operation.File)
        Claim(Operation.File->Path, Whole);
      if (!Operation.NewPath.empty())
        Claim(Operation.NewPath, Whole);
    }
}

std::map<const SourceFile *, std::vector<const UseEdits *>, ByPath>
usesByFile(ArrayRef<const Fix *> All) {
  std::map<const SourceFile *, std::vector<const UseEdits *>, ByPath> ByFile;
  for (const Fix *Whole : All)
    for (const UseEdits &Part : Whole->Uses)
      ByFile[Part.File].push_back(&Part);
  for (auto &[File, Group] : ByFile)
    std::ranges::stable_sort(Group, {}, &Use::Offset);
  return ByFile;
}

Rewrite editFile(const SourceFile &File, Uses Group, Rendering What) {
  Rewrite Out{&File, File.Path};
  std::vector<OwnedEdit> Edits =
      StringRef(File.Path).ends_with(".py") ? importEdits(Group) : includeEdits(Group);
  Out.ChangesIncludes = !Edits.empty();
  llvm::append_range(Edits, outermostEdits(Group));
  Out.Changes = ArrayRef<Rewrite::Change>(render(Out, {0, static_cast<unsigned>(File.Text.size())},
                                                 std::move(Edits), Group, What))
                    .drop_front()
                    .drop_back();
  return Out;
}

/// For a file that is created or deleted.
Rewrite replaceAll(const FileOperation &Operation) {
  Rewrite Out{Operation.File, Operation.NewPath, Operation.Text};
  ByteRange Old{0, static_cast<unsigned>(Out.oldText().size())},
      New{0, static_cast<unsigned>(Out.Text.size())};
  if (Old.End != 0 || New.End != 0)
    Out.Changes = {{Old, New, nullptr}};
  return Out;
}

std::vector<Rewrite> rewriteFiles(ArrayRef<const Fix *> All, Rendering What) {
  std::map<std::string, Rewrite> ByOldPath;
  for (const auto &[File, Group] : usesByFile(All))
    ByOldPath.emplace(File->Path, editFile(*File, Group, What));
  for (const Fix *Whole : All)
    for (const FileOperation &Operation : Whole->Operations) {
      const SourceFile *File = Operation.File;
      internalAssert((Operation.Kind == FileOperation::Create) == !File &&
                         (Operation.Kind == FileOperation::Delete) == Operation.NewPath.empty(),
                     "a malformed operation");
      if (Operation.Kind == FileOperation::Rename)
        ByOldPath.try_emplace(File->Path, editFile(*File, {}, What)).first->second.Path =
            Operation.NewPath;
      else
        ByOldPath.insert_or_assign(File ? File->Path : Operation.NewPath, replaceAll(Operation));
    }
  std::vector<Rewrite> Rewrites;
  llvm::move(llvm::make_second_range(ByOldPath), std::back_inserter(Rewrites));
  return Rewrites;
}

} // namespace

unsigned Rewrite::originalOffset(unsigned Offset) const {
  auto After =
      std::ranges::upper_bound(Changes, Offset, {}, [](const Change &C) { return C.New.Begin; });
  if (After == Changes.begin())
    return Offset;
  const Change &Last = After[-1];
  return Offset < Last.New.End ? Last.Old.Begin : Last.Old.End + (Offset - Last.New.End);
}

Objections findConflicts(ArrayRef<const Fix *> All) {
  Objections Raised;
  for (const auto &[File, Group] : usesByFile(All))
    findOverlaps(Group, Raised);
  findSharedPaths(All, Raised);
  return Raised;
}

std::vector<Rewrite> applyFixes(ArrayRef<const Fix *> All) {
  return rewriteFiles(All, Rendering::WholeFile);
}

std::vector<Rewrite> describeChanges(ArrayRef<const Fix *> All) {
  return rewriteFiles(All, Rendering::ChangesOnly);
}

} // namespace tensorlift::codemod
