#include "python/Resolver.h"

#include "support/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod::python {
namespace {

namespace path = llvm::sys::path;

void merge(Referents &All, const Referents &More) {
  for (const Referent &R : More)
    appendUnique(All, R);
}

/// How many folders, from the root down, two paths have in common.
size_t sharedFolders(StringRef A, StringRef B) {
  return std::count(A.begin(), std::ranges::mismatch(A, B).in1, '/');
}

} // namespace

std::string dottedName(Node Name) {
  std::string Dotted;
  llvm::copy_if(Name.text(), std::back_inserter(Dotted),
                [](char C) { return !llvm::isSpace(C) && C != '\\'; });
  return Dotted;
}

Resolver::Resolver(ArrayRef<std::string> Paths, std::function<const SourceFile &(StringRef)> Open)
    : Open(std::move(Open)) {
  for (StringRef Path : Paths) {
    StringRef Module = Path;
    if (!Module.consume_back("/__init__.py") && !Module.consume_back(".py"))
      continue;
    for (StringRef Above = Module; !Above.empty() && Files.try_emplace(Above).second;
         Above = path::parent_path(Above))
      ByName[path::filename(Above)].push_back(Above.str());
    Files[Module] = Path;
  }
}

const Tree *Resolver::treeOf(StringRef Module) const {
  std::string Path = Files.lookup(Module);
  return Path.empty() ? nullptr : &Tree::of(Open(Path));
}

Referents Resolver::findModule(StringRef Dotted, const SourceFile &Importer) const {
  // `import package.__init__` runs the package's file once more.
  if (const auto [Package, Last] = Dotted.rsplit('.'); Last == "__init__")
    Dotted = Package.ltrim('.').empty() ? Dotted.drop_back(Last.size()) : Package;
  StringRef Name = Dotted.ltrim('.');
  std::string Tail = Name.empty() ? "" : "/" + Name.str();
  llvm::replace(Tail, '.', '/');
  if (Name != Dotted) {
    std::string Package = Importer.Path;
    for (size_t Level = Name.size(); Level != Dotted.size(); ++Level)
      Package = parentPath(Package);
    return {{.Module = Package + Tail}};
  }
  // Scripts change `sys.path` as they like, so any folder may be on it. The nearest is meant.
  Referents Nearest = {{.Name = Name.str()}};
  size_t Best = 0;
  auto Candidates = ByName.find(path::filename(Tail));
  if (Candidates == ByName.end())
    return Nearest;
  for (StringRef Module : Candidates->second) {
    StringRef Folder = Module;
    if (!Folder.consume_back(Tail) || Files.lookup(Module) == Importer.Path)
      continue;
    size_t Nearness =
        2 * sharedFolders(Folder.str() + "/", Importer.Path) + isUnder(Importer.Path, Folder);
    if (Nearness > Best)
      Nearest.clear();
    if (Nearness >= Best)
      Nearest.push_back({Name.str(), Module.str()});
    Best = std::max(Best, Nearness);
  }
  return Nearest;
}

Referents Resolver::resolveMember(const Referents &Objects, StringRef Name) const {
  Referents All;
  for (const Referent &Object : Objects) {
    const Tree *File = treeOf(Object.Module);
    Referents Found = File ? resolveBindings(bindingsIn(File->root(), Name)) : Referents();
    std::string Dotted = Object.Name.empty() ? "" : Object.Name + "." + Name.str();
    if (std::string Below = Object.Module + "/" + Name.str();
        Found.empty() && !Object.Module.empty() && Files.contains(Below))
      Found = {{Dotted, Below}};
    if (Found.empty() && File)
      Found = resolveStarred(*File, Name);
    merge(All, Found.empty() ? Referents{{Dotted}} : Found);
  }
  return All;
}

Referents Resolver::resolveStarred(const Tree &File, StringRef Name) const {
  Referents Known, Possible;
  if (Name.starts_with("_") || !Pending.emplace(File.root(), Name).second)
    return {};
  llvm::scope_exit Done([&] { Pending.erase({File.root(), Name}); });
  for (Node Module : starImportsOf(File))
    for (const Referent &R : resolveMember(findModule(dottedName(Module), File.File), Name))
      if (R != Referent())
        appendUnique(R.Binding || !R.Module.empty() ? Known : Possible, R);
  return Known.empty() ? Possible : Known;
}

Referents Resolver::resolveBinding(Node Binding) const {
  Node Import = Binding.enclosing({"import_statement", "import_from_statement"});
  Node Imported = Binding.role() == "alias" ? Binding.parent().field("name") : Binding;
  if (Import.is("import_statement"))
    return findModule(dottedName(Imported), Binding.file());
  if (Import)
    return resolveMember(findModule(dottedName(Import.field("module_name")), Binding.file()),
                         Imported.text());
  Node Value = withoutParentheses(assignedValue(Binding));
  if (Value.isAny({"identifier", "attribute"}))
    if (Referents Aliased = resolve(Value); Aliased != Referents(1))
      return Aliased;
  return {{.Binding = Binding}};
}

Referents Resolver::resolveBindings(ArrayRef<Node> Bindings) const {
  Referents All;
  for (Node Binding : Bindings)
    if (Pending.emplace(Binding, "").second) {
      merge(All, resolveBinding(Binding));
      Pending.erase({Binding, ""});
    }
  return All;
}

Referents Resolver::resolve(Node Expression) const {
  Expression = withoutParentheses(Expression);
  std::vector<StringRef> Members;
  for (; Expression.is("attribute"); Expression = withoutParentheses(Expression.field("object")))
    Members.push_back(Expression.field("attribute").text());
  if (!Expression.is("identifier"))
    return Referents(1);

  Referents Found = isReference(Expression) ? resolveBindings(reachingBindings(Expression))
                                            : resolveBindings(Expression);
  if (Found.empty()) {
    Found = resolveStarred(Expression.tree(), Expression.text());
    if (Found.empty() || (!Found.front().Binding && Found.front().Module.empty()))
      Found.push_back({"builtins." + Expression.text().str()});
  }
  for (StringRef Member : llvm::reverse(Members))
    Found = resolveMember(Found, Member);
  return Found;
}

bool Resolver::refersTo(Node Expression, StringRef Name) const {
  return llvm::any_of(resolve(Expression), [&](const Referent &R) { return R.Name == Name; });
}

} // namespace tensorlift::codemod::python
