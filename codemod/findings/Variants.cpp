#include "findings/Variants.h"

#include "findings/Carriers.h"
#include "findings/Conditions.h"

#include "llvm/ADT/StringSet.h"

#include <set>

namespace tensorlift::codemod {
namespace {

class Planner {
public:
  Planner(const Survey &Files, const std::deque<Parse> &Parses, const RuleSet &Rules)
      : Files(Files), Rules(Rules) {
    for (const Parse &Done : Parses)
      if (Done.Parsed.Speculative)
        admit(Done.Parsed);
    for (const auto &[File, Merged] : Files) {
      for (const Candidate &C : Merged.Unexplained)
        Telling.insert_range(C.Callees);
      for (const auto &[Key, Site] : Merged.Sites)
        noteCarriers(Site);
    }
    Carriers = CarrierGraph(Files).closure({Carriers.keys().begin(), Carriers.keys().end()});
    Telling.insert_range(Carriers.keys());
  }

  std::vector<Variant> run(const UnitMaker &Maker) && {
    for (const auto &[File, Merged] : Files) {
      if (File->Stands == Standing::Foreign)
        continue;
      for (unsigned I = 1; I < File->outline().Branches.size(); ++I)
        considerBranch(*File, Merged, I);
      considerAssertions(*File, Merged);
      considerOtherReaders(Merged);
    }
    // A header is better seen through its includer, so only when no branch is left to turn.
    if (Planned.empty())
      considerLoneHeaders(Maker);
    return std::move(Planned);
  }

private:
  void noteCarriers(ArrayRef<Testimony> Site) {
    if (llvm::none_of(Site, [](Testimony T) { return T.Saw->Means != Meaning::Unrelated; }))
      return;
    for (Testimony T : Site) {
      Carriers.insert_range(T.Saw->Carriers);
      if (T.Saw->Means == Meaning::Legacy)
        WithLegacyUses.insert(T.From);
    }
  }

  bool admit(const Unit &U) {
    auto &Known = Tried[U.Main];
    return Known.size() < MaxVariantsPerFile && Known.emplace(U.Turned, U.DeviceSide).second;
  }

  void vary(const Parse &Base, const Turn &How) {
    Unit U = Base.Parsed;
    U.Speculative = true;
    U.DeviceSide |= How.DeviceSide && U.Lang == Language::Cuda;
    for (const std::string &Flag : How.Flags)
      appendUnique(U.Turned, Flag);
    if ((U.Turned != Base.Parsed.Turned || U.DeviceSide != Base.Parsed.DeviceSide) && admit(U))
      Planned.push_back({std::move(U), &Base});
  }

  /// Whether the skipped text holds an old name, leads to one, or can change what one means.
  bool isWorthEntering(const SourceFile &File, const FileSurvey &Merged, const Branch &B,
                       const Parse &Base) const {
    auto IsInside = [&](unsigned Offset) { return B.Begin <= Offset && Offset < B.End; };
    if (llvm::any_of(Merged.Unexplained,
                     [&](const Candidate &C) { return !C.NamesMacro && IsInside(C.Offset); }))
      return true;
    for (const Directive &D : File.outline().Directives)
      if (D.Is == Directive::Include && IsInside(D.Begin) && leadsToUnreadFile(D, Base))
        return true;
    return llvm::any_of(File.outline().tokensIn(B.Begin, B.End), [&](const Token &T) {
      StringRef Text = File.text(T);
      if (Text == "using" || Text == "typedef")
        return WithLegacyUses.contains(&Base);
      return T.Is == Token::Identifier && Telling.contains(Text) && !isKeyword(Text);
    });
  }

  bool leadsToUnreadFile(const Directive &Include, const Parse &Base) const {
    return llvm::any_of(Base.Parsed.Reaches, [&](const SourceFile *Reached) {
      auto It = Files.find(Reached);
      return It != Files.end() && It->second.Readers.empty() && !Include.Name.empty() &&
             StringRef(Reached->Path).ends_with(StringRef(Include.Name).ltrim("./"));
    });
  }

  void considerBranch(const SourceFile &File, const FileSurvey &Merged, unsigned Index) {
    const Branch &B = File.outline().Branches[Index];
    std::optional<Turn> How =
        B.IsError || Merged.isActive(B.Begin) ? std::nullopt : turnInto(File, Index, Rules);
    if (!How)
      return;
    unsigned Parent = File.outline().Branches[B.Parent].Begin;
    auto Readers = llvm::filter_to_vector(Merged.Readers, [&](const auto &Reader) {
      return Reader.second->isActive(Parent) &&
             (!How->Flags.empty() || Reader.first->Parsed.Lang == Language::Cuda) &&
             isWorthEntering(File, Merged, B, *Reader.first);
    });
    auto *Best = std::ranges::max_element(Readers, {}, [&](const auto &Reader) {
      return std::pair(Reader.first->Seen.isComplete(), WithLegacyUses.contains(Reader.first));
    });
    if (Best != Readers.end())
      vary(*Best->first, *How);
  }

  bool mentionsCarrier(const SourceFile &File) const {
    return !Carriers.empty() && llvm::any_of(File.outline().Tokens, [&](const Token &T) {
      return T.Is == Token::Identifier && Carriers.contains(File.text(T));
    });
  }

  void considerAssertions(const SourceFile &File, const FileSurvey &Merged) {
    bool MayDropCarrier = StringRef(File.Text).contains("assert") && mentionsCarrier(File);
    for (const auto &[Reader, Seen] : Merged.Readers)
      if (llvm::any_of(Reader->Parsed.Options.Macros,
                       [](StringRef Flag) { return Flag.split('=').first == "-DNDEBUG"; }) &&
          (MayDropCarrier || llvm::any_of(Merged.Unexplained, [&](const Candidate &C) {
             return Seen->isActive(C.Offset);
           })))
        return vary(*Reader, {{"-UNDEBUG"}});
  }

  /// A macro or template in a turned branch may mean something else to each unit that reads it.
  void considerOtherReaders(const FileSurvey &Merged) {
    for (const auto &[Key, Site] : Merged.Sites) {
      const auto *Shared = llvm::find_if(ArrayRef(Site), [](Testimony T) {
        return !T.Saw->Carriers.empty() && !T.From->Parsed.Turned.empty();
      });
      if (Shared == ArrayRef(Site).end())
        continue;
      for (const auto &[Reader, Seen] : Merged.Readers)
        if (!Reader->Parsed.Speculative && !Seen->isActive(Key.first))
          vary(*Reader, {Shared->From->Parsed.Turned});
    }
  }

  void considerLoneHeaders(const UnitMaker &Maker) {
    std::vector<Unit> Lone;
    std::set<const SourceFile *> Included;
    for (const auto &[File, Merged] : Files)
      if (Merged.Readers.empty() && isHeader(File->Path) && !Tried.contains(File) &&
          (!Merged.Unexplained.empty() || mentionsCarrier(*File))) {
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

  const Survey &Files;
  const RuleSet &Rules;
  std::map<const SourceFile *, std::set<std::pair<Strings, bool>>> Tried;
  /// The macros and templates that carry an old name, and with them those that may have dropped
  /// one.
  llvm::StringSet<> Carriers, Telling;
  std::set<const Parse *> WithLegacyUses;
  std::vector<Variant> Planned;
};

} // namespace

std::vector<Variant> nextVariants(const Survey &Files, const std::deque<Parse> &Parses,
                                  const UnitMaker &Maker, const RuleSet &Rules) {
  return Planner(Files, Parses, Rules).run(Maker);
}

bool succeeded(const Evidence &Seen, const Parse *Base) {
  return Seen.Failure.empty() && Seen.countDamage() <= (Base ? Base->Seen.countDamage() : 0);
}

} // namespace tensorlift::codemod
