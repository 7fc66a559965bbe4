#include "rules/PythonRule.h"

#include "rules/Rule.h"

#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

class PythonRuleReader {
public:
  PythonRuleReader(YamlReader &In, const YamlNode &Node, Rule &R) : In(In), Node(Node), R(R) {}

  void read() {
    for (const YamlNode &Name : YamlReader::entries(Node.find("python")))
      M.Names.push_back(dottedName(Name));
    if (M.Names.empty())
      return In.complain(Node, "'python' has to name a module, or something in one");
    M.Name = M.Names.front();
    M.Form = PythonMatcher::Removed();
    M.InWrappers = In.flag(Node.find("in_wrappers"));

    using Reader = void (PythonRuleReader::*)(const YamlNode &);
    const std::pair<StringRef, Reader> Forms[] = {
        {"rename", &PythonRuleReader::readRename},
        {"replace", &PythonRuleReader::readReplace},
        {"drop_import", &PythonRuleReader::readDropImport},
        {"if_missing", &PythonRuleReader::readIfMissing},
        {"gone_from_python", &PythonRuleReader::readGoneFromPython},
        {"reserved_keyword", &PythonRuleReader::readReservedKeyword},
        {"integer_division", &PythonRuleReader::readIntegerDivision},
        {"local_version", &PythonRuleReader::readLocalVersion},
        {"refused_version", &PythonRuleReader::readRefusedVersion},
        {"python_2", &PythonRuleReader::readPython2},
        {"returned_arguments", &PythonRuleReader::readReturnedArguments},
        {"removed_keyword", &PythonRuleReader::readRemovedKeyword},
        {"flag", &PythonRuleReader::readFlag},
        {"shifted", &PythonRuleReader::readShifted},
        {"needs_arguments", &PythonRuleReader::readNeedsArguments},
        {"loads_module", &PythonRuleReader::readLoadsModule},
        {"static_methods", &PythonRuleReader::readStaticMethods},
        {"masks", &PythonRuleReader::readMasks}};
    const YamlNode *Chosen = nullptr;
    for (auto [Key, Read] : Forms)
      if (const YamlNode *Value = Node.find(Key)) {
        if (Chosen)
          In.complain(*Value, "a rule cannot have both '" + Chosen->Key + "' and '" + Key + "'");
        (this->*Read)(*(Chosen = Value));
      }
    if (Node.find("import") && !Node.find("rename") && !Node.find("replace"))
      In.complain(Node, "'import' goes with 'rename' or 'replace'");
    R.Matches = std::move(M);
  }

private:
  std::string dottedName(const YamlNode &Value) {
    std::string Name = In.text(&Value);
    if (!llvm::all_of(llvm::split(Name, '.'),
                      [](StringRef Part) { return clang::isValidAsciiIdentifier(Part); }))
      In.complain(Value, "'" + Name + "' is not a Python name such as acme.builder");
    return Name;
  }
  std::string text(const YamlNode &Map, StringRef Key) { return In.text(&In.required(Map, Key)); }
  Strings texts(const YamlNode &Map, StringRef Key) { return In.texts(Map.find(Key)); }
  unsigned position(const YamlNode &Map) {
    return In.number(&In.required(Map, "position")).value_or(0);
  }
  std::string importOr(StringRef Default) {
    return Node.find("import") ? dottedName(*Node.find("import")) : Default.str();
  }

  void readRename(const YamlNode &Value) {
    std::string New = dottedName(Value);
    if (llvm::is_contained(M.Names, New))
      In.complain(Value, "the new name is the old name");
    M.Form = PythonMatcher::Removed{.Rename = New,
                                    .Import = importOr(StringRef(New).rsplit('.').first),
                                    .OnlyTested = In.flag(Node.find("only_tested"))};
    if (Node.find("only_tested"))
      In.required(Node, "advice");
    R.Does = EditPython{New};
  }

  void readReplace(const YamlNode &Value) {
    M.Form = PythonMatcher::Removed{.Replace = In.text(&Value), .Import = importOr("")};
    R.Does = EditPython{In.text(&Value)};
  }

  void readDropImport(const YamlNode &Value) {
    M.Form = PythonMatcher::Removed{.DropsImport = In.flag(&Value)};
    if (In.flag(&Value))
      R.Does = EditPython();
    In.required(Node, "advice");
  }

  void readIfMissing(const YamlNode &Value) {
    M.Form = PythonMatcher::Removed{.IfMissing = In.flag(&Value)};
  }

  void readGoneFromPython(const YamlNode &Value) {
    PythonMatcher::Removed Form;
    if (Form.GoneFromPython.tryParse(In.text(&Value)))
      In.complain(Value, "expected a release of Python, such as \"3.12\"");
    M.Form = Form;
  }

  void readLocalVersion(const YamlNode &Value) {
    if (!In.flag(&Value))
      return;
    M.Form = PythonMatcher::Version();
    M.Name += " as numbers";
    R.Does = EditPython{"the part before '+'"};
  }

  void readRefusedVersion(const YamlNode &Value) {
    if (!In.flag(&Value))
      return;
    M.Form = PythonMatcher::RefusedVersion();
    M.Name += " of another release";
  }

  void readPython2(const YamlNode &Value) {
    if (!In.flag(&Value))
      return;
    M.Form = PythonMatcher::Python2();
    M.Name += " in Python 2";
  }

  void readReturnedArguments(const YamlNode &Value) {
    M.Form = PythonMatcher::ReturnedArguments{In.text(&Value)};
    M.Name = In.text(&Value) + " of what is not returned";
  }

  void readRemovedKeyword(const YamlNode &Value) {
    M.Form = PythonMatcher::RemovedKeyword{In.text(&Value)};
    M.Name = In.text(&Value) + "=";
  }

  void readReservedKeyword(const YamlNode &Map) {
    In.expectMap(Map, {"name", "rename"});
    M.Form = PythonMatcher::ReservedKeyword{text(Map, "name"), text(Map, "rename")};
    M.Name = text(Map, "name") + "=";
    R.Does = EditPython{text(Map, "rename") + "="};
  }

  void readFlag(const YamlNode &Map) {
    In.expectMap(Map, {"name", "position", "rename", "if_true", "if_false"});
    M.Form = PythonMatcher::Flag{text(Map, "name"), text(Map, "rename"), text(Map, "if_true"),
                                 text(Map, "if_false"), position(Map)};
    M.Name += "(" + text(Map, "name") + ")";
    R.Does = EditPython{text(Map, "rename")};
  }

  void readShifted(const YamlNode &Map) {
    In.expectMap(Map, {"position", "names"});
    M.Form = PythonMatcher::Shifted{position(Map), In.texts(&In.required(Map, "names"))};
    M.Name += "(...)";
    R.Does = EditPython{"keywords"};
  }

  void readNeedsArguments(const YamlNode &Value) {
    M.Form = PythonMatcher::TooFewArguments{In.number(&Value).value_or(0)};
    M.Name += "()";
  }

  void readLoadsModule(const YamlNode &Map) {
    In.expectMap(Map, {"name", "unless"});
    M.Form = PythonMatcher::Loader{text(Map, "name"), In.text(Map.find("unless"))};
    M.Name += " and an import";
    R.Does = EditPython{"its result"};
  }

  void readStaticMethods(const YamlNode &Map) {
    In.expectMap(Map, {"forward", "backward", "apply", "context", "decorator", "per_argument",
                       "read_only", "subclasses", "callers", "pure", "inputs"});
    M.Form = PythonMatcher::StaticMethods{text(Map, "forward"),
                                          text(Map, "backward"),
                                          text(Map, "apply"),
                                          text(Map, "context"),
                                          Map.find("decorator") ? dottedName(*Map.find("decorator"))
                                                                : "",
                                          texts(Map, "per_argument"),
                                          texts(Map, "read_only"),
                                          texts(Map, "subclasses"),
                                          texts(Map, "callers"),
                                          texts(Map, "pure"),
                                          texts(Map, "inputs")};
    M.Name += " instances";
    R.Does = EditPython{text(Map, "apply")};
  }

  void readMasks(const YamlNode &Map) {
    In.expectMap(Map, {"tensors", "members", "tests", "views", "consumers", "lookalikes"});
    M.Form = PythonMatcher::Masks{texts(Map, "tensors"),   texts(Map, "members"),
                                  texts(Map, "tests"),     texts(Map, "views"),
                                  texts(Map, "consumers"), texts(Map, "lookalikes")};
    M.Name += " 1 - mask";
    R.Does = EditPython{"~mask"};
  }

  void readIntegerDivision(const YamlNode &Map) {
    In.expectMap(Map, {"integers", "consumers"});
    M.Form = PythonMatcher::IntegerDivision{texts(Map, "integers"), texts(Map, "consumers")};
    M.Name += " / on integers";
  }

  YamlReader &In;
  const YamlNode &Node;
  Rule &R;
  PythonMatcher M;
};

} // namespace

const StringRef PythonKeys =
    "rename replace import drop_import flag shifted needs_arguments "
    "loads_module static_methods masks if_missing local_version "
    "only_tested returned_arguments removed_keyword refused_version python_2 "
    "gone_from_python reserved_keyword integer_division in_wrappers";

void readPythonRule(YamlReader &In, const YamlNode &Node, Rule &R) {
  PythonRuleReader(In, Node, R).read();
}

} // namespace tensorlift::codemod
