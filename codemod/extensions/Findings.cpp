#include "extensions/Findings.h"

#include "support/Files.h"
#include "support/Text.h"

#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod::extensions {
namespace {

/// The word that starts at or after `Offset` on its line, as a use of the rule.
Use useAt(const SourceFile &File, unsigned Offset, const Rule &R) {
  auto IsPart = [](char C) { return clang::isAsciiIdentifierContinue(C); };
  const StringRef Text = File.Text;
  Offset = std::min(Text.find_if(IsPart, Offset), Text.size());
  return {&File, Offset, static_cast<unsigned>(Text.substr(Offset).take_while(IsPart).size()), &R};
}

/// For a header that counted on the old builder's includes. They go above the comment that belongs
/// to its first declaration.
Edit firstIncludes(const SourceFile &File, ArrayRef<std::string> Headers) {
  const StringRef Text = File.Text, Ending = lineEnding(Text, 0);
  const unsigned Start = lineBegin(Text, 0), Code = File.outline().Tokens.front().Offset;
  unsigned At = lineBegin(Text, Code);
  while (At != Start && !lineAt(Text, At - 1).trim().empty())
    At = lineBegin(Text, At - 1);
  if (Text.take_front(At).count("/*") != Text.take_front(At).count("*/"))
    At = Start;
  std::string Lines;
  for (const std::string &Name : Headers)
    Lines += "#include <" + Name + ">" + Ending.str();
  return {At, 0, {{Lines + Ending.str()}}};
}

UseEdits editsOf(const FileEdits &Changes, const Draft &D) {
  const SourceFile &File = D.P.file(Changes.Path);
  UseEdits Part{{}, Changes.Edits, Changes.Includes};
  llvm::sort(Part.Edits);
  static_cast<Use &>(Part) = useAt(File,
                                   &File == D.Script.File ? D.Script.Extensions.front().Call.begin()
                                                          : Part.Edits.front().Offset,
                                   D.R);
  if (File.outline().Directives.empty() && !Part.Includes.empty() && Changes.Helpers.empty())
    Part.Edits.insert(Part.Edits.begin(), firstIncludes(File, std::exchange(Part.Includes, {})));
  // A fix only points to its helper.
  struct Helpers : std::set<std::string> {};
  Part.Helper = *File.memo<Helpers>().insert(llvm::join(Changes.Helpers, "\n\n")).first;
  return Part;
}

/// A finding that is not at one of the old types, functions or headers is about the builder.
Finding describe(Finding F, const Draft &D) {
  const CApi &Api = *D.port().Api;
  const StringRef Word = StringRef(F.File->Text).substr(F.Offset, F.Length);
  const Directive *Include =
      F.File == D.Script.File ? nullptr : F.File->outline().directiveAt(F.Offset);
  if (const Strings *Headers = Include ? newHeadersFor(*Include, Api) : nullptr) {
    F.OldSpelling = Include->Name;
    F.NewSpelling = Headers->empty() ? Api.Class : llvm::join(*Headers, ", ");
  } else if (Api.Handles.contains(Word) || Api.Translations.contains(Word)) {
    F.OldSpelling = Word;
    F.NewSpelling = Api.Class;
  }
  return F;
}

} // namespace

void checkOwnership(Draft &D, const FileSet &Reached) {
  std::set<const SourceFile *, ByPath> Changed;
  for (const std::string &Path : llvm::make_first_range(D.Files))
    Changed.insert(&D.P.file(Path));
  for (const SourceFile *File : Reached)
    if (D.NewPaths.contains(File) ||
        llvm::any_of(File->outline().Directives, [&](const Directive &I) {
          return File->Owner != Ownership::Foreign && newHeadersFor(I, *D.port().Api);
        }))
      Changed.insert(File);
  for (const SourceFile *File : Changed)
    if (File->Owner != Ownership::Given)
      D.refuse(*D.Script.File, D.Script.Extensions.front().Call.begin(),
               displayPath(File->Path) + " has to change, and is not among the files to fix");
}

std::shared_ptr<const Fix> makeFix(const Draft &D, const FileSet &Reached) {
  Fix Whole;
  for (const FileEdits &Changes : llvm::make_second_range(D.Files))
    Whole.Uses.push_back(editsOf(Changes, D));
  for (const SourceFile *File : Reached)
    for (const Directive &Include : File->outline().Directives)
      if (const Strings *Headers = newHeadersFor(Include, *D.port().Api);
          Headers && File->Owner == Ownership::Given)
        Whole.Uses.push_back(
            {{File, Include.NameOffset, static_cast<unsigned>(Include.Name.size()), &D.R},
             {},
             {},
             {},
             *Headers});
  std::ranges::sort(Whole.Uses, {}, &Use::key);
  for (const Use &At : Whole.Uses)
    Whole.Prerequisites.push_back({Prerequisite::ChangesTogether, At});
  for (const auto &[File, Path] : D.NewPaths)
    Whole.Operations.push_back({FileOperation::Rename, File, Path});
  for (const auto &[Path, Text] : D.Created)
    Whole.Operations.push_back({FileOperation::Create, nullptr, Path, Text});
  return std::make_shared<const Fix>(std::move(Whole));
}

bool isOverwritten(const Finding &F, const Draft &D) {
  auto It = D.Files.find(F.File->Path);
  return It != D.Files.end() && llvm::any_of(It->second.Edits, [&](const Edit &E) {
           return E.Offset <= F.Offset && F.Offset < E.end();
         });
}

std::vector<Finding> reportFix(const Draft &D, const std::shared_ptr<const Fix> &Whole) {
  std::vector<Finding> Found;
  for (const UseEdits &At : Whole->Uses) {
    Found.push_back(describe({At, Fix()}, D));
    Found.back().Proposed = Whole;
  }
  return Found;
}

std::vector<Finding> reportObstacles(const Draft &D) {
  std::vector<Finding> Found;
  auto Add = [&](const Use &At, const std::string &Why) {
    if (llvm::none_of(Found, [&](const Finding &F) { return F.key() == At.key(); }))
      Found.push_back(describe({At, Reason{Reason::NoSafeEdit, Why}}, D));
  };
  for (const Obstacle &O : D.Obstacles)
    if (const SourceFile &File = D.P.file(O.Path); File.Owner == Ownership::Given)
      Add(useAt(File, O.Offset, D.R),
          O.Function.empty() ? O.Why : "all of '" + O.Function + "' is manual, since " + O.Why);
  if (!D.Script.Extensions.empty() &&
      llvm::none_of(Found, [&](const Finding &F) { return F.File == D.Script.File; })) {
    const Obstacle &First = D.Obstacles.front();
    Add(useAt(*D.Script.File, D.Script.Extensions.front().Call.begin(), D.R),
        "an extension is ported whole, and " + D.P.file(First.Path).place(First.Offset) +
            " cannot be");
  }
  return Found;
}

} // namespace tensorlift::codemod::extensions
