#include "support/Diff.h"

#include "support/Text.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

using Lines = ArrayRef<StringRef>;

/// A line of each version, by its index.
struct Pair {
  size_t From, To;
};

/// The lines [Begin, End) of each version.
struct Hunk {
  Pair Begin, End;
};

/// Pairs the nth copy of a line in one version with the nth in the other. That is only a guess if
/// the versions differ in the number of copies, so such lines are the last resort.
std::vector<Pair> pairCopies(Lines From, Lines To, Hunk H) {
  struct Copies {
    llvm::SmallVector<size_t, 1> InTo;
    size_t InFrom = 0;
  };
  llvm::DenseMap<StringRef, Copies> ByText;
  for (size_t I = H.Begin.To; I != H.End.To; ++I)
    ByText[To[I]].InTo.push_back(I);
  std::vector<Pair> All;
  for (size_t I = H.Begin.From; I != H.End.From; ++I)
    if (Copies &Line = ByText[From[I]]; Line.InFrom++ < Line.InTo.size())
      All.push_back({I, Line.InTo[Line.InFrom - 1]});
  std::vector<Pair> Sure;
  llvm::copy_if(All, std::back_inserter(Sure), [&](Pair P) {
    const Copies &Line = ByText[From[P.From]];
    return Line.InFrom == Line.InTo.size();
  });
  return Sure.empty() ? All : Sure;
}

/// The most pairs that do not cross, the last first.
std::vector<Pair> longestAscending(ArrayRef<Pair> Pairs) {
  // `Ends[N]` is the lowest pair in which a run of N + 1 ends.
  std::vector<size_t> Ends, Before;
  for (auto [Index, Next] : llvm::enumerate(Pairs)) {
    auto Place = std::ranges::lower_bound(Ends, Next.To, {}, [&](size_t I) { return Pairs[I].To; });
    Before.push_back(Place == Ends.begin() ? NoLine : Place[-1]);
    (Place == Ends.end() ? Ends.emplace_back() : *Place) = Index;
  }
  std::vector<Pair> Run;
  for (size_t I = Ends.empty() ? NoLine : Ends.back(); I != NoLine; I = Before[I])
    Run.push_back(Pairs[I]);
  return Run;
}

/// The changes from one version to the other. Lines that are replaced one for one are apart.
std::vector<Hunk> findHunks(Lines From, Lines To) {
  std::vector<size_t> Matches = matchLines(From, To);
  Matches.push_back(To.size());
  std::vector<Hunk> Hunks;
  Pair Begin{0, 0};
  for (auto [Index, Match] : llvm::enumerate(Matches)) {
    if (Match == NoLine)
      continue;
    if (Index - Begin.From != Match - Begin.To)
      Hunks.push_back({Begin, {Index, Match}});
    else
      for (; Begin.From != Index; Begin = Hunks.back().End)
        Hunks.push_back({Begin, {Begin.From + 1, Begin.To + 1}});
    Begin = {Index + 1, Match + 1};
  }
  return Hunks;
}

/// Where the lines [Begin, End) are in the other version, if they are all there and in a row. An
/// empty range lies next to one of its neighbours.
size_t locate(size_t Begin, size_t End, ArrayRef<size_t> Matches) {
  if (Begin == End && Begin == 0)
    return 0;
  if (Begin == End && Matches[Begin - 1] != NoLine)
    return Matches[Begin - 1] + 1;
  for (size_t I = Begin; I != End; ++I)
    if (Matches[I] != Matches[Begin] + (I - Begin))
      return NoLine;
  return Begin == Matches.size() ? NoLine : Matches[Begin];
}

} // namespace

std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> All;
  for (; !Text.empty(); Text = Text.drop_front(All.back().size()))
    All.push_back(Text.take_front(lineEnd(Text, 0)));
  return All;
}

std::vector<size_t> matchLines(Lines From, Lines To) {
  std::vector<size_t> Matches(From.size(), NoLine);
  std::vector<Hunk> Open = {{{0, 0}, {From.size(), To.size()}}};
  while (!Open.empty()) {
    Hunk H = Open.back();
    Open.pop_back();
    auto HasLines = [&] { return H.Begin.From != H.End.From && H.Begin.To != H.End.To; };
    while (HasLines() && From[H.Begin.From] == To[H.Begin.To])
      Matches[H.Begin.From++] = H.Begin.To++;
    while (HasLines() && From[H.End.From - 1] == To[H.End.To - 1])
      Matches[--H.End.From] = --H.End.To;
    std::vector<Pair> Anchors = longestAscending(pairCopies(From, To, H));
    for (Pair Anchor : Anchors) {
      Matches[Anchor.From] = Anchor.To;
      Open.push_back({{Anchor.From + 1, Anchor.To + 1}, std::exchange(H.End, Anchor)});
    }
    if (!Anchors.empty())
      Open.push_back(H);
  }
  return Matches;
}

Merged merge(StringRef Base, StringRef Wanted, StringRef Edited) {
  std::vector<StringRef> Old = splitLines(Base), New = splitLines(Wanted), Own = splitLines(Edited);
  std::vector<size_t> Matches = matchLines(Old, Own);
  Merged Result;
  size_t Copied = 0;
  for (const Hunk &H : findHunks(Old, New)) {
    size_t At = locate(H.Begin.From, H.End.From, Matches), Replaced = H.End.From - H.Begin.From;
    Lines Inserted = Lines(New).slice(H.Begin.To, H.End.To - H.Begin.To);
    if (At == NoLine || At < Copied) {
      Result.HasConflict = true;
    } else if (Replaced != 0 || Lines(Own).drop_front(At).take_front(Inserted.size()) != Inserted) {
      Result.Text += llvm::join(Lines(Own).slice(Copied, At - Copied), "");
      Result.Text += llvm::join(Inserted, "");
      Copied = At + Replaced;
    }
  }
  Result.Text += llvm::join(Lines(Own).drop_front(Copied), "");
  return Result;
}

} // namespace tensorlift::codemod
