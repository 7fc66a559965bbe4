#include "derive/Derive.h"
#include "driver/Commands.h"
#include "driver/Examples.h"
#include "driver/Options.h"
#include "rules/PackReader.h"
#include "source/Language.h"
#include "support/Text.h"

namespace tensorlift::codemod {
namespace {

/// Says how much of the library the pack ports, and how much it only reports.
std::string summarize(const DraftPack &Pack, bool HasSources) {
  size_t Rewrites =
      llvm::count_if(Pack.Rules, [](const Draft &Rule) { return Rule.Forms.front().edits(); });
  if (Pack.Rules.empty())
    return "These headers deprecate no name.";
  std::string Counts = counted(Rewrites, "rewrite") + " and " +
                       counted(Pack.Rules.size() - Rewrites, "rule") + " with advice.";
  size_t Unsafe = llvm::count_if(Pack.Rules, [](const Draft &Rule) {
    return llvm::is_contained(llvm::map_range(Rule.Forms.front().Keys, std::mem_fn(&RuleKey::Name)),
                              "unsafe");
  });
  if (Unsafe == 0)
    return Counts;
  return Counts + "\n" + counted(Unsafe, "rewrite") + (Unsafe == 1 ? " is" : " are") +
         " unsafe, since the code that derive read does not prove the new name to do the same.\n" +
         (HasSources ? "Next: review what the pack marks 'unsafe', and"
                     : "Next: name the library's .cpp files after its headers, or") +
         " give 'tensorlift fix' the option --unsafe-fixes.";
}

class DeriveCommand : public Subcommand {
public:
  Synopsis synopsis() const override {
    return {.Name = "derive",
            .Operands = "HEADER...",
            .AfterDashes = "[-- FLAGS]",
            .Summary = "Print a pack of rules made from a library's deprecations",
            .Description =
                "A deprecated function that only forwards to another becomes a rewrite, and so "
                "does a deprecated alias, constant or macro. Anything else becomes advice. HEADER "
                "is a file, a folder, or a name as #include spells it. Name the library's .cpp "
                "files too, since a rewrite that no function body proves is marked unsafe. "
                "FLAGS are the compiler "
                "flags that the headers need.",
            .Examples = {{"derive include/geo/geo.h > geo.yaml", "Make a pack"},
                         {"derive include src/*.cpp > geo.yaml", "Read the bodies, too"},
                         {"derive include --previous old/include", "List what is gone, too"}}};
  }

  Expected<int> run(const Arguments &Given) override {
    Expected<Settings> Options = Parsing.load(Config(), Given.AfterDashes);
    if (!Options)
      return Options.takeError();
    Expected<RuleSet> Builtin = loadBuiltinRules();
    if (!Builtin)
      return Builtin.takeError();
    Expected<Toolchain> Tools = locateLibraries(Builtin->targets(), Options->Libraries, {});
    if (!Tools)
      return Tools.takeError();
    DeriveRequest Request{Given.Operands, Previous, Options->CompilerFlags};
    Expected<DraftPack> Derived = deriveRules(Request, *Tools);
    if (!Derived)
      return Derived.takeError();

    if (!Name.empty())
      Derived->Name = Name;
    else if (llvm::any_of(Builtin->all(),
                          [&](const Rule *R) { return R->pack() == Derived->Name; }))
      Derived->Name += "-derived";
    Options->CompilerFlags = Request.CompilerFlags;
    auto Test = [&](StringRef Yaml) -> Expected<Strings> {
      Expected<Pack> P = parsePack(Yaml, "the derived pack");
      return P ? findFaults(std::move(*P), *Options) : P.takeError();
    };
    if (Error Failed = keepPassingForms(*Derived, Test))
      return Failed;
    llvm::outs() << printPack(*Derived);
    auto IsSource = [](StringRef Path) { return sourceLanguage(Path).has_value(); };
    llvm::errs() << summarize(*Derived, llvm::any_of(Given.Operands, IsSource)) << '\n';
    return 0;
  }

private:
  static Expected<RuleSet> loadBuiltinRules() {
    Expected<std::vector<Pack>> Packs = readBuiltinPacks();
    return Packs ? RuleSet::create(std::move(*Packs), {}) : Packs.takeError();
  }

  cl::SubCommand Sub{"derive"};
  ParsingOptions Parsing{Sub};
  cl::opt<std::string> Name{"pack", cl::value_desc("NAME"),
                            cl::desc("The pack's name (default: x for <x/a.h> or <x.h>)"),
                            cl::sub(Sub), under(OptionGroup::Own)};
  cl::opt<std::string> Previous{
      "previous", cl::value_desc("DIR"),
      cl::desc("The include folder of an earlier release; adds advice for what is gone since"),
      cl::sub(Sub), under(OptionGroup::Own)};
};

} // namespace

std::unique_ptr<Subcommand> makeDeriveCommand() { return std::make_unique<DeriveCommand>(); }

} // namespace tensorlift::codemod
