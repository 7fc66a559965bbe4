#include "rules/PackReader.h"

#include "source/Tokens.h"
#include "support/Files.h"
#include "support/Yaml.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

#include <set>

namespace tensorlift::codemod {
namespace {

using enum RuleKind;

constexpr RuleKind AllKinds[] = {Method, Function, Type,       Field, Constant, Namespace,
                                 Macro,  Header,   Expression, Build, Prefix};

/// The keys that a rule of this kind may have, besides the one that names its subject.
std::vector<StringRef> keysFor(RuleKind Kind) {
  std::vector<StringRef> Keys = {"id",     "why",    "advice",   "examples",
                                 "unsafe", "opt_in", "advisory", "since"};
  auto Allow = [&](bool When, ArrayRef<StringRef> More) {
    if (When)
      llvm::append_range(Keys, More);
  };
  Allow(Kind <= Header, {"rename"});
  Allow(Kind <= Macro, {"rename_declaration"});
  Allow(Kind <= Macro, {"removed"});
  Allow(Kind <= Macro || Kind == Expression, {"includes", "helper", "exact"});
  Allow(Kind == Macro, {"replace", "format", "statement", "needs_semicolon"});
  Allow(Kind == Type, {"remove_variable"});
  Allow(Kind == Header, {"last"});
  Allow(Kind == Constant, {"used"});
  Allow(Kind <= Function, {"args", "used", "append"});
  Allow(Kind <= Type, {"template_args", "keep_template_args"});
  Allow(Kind == Expression, {"where", "replace", "used"});
  return Keys;
}

bool isQualifiedName(StringRef Name) {
  Name.consume_front("::");
  return llvm::all_of(llvm::split(Name, "::"), isIdentifier);
}

bool isHeaderName(StringRef Name) { return Name.find_first_of("<>\"\r\n") == StringRef::npos; }

class PackReader : YamlReader {
public:
  using YamlReader::YamlReader;

  Expected<Pack> read() {
    const YamlNode &Top = root();
    expectMap(Top, {"version", "pack", "rules", "external", "prelude", "message_macros",
                    "version_macros", "helpers"});
    if (const YamlNode &Version = required(Top, "version"); number(&Version) != 1)
      complain(Version, "this tensorlift reads only 'version: 1'");
    Pack Result;
    Result.Name = label(required(Top, "pack"));
    Result.Prelude = text(Top.find("prelude"));
    Result.MessageMacros = globs(Top.find("message_macros"));
    Result.VersionMacros = globs(Top.find("version_macros"));
    if (!Top.find("version_macros"))
      Result.VersionMacros = {"*" + StringRef(Result.Name).upper() + "_VERSION*"};
    for (const YamlNode &Node : list(&required(Top, "rules"))) {
      Rule &R = Result.Rules.emplace_back(readRule(Node));
      R.Id = Result.Name + "/" + R.Id;
      R.External = flag(Top.find("external"));
    }
    if (Error Failed = takeError())
      return Failed;
    return Result;
  }

private:
  std::string label(const YamlNode &Node) {
    std::string Label = text(&Node);
    static const llvm::Regex Valid("^[A-Za-z0-9][A-Za-z0-9_.-]*$");
    if (!Valid.match(Label))
      complain(Node, "'" + Node.Key + "' may hold only letters, digits, '.', '_' and '-'");
    return Label;
  }

  std::string qualifiedName(const YamlNode *Node) {
    std::string Name = text(Node);
    if (Node && !isQualifiedName(Name))
      complain(*Node, "'" + Name + "' is not a C++ name such as acme::Tensor::size");
    return Name;
  }

  Strings globs(const YamlNode *Node) {
    Strings Globs = texts(Node);
    for (const std::string &Glob : Globs)
      if (llvm::errorToBool(llvm::GlobPattern::create(Glob).takeError()))
        complain(*Node, "'" + Glob + "' is not a valid glob");
    return Globs;
  }

  Strings headers(const YamlNode *Node) {
    Strings Names = texts(Node);
    if (!llvm::all_of(Names, isHeaderName))
      complain(*Node, "write a header without <> or quotes, as in acme/tensor.h");
    return Names;
  }

  /// Finds the one key that names the subject, and refuses keys that do not go with it.
  std::optional<RuleKind> readKind(const YamlNode &Node) {
    std::vector<StringRef> Known;
    std::vector<RuleKind> Given;
    for (RuleKind Kind : AllKinds) {
      llvm::append_range(Known, keysFor(Kind));
      Known.push_back(keyOf(Kind));
      if (Node.find(keyOf(Kind)))
        Given.push_back(Kind);
    }
    expectMap(Node, Known);
    if (Given.size() != 1) {
      complain(Node,
               "a rule needs exactly one of " + llvm::join(llvm::map_range(AllKinds, keyOf), ", "));
      return std::nullopt;
    }
    for (const YamlNode &Child : Node.Children)
      if (Child.Key != keyOf(Given[0]) && !llvm::is_contained(keysFor(Given[0]), Child.Key))
        complain(Child, "'" + Child.Key + "' does not go with '" + keyOf(Given[0]) + "'");
    return Given[0];
  }

  Rule readRule(const YamlNode &Node) {
    Rule R;
    std::optional<RuleKind> Kind = readKind(Node);
    if (!Kind)
      return R;
    R.Kind = *Kind;
    R.Id = label(required(Node, "id"));
    R.Place = placeOf(Node);
    const YamlNode &Subject = *Node.find(keyOf(R.Kind));
    R.Subject = text(&Subject);
    if (R.Kind == Expression)
      readPattern(Node, Subject, R);
    else if (R.Kind == Macro && Node.find("replace"))
      readMacroCall(Node, Subject, R);
    else if (R.Kind == Prefix)
      qualifiedName(&Subject);
    else if (R.Kind == Header)
      readHeader(Node, Subject, R);
    else if (R.Kind == Build)
      readBuild(Subject, R);
    else
      readName(Node, Subject, R);
    readConditions(Node, R);
    readPolicy(Node, R);
    for (const YamlNode &Entry : list(Node.find("examples")))
      R.Examples.push_back(readExample(Entry, R));
    return R;
  }

  void readName(const YamlNode &Node, const YamlNode &Subject, Rule &R) {
    bool IsMember = R.Kind == Method || R.Kind == Field;
    qualifiedName(&Subject);
    if (IsMember && scopeOf(R.Subject).empty())
      complain(Subject, "name the class too, as in acme::Tensor::" + R.Subject);
    if (R.Kind == Macro && !isIdentifier(R.Subject))
      complain(Subject, "a macro has no namespace");
    R.RenameDeclaration = flag(Node.find("rename_declaration"));
    R.KeepTemplateArgs = number(Node.find("keep_template_args"));
    const YamlNode *Rename = Node.find("rename");
    R.Append = text(Node.find("append"));
    R.RemoveVariable = flag(Node.find("remove_variable"));
    R.NeedsSemicolon = flag(Node.find("needs_semicolon"));
    if (!Rename) {
      if (R.RenameDeclaration || R.KeepTemplateArgs || !R.Append.empty() || Node.find("format"))
        complain(Node, "the key 'rename' is missing");
      if (R.RemoveVariable || R.NeedsSemicolon ||
          (Node.find("includes") && flag(Node.find("removed"))))
        R.Result.emplace();
      return;
    }
    YamlNode Name = *Rename;
    R.NewTemplateArgs = StringRef(Rename->Value).substr(Rename->Value.find('<')).trim();
    Name.Value = StringRef(Rename->Value).split('<').first;
    R.Result = {qualifiedName(&Name)};
    if ((IsMember || R.Kind == Macro || R.RenameDeclaration) && !isIdentifier(R.Result->front()))
      complain(*Rename, "the new name must be a plain identifier here");
    if (StringRef(R.target()).ltrim(':') == StringRef(R.Subject).ltrim(':'))
      complain(*Rename, "the new name is the old name");
  }

  void readHeader(const YamlNode &Node, const YamlNode &Subject, Rule &R) {
    headers(&Subject);
    if (const YamlNode *Rename = Node.find("rename")) {
      R.Result = headers(Rename);
      if (llvm::is_contained(*R.Result, R.Subject))
        complain(*Rename, "the new name is the old name");
    }
  }

  void readBuild(const YamlNode &Subject, Rule &R) {
    if (R.Subject == "cxx-standard" || R.Subject == "gpu-architecture")
      R.Result.emplace();
    else if (!StringRef(R.Subject).contains('.') ||
             !llvm::all_of(llvm::split(R.Subject, '.'), isIdentifier))
      complain(Subject, "the build settings are 'cxx-standard', 'gpu-architecture', and a Python "
                        "module such as acme.builder");
  }

  void readMacroCall(const YamlNode &Node, const YamlNode &Subject, Rule &R) {
    readPattern(Node, Subject, R);
    if (!R.Pattern)
      return;
    const PatternNode &Call = R.Pattern->Root;
    if (Call.Is != PatternNode::Call || Call.At != 1 || Node.find("rename") ||
        llvm::any_of(llvm::drop_begin(Call.Operands),
                     [](auto &N) { return N.Is != PatternNode::Hole; }))
      return complain(Subject,
                      "with 'replace', write the macro as a call such as CHECK($c, $rest...)");
    R.Subject = R.Pattern->Match.front().Text;
    if (const YamlNode *Format = Node.find("format")) {
      R.FormatHole = text(Format) + "...";
      const auto &Match = R.Pattern->Match;
      auto Hole = std::ranges::find(Match, R.FormatHole, &Atom::Text);
      if (Hole == Match.end() || !R.Pattern->Kept[Hole - Match.begin()])
        complain(*Format, "'format' must name a hole with '...' that stays in its place");
    }
  }

  void readPattern(const YamlNode &Node, const YamlNode &Subject, Rule &R) {
    ExpressionPattern P{splitIntoAtoms(R.Subject), {}, {}, {}, {}};
    Expected<PatternNode> Root = parsePattern(P.Match);
    if (!Root)
      return complain(Subject, "bad pattern: " + toString(Root.takeError()));
    P.Root = std::move(*Root);

    std::set<std::string> Holes;
    for (const Atom &A : P.Match)
      if (A.Is == Atom::Hole && !Holes.insert(A.Text).second)
        complain(Subject, "the hole $" + A.Text + " appears twice");
    if (const YamlNode *Where = Node.find("where")) {
      if (Where->Shape != YamlNode::Map)
        complain(*Where, "'where' must map holes to types, as in {t: acme::Tensor}");
      for (const YamlNode &Entry : Where->Children) {
        if (!Holes.contains(Entry.Key))
          complain(Entry, "the pattern has no hole $" + Entry.Key);
        P.Where[Entry.Key] = text(&Entry);
      }
    }
    if (const YamlNode *Replace = Node.find("replace")) {
      R.Result = {text(Replace)};
      P.Replace = splitIntoAtoms(R.Result->front());
      checkReplacement(*Replace, P, Holes);
    }
    P.Kept = survivors(P.Match, P.Replace);

    std::vector<unsigned> Names;
    for (auto [I, A] : llvm::enumerate(P.Match))
      if (A.isNamed())
        Names.push_back(I);
    if (llvm::all_of(Names, [&](unsigned I) { return P.declarationOf(P.Match, I).empty(); }))
      return complain(Subject, "the pattern would match any class; give a hole a type in 'where'");
    auto Dropped = llvm::find_if(Names, [&](unsigned I) { return P.retires(I); });
    P.Anchor = Dropped == Names.end() ? Names.front() : *Dropped;
    R.Pattern = std::move(P);
  }

  void checkReplacement(const YamlNode &Replace, const ExpressionPattern &P,
                        const std::set<std::string> &Holes) {
    for (const Atom &A : P.Replace)
      if (A.Is == Atom::Hole && !Holes.contains(A.Text))
        complain(Replace, "the pattern has no hole $" + A.Text);
    auto Count = [&](StringRef Text) { return std::ranges::count(P.Replace, Text, &Atom::Text); };
    if (Count("(") != Count(")") || Count("[") != Count("]") || Count("{") != Count("}"))
      complain(Replace, "the replacement's brackets do not pair up");
    if (std::ranges::equal(P.Match, P.Replace, &Atom::sameAs))
      complain(Replace, "the replacement is the pattern");
  }

  void readConditions(const YamlNode &Node, Rule &R) {
    R.Args = number(Node.find("args"));
    R.OnlyIfRemoved = flag(Node.find("removed"));
    R.TemplateArgs = texts(Node.find("template_args"));
    if (const YamlNode *Used = Node.find("used")) {
      expectMap(*Used, {"argument_of", "converted_to", "object_of", "aliased", "parameter"});
      R.Used = {{},
                text(Used->find("converted_to")),
                texts(Used->find("object_of")),
                flag(Used->find("aliased")),
                text(Used->find("parameter"))};
      if (R.Kind == Constant
              ? !Used->find("argument_of") || !Used->find("parameter") || Used->Children.size() != 2
              : Used->find("parameter") != nullptr)
        complain(*Used, "'used' has 'parameter' for a constant only, and then needs just that and "
                        "'argument_of'");
      for (const YamlNode &Function : entries(Used->find("argument_of")))
        R.Used.ArgumentOf.push_back(qualifiedName(&Function));
    }
  }

  void readPolicy(const YamlNode &Node, Rule &R) {
    R.Includes = headers(Node.find("includes"));
    if (const YamlNode *Name = Node.find("helper")) {
      const YamlNode *Helpers = root().find("helpers");
      R.Helper = text(Helpers ? Helpers->find(text(Name)) : nullptr);
      if (R.Helper.empty())
        complain(*Name, "the pack's 'helpers' has no '" + text(Name) + "'");
    }
    R.IsStatement = flag(Node.find("statement"));
    R.Last = flag(Node.find("last"));
    R.Exact = flag(Node.find("exact"));
    R.Unsafe = flag(Node.find("unsafe"));
    R.Advisory = flag(Node.find("advisory"));
    R.OptIn = flag(Node.find("opt_in")) || R.Advisory;
    R.Why = text(Node.find("why"));
    R.Advice = text(Node.find("advice"));
    if (const YamlNode *Since = Node.find("since"); Since && R.Since.tryParse(text(Since)))
      complain(*Since, "'since' must be a version such as 1.6");
    if (!R.Result && R.Advice.empty())
      complain(Node, Twine("a rule needs '") + (R.Kind == Expression ? "replace" : "rename") +
                         "', or 'advice' if it only reports");
  }

  Example readExample(const YamlNode &Node, const Rule &R) {
    expectMap(Node, {"before", "after", "file"});
    Example E{text(&required(Node, "before")), std::nullopt, "example.cpp", placeOf(Node)};
    if (R.Result)
      E.After = text(&required(Node, "after"));
    else if (Node.find("after"))
      complain(Node, "a rule that only reports has no 'after'");
    if (const YamlNode *File = Node.find("file"))
      E.FileName = label(*File);
    return E;
  }
};

} // namespace

Expected<Pack> parsePack(StringRef Text, StringRef FileName) {
  Expected<Pack> Result = PackReader(Text, FileName).read();
  if (Result)
    Result->Digest = llvm::xxh3_64bits(Text);
  return Result;
}

Expected<Pack> readPack(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return failure(Path + ": " + toString(Text.takeError()));
  return parsePack(*Text, Path);
}

Expected<std::vector<Pack>> readBuiltinPacks() {
  std::vector<Pack> Packs;
  for (StringRef Path : listDirectory(resourcePath("rules")))
    if (Path.ends_with(".yaml"))
      if (Error Failed = readPack(Path).moveInto(Packs.emplace_back()))
        return Failed;
  for (Pack &P : Packs)
    for (Rule &R : P.Rules)
      R.Builtin = true;
  if (Packs.empty())
    return failure("the installation is incomplete: no rules in " + resourcePath("rules"));
  return Packs;
}

} // namespace tensorlift::codemod
