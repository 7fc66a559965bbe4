#include "findings/Python.h"

#include "python/Editing.h"
#include "python/Guards.h"
#include "python/VersionTest.h"
#include "scripts/Requirements.h"
#include "scripts/Script.h"
#include "support/Files.h"
#include "support/Text.h"
#include "support/Words.h"
#include "target/Environments.h"
#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

using python::Port;
using python::Ports;

python::Program programOf(const Project &P) {
  return {P.files(), [&](StringRef Path) -> const SourceFile & { return P.file(Path); }};
}

template <typename Form>
bool hasForm(const Rule &R) {
  const auto *M = R.matcher<PythonMatcher>();
  return M && std::holds_alternative<Form>(M->Form);
}

/// Goes by the text alone, which is enough for a summary.
bool imports(const SourceFile &File, StringRef Package) {
  return File.Owner == Ownership::Given && (containsWord(File.Text, "import " + Package.str()) ||
                                            containsWord(File.Text, "from " + Package.str()));
}

void findSpellings(const python::Program &Code, const Rule &R, std::vector<Finding> &Found) {
  StringRef Module = R.subject();
  for (const SourceFile *File : Code.files()) {
    if (File->Owner != Ownership::Given && File->Owner != Ownership::Generated)
      continue;
    if (StringRef(File->Text).contains(Module))
      for (unsigned Offset : Script(*File).findDottedName(Module))
        Found.emplace_back(Use{File, Offset, static_cast<unsigned>(Module.size()), &R},
                           reasonToSkip(*File).value_or(Reason{Reason::OnlyAdvice, R.Advice}));
  }
}

void findPins(const Project &P, const Rule &R, const Target &T, std::vector<Finding> &Found) {
  auto Open = [&](StringRef Path) -> const SourceFile & { return P.file(Path); };
  for (const Requirement &Each : findRequirements(P.files(), Open))
    if (python::excludes(Each.Text, R.matcher<PythonMatcher>()->package(), T.Version))
      Found
          .emplace_back(Use{Each.File, Each.Offset, static_cast<unsigned>(Each.Text.size()), &R},
                        reasonToSkip(*Each.File).value_or(Reason{Reason::OnlyAdvice, R.Advice}))
          .OldSpelling = Each.Text;
}

/// A comment or a docstring does not count, since the name may be an everyday word.
bool hasIdentifier(const SourceFile &File, StringRef Name) {
  return containsWord(File.Text, Name) &&
         !python::identifiersIn(python::Tree::of(File).root(), Name).empty();
}

/// Whether it names a builder of the library, or the class that wrappers derive from.
bool isWrapperOrScript(const SourceFile &File, const Target &T, const RuleSet &Rules) {
  return (!T.BuiltBy.Module.empty() && containsWord(File.Text, T.BuiltBy.Module)) ||
         llvm::any_of(Rules.active(), [&](const Rule *R) {
           if (hasForm<PythonMatcher::Spelled>(*R))
             return StringRef(File.Text).contains(R->subject());
           return hasForm<PythonMatcher::StaticMethods>(*R) &&
                  hasIdentifier(File, python::lastName(python::namesOf(*R).front()));
         });
}

Ports findPorts(const python::Program &Code, const Toolchain &Tools, const RuleSet &Rules) {
  Ports All;
  std::vector<const Rule *> RemovedNames;
  for (const Rule *R : Rules.active())
    if (const auto *M = R->matcher<PythonMatcher>())
      std::visit(
          makeVisitor(
              [](const PythonMatcher::Spelled &) {},
              [&](const PythonMatcher::Removed &) { RemovedNames.push_back(R); },
              [&](const PythonMatcher::RefusedVersion &) {
                llvm::append_range(All, python::findRefusals(Code, *R, Tools.targetOf(*R).Version));
              },
              [&](const auto &Form) { llvm::append_range(All, python::port(Code, *R, Form)); }),
          M->Form);
  llvm::append_range(All, python::portRemovedNames(Code, RemovedNames));
  std::erase_if(All, [&](const Port &P) {
    return P.Matched->matcher<PythonMatcher>()->InWrappers &&
           !isWrapperOrScript(P.At.file(), Tools.targetOf(*P.Matched), Rules) &&
           !Code.importsExtension(P.At.tree());
  });
  return All;
}

/// Whether a `try` makes up for the use. One whose handler needs porting too does not.
bool isTried(python::Node Place, StringRef Package, const Ports &All) {
  python::Node Try = python::tryAround(Place);
  return python::isFallback(Place, Package) ||
         (Try && llvm::none_of(All, [&](const Port &Other) {
            return Other.At.enclosing({"except_clause"}).parent() == Try;
          }));
}

/// The form of a rule that applies in only some Python environments, or null.
const PythonMatcher::Removed *goneFromSome(const PythonMatcher &M) {
  const auto *Form = std::get_if<PythonMatcher::Removed>(&M.Form);
  return Form && (Form->IfMissing || !Form->GoneFromPython.empty()) ? Form : nullptr;
}

/// Whether the target is installed in a Python environment, and that has no such module.
bool isMissing(StringRef Module, const PythonMatcher::Removed &Form, const Target &T) {
  if (T.IncludeDirs.empty())
    return false;
  // The headers are in the target's package, or in the prefix that holds it.
  std::string Prefix = prefixAbove(T.IncludeDirs.front());
  Strings Folders = packageFolders(Prefix.empty() ? parentPath(T.IncludeDirs.front()) : Prefix);
  const std::string Path = llvm::join(llvm::split(Module, '.'), "/");
  return !Folders.empty() && llvm::none_of(Folders, [&](StringRef Folder) {
    return isFile(Folder + "/" + Path + "/__init__.py") || isFile(Folder + "/" + Path + ".py");
  }) && llvm::any_of(Folders, [&](StringRef Folder) {
    return pythonVersionOf(Folder) >= Form.GoneFromPython;
  });
}

std::optional<Reason> reasonAgainst(const Port &P, const Ports &All, const python::Program &Code,
                                    const Target &T) {
  const Rule &R = *P.Matched;
  const PythonMatcher &M = *R.matcher<PythonMatcher>();
  const StringRef Package = M.package();
  if (const auto *Form = goneFromSome(M); Form && !isMissing(M.Name, *Form, T))
    return Reason{Reason::OutOfReach};
  if (std::optional<Reason> Why = reasonToSkip(P.At.file()))
    return Why;
  python::Node Place = P.Group ? P.Group : P.At;
  const bool IsOwn = python::isAboutTarget(R);
  const std::string Library = IsOwn ? T.Library : Package.str();
  // A syntax error counts even in a branch that is not taken.
  if (!hasForm<PythonMatcher::Python2>(R) && !hasForm<PythonMatcher::ReservedKeyword>(R) &&
      python::isGuarded(Code, Place, Package, IsOwn ? T.Version : llvm::VersionTuple()))
    return Reason{Reason::KeptForOtherVersions, "it is there for other versions of " + Library};
  bool FailsAtOnce = hasForm<PythonMatcher::Removed>(R) || hasForm<PythonMatcher::Flag>(R) ||
                     hasForm<PythonMatcher::TooFewArguments>(R);
  if (FailsAtOnce && isTried(Place, Package, All))
    return Reason{Reason::KeptForOtherVersions, "a 'try' allows for other versions of " + Library};
  if (std::string Why = T.whyTooNew(R.Since); !Why.empty())
    return Reason{!T.Version.empty() && T.Version < R.Since ? Reason::NothingToMoveTo
                                                            : Reason::NoReplacement,
                  Why};
  if (!P.Obstacle.empty())
    return Reason{P.Obstacle == R.Advice ? Reason::OnlyAdvice : Reason::NoSafeEdit, P.Obstacle};
  if (python::statementOf(P.At).hasError())
    return Reason{Reason::NoSafeEdit, "the statement has a syntax error"};
  return std::nullopt;
}

/// Sets the obstacle of all ports in a file that would have more syntax errors after them.
void checkSyntax(Ports &All) {
  std::map<const SourceFile *, std::vector<Port *>> ByFile;
  for (Port &P : All)
    if (P.Obstacle.empty())
      ByFile[&P.At.file()].push_back(&P);
  for (auto &[File, InFile] : ByFile) {
    std::vector<Edit> Edits;
    for (const Port *P : InFile)
      llvm::append_range(Edits, P->Edits);
    SourceFile After(File->Path,
                     python::edited(*File, {0, static_cast<unsigned>(File->Text.size())}, Edits),
                     File->Owner);
    if (python::Tree::of(After).countErrors() > python::Tree::of(*File).countErrors())
      for (Port *P : InFile)
        P->Obstacle = "the edits of this file would cause a syntax error";
  }
}

Finding findingOf(const Port &P, std::optional<Reason> Why) {
  Use At{&P.At.file(), P.At.begin(), P.At.end() - P.At.begin(), P.Matched};
  // A patch would show the line of an edit that changes nothing.
  std::vector<Edit> Edits = P.Edits;
  std::erase_if(Edits, [&](const Edit &E) {
    return StringRef(At.File->Text).substr(E.Offset, E.Length) == E.Pieces.front().Text;
  });
  Finding F = Why ? Finding(At, std::move(*Why)) : Finding(At, Fix{{{At, Edits, P.Imports}}});
  if (!P.Old.empty())
    F.OldSpelling = P.Old;
  if (!P.New.empty())
    F.NewSpelling = P.New;
  if (P.Group)
    F.Group = python::placeOf(P.Group);
  return F;
}

} // namespace

std::vector<Finding> findInPython(const Project &P, const Toolchain &Tools, const RuleSet &Rules) {
  python::Program Code = programOf(P);
  std::vector<Finding> Found;
  for (const Rule *R : Rules.active())
    if (hasForm<PythonMatcher::Spelled>(*R))
      findSpellings(Code, *R, Found);
    else if (hasForm<PythonMatcher::RefusedVersion>(*R))
      findPins(P, *R, Tools.targetOf(*R), Found);
  Ports All = findPorts(Code, Tools, Rules);
  checkSyntax(All);
  for (const Port &Each : All)
    Found.push_back(findingOf(Each, reasonAgainst(Each, All, Code, Tools.targetOf(*Each.Matched))));
  return Found;
}

bool hasPythonClients(const Project &P, const RuleSet &Rules) {
  llvm::StringSet<> Packages;
  for (const Rule *R : Rules.active())
    if (const auto *M = R->matcher<PythonMatcher>(); M && !goneFromSome(*M))
      Packages.insert(M->package());
  return llvm::any_of(programOf(P).files(), [&](const SourceFile *File) {
    return !StringRef(File->Path).ends_with("/setup.py") &&
           llvm::any_of(Packages.keys(), [&](StringRef Name) { return imports(*File, Name); });
  });
}

std::string describeOtherPython(const Project &P, const Toolchain &Tools, const RuleSet &Rules) {
  const auto *Wrapping = llvm::find_if(
      Rules.active(), [](const Rule *R) { return hasForm<PythonMatcher::StaticMethods>(*R); });
  if (Wrapping == Rules.active().end())
    return "";
  const PythonMatcher &M = *(*Wrapping)->matcher<PythonMatcher>();
  const Target &T = Tools.targetOf(**Wrapping);
  const python::Program Code = programOf(P);
  Strings Paths;
  for (const SourceFile *File : Code.files())
    if (imports(*File, M.package()) && !isWrapperOrScript(*File, T, Rules))
      Paths.push_back(displayPath(File->Path));
  if (Paths.empty())
    return "";
  return "only wrappers and build scripts are ported in full; other code that uses " + T.Library +
         " may need changes by hand: " +
         llvm::join(shortened(std::move(Paths), "more Python file"), ", ");
}

} // namespace tensorlift::codemod
