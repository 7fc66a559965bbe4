// `rules` and `test-rules`.

#include "driver/Commands.h"
#include "driver/Options.h"
#include "support/Text.h"
#include "support/Words.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace tensorlift::codemod {
namespace {

namespace json = llvm::json;

Strings traitsOf(const Rule &R) {
  Strings Traits;
  for (auto [Holds, Name] : {std::pair(!R.edits(), "manual"), std::pair(R.Unsafe, "unsafe"),
                             std::pair(R.isAdvisory(), "advice"),
                             std::pair(R.Enabled != Rule::Level::Default, "off by default")})
    if (Holds)
      Traits.emplace_back(Name);
  return Traits;
}

std::string summaryOf(const Rule &R) {
  std::string Text = R.matcher<ExprMatcher>() ? R.oldSpelling() : R.subject().str();
  if (!R.newSpelling().empty())
    Text += " -> " + R.newSpelling();
  Strings Traits = traitsOf(R);
  return printable(Traits.empty() ? Text : Text + " (" + llvm::join(Traits, ", ") + ")");
}

void listRules(ArrayRef<const Rule *> Rules, raw_ostream &Out) {
  size_t Width = 0;
  for (const Rule *R : Rules)
    Width = std::max(Width, R->Id.size());
  for (const Rule *R : Rules)
    Out << llvm::left_justify(R->Id, Width + 2) << summaryOf(*R) << '\n';
}

void explainRule(const Rule &R, raw_ostream &Out) {
  Out << R.Id << ": " << summaryOf(R) << '\n';
  if (!R.Why.empty())
    Out << '\n' << printable(R.Why) << '\n';
  if (!R.Advice.empty())
    Out << (R.edits() ? "\nIf a use is left for you: " : "\nWhat to do: ") << printable(R.Advice)
        << '\n';
  if (!R.Since.empty())
    Out << "\nThis rule is used only when porting to " << printable(R.Parent->Library) << ' '
        << R.Since << " or later.\n";
  for (const Example &E : R.Examples) {
    printIndented(E.After ? "\nBefore" : "\nExample", E.Before, Out);
    if (E.After)
      printIndented("After", *E.After, Out);
  }
}

json::Object toJson(const Rule &R) {
  json::Array Examples;
  for (const Example &E : R.Examples)
    Examples.push_back(json::Object{{"file", E.FileName},
                                    {"before", validUtf8(E.Before)},
                                    {"after", validUtf8(E.After.value_or(""))}});
  const auto *Replaces = R.action<Replace>();
  return json::Object{{"id", R.Id},
                      {"trigger", validUtf8(R.trigger())},
                      {"old", validUtf8(R.pattern() ? R.pattern()->Text : R.subject())},
                      {"new", validUtf8(Replaces ? Replaces->Text : R.newSpelling())},
                      {"traits", json::Array(traitsOf(R))},
                      {"library", validUtf8(R.Parent->Library)},
                      {"since", R.Since.empty() ? "" : R.Since.getAsString()},
                      {"why", validUtf8(R.Why)},
                      {"advice", validUtf8(R.Advice)},
                      {"prelude", validUtf8(R.Parent->Prelude)},
                      {"examples", std::move(Examples)}};
}

void printAsJson(ArrayRef<const Rule *> Rules, raw_ostream &Out) {
  json::Array All;
  for (const Rule *R : Rules)
    All.push_back(toJson(*R));
  Out << llvm::formatv("{0:2}\n", json::Value(std::move(All)));
}

/// The rules for an old name, as code or a compiler's error spells it: "at::IntList", ".data<T>()"
/// or "<THC/THC.h>".
std::vector<const Rule *> rulesForName(const RuleSet &Rules, StringRef Typed) {
  StringRef Name = Typed.trim(" '\"`‘’").ltrim("<.->:");
  Name = Name.take_front(Name.find_first_of("(<")).rtrim('>');
  const StringRef Last = Name.substr(Name.find_last_of(":.>") + 1);
  auto IsSubject = [&](const Rule *R) {
    StringRef Subject = R->subject();
    if (R->matcher<PrefixMatcher>())
      return Name == Subject;
    return Subject.consume_back(Name) &&
           (Subject.empty() || StringRef(":./").contains(Subject.back()));
  };
  auto IsTrigger = [&](const Rule *R) { return R->trigger() == Last; };
  auto IsPrefix = [&](const Rule *R) {
    return R->matcher<PrefixMatcher>() && Name.starts_with(R->subject());
  };
  // A name with no qualifier may be part of a pattern too.
  auto IsMeant = [&](const Rule *R) { return IsSubject(R) || (Name == Last && IsTrigger(R)); };
  // An error may name a type that the code never spells. A plain word is not worth looking for.
  auto IsMentioned = [&](const Rule *R) {
    return llvm::any_of(Last.drop_front(), llvm::isUpper) &&
           (containsWord(R->Why, Last) || containsWord(R->subject(), Last));
  };
  std::vector<const Rule *> Found;
  for (function_ref<bool(const Rule *)> Fits :
       std::initializer_list<function_ref<bool(const Rule *)>>{IsMeant, IsTrigger, IsPrefix,
                                                               IsMentioned})
    if (Found.empty() && !Last.empty())
      llvm::copy_if(Rules.all(), std::back_inserter(Found), Fits);
  return Found;
}

Error unknownName(const RuleSet &Rules, StringRef Name) {
  const std::string OldName =
      didYouMean(Name, llvm::map_to_vector(Rules.all(), std::mem_fn(&Rule::trigger)));
  const std::string Message = toString(Rules.unknown(Name));
  if (StringRef(Message).ends_with("?"))
    return failure(Message);
  return failure("no rule is named '" + Name + "' or looks for it" +
                 (OldName.empty() ? "; 'tensorlift rules' lists them all" : OldName));
}

Expected<int> printRules(const RuleSet &Rules, StringRef Name, bool AsJson) {
  std::vector<const Rule *> Listed;
  llvm::copy_if(Rules.all(), std::back_inserter(Listed),
                [&](const Rule *R) { return Name.empty() || R->pack() == Name || R->Id == Name; });
  if (Listed.empty())
    Listed = rulesForName(Rules, Name);
  if (Listed.empty())
    return unknownName(Rules, Name);
  if (AsJson)
    printAsJson(Listed, llvm::outs());
  else if (Listed.size() == 1 && !Name.empty() && Listed.front()->pack() != Name)
    explainRule(*Listed.front(), llvm::outs());
  else
    listRules(Listed, llvm::outs());
  return 0;
}

class RulesCommand : public Subcommand {
public:
  Synopsis synopsis() const override {
    return {.Name = "rules",
            .Operands = "[NAME]",
            .AfterDashes = "",
            .Summary = "List the rules, or explain one",
            .Description =
                "A rule describes one old API and what replaces it, and a pack is a file of "
                "rules. NAME is a rule's id, a pack, or an old name as your code or your "
                "compiler spells it.",
            .Examples = {{"rules AT_CHECK", "Find out what replaces an old name"},
                         {"rules aten/data", "Explain the rule that a finding names"},
                         {"rules thc", "List the rules of one pack"}}};
  }

  Expected<int> run(const Arguments &Given) override {
    Expected<Config> Project = findConfig({"."});
    Expected<RuleSet> Rules = Project ? Packs.load(std::move(*Project)) : Project.takeError();
    if (!Rules)
      return Rules.takeError();
    return printRules(*Rules, Given.Operands.empty() ? "" : Given.Operands.front(), AsJson);
  }

private:
  cl::SubCommand Sub{"rules"};
  PackOptions Packs{Sub};
  cl::opt<bool> AsJson{"json", cl::desc("Print the rules as JSON"), cl::sub(Sub),
                       under(OptionGroup::Own)};
};

class TestRulesCommand : public Subcommand {
public:
  Synopsis synopsis() const override {
    return {.Name = "test-rules",
            .Operands = "FILE",
            .AfterDashes = "[-- FLAGS]",
            .Summary = "Test a pack of rules against its own examples",
            .Description =
                "Fixes each example of the pack in a scratch folder, and compares the result "
                "with the one that the pack gives. FLAGS are compiler flags for the examples.\n"
                "The exit status is 1 if an example fails.",
            .Examples = {{"test-rules geo.yaml", "Test a pack"},
                         {"test-rules geo.yaml -- -Iinc", "Say where the library's headers are"}}};
  }

  Expected<int> run(const Arguments &Given) override {
    Expected<Settings> Options = Parsing.load(Config(), Given.AfterDashes);
    return Options ? runTestRules(Given.Operands.front(), *Options) : Options.takeError();
  }

private:
  cl::SubCommand Sub{"test-rules"};
  ParsingOptions Parsing{Sub};
};

} // namespace

std::unique_ptr<Subcommand> makeRulesCommand() { return std::make_unique<RulesCommand>(); }
std::unique_ptr<Subcommand> makeTestRulesCommand() { return std::make_unique<TestRulesCommand>(); }

} // namespace tensorlift::codemod
