#include "evidence/Families.h"

#include "support/Serialize.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"

namespace tensorlift::codemod {
namespace {

/// A family runs on one core, so a larger one would keep the others waiting at the end.
constexpr size_t MaxFamilySize = 128;

/// Indices of parses.
using Family = std::vector<size_t>;
using Results = std::vector<WorkerResult>;

class Genealogy {
public:
  Genealogy(ArrayRef<Opening> Openings, const FamilyWork &Work, WorkerLimits Limits)
      : Openings(Openings), Work(Work), Limits(Limits) {}

  Results run(StringRef Label) {
    Family All(llvm::seq(Openings.size()).begin(), llvm::seq(Openings.size()).end());
    size_t Largest = std::min(MaxFamilySize, llvm::divideCeil(All.size(), Limits.Jobs));
    std::vector<Family> Families;
    for (const Family &Whole : split(All, 0)) {
      Family Ordered = kinTogether(Whole);
      size_t Size = llvm::divideCeil(Whole.size(), llvm::divideCeil(Whole.size(), Largest));
      for (ArrayRef<size_t> Rest = Ordered; !Rest.empty();
           Rest = Rest.drop_front(Families.back().size()))
        Families.push_back(Rest.take_front(Size));
    }
    std::ranges::stable_sort(Families, std::greater(), &Family::size);
    return runEach(All, Families, 0, nullptr, Limits, Label);
  }

private:
  const GuardedHeader *stepOf(size_t Member, size_t Depth) const {
    return Depth < Openings[Member].size() ? Openings[Member][Depth].Header : nullptr;
  }

  /// By their step at `Depth`. One that has none stands alone.
  std::vector<Family> split(const Family &Members, size_t Depth) const {
    llvm::MapVector<const GuardedHeader *, Family> ByStep;
    std::vector<Family> Parts;
    for (size_t Member : Members)
      (stepOf(Member, Depth) ? ByStep[stepOf(Member, Depth)] : Parts.emplace_back())
          .push_back(Member);
    llvm::append_range(Parts, llvm::make_second_range(ByStep));
    return Parts;
  }

  /// So that cutting a family into parts separates few close kin.
  Family kinTogether(Family Members) const {
    auto SpellingOf = [](const OpeningStep &Step) { return StringRef(Step.Header->Spelling); };
    llvm::stable_sort(Members, [&](size_t A, size_t B) {
      return std::ranges::lexicographical_compare(Openings[A], Openings[B], {}, SpellingOf,
                                                  SpellingOf);
    });
    return Members;
  }

  /// The results of `Members`, in their order, from a worker for each of `Parts`.
  Results runEach(const Family &Members, ArrayRef<Family> Parts, size_t Depth, PausedParse *Parse,
                  WorkerLimits Allowed, StringRef Label) {
    Results Outputs = runInWorkers(
        Parts.size(), [&](size_t I) { return serialize(resume(Parts[I], Depth, Parse)); }, Allowed,
        Label);
    std::map<size_t, WorkerResult> ByMember;
    for (auto [Part, Output] : llvm::zip_equal(Parts, Outputs)) {
      Results Own = deserialize<Results>(std::exchange(Output.Output, "")).value_or(Results());
      Own.resize(Part.size(), Output);
      for (auto [Member, Result] : llvm::zip_equal(Part, Own))
        ByMember[Member] = std::move(Result);
    }
    Results Ordered;
    for (size_t Member : Members)
      Ordered.push_back(std::move(ByMember[Member]));
    return Ordered;
  }

  /// Goes on from `Parse`, which has read `Depth` steps, or starts one if that is null.
  Results resume(const Family &Members, size_t Depth, PausedParse *Parse) {
    size_t First = Members.front();
    if (Members.size() == 1)
      return {{Work.Finish(First, Parse), ""}};
    if (!Parse) {
      Results Outputs;
      Work.Begin(First, [&](PausedParse &Begun) { Outputs = resume(Members, 0, &Begun); });
      // Each has to find out for itself what is wrong with the command.
      return Outputs.empty() ? runParts(Members, -1, nullptr) : Outputs;
    }
    size_t Shared = Depth;
    while (stepOf(First, Shared) && llvm::all_of(Members, [&](size_t Member) {
             return stepOf(Member, Shared) == stepOf(First, Shared);
           }))
      ++Shared;
    // If these headers cannot do without those around them, a longer run of them still may.
    bool Read = Parse->readAhead(outermost(ArrayRef(Openings[First]).slice(Depth, Shared - Depth)),
                                 Work.Files(First));
    return runParts(Members, Shared, Read ? Parse : nullptr);
  }

  Results runParts(const Family &Members, size_t Depth, PausedParse *Parse) {
    return runEach(Members, split(Members, Depth), Depth, Parse, {1, Limits.Seconds}, "");
  }

  ArrayRef<Opening> Openings;
  const FamilyWork &Work;
  WorkerLimits Limits;
};

} // namespace

std::vector<WorkerResult> runInFamilies(ArrayRef<Opening> Openings, const FamilyWork &Work,
                                        WorkerLimits Limits, StringRef Label) {
  return Genealogy(Openings, Work, Limits).run(Label);
}

} // namespace tensorlift::codemod
