#include "rules/RuleReader.h"

#include "rules/PatternReader.h"
#include "rules/TypeNames.h"
#include "source/Tokens.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

/// The keys that any rule may have, those for new code, and those for a name.
constexpr StringRef CommonKeys = "id why advice examples unsafe opt_in advisory since";
constexpr StringRef CodeKeys = "includes helper exact changes_exception";
constexpr StringRef NameKeys = "rename rename_declaration removed";

bool isQualifiedName(StringRef Name) {
  Name.consume_front("::");
  return llvm::all_of(llvm::split(Name, "::"), isIdentifier);
}

class RuleReader {
public:
  RuleReader(YamlReader &In, const YamlNode &Node) : In(In), Node(Node) {}

  Rule read(const YamlNode *Helpers) && {
    const Form *Written = findForm();
    if (!Written)
      return {};
    R.Id = readLabel(In, In.required(Node, "id"));
    R.Place = In.placeOf(Node);
    (this->*Written->Read)(*Node.find(Written->Subject));
    readRequirements(Helpers);
    readPolicy();
    for (const YamlNode &Entry : In.list(Node.find("examples")))
      R.Examples.push_back(readExample(Entry));
    return std::move(R);
  }

private:
  /// One way to write a rule: the key that names its subject, and the keys that go with that.
  struct Form {
    StringRef Subject;
    void (RuleReader::*Read)(const YamlNode &Subject);
    std::vector<StringRef> KeyLists;

    std::vector<StringRef> keys() const {
      std::vector<StringRef> Keys(llvm::split(CommonKeys, ' ').begin(),
                                  llvm::split(CommonKeys, ' ').end());
      Keys.push_back(Subject);
      for (StringRef List : KeyLists)
        llvm::append_range(Keys, llvm::split(List, ' '));
      return Keys;
    }
  };

  static ArrayRef<Form> forms() {
    constexpr StringRef TemplateKeys = "template_args keep_template_args";
    constexpr StringRef CallKeys = "args used append";
    constexpr StringRef OverloadKeys = "parameter_types deprecated";
    using enum DeclMatcher::KindTy;
    static const Form Forms[] = {
        {"method",
         &RuleReader::readDecl<Method>,
         {NameKeys, CodeKeys, TemplateKeys, CallKeys, OverloadKeys, "hook"}},
        {"function",
         &RuleReader::readDecl<Function>,
         {NameKeys, CodeKeys, TemplateKeys, CallKeys, OverloadKeys}},
        {"type",
         &RuleReader::readDecl<Type>,
         {NameKeys, CodeKeys, TemplateKeys, "remove_variable"}},
        {"field", &RuleReader::readDecl<Field>, {NameKeys, CodeKeys}},
        {"constant", &RuleReader::readDecl<Constant>, {NameKeys, CodeKeys, "used"}},
        {"namespace", &RuleReader::readDecl<Namespace>, {NameKeys, CodeKeys}},
        {"macro",
         &RuleReader::readMacro,
         {NameKeys, CodeKeys, "replace format statement needs_semicolon"}},
        {"header", &RuleReader::readHeader, {"rename rename_declaration last"}},
        {"match",
         &RuleReader::readExpression,
         {CodeKeys, OverloadKeys, "where replace used removed"}},
        {"build", &RuleReader::readWith<readBuildRule>, {BuildKeys}},
        {"python", &RuleReader::readWith<readPythonRule>, {PythonKeys}},
        {"extension", &RuleReader::readWith<readExtensionRule>, {ExtensionKeys}},
        {"prefix", &RuleReader::readPrefix, {}},
        {"error", &RuleReader::readError, {"spelling"}},
        {"declared_in", &RuleReader::readWith<readUndeclaredRule>, {"includes"}},
        {"construct", &RuleReader::readWith<readConstructRule>, {"message argument_of"}},
        {"asm", &RuleReader::readWith<readConstructRule>, {"message"}},
        {"deprecated_in", &RuleReader::readWith<readDeprecationRule>, {}},
        {"inline_source",
         &RuleReader::readWith<readInlineSourceRule>,
         {"parameters without_includes"}},
    };
    return Forms;
  }

  /// Finds the one key that names the subject, and refuses keys that do not go with it.
  const Form *findForm() {
    static const std::vector<StringRef> AllKeys = [] {
      std::vector<StringRef> Keys;
      for (const Form &F : forms())
        for (StringRef Key : F.keys())
          appendUnique(Keys, Key);
      Keys.emplace_back("for_each");
      return Keys;
    }();
    In.expectMap(Node, AllKeys);
    auto IsWritten = [&](const Form &F) { return Node.find(F.Subject) != nullptr; };
    if (llvm::count_if(forms(), IsWritten) != 1) {
      In.complain(Node,
                  "a rule needs exactly one of " +
                      llvm::join(llvm::map_range(forms(), std::mem_fn(&Form::Subject)), ", "));
      return nullptr;
    }
    const Form *Written = llvm::find_if(forms(), IsWritten);
    std::vector<StringRef> Keys = Written->keys();
    for (const YamlNode &Child : Node.Children)
      if (!llvm::is_contained(Keys, Child.Key))
        In.complain(Child, "'" + Child.Key + "' does not go with '" + Written->Subject + "'");
    return Written;
  }

  bool flag(StringRef Key) { return In.flag(Node.find(Key)); }

  std::string qualifiedName(const YamlNode &Value) {
    std::string Name = In.text(&Value);
    if (!isQualifiedName(Name))
      In.complain(Value, "'" + Name + "' is not a C++ name such as acme::Tensor::size");
    return Name;
  }

  Strings headers(const YamlNode *Value) {
    Strings Names = In.texts(Value);
    for (StringRef Name : Names)
      if (Name.find_first_of("<>\"\r\n") != StringRef::npos)
        In.complain(*Value, "write a header without <> or quotes, as in acme/tensor.h");
    return Names;
  }

  template <DeclMatcher::KindTy Kind>
  void readDecl(const YamlNode &Subject) {
    DeclMatcher M{Kind,
                  qualifiedName(Subject),
                  In.number(Node.find("args")),
                  In.texts(Node.find("template_args")),
                  readUsage(/*OfConstant=*/Kind == DeclMatcher::Constant),
                  flag("removed"),
                  readOverload()};
    if (Node.find("hook"))
      M.IsHook = flag("hook");
    if (M.isMember() && scopeOf(M.Name).empty())
      In.complain(Subject, "name the class too, as in acme::Tensor::" + M.Name);
    R.Matches = std::move(M);
    readRename();
    if (flag("remove_variable"))
      R.Does = RemoveVariable();
  }

  void readMacro(const YamlNode &Subject) {
    if (Node.find("replace")) {
      readMacroCall(Subject);
    } else {
      R.Matches = MacroMatcher{qualifiedName(Subject), std::nullopt, flag("removed")};
      if (!isIdentifier(R.subject()))
        In.complain(Subject, "a macro has no namespace");
      readRename();
    }
    if (flag("needs_semicolon"))
      R.Does = AddSemicolon();
  }

  void readMacroCall(const YamlNode &Subject) {
    std::optional<Pattern> Call = readPattern(In, Node, Subject, R);
    if (!Call)
      return;
    ArrayRef<PatternNode> Operands = Call->Root.Operands;
    bool IsCall =
        Call->Root.Kind == PatternNode::Call && Call->Root.At == 1 && Call->Tokens[1].Text == "(" &&
        llvm::all_of(Operands.drop_front(),
                     [](const PatternNode &N) { return N.Kind == PatternNode::Metavariable; });
    if (Node.find("rename") || !(IsCall || isIdentifier(Call->Text)))
      return In.complain(Subject, "with 'replace', write the macro as a call such as "
                                  "CHECK($c, $rest...), or as a name if it has no arguments");
    if (const YamlNode *Format = Node.find("format")) {
      auto &A = std::get<Replace>(R.Does);
      A.Format = In.text(Format) + "...";
      auto Found = std::ranges::find(Call->Tokens, A.Format, &PatternToken::Text);
      if (Found == Call->Tokens.end() ||
          !survivors(Call->Tokens, A.Tokens)[Found - Call->Tokens.begin()])
        In.complain(*Format, "'format' must name a hole with '...' that stays in its place");
    }
    std::string Name = Call->Tokens.front().Text;
    R.Matches = MacroMatcher{std::move(Name), std::move(Call), flag("removed")};
  }

  void readExpression(const YamlNode &Subject) {
    if (std::optional<Pattern> P = readPattern(In, Node, Subject, R))
      R.Matches = ExprMatcher{std::move(*P), readUsage(/*OfConstant=*/false), flag("removed"),
                              readOverload()};
  }

  void readPrefix(const YamlNode &Subject) { R.Matches = PrefixMatcher{qualifiedName(Subject)}; }

  void readError(const YamlNode &Subject) {
    ErrorMatcher M{In.text(&In.required(Node, "spelling")), In.text(&Subject)};
    if (std::string Fault; !llvm::Regex(M.Message).isValid(Fault))
      In.complain(Subject, "bad regular expression: " + Fault);
    R.Matches = std::move(M);
  }

  void readHeader(const YamlNode &Subject) {
    headers(&Subject);
    R.Matches = HeaderMatcher{In.text(&Subject)};
    const YamlNode *New = Node.find("rename");
    ReplaceHeader A{headers(New), flag("last"), flag("rename_declaration")};
    if (A.WithFile && A.Headers.size() != 1)
      In.complain(Node, "with 'rename_declaration', 'rename' has to name one header");
    if (llvm::is_contained(A.Headers, R.subject()))
      In.complain(*New, "the new name is the old name");
    if (New)
      R.Does = std::move(A);
  }

  template <void (*Read)(YamlReader &, const YamlNode &, Rule &)>
  void readWith(const YamlNode &) {
    Read(In, Node, R);
  }

  void readRename() {
    Rename A{"",
             "",
             In.text(Node.find("append")),
             In.number(Node.find("keep_template_args")),
             flag("rename_declaration"),
             flag("statement")};
    const YamlNode *Written = Node.find("rename");
    if (!Written) {
      if (A.WithDeclaration || A.KeepTemplateArgs || !A.Append.empty() || Node.find("format"))
        In.complain(Node, "the key 'rename' is missing");
      if (Node.find("includes") && flag("removed"))
        R.Does = AddIncludes();
      return;
    }
    YamlNode Name = *Written;
    Name.Value = StringRef(Written->Value).split('<').first;
    bool IsBuiltin = R.matchesDecl(DeclMatcher::Type) && isBuiltinType(Name.Value);
    A.Name = IsBuiltin ? "::" + Name.Value : qualifiedName(Name);
    A.TemplateArgs = StringRef(Written->Value).substr(Name.Value.size()).trim();
    if ((R.matchesMember() || A.WithDeclaration) && !isIdentifier(A.Name))
      In.complain(*Written, "the new name must be a plain identifier here");
    R.Does = std::move(A);
    if (isSameName(R.newName(), R.subject()))
      In.complain(*Written, "the new name is the old name");
  }

  Overload readOverload() {
    Overload Chosen{std::nullopt, flag("deprecated")};
    if (const YamlNode *Types = Node.find("parameter_types"))
      Chosen.ParameterTypes = In.texts(Types);
    return Chosen;
  }

  Usage readUsage(bool OfConstant) {
    const YamlNode *Used = Node.find("used");
    if (!Used)
      return {};
    In.expectMap(*Used, {"argument_of", "converted_to", "object_of", "aliased", "parameter"});
    Usage Wanted = {{},
                    In.text(Used->find("converted_to")),
                    In.texts(Used->find("object_of")),
                    In.flag(Used->find("aliased")),
                    In.text(Used->find("parameter"))};
    if (OfConstant ? !Used->find("argument_of") ||
                         Used->Children.size() != (Used->find("parameter") ? 2 : 1)
                   : Used->find("parameter") != nullptr)
      In.complain(*Used, "'used' has 'parameter' for a constant only, which needs 'argument_of' "
                         "and can have nothing else");
    for (const YamlNode &Function : YamlReader::entries(Used->find("argument_of")))
      Wanted.ArgumentOf.push_back(qualifiedName(Function));
    return Wanted;
  }

  void readRequirements(const YamlNode *Helpers) {
    R.Includes = headers(Node.find("includes"));
    R.Since = In.version(Node.find("since"));
    const YamlNode *Name = Node.find("helper");
    if (!Name)
      return;
    if (const YamlNode *Code = Helpers ? Helpers->find(In.text(Name)) : nullptr)
      R.Helper = In.text(Code);
    else
      In.complain(*Name, "the pack's 'helpers' has no '" + In.text(Name) + "'");
  }

  void readPolicy() {
    R.Exact = flag("exact");
    R.Unsafe = flag("unsafe");
    for (const YamlNode &Class : YamlReader::entries(Node.find("changes_exception")))
      R.Exceptions.push_back(qualifiedName(Class));
    if (flag("opt_in"))
      R.Enabled = Rule::Level::OptIn;
    if (flag("advisory"))
      R.Enabled = Rule::Level::Advisory;
    R.Why = In.text(Node.find("why"));
    R.Advice = In.text(Node.find("advice"));
    if (!R.edits() && R.Advice.empty())
      In.complain(Node, Twine("a rule needs '") +
                            (R.matcher<ExprMatcher>() ? "replace" : "rename") +
                            "', or 'advice' if it only reports");
  }

  Example readExample(const YamlNode &Entry) {
    In.expectMap(Entry, {"before", "after", "file"});
    Example E{In.text(&In.required(Entry, "before")), std::nullopt, "example.cpp",
              In.placeOf(Entry)};
    if (R.edits())
      E.After = In.text(&In.required(Entry, "after"));
    else if (Entry.find("after"))
      In.complain(Entry, "a rule that only reports has no 'after'");
    if (const YamlNode *File = Entry.find("file"))
      E.FileName = readLabel(In, *File);
    return E;
  }

  YamlReader &In;
  const YamlNode &Node;
  Rule R;
};

} // namespace

Rule readRule(YamlReader &In, const YamlNode &Node, const YamlNode *Helpers) {
  return RuleReader(In, Node).read(Helpers);
}

std::string readLabel(YamlReader &In, const YamlNode &Node) {
  static const llvm::Regex Valid("^[A-Za-z0-9][A-Za-z0-9_.-]*$");
  std::string Label = In.text(&Node);
  if (!Valid.match(Label))
    In.complain(Node, "'" + Node.Key + "' may hold only letters, digits, '.', '_' and '-'");
  return Label;
}

} // namespace tensorlift::codemod
