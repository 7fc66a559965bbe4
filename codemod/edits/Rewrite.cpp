#include "edits/Rewrite.h"

#include "edits/Includes.h"

namespace tensorlift::codemod {
namespace {

using Findings = ArrayRef<const Finding *>;

bool contains(unsigned Begin, unsigned Length, const Finding &F) {
  return Begin <= F.Offset && F.Offset < Begin + Length;
}

/// The edits of `Group`, in order, less those in text that another finding moves: they move along.
std::vector<OwnedEdit> outermostEdits(Findings Group) {
  std::vector<const Piece *> Moved;
  for (const Finding *F : Group)
    for (const Edit &E : F->Edits)
      for (const Piece &P : E.Pieces)
        if (P.CopyLength != 0 && llvm::any_of(F->Edits, [&](const Edit &Cut) {
              return Cut.Offset <= P.CopyOffset && P.CopyOffset < Cut.end();
            }))
          Moved.push_back(&P);
  std::vector<OwnedEdit> Edits;
  for (const Finding *F : Group)
    if (llvm::none_of(Moved,
                      [&](const Piece *P) { return contains(P->CopyOffset, P->CopyLength, *F); }))
      for (const Edit &E : F->Edits)
        Edits.push_back({E, F});
  return Edits;
}

void sortEdits(std::vector<OwnedEdit> &Edits) {
  std::ranges::stable_sort(Edits, {},
                           [](const OwnedEdit &E) { return std::pair(E.Offset, E.Length); });
}

std::vector<const Finding *> findingsIn(Findings Group, const Piece &Copy) {
  std::vector<const Finding *> Inside;
  llvm::copy_if(Group, std::back_inserter(Inside),
                [&](const Finding *F) { return contains(Copy.CopyOffset, Copy.CopyLength, *F); });
  return Inside;
}

/// Adds a space if `Next` would fuse with the end of `Text` into another token, as `-` and `-x` do.
void keepApart(std::string &Text, StringRef Next) {
  if (Text.empty() || Next.empty())
    return;
  std::string Seam = {Text.back(), Next.front()};
  if (Seam.find_first_of(" \t\r\n\\\"'") == std::string::npos && lex(Seam).size() != 2)
    Text += ' ';
}

/// Appends [Begin, End) of the original to `Out`, with `Edits` made.
void render(Rewrite &Out, ByteRange Range, std::vector<OwnedEdit> Edits, Findings Group,
            bool Outermost) {
  StringRef Original = Out.File->Text;
  sortEdits(Edits);
  unsigned Position = Range.Begin;
  for (const OwnedEdit &E : Edits) {
    Out.Text += Original.slice(Position, E.Offset);
    unsigned Start = Out.Text.size();
    bool MovesTokens = E.Owner->Matched->Kind == RuleKind::Expression;
    for (const Piece &P : E.Pieces) {
      if (MovesTokens)
        keepApart(Out.Text, P.Text.empty() ? Original.substr(P.CopyOffset, P.CopyLength) : P.Text);
      if (!P.MustReach.empty())
        Out.NewNames.push_back({static_cast<unsigned>(Out.Text.size()), P.MustReach, E.Owner});
      Out.Text += P.Text;
      if (P.CopyLength != 0) {
        std::vector<const Finding *> Inside = findingsIn(Group, P);
        render(Out, {P.CopyOffset, P.CopyOffset + P.CopyLength}, outermostEdits(Inside), Inside,
               /*Outermost=*/false);
      }
    }
    if (MovesTokens)
      keepApart(Out.Text, Original.slice(E.end(), Range.End));
    if (Outermost)
      Out.Changes.push_back(
          {{E.Offset, E.end()}, {Start, static_cast<unsigned>(Out.Text.size())}, E.Owner});
    Position = E.end();
  }
  Out.Text += Original.slice(Position, Range.End);
}

void findConflicts(Findings Group, std::map<const Finding *, const Finding *> &Rivals) {
  std::vector<OwnedEdit> Edits = outermostEdits(Group);
  sortEdits(Edits);
  const OwnedEdit *Furthest = nullptr;
  for (const OwnedEdit &E : Edits) {
    // Two insertions at one place have no order.
    if (Furthest && Furthest->Owner != E.Owner &&
        (E.Offset < Furthest->end() || (E.Offset == Furthest->Offset && E.Length == 0))) {
      Rivals[E.Owner] = Furthest->Owner;
      Rivals[Furthest->Owner] = E.Owner;
    }
    if (!Furthest || E.end() >= Furthest->end())
      Furthest = &E;
    for (const Piece &P : E.Pieces)
      if (P.CopyLength != 0)
        findConflicts(findingsIn(Group, P), Rivals);
  }
}

void forEachFile(Findings All, function_ref<void(Findings)> Action) {
  while (!All.empty()) {
    Findings Group = All.take_while([&](const Finding *F) { return F->File == All.front()->File; });
    Action(Group);
    All = All.drop_front(Group.size());
  }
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

std::vector<const Finding *> fixableAmong(ArrayRef<Finding> All) {
  std::vector<const Finding *> Fixable;
  for (const Finding &F : All)
    if (F.isFixable())
      Fixable.push_back(&F);
  return Fixable;
}

void dropConflicts(std::vector<Finding> &All) {
  std::map<const Finding *, const Finding *> Rivals;
  forEachFile(fixableAmong(All), [&](Findings Group) { findConflicts(Group, Rivals); });
  for (Finding &F : All)
    if (auto It = Rivals.find(&F); It != Rivals.end())
      F.settle(Status::Manual, "its edit overlaps that of " + It->second->Matched->Id + " at " +
                                   F.File->place(It->second->Offset));
}

std::vector<Rewrite> applyEdits(Findings All) {
  std::vector<Rewrite> Rewrites;
  forEachFile(All, [&](Findings Group) {
    Rewrite &Out = Rewrites.emplace_back(Group.front()->File);
    std::vector<OwnedEdit> Edits = includeEdits(Group);
    Out.ChangesIncludes = !Edits.empty();
    llvm::append_range(Edits, outermostEdits(Group));
    render(Out, {0, static_cast<unsigned>(Out.File->Text.size())}, std::move(Edits), Group,
           /*Outermost=*/true);
  });
  return Rewrites;
}

} // namespace tensorlift::codemod
