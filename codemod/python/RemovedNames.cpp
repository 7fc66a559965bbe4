// Ports the imports and uses of modules and names that a library has removed.
#include "python/Editing.h"
#include "python/StringLiteral.h"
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

/// As in `f"{value=}"`, which prints the expression's own text.
bool isEchoed(Node Expression) {
  return llvm::any_of(Expression.enclosing({"interpolation"}).parts(),
                      [](Node Part) { return Part.is("="); });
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

  /// Whether this is the builtin, or an alias of it that a rule knows.
  bool isBuiltin(const Referent &Meant, StringRef Word) const {
    const Rule *R = Rules.lookup(Meant.Name);
    return Meant.Name == "builtins." + Word.str() || (R && formOf(*R).Replace == Word);
  }

  /// Sets the obstacle if the name of a builtin has another meaning at this place.
  void requireBuiltin(Node Place, StringRef Word, Port &P) const {
    ArrayRef<Node> Bindings = bindingsAt(Place, Word);
    // In a loop, a class sees the variables that it sets further down.
    if (Bindings.empty() && Place.enclosing({"for_statement", "while_statement"}))
      Bindings = bindingsIn(scopeOf(Place), Word);
    for (Node Binding : Bindings)
      if (!statementOf(Binding).is("import_from_statement") ||
          !llvm::all_of(Code.resolve(Binding),
                        [&](const Referent &Meant) { return isBuiltin(Meant, Word); })) {
        P.Obstacle = ("'" + Word + "' is something else here, since " + placeOf(Binding)).str();
        return;
      }
    // Few modules export such names, but the target may well call its own types so.
    for (const Referent &Meant : Code.resolveStarred(Place.tree(), Word))
      if (auto [Module, Name] = StringRef(Meant.Name).rsplit('.');
          !isBuiltin(Meant, Word) && (Name != Word || isTargetPackage(Module, *P.Matched)))
        P.Obstacle = ("a star import may give '" + Word + "' another meaning").str();
  }

  /// Adds what the text of a replacement needs at this place.
  void requireNames(Node Place, Port &P) const {
    const Removed &Form = formOf(*P.Matched);
    if (!Form.Import.empty())
      requireModule(Code, Place, Form.Import, P);
    for (StringRef Rest = Form.Replace; !Rest.empty();) {
      StringRef Word = Rest.take_while([](char C) { return clang::isAsciiIdentifierContinue(C); });
      if (!Word.empty() && Word != StringRef(Form.Import).split('.').first)
        requireBuiltin(Place, Word, P);
      Rest = Rest.substr(Word.size() + 1);
    }
  }

  /// Sets the obstacle if the name may come from a module of the project that is called the same.
  void requireLibrary(Node Expression, Port &P) const {
    for (const Referent &Meant : Code.resolve(Expression))
      if (Meant.Binding && Meant.Binding.text() == lastName(P.Old) &&
          &Meant.Binding.file() != &Expression.file())
        P.Obstacle = "it may be the project's own, from " + placeOf(Meant.Binding);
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
    // A name that stays in its module, or moves up from it, keeps the code's alias for that.
    auto [NewModule, NewName] = StringRef(Form.Rename).rsplit('.');
    Node Module = NewName.empty() ? Node() : Attribute.field("object");
    while (Module && !Code.refersTo(Module, NewModule))
      Module = Module.field("object");
    if (Module == Attribute.field("object")) {
      P.Edits = {replacing(Attribute.field("attribute"), NewName)};
    } else if (Module) {
      P.Edits = {replacing(Module.end(), Attribute.end(), "." + NewName)};
    } else {
      // `not(a).b` needs a blank once the parenthesis is gone.
      const StringRef Before = StringRef(Attribute.file().Text).take_front(Attribute.begin());
      const bool FollowsWord = !Before.empty() && llvm::isAlnum(Before.back());
      P.Edits = {replacing(Attribute, (FollowsWord ? " " : "") + Form.Rename + Form.Replace)};
      requireNames(Attribute, P);
    }
    requireLibrary(Attribute, P);
    if (Code.resolve(Attribute).size() != 1)
      P.Obstacle = "what it means depends on which import has run";
    else if (!commentsIn(Attribute).empty())
      P.Obstacle = "a comment would be lost";
    else if (isEchoed(Attribute))
      P.Obstacle = "the f-string prints this text";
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
    requireLibrary(Name.Binding, P);
    // The import may hide another variable of that name, and other files may import it in turn.
    if (Form.Replace == Variable)
      return "from builtins import " + Variable;
    if (!Form.Replace.empty()) {
      requireNames(Name.Item, P);
      return Variable + " = " + Form.Replace;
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

/// Drops the rules for the names that the file gives a value of its own, as `np.int = np.int32`
/// does, unless that value is what the rule would write.
void dropRedefined(Node Root, const Program &Code, llvm::StringMap<const Rule *> &Rules) {
  auto Drop = [&](Node Module, StringRef Member, Node Value) {
    for (const Referent &Object : Code.resolve(Module))
      if (auto It = Rules.find(Object.Name + "." + Member.str()); It != Rules.end())
        if (const Removed &Form = formOf(*It->second);
            !Value || (Value.text() != Form.Replace &&
                       (Form.Rename.empty() || !Code.refersTo(Value, Form.Rename))))
          Rules.erase(It);
  };
  for (Node Attribute : Root.find("attribute"))
    if (isTarget(Attribute) && !statementOf(Attribute).is("delete_statement"))
      Drop(Attribute.field("object"), Attribute.field("attribute").text(),
           assignedValue(Attribute));
  for (Node Subscript : Root.find("subscript"))
    if (Node Table = Subscript.field("value");
        Table.field("attribute").text() == "__dict__" && isTarget(Subscript))
      if (std::optional<StringValue> Member = valueOfString(Subscript.field("subscript")))
        Drop(Table.field("object"), Member->Text, assignedValue(Subscript));
  for (Node Call : Root.find("call"))
    if (Call.field("function").text() == "setattr")
      if (std::optional<StringValue> Member = valueOfString(argumentOf(Call, 1, "")))
        Drop(argumentOf(Call, 0, ""), Member->Text, argumentOf(Call, 2, ""));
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
    dropRedefined(Root, Code, ByName);
  Ports Found;
  for (Node Root : Roots)
    llvm::append_range(Found, NamePorter(Code, ByName).run(Root));
  return Found;
}

} // namespace tensorlift::codemod::python
