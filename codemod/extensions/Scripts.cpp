// The script keeps its shape, since it may compute its lists in any way. The old builder's function
// is defined in it again on the new builder, and the strings that name files follow the files.
#include "extensions/Draft.h"

#include "extensions/Kernels.h"
#include "python/Resolver.h"
#include "python/StringLiteral.h"
#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod::extensions {
namespace {

using llvm::sys::path::filename;
using python::Node;

bool isImport(Node Statement) {
  return Statement.isAny({"import_statement", "import_from_statement", "future_import_statement"});
}

/// After the last import that comes before `Use`.
void addDefinition(Draft &D, Node Use, StringRef Code) {
  const StringRef Text = Use.file().Text;
  unsigned End = 0;
  for (Node Statement : Use.tree().root().children())
    if (isImport(Statement) && Statement.end() <= Use.begin())
      End = lineEnd(Text, Statement.end());
  unsigned Next = End;
  while (Next != Text.size() && lineAt(Text, Next).trim().empty())
    Next = lineEnd(Text, Next);
  D.replace(Use.file(), {End, Next}, "\n\n" + Code.rtrim().str() + "\n\n\n");
}

void portImport(Draft &D, Node Callee) {
  const SourceFile &File = *D.Script.File;
  const ArrayRef<Node> Bindings = python::bindingsOf(Callee.find("identifier").front());
  const StringRef Module = D.R.subject().rsplit('.').first.rsplit('.').second;
  const Node *Found = llvm::find_if(
      Bindings, [&](Node Name) { return python::statementOf(Name).text().contains(Module); });
  const Node Import = Found == Bindings.end() ? Node() : python::statementOf(*Found);
  if (!isImport(Import) || !Import.parent().is("module") || Import.text().contains(','))
    return D.refuse(File, Callee.begin(),
                    "the builder is not imported by a top-level statement of its own");
  Strings Lines = D.port().Templates.Imports;
  llvm::erase_if(Lines, [&](StringRef Line) {
    return llvm::any_of(Import.parent().children(), [&](Node N) { return N.text() == Line; });
  });
  D.replace(File, {Import.begin(), Import.end()}, llvm::join(Lines, "\n"));
}

/// Replaces the end of the string, from its last `Length` bytes.
void replaceEnd(Draft &D, Node String, size_t Length, StringRef New) {
  const python::StringLiteral Literal(String);
  D.replace(String.file(), {static_cast<unsigned>(Literal.End - Length), Literal.End}, New);
}

void portKernelName(Draft &D, const NamedFile &Kernel) {
  const StringRef Old = python::StringLiteral(Kernel.String).Content;
  const std::string Folder = parentPath(D.Script.File->Path);
  if (realPath(joinPath(Folder, parentPath(Old.ltrim('/')))) == parentPath(Kernel.File->Path))
    replaceEnd(D, Kernel.String, filename(Old).size(), filename(Kernel.File->Path));
  else if (Old.ltrim('/').contains('/'))
    replaceEnd(D, Kernel.String, Old.ltrim('/').size(), displayPath(Kernel.File->Path, Folder));
  else if (!Old.contains('/'))
    replaceEnd(D, Kernel.String, Old.size(), filename(Kernel.File->Path));
}

/// A kernel that has come to use the new class no longer compiles by its old command.
void dropCommands(Draft &D, const SourceFile &Kernel) {
  for (const ShellCommand &Command : commandsCompiling(Kernel, D.P)) {
    const StringRef Text =
        StringRef(Command.Script->Text).slice(Command.Range.Begin, Command.Range.End);
    if (!Command.Script->Path.ends_with("sh") || Text.find_first_of(";&|") != StringRef::npos ||
        D.P.filesNamed(filename(Kernel.Path)).size() != 1)
      D.refuse(*Command.Script, Command.Range.Begin,
               "this command has to go, since the build script is going to compile the kernel");
    else if (const StringRef Indent = Text.take_while(llvm::isSpace); Indent.empty())
      D.replace(*Command.Script, Command.Range, "");
    else // A block may not be empty.
      D.replace(*Command.Script, Command.Range, Indent.str() + ":\n");
  }
}

void dropElement(Draft &D, Node String) {
  if (!String.parent().is("list") || python::StringLiteral(String).Content.contains(' '))
    return D.refuse(String.file(), String.begin(), "C++ cannot be compiled with this flag");
  const std::vector<Node> Parts = String.parent().parts();
  const auto At = llvm::find(Parts, String);
  ByteRange Old{String.begin(), String.end()};
  if (At[1].is(","))
    std::tie(Old.Begin, Old.End) = rangeToRemove(String.file().Text, Old.Begin, At[1].end());
  else if (At[-1].is(",") && StringRef(String.file().Text).slice(At[-1].end(), Old.Begin) == " ")
    Old.Begin = At[-1].begin();
  D.replace(String.file(), Old, "");
}

void addArguments(Draft &D, const Extension &E, StringRef Binding) {
  const SourceFile &File = *D.Script.File;
  const Node Last = python::argumentsOf(E.Call).back();
  const StringRef Lead =
      StringRef(File.Text).slice(lineBegin(File.Text, Last.begin()), Last.begin());
  const std::string Comma = Lead.trim().empty() ? ",\n" + Lead.str() : ", ";
  const std::vector<Node> Strings = E.Call.find("string");
  auto Quoted = [&](StringRef Text) {
    const StringRef Quote = Strings.empty() ? "\"" : Strings.front().text().take_back();
    std::string Escaped = Quote.str();
    for (char C : Text)
      Escaped += (C == '\\' || C == Quote.front() ? "\\" : "") + std::string(1, C);
    return Escaped + Quote.str();
  };
  std::string Added = Comma + "binding=" + Quoted(displayPath(Binding, parentPath(File.Path)));
  if (!E.KernelFlags.empty())
    Added +=
        Comma + "nvcc_args=[" + llvm::join(llvm::map_to_vector(E.KernelFlags, Quoted), ", ") + "]";
  D.replace(File, {Last.end(), Last.end()}, Added);
}

void portLoader(Draft &D, const Extension &E) {
  const auto Parts = llvm::to_vector(llvm::split(E.Name, '.'));
  const std::string Path =
      joinPath(parentPath(D.Script.File->Path), llvm::join(Parts, "/") + "/__init__.py");
  if (!isFile(Path) || D.P.file(Path).Owner != Ownership::Given)
    return;
  const SourceFile &Old = D.P.file(Path);
  if (StringRef(Old.Text).contains(D.R.subject().rsplit('.').first))
    D.replace(Old, {0, static_cast<unsigned>(Old.Text.size())},
              fillTemplate(D.port().Templates.Loader, {{"module", Parts.back().str()}}) + "\n");
}

void portSetup(Draft &D, const SourceFile &Setup) {
  const ExtensionTemplates &New = D.port().Templates;
  const std::string Own = filename(D.Script.File->Path).str() + ":";
  auto IsOurs = [&](Node String) { return String.text().contains(Own); };
  auto IsOther = [&](Node String) { return String.text().contains(".py:") && !IsOurs(String); };
  for (Node Argument : python::Tree::of(Setup).root().find("keyword_argument")) {
    const Node Value = Argument.field("value"), Call = Argument.parent().parent();
    if (Argument.field("name").text() != New.SetupKeyword)
      continue;
    const std::vector<Node> Names = python::followVariables(Value).find("string");
    if (llvm::none_of(Names, IsOurs))
      continue;
    if (llvm::count_if(Names, IsOurs) > static_cast<int>(D.Script.Extensions.size()) ||
        llvm::any_of(Names, IsOther) || python::argumentOf(Call, -1, "ext_modules") ||
        python::argumentOf(Call, -1, "cmdclass"))
      return D.refuse(Setup, Argument.begin(), "setup() builds other things too");
    auto [Before, After] = StringRef(New.SetupArgument).split("$scripts");
    D.replace(Setup, {Argument.begin(), Value.begin()}, Before);
    D.replace(Setup, {Value.end(), Value.end()}, After);
    addDefinition(D, Call, New.SetupHelper);
  }
}

} // namespace

void Draft::replace(const SourceFile &File, ByteRange Old, StringRef New) {
  const Edit Added{
      Old.Begin,
      Old.End - Old.Begin,
      {{llvm::join(llvm::to_vector(llvm::split(New, '\n')), lineEnding(File.Text, Old.Begin))}}};
  appendUnique(Files.try_emplace(File.Path, FileEdits{File.Path}).first->second.Edits, Added);
}

void portScripts(Draft &D, ArrayRef<std::string> Bindings) {
  addDefinition(D, D.Script.Extensions.front().Call, D.R.Helper);
  for (auto [E, Binding] : llvm::zip_equal(D.Script.Extensions, Bindings)) {
    const Node Callee = E.Call.field("function");
    portImport(D, Callee);
    if (Callee.text() != D.port().Templates.Function)
      D.replace(*D.Script.File, {Callee.begin(), Callee.end()}, D.port().Templates.Function);
    for (const NamedFile &Source : E.Sources)
      if (auto It = D.NewPaths.find(Source.File); It != D.NewPaths.end())
        replaceEnd(D, Source.String, 2, StringRef(It->second).substr(Source.File->Path.size() - 2));
    for (const NamedFile &Kernel : E.Kernels) {
      portKernelName(D, Kernel);
      if (D.Files.contains(Kernel.File->Path))
        dropCommands(D, *Kernel.File);
    }
    for (Node Flag : E.Standards)
      dropElement(D, Flag);
    addArguments(D, E, Binding);
    portLoader(D, E);
  }
  for (StringRef Path : D.P.files())
    if (filename(Path) == "setup.py" && isUnder(D.Script.File->Path, parentPath(Path)))
      portSetup(D, D.P.file(Path));
}

} // namespace tensorlift::codemod::extensions
