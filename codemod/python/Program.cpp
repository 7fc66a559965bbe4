#include "python/Program.h"

#include "python/StringLiteral.h"
#include "support/Words.h"

#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/SetVector.h"

namespace tensorlift::codemod::python {

static bool isNameCharacter(char C) { return clang::isAsciiIdentifierContinue(C); }

Program::Program(ArrayRef<std::string> Paths,
                 const std::function<const SourceFile &(StringRef)> &Open)
    : Resolver(Paths, Open) {
  // Two paths may lead to one file.
  llvm::SetVector<const SourceFile *, std::vector<const SourceFile *>> Distinct;
  for (StringRef Path : Paths)
    if (Path.ends_with(".py"))
      Distinct.insert(&Open(Path));
  Sources = Distinct.takeVector();
}

ArrayRef<const SourceFile *> Program::candidatesFor(StringRef Word) const {
  const StringRef First = Word.take_while(isNameCharacter);
  if (First.empty())
    return Sources;
  if (Index.empty())
    for (const SourceFile *File : Sources)
      for (StringRef Rest = File->Text; !(Rest = Rest.drop_until(isNameCharacter)).empty();) {
        const StringRef Name = Rest.take_while(isNameCharacter);
        if (auto &Spelling = Index[Name]; Spelling.empty() || Spelling.back() != File)
          Spelling.push_back(File);
        Rest = Rest.drop_front(Name.size());
      }
  const auto Found = Index.find(First);
  return Found == Index.end() ? ArrayRef<const SourceFile *>() : Found->second;
}

std::vector<const Tree *> Program::filesWith(ArrayRef<StringRef> Words) const {
  std::vector<const Tree *> Found;
  for (const SourceFile *File : candidatesFor(Words.front()))
    if (llvm::all_of(Words, [&](StringRef Word) { return containsWord(File->Text, Word); }))
      Found.push_back(&Tree::of(*File));
  return Found;
}

std::vector<Mention> Program::mentionsOf(Node Binding) const {
  std::vector<Mention> Found;
  std::vector<StringRef> Names = {Binding.text()};
  auto Examine = [&](Node Name) {
    Node Expression = Name.role() == "attribute" ? Name.parent() : Name;
    Node Alias = Name.parent().parent().field("alias");
    if (Name.parent().isFieldOf("aliased_import", "name"))
      Expression = Alias;
    else if (Expression == Name && !isReference(Name))
      return;
    else if (Node Value = withParentheses(Expression); Value.isFieldOf("assignment", "right"))
      Alias = scopeOf(Value).is("class_definition") ? Node() : Value.parent().field("left");
    else
      Alias = {};

    Referents Meant = resolve(Expression);
    if (!llvm::is_contained(Meant, Referent{.Binding = Binding})) {
      if (Name.text() == Binding.text() && Expression != Alias &&
          llvm::all_of(Meant, [](const Referent &R) { return !R.Binding && R.Module.empty(); }))
        Found.push_back({Expression, Mention::Unresolved});
    } else if (Alias.is("identifier") && !Alias.parent().parent().is("assignment")) {
      appendUnique(Names, Alias.text());
    } else {
      Found.push_back({Expression, Meant.size() == 1 ? Mention::Certain : Mention::Ambiguous});
    }
  };
  // Each alias adds a name.
  for (size_t Next = 0; Next != Names.size();) {
    StringRef Wanted = Names[Next++];
    for (const Tree *File : filesWith(Wanted))
      llvm::for_each(identifiersIn(File->root(), Wanted), Examine);
  }
  return Found;
}

bool Program::refersToAny(Node Expression, ArrayRef<std::string> Names) const {
  return llvm::any_of(resolve(Expression),
                      [&](const Referent &R) { return llvm::is_contained(Names, R.Name); });
}

std::vector<Node> Program::callsOf(ArrayRef<std::string> Names) const {
  std::vector<Node> Calls;
  for (const SourceFile *File : Sources)
    if (llvm::any_of(Names, [&](StringRef Name) {
          return containsWord(File->Text, lastName(Name)) &&
                 containsWord(File->Text, lastName(Name.rsplit('.').first));
        }))
      for (Node Call : Tree::of(*File).root().find("call"))
        if (refersToAny(Call.field("function"), Names))
          Calls.push_back(Call);
  return Calls;
}

bool Program::importsExtension(const Tree &File) const {
  std::vector<Node> Imports = File.root().find("import_statement");
  llvm::append_range(Imports, File.root().find("import_from_statement"));
  for (const Tree *Script : filesWith({"ext_modules"}))
    for (Node Call : Script->root().find("call"))
      if (std::optional<StringValue> Name = valueOfString(argumentOf(Call, 0, "name"));
          Name && Call.field("function").text().ends_with_insensitive("extension") &&
          llvm::any_of(Imports,
                       [&](Node N) { return containsWord(N.text(), lastName(Name->Text)); }))
        return true;
  return false;
}

} // namespace tensorlift::codemod::python
