#include "extensions/Discover.h"

#include "extensions/Kernels.h"
#include "python/Resolver.h"
#include "python/StringLiteral.h"
#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod::extensions {
namespace {

using python::Node;

/// Adds the expression, and all that is assigned or added to the variables which it reads.
void addInputs(Node Expression, std::set<Node> &Inputs) {
  if (!Expression || !Inputs.insert(Expression).second)
    return;
  for (Node Name : llvm::filter_to_vector(Expression.find("identifier"), python::isReference))
    for (Node Binding : python::bindingsOf(Name)) {
      const Node Owner = Binding.enclosing({"assignment", "augmented_assignment", "for_statement",
                                            "for_in_clause", "function_definition"});
      addInputs(Owner.field("name") == Binding ? Owner.field("body") : Owner.field("right"),
                Inputs);
      for (Node Use : python::referencesTo(Binding))
        if (llvm::is_contained({"append", "extend", "insert"},
                               Use.parent().field("attribute").text()))
          addInputs(python::callOf(Use.parent()).field("arguments"), Inputs);
    }
}

/// The nodes of a kind that may go into an argument, in the order of the text.
std::set<Node> partsOf(Node Argument, StringRef Kind) {
  std::set<Node> Inputs, Parts;
  addInputs(Argument, Inputs);
  for (Node Input : Inputs)
    for (Node Part : Input.find(Kind))
      Parts.insert(Part);
  return Parts;
}

StringRef contentOf(Node String) { return python::StringLiteral(String).Content; }

/// Whether the folder of this path is the script's: it is `__file__`, or that folder and a slash.
bool isBesideScript(Node Path) {
  bool UsesFile = false;
  int Climbs = 0;
  for (Node Name : partsOf(Path, "identifier")) {
    UsesFile |= Name.text() == "__file__";
    Climbs += llvm::is_contained({"dirname", "split", "parent"}, Name.text());
  }
  const std::set<Node> Added = partsOf(Path, "string");
  return UsesFile &&
         (Added.empty() ? Climbs == 0
                        : Climbs == 1 && Added.size() == 1 && contentOf(*Added.begin()) == "/");
}

class ScriptReader {
public:
  ScriptReader(const Project &P, const CApi &Api, BuildScript &Script)
      : P(P), Api(Api), Script(Script), Folder(parentPath(Script.File->Path)) {}

  void read(Node Call) {
    auto Keyword = [&](StringRef Name) { return python::argumentOf(Call, -1, Name); };
    const std::optional<python::StringValue> Name =
        python::valueOfString(python::followVariables(python::argumentOf(Call, 0, "name")));
    const Node Base = python::argumentOf(Call, 6, "relative_to");
    if (!Name)
      return refuse(Call, "the extension's name is computed");
    if (Base && !isBesideScript(Base))
      return refuse(Base, "its paths do not start beside the script");
    for (Node Argument : python::argumentsOf(Call))
      if (Argument.isAny({"list_splat", "dictionary_splat"}))
        return refuse(Argument, "its arguments are computed");

    Extension E{Call, StringRef(Name->Text).trim('.').str()};
    E.Headers = filesOf(python::argumentOf(Call, 1, "headers"), {".h", ".hpp"});
    E.Sources = filesOf(python::argumentOf(Call, 2, "sources"), {".c", ".cc", ".cpp"});
    for (Node Pair : partsOf(Keyword("define_macros"), "tuple"))
      if (std::optional<python::StringValue> Macro = python::valueOfString(Pair.child(0))) {
        const Node Value = Pair.child(1);
        E.Macros.push_back("-D" + Macro->Text +
                           (Value.is("string")    ? "=" + contentOf(Value).str()
                            : Value.is("integer") ? "=" + Value.text().str()
                                                  : ""));
      }
    for (Node Flag : partsOf(Keyword("extra_compile_args"), "string"))
      if (contentOf(Flag).starts_with("-std="))
        E.Standards.push_back(Flag);
      else if (contentOf(Flag).starts_with("-D") && contentOf(Flag).size() > 2)
        E.Macros.emplace_back(contentOf(Flag));
    const Node WithCuda = python::argumentOf(Call, 4, "with_cuda");
    if (WithCuda && !WithCuda.is("false"))
      addKernels(E, partsOf(Keyword("extra_objects"), "string"));
    Script.Extensions.push_back(std::move(E));
  }

private:
  void refuse(Node At, const Twine &Why) {
    Script.Obstacles.push_back({Script.File->Path, At.begin(), Why.str()});
  }

  std::vector<NamedFile> filesOf(Node Argument, ArrayRef<StringRef> Suffixes) {
    static const llvm::Regex Field("%s|\\{[^}]*\\}");
    std::vector<NamedFile> Files;
    for (Node String : partsOf(Argument, "string")) {
      std::string Name = contentOf(String).str();
      if (llvm::none_of(Suffixes, [&](StringRef End) { return Name.ends_with(End); }))
        continue;
      while (Field.match(Name))
        Name = Field.sub("*", Name);
      const bool IsGlob = StringRef(Name).contains('*');
      const Strings Paths = pathsOf(Name);
      if (Paths.empty() || (Paths.size() > 1 && !IsGlob))
        refuse(String, "it cannot be told which file " + String.text() + " is");
      for (const std::string &Path : Paths)
        Files.push_back({String, &P.file(Path), IsGlob});
    }
    return Files;
  }

  /// The string may be only the end of a path, to which the script joins the rest.
  Strings pathsOf(StringRef Name) const {
    if (const std::string Path = realPath(joinPath(Folder, Name.ltrim('/'))); isFile(Path))
      return {Path};
    Name.consume_front("./");
    Strings Paths;
    for (const std::string &Start : {Folder + "/", Folder + "/*/"})
      if (Paths.empty())
        llvm::copy_if(P.files(), std::back_inserter(Paths), [&](StringRef Path) {
          // As in Python, a star stops at a slash.
          const StringRef Relative = Path.substr(Folder.size() + 1);
          return isUnder(Path, Folder) && matchesGlob(Start + Name.ltrim('/').str(), Path) &&
                 (Start.ends_with("*/") || Relative.count('/') == Name.ltrim('/').count('/'));
        });
    return Paths;
  }

  /// An object stays an object unless it is sure to be compiled as it was.
  void addKernels(Extension &E, const std::set<Node> &Objects) {
    for (Node String : Objects) {
      if (!contentOf(String).ends_with(".o"))
        continue;
      const Kernel K = findKernel(joinPath(Folder, contentOf(String).ltrim('/')), Folder, P);
      if (!K.Source)
        continue;
      // The new builder gives these macros to kernels too, and takes away the operators of `half`.
      auto Mentions = [&](StringRef Word) {
        return llvm::any_of(K.Source->outline().Tokens,
                            [&](const Token &T) { return K.Source->text(T) == Word; });
      };
      auto MentionsMacro = [&](StringRef Flag) {
        return Mentions(Flag.drop_front(2).split('=').first);
      };
      if (K.Flags && (E.Kernels.empty() || E.KernelFlags == *K.Flags) &&
          llvm::none_of(E.Macros, MentionsMacro) &&
          llvm::none_of(ArrayRef<StringRef>{"half", "half2", "__half", "__half2"}, Mentions)) {
        E.Kernels.push_back({String, K.Source});
        E.KernelFlags = *K.Flags;
      } else if (spellsHandle(*K.Source, Api)) {
        refuse(String, displayPath(K.Source->Path) + " uses the old API, and it cannot be told " +
                           "how to compile it as its own script does");
      }
    }
  }

  const Project &P;
  const CApi &Api;
  BuildScript &Script;
  const std::string Folder;
};

} // namespace

std::vector<BuildScript> findBuildScripts(const Project &P, const Rule &R) {
  std::vector<BuildScript> Scripts;
  const python::Resolver Names;
  for (StringRef Path : P.files()) {
    if (!Path.ends_with(".py") || P.ownershipOf(Path) != Ownership::Given ||
        !StringRef(P.file(Path).Text).contains(R.subject().rsplit('.').second) ||
        P.file(Path).Owner != Ownership::Given)
      continue;
    BuildScript Script{&P.file(Path)};
    for (Node Call : python::Tree::of(*Script.File).root().find("call"))
      if (Names.refersTo(Call.field("function"), R.subject()))
        ScriptReader(P, *R.action<PortExtension>()->Api, Script).read(Call);
    if (!Script.Extensions.empty() || !Script.Obstacles.empty())
      Scripts.push_back(std::move(Script));
  }
  return Scripts;
}

const Strings *newHeadersFor(const Directive &Include, const CApi &Api) {
  if (Include.Kind != Directive::Include || findIn(Api.IncludeDirs, Include.Name).empty())
    return nullptr;
  for (const auto &[Glob, Headers] : Api.Headers)
    if (matchesGlob(Glob, Include.Name))
      return &Headers;
  return nullptr;
}

bool spellsHandle(const SourceFile &File, const CApi &Api) {
  return llvm::any_of(File.outline().Tokens,
                      [&](const Token &T) { return Api.Handles.contains(File.text(T)); });
}

} // namespace tensorlift::codemod::extensions
