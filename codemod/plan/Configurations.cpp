#include "plan/Configurations.h"

#include "plan/Conditions.h"

#include "llvm/ADT/StringSet.h"

#include <set>

namespace tensorlift::codemod {
namespace {

class Planner {
public:
  Planner(const OccurrenceIndex &Files, DefinitionGraph &Graph, const ParseList &Parses,
          const RuleSet &Rules)
      : Files(Files), Rules(Rules) {
    for (const Parse &Parsed : Parses) {
      if (Parsed.TU.Speculative)
        admit(Parsed.TU);
      Fragments.insert(Parsed.TU.Reaches.begin(), Parsed.TU.Reaches.end());
    }
    for (const Parse &Parsed : Parses)
      Fragments.erase(Parsed.TU.Main);
    for (const auto &[File, Merged] : Files) {
      for (const Candidate &C : Merged.Unexplained)
        LeadingToOldNames.insert_range(C.Callees);
      for (const auto &[Key, Site] : Merged.Sites)
        noteEnclosingDefinitions(Site);
    }
    EnclosingDefinitions =
        Graph.closure({EnclosingDefinitions.keys().begin(), EnclosingDefinitions.keys().end()});
    LeadingToOldNames.insert_range(EnclosingDefinitions.keys());
  }

  std::vector<Configuration> run(const UnitMaker &Maker) && {
    for (const auto &[File, Merged] : Files) {
      if (File->Owner == Ownership::Foreign)
        continue;
      for (unsigned I = 1; I < File->outline().Branches.size(); ++I)
        considerBranch(*File, Merged, I);
      considerAssertions(*File, Merged);
      considerOtherReaders(Merged);
    }
    // A header is better seen through its includer, so only when no branch is left to enter.
    if (Planned.empty())
      considerUnreadFiles(Maker);
    return std::move(Planned);
  }

private:
  void noteEnclosingDefinitions(ArrayRef<UnitOccurrence> Site) {
    if (llvm::none_of(Site,
                      [](UnitOccurrence T) { return T.Occ->Kind != OccurrenceKind::Unrelated; }))
      return;
    for (UnitOccurrence T : Site) {
      EnclosingDefinitions.insert_range(T.Occ->EnclosingDefinitions);
      if (T.Occ->Kind == OccurrenceKind::Legacy)
        WithLegacyUses.insert(T.From);
    }
  }

  bool hasRoom(const Unit &U) const {
    auto It = Tried.find(U.Main);
    return It == Tried.end() || It->second.size() < MaxConfigurationsPerFile;
  }

  /// Whether some configuration of the unit's file has had all these flags. The branch's own come
  /// first, so the other branches of a chain are ruled out at once.
  bool wasTried(const Unit &U, const BranchFlags &How) const {
    auto It = Tried.find(U.Main);
    return It != Tried.end() && llvm::any_of(It->second, [&](const auto &Known) {
             return (Known.second || !How.DeviceSide || U.Lang != Language::Cuda) &&
                    llvm::all_of(How.Flags, [&](const std::string &Flag) {
                      return llvm::is_contained(Known.first, Flag);
                    });
           });
  }

  /// Takes note of the configuration. Returns false if it is known, or its file has had enough.
  bool admit(const Unit &U, bool BeyondLimit = false) {
    return (BeyondLimit || hasRoom(U)) &&
           Tried[U.Main].emplace(U.ExtraDefines, U.DeviceSide).second;
  }

  void vary(const Parse &Base, const BranchFlags &How, bool BeyondLimit = false) {
    Unit U = Base.TU;
    U.Speculative = true;
    U.DeviceSide |= How.DeviceSide && U.Lang == Language::Cuda;
    llvm::StringSet<> Present(llvm::from_range, U.ExtraDefines);
    for (const std::string &Flag : How.Flags)
      if (Present.insert(Flag).second)
        U.ExtraDefines.push_back(Flag);
    if ((U.ExtraDefines != Base.TU.ExtraDefines || U.DeviceSide != Base.TU.DeviceSide) &&
        admit(U, BeyondLimit))
      Planned.push_back({std::move(U), &Base});
  }

  static auto inside(const Branch &B, const auto &Sorted, auto Offset) {
    return llvm::make_range(std::ranges::lower_bound(Sorted, B.Begin, {}, Offset),
                            std::ranges::lower_bound(Sorted, B.End, {}, Offset));
  }

  /// Whether the skipped text leads to an old name, or can change what one means.
  bool isWorthEntering(const SourceFile &File, const Branch &B, const Parse &Base) const {
    for (const Directive &D : inside(B, File.outline().Directives, &Directive::Begin))
      if (D.Kind == Directive::Include && leadsToUnreadFile(D, Base))
        return true;
    return llvm::any_of(File.outline().tokensIn(B.Begin, B.End), [&](const Token &T) {
      StringRef Text = File.text(T);
      if (Text == "using" || Text == "typedef")
        return WithLegacyUses.contains(&Base);
      return T.Kind == Token::Identifier && LeadingToOldNames.contains(Text) && !isKeyword(Text);
    });
  }

  bool leadsToUnreadFile(const Directive &Include, const Parse &Base) const {
    return llvm::any_of(Base.TU.Reaches, [&](const SourceFile *Reached) {
      auto It = Files.find(Reached);
      return It != Files.end() && It->second.Readers.empty() && !Include.Name.empty() &&
             StringRef(Reached->Path).ends_with(StringRef(Include.Name).ltrim("./"));
    });
  }

  void considerBranch(const SourceFile &File, const FileOccurrences &Merged, unsigned Index) {
    const Branch &B = File.outline().Branches[Index];
    if (B.IsError || Merged.isActive(B.Begin))
      return;
    unsigned Parent = File.outline().Branches[B.Parent].Begin;
    // Such a branch gets one try whatever the limit, or a second run would fix what this one left.
    bool HoldsOldName = !llvm::all_of(inside(B, Merged.Unexplained, &Candidate::Offset),
                                      std::mem_fn(&Candidate::NamesMacro));
    auto Readers = llvm::filter_to_vector(Merged.Readers, [&](const auto &Reader) {
      return Reader.second->isActive(Parent) &&
             (HoldsOldName ||
              (hasRoom(Reader.first->TU) && isWorthEntering(File, B, *Reader.first)));
    });
    // This comes last, since it takes as long as the chain of `#elif` is.
    std::optional<BranchFlags> How =
        Readers.empty() ? std::nullopt : flagsToEnter(File, Index, Rules);
    if (!How)
      return;
    llvm::erase_if(Readers, [&](const auto &Reader) {
      return How->Flags.empty() && Reader.first->TU.Lang != Language::Cuda;
    });
    auto *Best = std::ranges::max_element(Readers, {}, [&](const auto &Reader) {
      return std::pair(Reader.first->Result.isComplete(), WithLegacyUses.contains(Reader.first));
    });
    if (Best != Readers.end())
      vary(*Best->first, *How, HoldsOldName && !wasTried(Best->first->TU, *How));
  }

  bool mentionsDefinition(const SourceFile &File) const {
    return !EnclosingDefinitions.empty() &&
           llvm::any_of(File.outline().Tokens, [&](const Token &T) {
             return T.Kind == Token::Identifier && EnclosingDefinitions.contains(File.text(T));
           });
  }

  /// With `NDEBUG`, `assert` drops its argument, and any old name in it.
  void considerAssertions(const SourceFile &File, const FileOccurrences &Merged) {
    bool MayDropUse = StringRef(File.Text).contains("assert") && mentionsDefinition(File);
    for (const auto &[Reader, Learned] : Merged.Readers)
      if (llvm::any_of(Reader->TU.Options.Macros,
                       [](StringRef Flag) { return Flag.split('=').first == "-DNDEBUG"; }) &&
          (MayDropUse || llvm::any_of(Merged.Unexplained, [&](const Candidate &C) {
             return Learned->isActive(C.Offset);
           })))
        return vary(*Reader, {{"-UNDEBUG"}});
  }

  /// A macro or template in a branch that extra macros opened may mean something else to each unit
  /// that reads it.
  void considerOtherReaders(const FileOccurrences &Merged) {
    for (const auto &[Key, Site] : Merged.Sites) {
      const auto *Shared = llvm::find_if(ArrayRef(Site), [](UnitOccurrence T) {
        return !T.Occ->EnclosingDefinitions.empty() && !T.From->TU.ExtraDefines.empty();
      });
      if (Shared == ArrayRef(Site).end())
        continue;
      for (const auto &[Reader, Learned] : Merged.Readers)
        if (!Reader->TU.Speculative && !Learned->isActive(Key.first))
          vary(*Reader, {Shared->From->TU.ExtraDefines});
    }
  }

  /// The headers that no parse read, and the sources that only a skipped branch includes.
  void considerUnreadFiles(const UnitMaker &Maker) {
    std::vector<Unit> Lone;
    std::set<const SourceFile *> Included;
    for (const auto &[File, Merged] : Files)
      if (Merged.Readers.empty() && !Merged.IsForOtherVersions &&
          (!sourceLanguage(File->Path) || Fragments.contains(File)) && !Tried.contains(File) &&
          (!Merged.Unexplained.empty() || mentionsDefinition(*File))) {
        Unit &U = Lone.emplace_back(Maker.infer(*File));
        U.Speculative = true;
        Included.insert(U.Reaches.begin() + 1, U.Reaches.end());
      }
    // The outermost go first, since the others may rely on them.
    bool AllIncluded = llvm::all_of(Lone, [&](const Unit &U) { return Included.contains(U.Main); });
    for (Unit &U : Lone)
      if ((AllIncluded || !Included.contains(U.Main)) && admit(U))
        Planned.push_back({std::move(U), nullptr});
  }

  const OccurrenceIndex &Files;
  const RuleSet &Rules;
  /// By the main file, the `ExtraDefines` and `DeviceSide` of each configuration so far.
  std::map<const SourceFile *, std::set<std::pair<Strings, bool>>> Tried;
  /// The macros and templates that hold an old name.
  llvm::StringSet<> EnclosingDefinitions;
  /// Those, and the macros that may have dropped one from their arguments.
  llvm::StringSet<> LeadingToOldNames;
  std::set<const Parse *> WithLegacyUses;
  /// The files that a unit may include, and that are no unit themselves.
  std::set<const SourceFile *> Fragments;
  std::vector<Configuration> Planned;
};

} // namespace

std::vector<Configuration> nextConfigurations(const OccurrenceIndex &Files, DefinitionGraph &Graph,
                                              const ParseList &Parses, const UnitMaker &Maker,
                                              const RuleSet &Rules) {
  return Planner(Files, Graph, Parses, Rules).run(Maker);
}

bool succeeded(const Evidence &Learned, const Parse *Base) {
  return Learned.Failure.empty() &&
         Learned.countHardErrors() <= (Base ? Base->Result.countHardErrors() : 0);
}

} // namespace tensorlift::codemod
