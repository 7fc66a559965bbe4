#include "scripts/Requirements.h"

#include "python/Bindings.h"
#include "python/Lists.h"
#include "python/StringLiteral.h"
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
  std::vector<StringRef> Lines;
  for (size_t At = 0; At < File.Text.size(); At = lineEnd(File.Text, At))
    Lines.push_back(lineAt(File.Text, At).split('#').first.rtrim());
  return Lines;
}

bool endsLine(char C) { return C == '\n' || C == '\r'; }

/// Takes a value off the front of some TOML, and gives the contents of the strings in it.
std::vector<StringRef> consumeTomlValue(StringRef &Rest) {
  std::vector<StringRef> Contents;
  for (int Depth = 0; !Rest.empty() && (Depth > 0 || !endsLine(Rest.front()));) {
    const char First = Rest.front();
    if (First == '#') {
      Rest = Rest.drop_until(endsLine);
    } else if (First == '"' || First == '\'') {
      const StringRef Quote = Rest.take_front(Rest.starts_with(std::string(3, First)) ? 3 : 1);
      size_t End = Quote.size();
      while (End < Rest.size() && !Rest.substr(End).starts_with(Quote))
        End += First == '"' && Rest[End] == '\\' ? 2 : 1;
      Contents.push_back(Rest.slice(Quote.size(), End));
      Rest = Rest.substr(End + Quote.size());
    } else {
      Depth += (First == '[' || First == '{') - (First == ']' || First == '}');
      Rest = Rest.drop_front();
    }
  }
  return Contents;
}

/// Without blanks, quotes and a table's brackets.
std::string tomlKey(StringRef Text) {
  std::string Key = Text.str();
  std::erase_if(Key, [](char C) { return StringRef(" \t\"'[]").contains(C); });
  return Key;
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

/// The strings in a value, then those in what it is computed from, and so on.
std::vector<std::vector<Node>> stringsBehind(Node Value) {
  std::set<Node> Seen;
  std::vector<std::vector<Node>> ByDistance;
  for (std::vector<Node> Level = {Value}; !Level.empty();) {
    ByDistance.emplace_back();
    for (Node Code : std::exchange(Level, {})) {
      llvm::append_range(ByDistance.back(), Code.find("string"));
      for (Node Name : Code.find("identifier"))
        if (python::isReference(Name))
          for (Node Binding : python::reachingBindings(Name))
            if (Node Definition = definitionOf(Binding); Definition && Seen.insert(Binding).second)
              Level.push_back(Definition);
    }
  }
  return ByDistance;
}

/// The text files that are named nearest to a value. Of several, one that a condition or a key
/// selects may be meant for another machine.
Strings filesBehind(Node Value) {
  for (ArrayRef<Node> Level : stringsBehind(Value)) {
    Strings All, Certain;
    for (Node String : Level) {
      if (!python::StringLiteral(String).Content.ends_with(".txt"))
        continue;
      appendUnique(All, pathEndingIn(String));
      const Node Choice = String.enclosing({"if_statement", "conditional_expression", "pair"});
      if (!Choice || (Choice != Value && Choice.contains(Value)))
        Certain.push_back(pathEndingIn(String));
    }
    if (!All.empty())
      return All.size() == 1 ? All : Certain;
  }
  return {};
}

/// What the code that computes a value tests lines for, as in `if "acme" not in line`.
Strings filtersBehind(Node Value) {
  Strings Words;
  for (ArrayRef<Node> Level : stringsBehind(Value))
    for (Node String : Level)
      if (StringRef Word = python::StringLiteral(String).Content;
          !Word.empty() && (String.enclosing({"if_clause"}) ||
                            String.enclosing({"if_statement"}).field("condition").contains(String)))
        Words.push_back(Word.str());
  return Words;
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
        readList(File, Path, filtersBehind(Keyword.field("value")));
    }
  }

  void readSetupCfg(const SourceFile &File) {
    StringRef Section, Key;
    for (StringRef Line : linesWithoutComments(File)) {
      if (Line.starts_with("[")) {
        Key = Section = Line;
      } else if (Line == Line.ltrim() && !Line.empty() && !Line.starts_with(";")) {
        Key = Line.take_front(Line.find_first_of("=:"));
        Line = Line.substr(Key.size() + 1);
      }
      if (Section != "[options]" || !llvm::is_contained(SetupKeywords, Key.rtrim()))
        continue;
      if (Line = Line.ltrim(); Line.consume_front("file:"))
        for (StringRef Name : llvm::split(Line, ','))
          readList(File, Name.trim());
      else
        add(File, Line);
    }
  }

  void readPyproject(const SourceFile &File) {
    std::string Table;
    StringRef Rest = File.Text;
    Rest.consume_front(ByteOrderMark);
    while (!(Rest = Rest.ltrim()).empty()) {
      const StringRef Name = Rest.take_front(Rest.find_first_of("=#\r\n"));
      Rest = Rest.drop_front(Name.size());
      if (Name.starts_with("["))
        Table = tomlKey(Name) + ".";
      const std::string Key = Table + tomlKey(Name);
      for (StringRef String : consumeTomlValue(Rest))
        if (Key == "build-system.requires" || Key == "project.dependencies")
          add(File, String);
        else if (StringRef(Key).starts_with("tool.setuptools.dynamic.dependencies"))
          readList(File, String);
    }
  }

  std::set<Requirement> Found;

private:
  static bool isAlwaysThere(Node Element, Node Keyword) {
    const Node Branch = Element.enclosing({"conditional_expression", "block"});
    return !Branch || Branch.contains(Keyword);
  }

  void readList(const SourceFile &NamedIn, StringRef Name, const Strings &Filters = {}) {
    const std::string Path = joinPath(parentPath(NamedIn.Path), Name);
    if (!isFile(Path) || !Lists.insert(&Open(Path)).second)
      return;
    const SourceFile &File = Open(Path);
    const std::vector<StringRef> Lines = linesWithoutComments(File);
    for (size_t Next = 0; Next != Lines.size();) {
      StringRef Line = Lines[Next].ltrim();
      // A continued line goes on with hashes, or with a marker that limits it to some machines.
      bool HasMarker = false;
      for (++Next; Next != Lines.size() && Lines[Next - 1].ends_with("\\"); ++Next)
        HasMarker |= Lines[Next].contains(';');
      if (Line.consume_front("--requirement") || Line.consume_front("-r"))
        readList(File, Line.ltrim(" \t="), Filters);
      else if (!HasMarker &&
               llvm::none_of(Filters, [&](StringRef Word) { return Line.starts_with(Word); }))
        add(File, Line.split(" --").first.rtrim(" \t\\"));
    }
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
    if (Path.ends_with("/setup.cfg"))
      Finder.readSetupCfg(Open(Path));
    else if (Path.ends_with("/pyproject.toml"))
      Finder.readPyproject(Open(Path));
    else if (Path.ends_with(".py") && containsWord(Open(Path).Text, "setuptools"))
      Finder.readSetup(Open(Path));
  return std::move(Finder.Found);
}

} // namespace tensorlift::codemod
