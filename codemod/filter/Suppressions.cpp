#include "filter/Suppressions.h"

#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

constexpr StringRef Tool = "tensorlift";
constexpr StringRef Forms[] = {"ignore", "ignore-next-line", "ignore-file"};
constexpr unsigned EveryLine = 0;

/// A comment that is, or is meant to be, a suppression. The parts point into the file.
struct Comment {
  /// "tensorlift: ignore"
  StringRef Marker;
  /// "ignore"
  StringRef Form;
  /// What stands between the brackets, if there are any.
  std::optional<StringRef> Ids;
};

bool isInComment(const SourceFile &File, size_t Offset) {
  if (isBuildScript(File.Path))
    return File.lineAt(Offset).take_front(File.position(Offset).Column).contains('#');
  return !File.outline().isInToken(Offset);
}

StringRef nearestForm(StringRef Word) {
  return *std::ranges::min_element(
      Forms, {}, [&](StringRef Form) { return Word.edit_distance_insensitive(Form); });
}

/// Whether the word asks for silence, as we or other linters spell it.
bool asksForSilence(StringRef Word) {
  static const llvm::Regex Verb("^(ignore|disable|suppress|skip|noqa|nolint|off)($|[-_]|next|file)",
                                llvm::Regex::IgnoreCase);
  return Verb.match(Word) || (Word.edit_distance_insensitive(nearestForm(Word)) <= 2 &&
                              !Word.ends_with("s") && !Word.ends_with("d"));
}

/// Whether the text starts with "[pack/id" or, for a pack of this run, "pack/id".
bool namesRule(StringRef Text, const RuleSet &Rules) {
  static const llvm::Regex RuleId("^([[( \t:=]*)([[:alnum:]_-]+)/[[:alpha:]*]");
  llvm::SmallVector<StringRef> Groups;
  return RuleId.match(Text, &Groups) &&
         (Groups[1].contains('[') || llvm::any_of(Rules.all(), [&](const Rule *R) {
            return R->pack().equals_insensitive(Groups[2]);
          }));
}

/// Reads the text that starts with the tool's name, and that `Before` precedes on its line. Prose
/// about the tool gives nothing.
std::optional<Comment> readComment(StringRef Before, StringRef Line, const RuleSet &Rules) {
  static const llvm::Regex Shape("^([[:alpha:]]+([ \t]*[-:;=_]?[ \t]*)([[:alpha:]_-]*"
                                 "( +(next[- ]line|line|file))?))[ \t:=]*(\\[([^]]*)])?");
  llvm::SmallVector<StringRef> Groups;
  Shape.match(Line, &Groups);
  Comment C{Groups[1].rtrim(), Groups[3], std::nullopt};
  if (!Groups[6].empty())
    C.Ids = Groups[7];
  StringRef Rest = Line.substr(C.Marker.size()).ltrim();
  bool Addressed = !Groups[2].trim().empty();
  if (namesRule(Rest, Rules))
    return asksForSilence(C.Form) || (Addressed && C.Ids) ? std::optional(C) : std::nullopt;
  // With no rule, it has to stand apart from any sentence.
  bool StartsComment = Before.rtrim().take_back().find_first_of("/*#") == 0;
  bool StandsApart = Rest.empty() || Rest.find_first_of("[(=") == 0 ||
                     (StartsComment && llvm::is_contained(Forms, C.Form));
  return Addressed && StandsApart && asksForSilence(C.Form) ? std::optional(C) : std::nullopt;
}

std::vector<Comment> findComments(const SourceFile &File, const RuleSet &Rules) {
  std::vector<Comment> Found;
  StringRef Text = File.Text;
  for (StringRef Rest = Text; !(Rest = Rest.drop_until(llvm::isAlpha)).empty();) {
    StringRef Word = Rest.take_while(llvm::isAlpha);
    size_t Offset = Text.size() - Rest.size();
    Rest = Rest.drop_front(Word.size());
    if (!Word.equals_insensitive(Tool) || !isInComment(File, Offset))
      continue;
    StringRef Line = File.lineAt(Offset);
    size_t Column = File.position(Offset).Column - 1;
    if (std::optional<Comment> C =
            readComment(Line.take_front(Column), Line.substr(Column).split("*/").first, Rules))
      Found.push_back(*C);
  }
  return Found;
}

class Suppressor {
public:
  Suppressor(const SourceFile &File, ArrayRef<Finding> Findings, const RuleSet &Rules,
             Suppressions &Out)
      : File(File), Findings(findingsIn(Findings, File)), Rules(Rules), Out(Out) {}

  void apply(const Comment &C) {
    Line = File.position(C.Marker.data() - File.Text.data()).Line;
    StringRef Form = nearestForm(C.Form);
    bool IsKnown = C.Form.equals_insensitive(Form);
    // An unknown form may have been meant to reach any line.
    findTargets(!IsKnown || Form == "ignore-file" ? EveryLine : Line + (Form != "ignore"));
    std::string Marker = (Tool + ": " + Form).str();
    if (C.Marker != Marker)
      return refuse("unknown comment '" + C.Marker + "'; did you mean '" + Marker + "'?");
    if (!C.Ids || C.Ids->trim().empty() || C.Ids->data() != C.Marker.end() + 1)
      return refuse("the rules go in brackets right after the word, as in '" + Marker + "[" +
                    (Targets.empty() ? "pack/id" : usedRules()) + "]'");
    for (StringRef Id : llvm::split(*C.Ids, ','))
      silence(Id.trim());
  }

private:
  void findTargets(unsigned TargetLine) {
    Known = &ByTargetLine[TargetLine];
    auto OnLine = std::ranges::equal_range(
        Findings, TargetLine, {}, [&](const Finding &F) { return File.position(F.Offset).Line; });
    Targets = TargetLine == EveryLine ? Findings : ArrayRef(OnLine.begin(), OnLine.end());
  }

  std::string usedRules() {
    if (Known->UsedRules.empty())
      for (const Finding &F : Targets)
        appendUnique(Known->UsedRules, F.Matched->Id);
    return llvm::join(Known->UsedRules, ", ");
  }

  void refuse(const Twine &Why) {
    Out.Faulty.push_back({File.Path, Line, "tensorlift/bad-suppression", Why.str()});
    if (std::exchange(Known->IsRefused, true))
      return;
    for (const Finding &F : Targets)
      if (F.isFixable())
        Out.Raised.push_back(
            {F,
             {Reason::FaultySuppression,
              "the faulty suppression on line " + std::to_string(Line) + " may be meant for it"}});
  }

  /// Whether `Id` is for a pack that this run has not loaded, and is no slip for one that it has.
  bool isOfAnotherPack(StringRef Id) const {
    return !Rules.isMisspelt(Id) && llvm::none_of(Rules.all(), [&](const Rule *R) {
      return Id.edit_distance_insensitive(R->Id) <= 2 ||
             Id.split('/').first.equals_insensitive(R->pack());
    });
  }

  void refuseId(StringRef Id) {
    bool IsMany = Id.find_first_of("*?") != StringRef::npos ||
                  std::ranges::count(Rules.all(), Id, &Rule::pack) != 0;
    auto Ids = llvm::map_to_vector(Rules.all(), [](const Rule *R) { return StringRef(R->Id); });
    std::string Hint = IsMany ? "" : didYouMean(Id, Ids);
    if (Hint.empty() && !Targets.empty())
      Hint = "; did you mean '" + usedRules() + "'?";
    refuse((IsMany ? "a suppression names each rule in full, not as '" : "no rule is named '") +
           Id + "'" + Hint);
  }

  void silence(StringRef Id) {
    const Rule *Named = Rules.find(Id);
    if (!Named && !isOfAnotherPack(Id))
      return refuseId(Id);
    auto [Used, IsNew] = Known->IsUsed.try_emplace(Id, false);
    for (const Finding &F : IsNew ? Targets : ArrayRef<Finding>())
      // An unresolved name could be a use of any rule that looks for it.
      if (Id == F.Matched->Id ||
          (Named && F.is(Status::Unresolved) && Named->trigger() == F.Matched->trigger())) {
        Out.Raised.push_back({F, {Reason::Suppressed}});
        Used->second = true;
      }
    if (!Used->second && (!Named || llvm::is_contained(Rules.active(), Named)))
      Out.Unused.push_back({File.Path, Line, "tensorlift/unused-suppression",
                            "this comment silences no use of '" + Id.str() + "'" +
                                (Named ? "" : ", whose pack is not loaded")});
  }

  const SourceFile &File;
  ArrayRef<Finding> Findings;
  const RuleSet &Rules;
  Suppressions &Out;
  /// The line of the present comment, and the findings in its reach.
  unsigned Line = 0;
  ArrayRef<Finding> Targets;
  /// What earlier comments with the same reach have settled, so that none repeats the work.
  struct Settled {
    std::map<StringRef, bool> IsUsed;
    Strings UsedRules;
    bool IsRefused = false;
  } *Known = nullptr;
  std::map<unsigned, Settled> ByTargetLine;
};

} // namespace

Suppressions findSuppressions(const Project &P, ArrayRef<Finding> Findings, const RuleSet &Rules) {
  Suppressions Found;
  for (StringRef Path : P.files()) {
    if (P.ownershipOf(Path) != Ownership::Given)
      continue;
    Suppressor InFile(P.file(Path), Findings, Rules, Found);
    for (const Comment &C : findComments(P.file(Path), Rules))
      InFile.apply(C);
  }
  return Found;
}

} // namespace tensorlift::codemod
