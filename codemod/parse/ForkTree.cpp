#include "parse/ForkTree.h"

#include "parse/Strategy.h"
#include "support/Serialize.h"

#include "llvm/ADT/Sequence.h"

namespace tensorlift::codemod {
namespace {

using Results = std::vector<WorkerResult>;

class ForkTree {
public:
  ForkTree(ArrayRef<LeadingIncludes> Includes, const ForkCallbacks &Work, WorkerLimits Limits)
      : Includes(Includes), Work(Work), Limits(Limits) {}

  Results run(StringRef Label) {
    JobList All(llvm::seq(Includes.size()).begin(), llvm::seq(Includes.size()).end());
    return runEach(All, planForkGroups(Includes, Limits.Jobs), 0, nullptr, Limits, Label);
  }

private:
  const GuardedHeader *headerAt(size_t Member, size_t Depth) const {
    return Depth < Includes[Member].size() ? Includes[Member][Depth].Header : nullptr;
  }

  /// The results of `Members`, in their order, from a worker for each of `Parts`.
  Results runEach(const JobList &Members, ArrayRef<JobList> Parts, size_t Depth, PausedParse *Parse,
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
  Results resume(const JobList &Members, size_t Depth, PausedParse *Parse) {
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
    while (headerAt(First, Shared) && llvm::all_of(Members, [&](size_t Member) {
             return headerAt(Member, Shared) == headerAt(First, Shared);
           }))
      ++Shared;
    // If these headers cannot do without those around them, a longer run of them still may.
    bool Read = Parse->readAhead(outermost(ArrayRef(Includes[First]).slice(Depth, Shared - Depth)),
                                 Work.Files(First));
    return runParts(Members, Shared, Read ? Parse : nullptr);
  }

  Results runParts(const JobList &Members, size_t Depth, PausedParse *Parse) {
    return runEach(Members, splitByInclude(Includes, Members, Depth), Depth, Parse,
                   {1, Limits.Seconds}, "");
  }

  ArrayRef<LeadingIncludes> Includes;
  const ForkCallbacks &Work;
  WorkerLimits Limits;
};

} // namespace

std::vector<WorkerResult> runInForkGroups(ArrayRef<LeadingIncludes> Includes,
                                          const ForkCallbacks &Work, WorkerLimits Limits,
                                          StringRef Label) {
  return ForkTree(Includes, Work, Limits).run(Label);
}

} // namespace tensorlift::codemod
