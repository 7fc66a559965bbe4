// Ports the imports and uses of modules and names that a library has removed.
#include "python/Editing.h"
#include "support/Words.h"

#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod::python {
namespace {

using Removed = PythonMatcher::Removed;

const Removed &formOf(const Rule &R) { return std::get<Removed>(R.matcher<PythonMatcher>()->Form); }

/// One of the things that an import statement lists.
struct ImportedName {
  explicit ImportedName(Node Item) : Item(Item) {
    Node Written = Item.is("aliased_import") ? Item.field("name") : Item;
    Node From = Item.parent().field("module_name");
    Dotted = (From ? dottedName(From) + "." : "") + dottedName(Written);
    Binding = Item.is("aliased_import") ? Item.field("alias") : Item.child(0);
    BindsPackage = !From && Item == Written;
  }

  Node Item, Binding;
  std::string Dotted;
  /// As `import a.b` binds `a`.
  bool BindsPackage;
};

bool isComparedWithNone(Node Call) {
  Node Test = Call ? withParentheses(Call).parent() : Node();
  return Test.is("comparison_operator") && Test.children().size() == 2 && Test.child(1).is("none");
}

class NamePorter {
public:
  NamePorter(const Program &Code, const llvm::StringMap<const Rule *> &Rules)
      : Code(Code), Rules(Rules) {}

  Ports run(Node Root) && {
    for (Node Attribute : Root.find("attribute"))
      examineAttribute(Attribute);
    for (StringRef Kind : {"import_statement", "import_from_statement"})
      for (Node Statement : Root.find(Kind))
        examineImport(Statement);
    return std::move(Found);
  }

private:
  /// The rule for this very attribute. What a module of the project passes on is ported there.
  std::pair<const Rule *, std::string> ruleOf(Node Attribute) const {
    if (!Attribute.is("attribute") || isTarget(Attribute))
      return {};
    for (const Referent &Object : Code.resolve(Attribute.field("object")))
      if (std::string Name = Object.Name + "." + Attribute.field("attribute").text().str();
          const Rule *R = Rules.lookup(Name))
        return {R, Name};
    return {};
  }

  /// The rule for this name, or for the nearest module around it.
  const Rule *ruleWithin(StringRef Dotted) const {
    while (!Rules.contains(Dotted) && Dotted.contains('.'))
      Dotted = Dotted.rsplit('.').first;
    return Rules.lookup(Dotted);
  }

  /// Adds what the text of a replacement needs at this place.
  void requireNames(Node Place, Port &P) const {
    const Removed &Form = formOf(*P.Matched);
    if (!Form.Import.empty())
      requireModule(Code, Place, Form.Import, P);
    for (StringRef Rest = Form.Replace; !Rest.empty();) {
      StringRef Word = Rest.take_while([](char C) { return clang::isAsciiIdentifierContinue(C); });
      ArrayRef<Node> Own = bindingsAt(Place, Word);
      if (!Own.empty() && !statementOf(Place).contains(Own.front()) &&
          Word != StringRef(Form.Import).split('.').first)
        P.Obstacle = ("'" + Word + "' is something else here, since " + placeOf(Own.front())).str();
      Rest = Rest.substr(Word.size() + 1);
    }
  }

  void examineAttribute(Node Attribute) {
    auto [R, Name] = ruleOf(Attribute);
    if (!R || (Attribute.role() == "object" && ruleOf(Attribute.parent()).first))
      return;
    const Removed &Form = formOf(*R);
    Port &P = Found.emplace_back(Port{R, Attribute, Name});
    if ((Form.Rename.empty() && Form.Replace.empty()) ||
        (Form.OnlyTested && !isComparedWithNone(callOf(Attribute)))) {
      P.Obstacle = R->Advice;
      return;
    }
    // A name that stays in its module keeps the alias that the code has for that.
    if (StringRef(Form.Rename).rsplit('.').first == StringRef(Name).rsplit('.').first &&
        StringRef(Form.Rename).contains('.')) {
      P.Edits = {replacing(Attribute.field("attribute"), lastName(Form.Rename))};
    } else {
      P.Edits = {replacing(Attribute, Form.Rename + Form.Replace)};
      requireNames(Attribute, P);
    }
    if (Code.resolve(Attribute).size() != 1)
      P.Obstacle = "what it means depends on which import has run";
    else if (!commentsIn(Attribute).empty())
      P.Obstacle = "a comment would be lost";
  }

  /// Whether every use of an imported module is ported. If so, those go with `Statement`.
  bool adoptUses(const ImportedName &Name, Node Statement) {
    std::vector<Port *> Adopted;
    for (Node Use : referencesTo(Name.Binding)) {
      while (Use.role() == "object" && !Code.refersTo(Use, Name.Dotted))
        Use = Use.parent();
      if (!Code.refersTo(Use, Name.Dotted))
        continue;
      auto It = std::ranges::find(Found, Use.parent(), &Port::At);
      if (It == Found.end() || !It->Obstacle.empty())
        return false;
      Adopted.push_back(&*It);
    }
    for (Port *P : Adopted)
      P->Group = Statement;
    return true;
  }

  /// The statement that gives the name its new value. Empty if none is needed.
  std::string newImport(const ImportedName &Name, Port &P) {
    const Removed &Form = formOf(*P.Matched);
    std::string Variable = Name.Binding.text().str();
    if (Rules.contains(Name.Dotted) && Form.DropsImport && adoptUses(Name, Name.Item.parent())) {
      Node First = statementOf(bindingsOf(Name.Binding).front());
      bool IsImported = First != statementOf(Name.Item) && First.parent().contains(Name.Item);
      return Name.BindsPackage && !IsImported ? "import " + Variable : "";
    }
    if (!Rules.contains(Name.Dotted) || Name.BindsPackage || Form.OnlyTested ||
        (Form.Rename.empty() && Form.Replace.empty())) {
      P.Obstacle =
          P.Matched->Advice.empty() ? "change the import, and its uses" : P.Matched->Advice;
      return "";
    }
    if (!Form.Replace.empty()) {
      requireNames(Name.Item, P);
      return Form.Replace == Variable ? "" : Variable + " = " + Form.Replace;
    }
    StringRef Last = lastName(Form.Rename), Module = StringRef(Form.Rename).rsplit('.').first;
    return (Last == Form.Rename ? "" : "from " + Module.str() + " ") + "import " + Last.str() +
           (Last == Variable ? "" : " as " + Variable);
  }

  void examineImport(Node Statement) {
    Node From = Statement.field("module_name");
    Strings Kept, Lines;
    std::optional<size_t> First;
    for (Node Item : Statement.children()) {
      if (Item == From)
        continue;
      ImportedName Name(Item);
      const Rule *R = ruleWithin(Name.Dotted);
      Port P{R, Item, Name.Dotted};
      std::string Line = R ? newImport(Name, P) : "";
      if (!R || !P.Obstacle.empty()) {
        Kept.push_back(Item.text().str());
      } else {
        P.Group = Statement;
        First = First.value_or(Found.size());
        if (!Line.empty())
          Lines.push_back(Line);
      }
      if (R)
        Found.push_back(std::move(P));
    }
    if (!First)
      return;
    if (!Kept.empty())
      Lines.insert(Lines.begin(), (From ? "from " + dottedName(From) + " import " : "import ") +
                                      llvm::join(Kept, ", "));
    rewrite(Statement, std::move(Lines), Found[*First]);
  }

  static void rewrite(Node Statement, Strings Lines, Port &P) {
    std::vector<StringRef> Comments = commentsIn(Statement);
    if (Lines.empty() && Comments.empty()) {
      P.Edits = {removing(Statement)};
      return;
    }
    if (Lines.empty())
      Lines = {"pass"};
    Lines.insert(Lines.begin(), Comments.begin(), Comments.end());
    if (!Comments.empty() && !indentOf(Statement))
      P.Obstacle = "a comment would be lost";
    P.Edits = {replacing(Statement,
                         llvm::join(Lines, indentOf(Statement) ? newLineLike(Statement) : "; "))};
  }

  const Program &Code;
  const llvm::StringMap<const Rule *> &Rules;
  Ports Found;
};

/// The name that the statement of this attribute gives a value of its own, as `np.int = np.int32`
/// does. Empty for any other attribute, and if that value is what the rule would write.
std::string nameRedefinedBy(Node Attribute, const Program &Code,
                            const llvm::StringMap<const Rule *> &Rules) {
  if (const Node Value = assignedValue(Attribute))
    for (const Referent &Object : Code.resolve(Attribute.field("object"))) {
      std::string Name = Object.Name + "." + Attribute.field("attribute").text().str();
      if (const Rule *R = Rules.lookup(Name);
          R && Value.text() != formOf(*R).Replace &&
          (formOf(*R).Rename.empty() || !Code.refersTo(Value, formOf(*R).Rename)))
        return Name;
    }
  return "";
}

} // namespace

Ports portRemovedNames(const Program &Code, ArrayRef<const Rule *> Rules) {
  llvm::StringMap<const Rule *> ByName;
  for (const Rule *R : Rules)
    for (StringRef Name : namesOf(*R))
      ByName.try_emplace(Name, R);
  std::vector<Node> Roots;
  for (const SourceFile *File : Code.files()) {
    // Names share most of their parts.
    llvm::StringMap<bool> Spelled;
    auto IsSpelled = [&](StringRef Word) {
      auto [It, IsNew] = Spelled.try_emplace(Word);
      return IsNew ? It->second = containsWord(File->Text, Word) : It->second;
    };
    if (llvm::any_of(ByName.keys(), [&](StringRef Name) {
          return llvm::all_of(llvm::split(Name, '.'), IsSpelled);
        }))
      Roots.push_back(Tree::of(*File).root());
  }
  for (Node Root : Roots)
    for (Node Attribute : Root.find("attribute"))
      ByName.erase(nameRedefinedBy(Attribute, Code, ByName));
  Ports Found;
  for (Node Root : Roots)
    llvm::append_range(Found, NamePorter(Code, ByName).run(Root));
  return Found;
}

} // namespace tensorlift::codemod::python
