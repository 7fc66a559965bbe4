#include "scripts/Requirements.h"

#include "python/Bindings.h"
#include "python/Lists.h"
#include "python/StringLiteral.h"
#include "scripts/Script.h"
#include "support/Files.h"
#include "support/Text.h"
#include "support/Words.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

using python::Node;

constexpr StringRef SetupKeywords[] = {"install_requires", "setup_requires"};

/// Slices of the file's text.
std::vector<StringRef> linesWithoutComments(const SourceFile &File) {
  StringRef Text = File.Text;
  Text.consume_front(ByteOrderMark);
  std::vector<StringRef> Lines;
  for (StringRef Line : llvm::split(Text, '\n'))
    Lines.push_back(Line.split('#').first.rtrim());
  return Lines;
}

/// "requirements/build.txt" for the last string of `join(here, "requirements", "build.txt")`, and
/// of `here / "requirements" / "build.txt"`.
std::string pathEndingIn(Node String) {
  std::vector<Node> Parts = {String};
  if (String.parent().parent().field("function").text().ends_with("join") ||
      String.parent().field("operator").is("/"))
    Parts = String.parent().find("string");
  std::string Path;
  for (Node Part : Parts)
    if (Part <= String)
      Path += "/" + python::StringLiteral(Part).Content.str();
  return StringRef(Path).ltrim('/').str();
}

/// The code that gives a variable its value, or defines a function.
Node definitionOf(Node Binding) {
  if (Binding.isFieldOf("function_definition", "name"))
    return Binding.parent();
  if (Binding.parent().is("as_pattern_target"))
    return Binding.parent().parent().child(0);
  if (Binding.isFieldOf("for_statement", "left"))
    return Binding.parent().field("right");
  return python::assignedValue(Binding);
}

/// The text files that are named nearest to a value: in it, or else in what it is computed from.
Strings filesBehind(Node Value) {
  std::set<Node> Seen;
  Strings Paths;
  for (std::vector<Node> Level = {Value}; Paths.empty() && !Level.empty();)
    for (Node Code : std::exchange(Level, {})) {
      for (Node String : Code.find("string"))
        if (python::StringLiteral(String).Content.ends_with(".txt"))
          Paths.push_back(pathEndingIn(String));
      for (Node Name : Code.find("identifier"))
        if (python::isReference(Name))
          for (Node Binding : python::reachingBindings(Name))
            if (Node Definition = definitionOf(Binding); Definition && Seen.insert(Binding).second)
              Level.push_back(Definition);
    }
  return Paths;
}

class RequirementFinder {
public:
  explicit RequirementFinder(llvm::function_ref<const SourceFile &(StringRef)> Open) : Open(Open) {}

  void readSetup(const SourceFile &File) {
    for (Node Keyword : python::Tree::of(File).root().find("keyword_argument")) {
      if (!llvm::is_contained(SetupKeywords, Keyword.field("name").text()))
        continue;
      // One that is added under a condition may be meant for another machine.
      for (Node Element : python::elementsOf(Keyword.field("value")))
        if (Element.is("string") && isAlwaysThere(Element, Keyword))
          add(File, python::StringLiteral(Element).Content);
      for (const std::string &Path : filesBehind(Keyword.field("value")))
        readList(File, Path);
    }
  }

  /// Reads setup.cfg and pyproject.toml, which have the same outline.
  void readConfig(const SourceFile &File) {
    static const llvm::Regex Assignment("^([A-Za-z_-]+) *=(.*)"), Quoted("\"([^\"]*)\"|'([^']*)'");
    std::string Section, Key;
    for (StringRef Line : linesWithoutComments(File)) {
      if (Groups Parts; Assignment.match(Line, &Parts))
        std::tie(Key, Line) = std::pair(Section + Parts[1].str(), Parts[2]);
      else if (Line.starts_with("["))
        Key = Section = Line;
      Line = Line.ltrim();
      if (Key == "[build-system]requires" || Key == "[project]dependencies") {
        for (const Groups &String : findAll(Quoted, Line))
          add(File, String[0].drop_front().drop_back());
      } else if (Key == "[options]install_requires" || Key == "[options]setup_requires") {
        if (Line.consume_front("file:"))
          readList(File, Line.ltrim());
        else
          add(File, Line);
      }
    }
  }

  std::set<Requirement> Found;

private:
  static bool isAlwaysThere(Node Element, Node Keyword) {
    const Node Branch = Element.enclosing({"conditional_expression", "block"});
    return !Branch || Branch.contains(Keyword);
  }

  void readList(const SourceFile &NamedIn, StringRef Name) {
    const std::string Path = joinPath(parentPath(NamedIn.Path), Name);
    if (!isFile(Path) || !Lists.insert(&Open(Path)).second)
      return;
    const SourceFile &File = Open(Path);
    for (StringRef Line : linesWithoutComments(File))
      if (Line.consume_front("-r"))
        readList(File, Line.ltrim());
      else
        add(File, Line.ltrim());
  }

  void add(const SourceFile &File, StringRef Text) {
    if (!Text.empty())
      Found.insert({&File, static_cast<unsigned>(Text.data() - File.Text.data()), Text});
  }

  llvm::function_ref<const SourceFile &(StringRef)> Open;
  std::set<const SourceFile *> Lists;
};

} // namespace

std::set<Requirement> findRequirements(ArrayRef<std::string> Paths,
                                       llvm::function_ref<const SourceFile &(StringRef)> Open) {
  RequirementFinder Finder(Open);
  for (StringRef Path : Paths)
    if (scriptSyntax(Path) == ScriptSyntax::Config)
      Finder.readConfig(Open(Path));
    else if (Path.ends_with(".py") && containsWord(Open(Path).Text, "setuptools"))
      Finder.readSetup(Open(Path));
  return std::move(Finder.Found);
}

} // namespace tensorlift::codemod
