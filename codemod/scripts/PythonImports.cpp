#include "scripts/PythonImports.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {

using python::Node;

static std::vector<Node> findBuilds(const SourceFile &File, StringRef Builder,
                                    const python::Resolver &Names) {
  const Node Root = python::Tree::of(File).root();
  if (llvm::sys::path::filename(File.Path) == "setup.py")
    return {Root};
  auto IsBuilder = [&](const python::Referent &Callee) {
    return llvm::is_contained(llvm::split(Callee.Name, '.'), Builder);
  };
  auto IsFlags = [](Node Argument) { return Argument.field("name").text().ends_with("flags"); };
  std::vector<Node> Calls = Root.find("call");
  std::erase_if(Calls, [&](Node Call) {
    return llvm::none_of(python::argumentsOf(Call), IsFlags) &&
           llvm::none_of(Names.resolve(Call.field("function")), IsBuilder);
  });
  return Calls;
}

std::vector<const SourceFile *> modulesBehindBuilds(ArrayRef<const SourceFile *> Scripts,
                                                    StringRef Builder,
                                                    const python::Resolver &Names) {
  llvm::SetVector<const SourceFile *, std::vector<const SourceFile *>> Modules;
  std::vector<Node> Open;
  for (const SourceFile *File : Scripts)
    llvm::append_range(Open, findBuilds(*File, Builder, Names));
  std::set<Node> Seen;
  while (!Open.empty()) {
    const Node Code = Open.back();
    Open.pop_back();
    std::vector<Node> Reads = Code.find("identifier");
    std::erase_if(Reads, std::not_fn(python::isReference));
    llvm::append_range(Reads, Code.find("attribute"));
    for (Node Read : Reads)
      for (const python::Referent &Meant : Names.resolve(Read)) {
        // The statement around a parameter is the whole function, which is not its value.
        if (!Meant.Binding || Code.contains(Meant.Binding) ||
            Meant.Binding.enclosing({"parameters"}))
          continue;
        if (const Node Statement = python::statementOf(Meant.Binding);
            Seen.insert(Statement).second)
          Open.push_back(Statement);
        Modules.insert(&Meant.Binding.file());
      }
  }
  return Modules.takeVector();
}

bool mayImport(const SourceFile &File, const SourceFile &Module) {
  namespace path = llvm::sys::path;
  const StringRef Stem = path::stem(Module.Path),
                  Name = Stem == "__init__" ? path::filename(path::parent_path(Module.Path)) : Stem;
  return &File != &Module &&
         llvm::any_of(python::Tree::of(File).root().find("identifier"), [&](Node Word) {
           return Word.text() == Name && isInImport(File, Word.begin());
         });
}

bool isInImport(const SourceFile &File, unsigned Offset) {
  return python::statementOf(python::Tree::of(File).nodeAt(Offset))
      .isAny({"import_statement", "import_from_statement"});
}

} // namespace tensorlift::codemod
