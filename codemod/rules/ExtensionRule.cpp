#include "rules/ExtensionRule.h"

#include "rules/Rule.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

class ApiReader {
public:
  ApiReader(YamlReader &In, const YamlNode &Node) : In(In), Node(Node) {}

  CApi read() && {
    In.expectMap(Node, {"include", "prelude", "headers", "names", "context", "class", "printf",
                        "helpers", "types", "kinds"});
    const std::string Folder = parentPath(realPath(StringRef(In.placeOf(Node)).rsplit(':').first));
    for (const std::string &Dir : In.texts(&In.required(Node, "include")))
      Api.IncludeDirs.push_back(realPath(joinPath(Folder, Dir)));
    Api.Prelude = In.texts(Node.find("prelude"));
    for (const YamlNode &Entry : In.required(Node, "headers").Children)
      Api.Headers.emplace_back(Entry.Key, In.texts(&Entry));
    Api.Names = text(Node, "names");
    if (!llvm::Regex(Api.Names).isValid())
      In.complain(Node, "'names' is not a regular expression");
    Api.Context = In.text(Node.find("context"));

    const YamlNode &Class = In.required(Node, "class");
    In.expectMap(Class, {"name", "header", "null", "test", "same"});
    Api.Class = text(Class, "name");
    Api.ClassHeader = text(Class, "header");
    Api.Null = text(Class, "null");
    Api.Test = text(Class, "test");
    Api.Same = text(Class, "same");
    Api.Printf = readTranslation(In.required(Node, "printf"), {});

    for (const YamlNode &Row : In.list(&In.required(Node, "types")))
      for (const YamlNode &Kind : In.list(&In.required(Node, "kinds")))
        addHandle(Row, Kind);
    return std::move(Api);
  }

private:
  std::string text(const YamlNode &Map, StringRef Key) { return In.text(&In.required(Map, Key)); }

  void addHandle(const YamlNode &Row, const YamlNode &Kind) {
    In.expectMap(Kind, {"name", "variables", "members", "view"});
    Holes Columns;
    for (const YamlNode &Cell : Row.Children)
      Columns[Cell.Key] = In.text(&Cell);
    const std::string Type = fillTemplate(text(Kind, "name"), Columns);
    Api.Handles[Type] = {Columns, In.flag(Kind.find("variables"))};
    auto IsInRow = [&](const YamlNode &Cell) {
      return llvm::is_contained(In.texts(&Cell), Columns.lookup(Cell.Key));
    };
    for (const YamlNode &Entry : In.list(Kind.find("members")))
      if (const YamlNode *Only = Entry.find("only"); !Only || llvm::all_of(Only->Children, IsInRow))
        add(Entry, Type, Columns, In.text(Kind.find("view")));
  }

  /// `old` is "size($t, $d)", "get1d|get2d($t, $index...)", "$t->rank" or "$t->size[$d]".
  void add(const YamlNode &Entry, const std::string &Type, const Holes &Columns,
           StringRef SetView) {
    static const llvm::Regex Call(R"(^([A-Za-z0-9_|]+)\(.*\)$)");
    static const llvm::Regex Field(R"(^\$[a-z]+->([A-Za-z0-9_]+)(\[\$[a-z]+\])?$)");
    const std::string Old = text(Entry, "old");
    Translation T = readTranslation(Entry, Columns);
    if (!T.View.empty())
      T.New = fillTemplate(SetView, {{"view", T.View}});
    splitTemplate(
        Old, [](StringRef) {}, [&](StringRef Name, StringRef) { T.Parameters.emplace_back(Name); });
    llvm::SmallVector<StringRef> Groups;
    if (Field.match(Old, &Groups))
      Api.Translations[Type + "." + Groups[1].str()] = T;
    else if (!Call.match(Old, &Groups))
      In.complain(Entry, "'old' must be a call such as size($t, $d), or a field such as $t->rank");
    else
      for (StringRef Name : llvm::split(Groups[1], '|')) {
        Translation &Added = Api.Translations[Type + "_" + Name.str()] = T;
        Added.New = fillTemplate(T.New, {{"name", Name.str()}});
      }
  }

  Translation readTranslation(const YamlNode &Entry, const Holes &Columns) {
    In.expectMap(Entry, {"old", "new", "compared", "view", "count", "helper", "includes", "effect",
                         "any_type", "only"});
    auto Filled = [&](StringRef Key) { return fillTemplate(In.text(Entry.find(Key)), Columns); };
    Translation T{{}, Filled("new"), Filled("compared"), Filled("view"), "", Filled("count")};
    T.Includes = In.texts(Entry.find("includes"));
    T.TakesAnyType = In.flag(Entry.find("any_type"));
    if (const YamlNode *Name = Entry.find("helper"))
      T.Helper = text(In.required(Node, "helpers"), In.text(Name));
    T.Effect = llvm::StringSwitch<Translation::EffectTy>(In.text(Entry.find("effect")))
                   .Case("creates", Translation::Creates)
                   .Case("creates-blank", Translation::CreatesBlank)
                   .Case("retains", Translation::Retains)
                   .Case("releases", Translation::Releases)
                   .Default(Translation::None);
    if (Entry.find("effect") && T.Effect == Translation::None)
      In.complain(Entry, "'effect' is one of creates, creates-blank, retains and releases");
    return T;
  }

  YamlReader &In;
  const YamlNode &Node;
  CApi Api;
};

ExtensionTemplates readTemplates(YamlReader &In, const YamlNode &Node) {
  In.expectMap(Node, {"imports", "function", "loader", "binding", "bound_function", "bound_type",
                      "type_definition", "setup_keyword", "setup_argument", "setup_helper"});
  auto Text = [&](StringRef Key) { return In.text(&In.required(Node, Key)); };
  auto Optional = [&](StringRef Key) { return In.text(Node.find(Key)); };
  return {In.texts(Node.find("imports")),
          Text("function"),
          Text("loader"),
          Text("binding"),
          Text("bound_function"),
          Text("bound_type"),
          Text("type_definition"),
          Optional("setup_keyword"),
          Optional("setup_argument"),
          Optional("setup_helper")};
}

} // namespace

void splitTemplate(StringRef Template, function_ref<void(StringRef)> Text,
                   function_ref<void(StringRef, StringRef)> Hole) {
  while (Template.contains('$')) {
    auto [Before, After] = Template.split('$');
    size_t Length = After.take_while(llvm::isLower).size();
    Length += After.substr(Length).starts_with("...") ? 3 : 0;
    Template = After.substr(Length);
    Text(Before);
    Hole(After.take_front(Length), Template);
  }
  Text(Template);
}

std::string fillTemplate(StringRef Template, const Holes &Values) {
  std::string Filled;
  splitTemplate(
      Template, [&](StringRef Text) { Filled += Text; },
      [&](StringRef Name, StringRef) {
        Filled += Values.contains(Name) ? Values.at(Name) : "$" + Name.str();
      });
  return Filled;
}

const StringRef ExtensionKeys = "builder api templates helper";

void readExtensionRule(YamlReader &In, const YamlNode &Node, Rule &R) {
  R.Matches = ExtensionMatcher{In.text(Node.find("extension"))};
  R.Does = PortExtension{In.text(&In.required(Node, "builder")),
                         std::make_shared<CApi>(ApiReader(In, In.required(Node, "api")).read()),
                         readTemplates(In, In.required(Node, "templates"))};
}

} // namespace tensorlift::codemod
