#include "edits/Includes.h"

#include "support/Text.h"

namespace tensorlift::codemod {
namespace {

class IncludeEditor {
public:
  explicit IncludeEditor(const SourceFile &File) : Text(File.Text), O(File.outline()) {
    for (const Directive &D : O.Directives)
      if (D.Is == Directive::Include)
        Present.push_back({D.Name, D.Begin, D.InBranch});
  }

  /// Replaces a header in place, so that order and conditions stay as they are.
  void replace(const Finding &F) {
    const Directive &Old = *O.directiveAt(F.Offset);
    Strings Needed = missingAt(*F.Matched->Result, Old.Begin);
    for (const std::string &Name : Needed)
      Present.push_back({Name, Old.Begin, Old.InBranch});
    if (Needed.empty())
      return remove(Old, F);
    Edits.push_back({{F.Offset, F.Length, {{Needed.front()}}}, &F});
    insertAfter(Old, ArrayRef(Needed).drop_front(), F);
  }

  void add(const Finding &F) {
    Strings Needed = missingAt(F.Matched->Includes, F.Offset);
    if (Needed.empty())
      return;
    const Directive *Anchor = anchorFor(F.Offset);
    unsigned Branch = Anchor ? Anchor->InBranch : WholeFile;
    for (const std::string &Name : Needed)
      Present.push_back({Name, Anchor ? Anchor->Begin : 0, Branch});
    if (Anchor)
      return insertAfter(*Anchor, Needed, F);
    // Below any licence comment, which may end on the first line of code.
    unsigned First = O.Tokens.front().Offset;
    unsigned Line = lineBegin(Text, First);
    std::string Lines;
    for (const std::string &Name : Needed)
      Lines.append(directiveFor(Name)).append(lineEnding(Text, First));
    Edits.push_back({{Text.slice(Line, First).trim().empty() ? Line : First, 0, {{Lines}}}, &F});
  }

  std::vector<OwnedEdit> Edits;

private:
  struct Header {
    std::string Name;
    unsigned Offset, Branch;
  };

  /// Those of `Names` that are not included whenever the code at `Offset` is read.
  Strings missingAt(Strings Names, unsigned Offset) const {
    llvm::erase_if(Names, [&](const std::string &Name) {
      return llvm::any_of(Present, [&](const Header &H) {
        return H.Name == Name && H.Offset <= Offset && O.dominates(H.Branch, O.branchAt(Offset));
      });
    });
    return Names;
  }

  /// In quotes if the file quotes another header of that library, whose folder may be found only
  /// so.
  std::string directiveFor(StringRef Name) const {
    auto LibraryOf = [](StringRef Header) { return Header.substr(0, Header.find('/') + 1); };
    bool Quoted =
        Name.contains('.') && llvm::any_of(O.Directives, [&](const Directive &D) {
          return D.Is == Directive::Include && !D.Angled && LibraryOf(D.Name) == LibraryOf(Name);
        });
    return Quoted ? ("#include \"" + Name + "\"").str() : ("#include <" + Name + ">").str();
  }

  /// The last include, or else the header's guard, that is always read before `Offset`.
  const Directive *anchorFor(unsigned Offset) const {
    const Directive *Anchor = nullptr;
    for (const Directive &D : O.Directives) {
      const Branch &In = O.Branches[D.InBranch];
      bool IsGuard = D.Is == Directive::PragmaOnce ||
                     (D.Is == Directive::Define && In.IsIncludeGuard && (&D)[-1].End == In.Begin);
      if ((IsGuard || D.Is == Directive::Include) && D.AtFileScope && D.End <= Offset &&
          O.dominates(D.InBranch, O.branchAt(Offset)))
        Anchor = &D;
    }
    return Anchor;
  }

  /// The end of the directive's last line, before the line end and past any comment.
  unsigned endOfLine(const Directive &D) const {
    size_t End = D.End;
    for (StringRef Rest = Text.substr(End); Rest.ltrim(" \t").starts_with("/*");
         Rest = Text.substr(End))
      End = Text.size() - Rest.split("*/").second.size();
    return std::min(Text.size(), Text.find_first_of("\r\n", End));
  }

  void insertAfter(const Directive &D, ArrayRef<std::string> Names, const Finding &Owner) {
    StringRef Indent = Text.slice(lineBegin(Text, D.Begin), D.Begin);
    if (!Indent.trim().empty())
      Indent = "";
    unsigned End = endOfLine(D);
    std::string Ending = lineEnding(Text, D.End).str();
    std::string Lines;
    for (const std::string &Name : Names)
      if (End == Text.size())
        Lines.append(Ending).append(Indent).append(directiveFor(Name));
      else
        Lines.append(Indent).append(directiveFor(Name)).append(Ending);
    if (!Lines.empty())
      Edits.push_back({{static_cast<unsigned>(lineEnd(Text, End)), 0, {{Lines}}}, &Owner});
  }

  /// Takes the whole line unless a comment shares it.
  void remove(const Directive &D, const Finding &Owner) {
    unsigned Begin = lineBegin(Text, D.Begin), End = lineEnd(Text, D.End);
    if (!Text.slice(Begin, D.Begin).trim().empty() || !Text.slice(D.End, End).trim().empty()) {
      Begin = D.Begin;
      End = Text.find_first_not_of(" \t", D.End);
    }
    End = std::min<size_t>(End, Text.size());
    Edits.push_back({{Begin, End - Begin}, &Owner});
  }

  StringRef Text;
  const Outline &O;
  std::vector<Header> Present;
};

} // namespace

std::vector<OwnedEdit> includeEdits(ArrayRef<const Finding *> Findings) {
  auto IsHeader = [](const Finding *F) { return F->Matched->Kind == RuleKind::Header; };
  if (llvm::none_of(Findings,
                    [&](const Finding *F) { return IsHeader(F) || !F->Matched->Includes.empty(); }))
    return {};
  IncludeEditor Editor(*Findings.front()->File);
  for (const Finding *F : llvm::make_filter_range(Findings, IsHeader))
    Editor.replace(*F);
  for (const Finding *F : Findings)
    Editor.add(*F);
  return std::move(Editor.Edits);
}

} // namespace tensorlift::codemod
