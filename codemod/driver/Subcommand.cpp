#include "driver/Subcommand.h"

#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

#include <array>

namespace tensorlift::codemod {
namespace {

auto &categories() {
  static std::array Categories = {
      cl::OptionCategory("Options"),        cl::OptionCategory("Which rules"),
      cl::OptionCategory("What to report"), cl::OptionCategory("How to fix"),
      cl::OptionCategory("How to parse"),   cl::OptionCategory("Splitting a run over machines")};
  return Categories;
}

cl::SubCommand &registered(StringRef Name) {
  auto All = cl::getRegisteredSubcommands();
  auto Found = llvm::find_if(All, [&](cl::SubCommand *Sub) { return Sub->getName() == Name; });
  internalAssert(Found != All.end(), "a subcommand has no cl::SubCommand");
  return **Found;
}

/// Leaves a subcommand with its own options only. LLVM adds some to each, and falls back on the
/// hundreds that its libraries have at the top level.
llvm::DenseMap<StringRef, cl::Option *> &ownOptions(StringRef Name) {
  cl::getRegisteredOptions().clear();
  auto &Options = registered(Name).OptionsMap;
  for (const auto &[Common, Option] : cl::SubCommand::getAll().OptionsMap)
    Options.erase(Common);
  return Options;
}

llvm::SmallVector<StringRef> valuesOf(cl::Option &Option) {
  // An enumeration lists its values only while it has no name of its own.
  const llvm::SaveAndRestore Nameless(Option.ArgStr, StringRef());
  llvm::SmallVector<StringRef> Values;
  Option.getExtraOptionNames(Values);
  return Values;
}

/// As `didYouMean`, but it also knows the words that other tools have for the same thing.
std::string suggest(StringRef Word, ArrayRef<StringRef> Known) {
  const StringRef Ours = llvm::StringSwitch<StringRef>(Word)
                             .Cases({"port", "migrate", "upgrade", "apply"}, "fix")
                             .Cases({"build", "install", "run"}, "exec")
                             .Cases({"lint", "scan"}, "check")
                             .Case("explain", "rules")
                             .Case("version", "--version")
                             .Cases({"--dry-run", "--preview"}, "--diff")
                             .Case("--stats", "--statistics")
                             .Default("");
  if (Ours == "--version" || (!Ours.empty() && llvm::is_contained(Known, Ours)))
    return ("; did you mean '" + Ours + "'?").str();
  return didYouMean(Word, Known);
}

Error usageError(const Synopsis &Command, const Twine &Message) {
  return failure(Message + " (see 'tensorlift help " + Command.Name + "')");
}

/// Finds the common mistakes, for which LLVM's parser has only its own words.
Error checkOptions(const Synopsis &Command, ArrayRef<const char *> Words) {
  const auto &Options = ownOptions(Command.Name);
  while (!Words.empty()) {
    const StringRef Word = Words.consume_front();
    auto [Name, Value] = Word.split('=');
    if (!Name.starts_with("--"))
      continue;
    cl::Option *Option = Options.lookup(Name.drop_front(2));
    if (!Option) {
      const std::vector<ListedOption> Listed = listOptions(Command);
      auto Names = llvm::map_to_vector(Listed, [](auto &Row) { return StringRef(Row.Long); });
      return usageError(Command,
                        Command.Name + " has no option '" + Name + "'" + suggest(Name, Names));
    }
    if (Name == Word && Option->getValueExpectedFlag() == cl::ValueRequired) {
      if (Words.empty())
        return usageError(Command, Name + " needs a value");
      Value = Words.consume_front();
    }
    if (auto Values = valuesOf(*Option); !Values.empty() && !llvm::is_contained(Values, Value))
      return failure(Name + " " + Value + ": expected one of " + llvm::join(Values, ", "));
  }
  return Error::success();
}

Error checkCounts(const Synopsis &Command, const Arguments &Given) {
  auto IsRequired = [](StringRef Part) { return !Part.empty() && !Part.starts_with("["); };
  if (IsRequired(Command.AfterDashes) && Given.AfterDashes.empty())
    return usageError(Command, "expected a command after '--', as in 'tensorlift " +
                                   Command.Examples.front().Command + "'");
  if (IsRequired(Command.Operands) && Given.Operands.empty())
    return usageError(Command, "expected " + Command.Operands.rtrim('.') + ", as in 'tensorlift " +
                                   Command.Examples.front().Command + "'");
  const size_t Most = Command.Operands.empty() ? 0 : 1;
  if (!Command.Operands.contains("...") && Given.Operands.size() > Most)
    return usageError(Command, "unexpected argument '" + Given.Operands[Most] + "'");
  if (Command.AfterDashes.empty() && !Given.AfterDashes.empty())
    return usageError(Command, "this command takes nothing after '--'");
  return Error::success();
}

} // namespace

cl::cat under(OptionGroup Group) { return {categories()[static_cast<size_t>(Group)]}; }

Expected<Subcommand &> findSubcommand(const Subcommands &All, StringRef Name) {
  auto Names = llvm::map_to_vector(All, [](const auto &Each) { return Each->synopsis().Name; });
  if (const StringRef *Found = llvm::find(Names, Name); Found != Names.end())
    return *All[Found - Names.begin()];
  return failure("there is no command '" + Name + "'" + suggest(Name, Names) +
                 " (see 'tensorlift help')");
}

Expected<Arguments> parseArguments(const Synopsis &Command, ArrayRef<const char *> Words) {
  ArrayRef<const char *> Own = Words.take_until([](StringRef Word) { return Word == "--"; });
  ArrayRef<const char *> Rest = Words.drop_front(std::min(Own.size() + 1, Words.size()));
  // Something required is missing, and the words that look like options are probably its own.
  if (Command.AfterDashes.starts_with("--") && Rest.empty())
    return checkCounts(Command, {});
  if (Error Failed = checkOptions(Command, Own))
    return Failed;

  cl::list<std::string> Operands(cl::Positional, cl::sub(registered(Command.Name)));
  const std::string Name = Command.Name.str();
  std::vector<const char *> Line = {"tensorlift", Name.c_str()};
  llvm::append_range(Line, Own);
  std::string Complaints;
  llvm::raw_string_ostream Stream(Complaints);
  const bool IsValid = cl::ParseCommandLineOptions(Line.size(), Line.data(), "", &Stream);
  Operands.removeArgument();
  // LLVM prints its complaints about a value itself.
  if (StringRef First = StringRef(Complaints).split('\n').first.split(".  Try").first; !IsValid)
    return usageError(Command, First.consume_front("tensorlift: ") ? First : "invalid options");

  Arguments Given{Operands, {Rest.begin(), Rest.end()}};
  if (Error Failed = checkCounts(Command, Given))
    return Failed;
  return Given;
}

std::vector<ListedOption> listOptions(const Synopsis &Command) {
  std::vector<ListedOption> Listed;
  auto &Options = ownOptions(Command.Name);
  for (const auto &[Name, Option] : Options) {
    if (Option->getOptionHiddenFlag() != cl::NotHidden)
      continue;
    ListedOption &Row = Listed.emplace_back();
    Row.Heading = Option->Categories.front()->getName();
    (Name.size() == 1 ? Row.Short : Row.Long) = ((Name.size() == 1 ? "-" : "--") + Name).str();
    if (Option->getValueExpectedFlag() == cl::ValueRequired)
      Row.ValueName = Option->ValueStr.empty() ? "VALUE" : Option->ValueStr;
    Row.Description = Option->HelpStr;
    Row.Values = valuesOf(*Option);
    // An alias is hidden, and says in its description which option it stands for.
    for (const auto &[Alias, Other] : Options)
      if (Other->HelpStr == Row.Short && !Row.Short.empty())
        Row.Long = "--" + Alias.str();
  }
  auto Key = [](const ListedOption &Row) {
    // Headings of other files come first, as a subcommand's own do.
    auto *Shared = std::ranges::find(categories(), Row.Heading, &cl::OptionCategory::getName);
    return std::tuple(Shared == categories().end() ? 0 : Shared - categories().begin(), Row.Heading,
                      StringRef(Row.Long.empty() ? Row.Short : Row.Long).ltrim('-'));
  };
  std::ranges::sort(Listed, {}, Key);
  return Listed;
}

} // namespace tensorlift::codemod
