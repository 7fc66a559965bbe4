#include "edits/Includes.h"

#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

class IncludeEditor {
public:
  explicit IncludeEditor(const SourceFile &File)
      : File(File), Path(File.Path), Text(File.Text), O(File.outline()) {
    for (const Directive &D : O.Directives)
      if (D.Kind == Directive::Include)
        Present.push_back({D.Name, D.Begin, D.InBranch});
  }

  /// Replaces a header in place, so that order and conditions stay as they are.
  void replace(const UseEdits &Part) {
    const Directive &Old = *O.directiveAt(Part.Offset);
    Strings Needed = missingAt(*Part.NewHeaders, Old.Begin);
    for (const std::string &Name : Needed)
      Present.push_back({Name, Old.Begin, Old.InBranch});
    if (Needed.empty())
      return remove(Old, Part);
    Edits.push_back({{Part.Offset, Part.Length, {{Needed.front()}}}, &Part});
    insertAfter(Old, directivesFor(ArrayRef(Needed).drop_front()), Part);
  }

  void add(const UseEdits &Part) {
    Strings Needed = missingAt(Part.Includes, Part.Offset);
    insertBefore(Part, Needed, directivesFor(Needed));
  }

  /// Defines the rule's helper once, after the includes.
  void addHelper(const UseEdits &Part) {
    std::string Helper = Part.Helper.str();
    if (Helper.empty() || missingAt({Helper}, Part.Offset).empty())
      return;
    Strings Lines = {""};
    for (StringRef Line : llvm::split(Helper, '\n'))
      Lines.push_back(Line.str());
    insertBefore(Part, Helper, std::move(Lines));
  }

  unsigned depthAt(unsigned Offset) const {
    unsigned Depth = 0;
    for (unsigned I = O.branchAt(Offset); I != WholeFile; I = O.Branches[I].Parent)
      ++Depth;
    return Depth;
  }

  std::vector<OwnedEdit> Edits;

private:
  struct Header {
    std::string Name;
    unsigned Offset, Branch;
  };

  /// The branch's whole test, as `#if` would spell it.
  std::string testOf(unsigned Index) const {
    Strings Parts;
    for (unsigned I = Index; I != WholeFile; I = O.Branches[I].Previous) {
      const Branch &B = O.Branches[I];
      ArrayRef<Token> Line = O.tokensIn(O.directiveAt(B.Begin - 1)->Begin, B.Begin);
      if (B.Condition.empty() || Line.size() < 3)
        continue;
      StringRef Written = Text.slice(Line[2].Offset, B.Begin), Word = Line[1].text(Text);
      std::string Test =
          !Word.ends_with("def")
              ? Written.str()
              : (Word.ends_with("ndef") ? "!defined(" : "defined(") + Written.str() + ")";
      Parts.push_back(I != Index                ? "!(" + Test + ")"
                      : B.Previous != WholeFile ? "(" + Test + ")"
                                                : Test);
    }
    return llvm::join(llvm::reverse(Parts), " && ");
  }

  /// Whether `Outer` is active whenever `Inner` is, if a repeated test has the same outcome.
  bool isImplied(unsigned Outer, unsigned Inner) const {
    if (O.dominates(Outer, Inner))
      return true;
    for (unsigned I = Inner; I != WholeFile; I = O.Branches[I].Parent)
      if (testOf(I) == testOf(Outer))
        return isImplied(O.Branches[Outer].Parent, Inner);
    return false;
  }

  /// Puts the lines under the tests that lead from `Home` to `Use`. A build that takes another
  /// branch may not have the header at all.
  Strings underSameTests(Strings Lines, unsigned Home, unsigned Use) const {
    for (unsigned I = Use; I != WholeFile; I = O.Branches[I].Parent)
      if (!O.Branches[I].IsIncludeGuard && !isImplied(I, Home)) {
        Lines.insert(Lines.begin(), "#if " + testOf(I));
        Lines.emplace_back("#endif");
      }
    return Lines;
  }

  /// Those of `Names` that are not included whenever the code at `Offset` is read.
  Strings missingAt(Strings Names, unsigned Offset) const {
    llvm::erase_if(Names, [&](const std::string &Name) {
      return Path.ends_with("/" + Name) || llvm::any_of(Present, [&](const Header &H) {
               return H.Name == Name && H.Offset <= Offset &&
                      isImplied(H.Branch, O.branchAt(Offset));
             });
    });
    return Names;
  }

  /// In quotes if the file always quotes that library, whose folder may be found only so.
  std::string directiveFor(StringRef Name) const {
    auto LibraryOf = [](StringRef Header) { return Header.substr(0, Header.find('/') + 1); };
    auto Includes = [&](bool Angled) {
      return llvm::any_of(O.Directives, [&](const Directive &D) {
        return D.Kind == Directive::Include && D.Angled == Angled &&
               LibraryOf(D.Name) == LibraryOf(Name);
      });
    };
    bool Quoted = Name.contains('/') && Includes(/*Angled=*/false) && !Includes(/*Angled=*/true);
    return Quoted ? ("#include \"" + Name + "\"").str() : ("#include <" + Name + ">").str();
  }

  Strings directivesFor(ArrayRef<std::string> Names) const {
    Strings Lines;
    for (const std::string &Name : Names)
      Lines.push_back(directiveFor(Name));
    return Lines;
  }

  /// Inserts the lines that provide `Names` where they are always read before the use.
  void insertBefore(const UseEdits &Part, ArrayRef<std::string> Names, Strings Lines) {
    if (Names.empty())
      return;
    const Directive *Anchor = anchorFor(Part.Offset);
    for (const std::string &Name : Names)
      Present.push_back({Name, Anchor ? Anchor->Begin : 0, O.branchAt(Part.Offset)});
    Lines = underSameTests(std::move(Lines), Anchor ? Anchor->InBranch : WholeFile,
                           O.branchAt(Part.Offset));
    if (Anchor)
      return insertAfter(*Anchor, Lines, Part);
    // Below any licence comment, which may end on the first line of code.
    unsigned First = O.Tokens.front().Offset;
    unsigned Line = lineBegin(Text, First);
    StringRef Ending = lineEnding(Text, First);
    Edits.push_back({{Text.slice(Line, First).trim().empty() ? Line : First,
                      0,
                      {{llvm::join(Lines, Ending) + Ending.str()}}},
                     &Part});
  }

  /// The last include, or else the header's guard, that is always read before `Offset`.
  const Directive *anchorFor(unsigned Offset) const {
    const Directive *Anchor = nullptr;
    for (const Directive &D : O.Directives) {
      bool IsGuard = D.Kind != Directive::Conditional && O.isPartOfGuard(D);
      if ((IsGuard || D.Kind == Directive::Include) && D.End <= Offset &&
          !File.enclosingBracket(*O.tokenAt(D.Begin)) && isImplied(D.InBranch, O.branchAt(Offset)))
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

  void insertAfter(const Directive &D, ArrayRef<std::string> Lines, const UseEdits &Owner) {
    if (Lines.empty())
      return;
    StringRef Indent = Text.slice(lineBegin(Text, D.Begin), D.Begin);
    if (!Indent.trim().empty())
      Indent = "";
    unsigned End = endOfLine(D);
    std::string Ending = lineEnding(Text, D.End).str();
    std::string Block = Indent.str() + llvm::join(Lines, Ending + Indent.str());
    Edits.push_back({{static_cast<unsigned>(lineEnd(Text, End)),
                      0,
                      {{End == Text.size() ? Ending + Block : Block + Ending}}},
                     &Owner});
  }

  void remove(const Directive &D, const UseEdits &Owner) {
    auto [Begin, End] = rangeToRemove(Text, D.Begin, D.End);
    Edits.push_back({{Begin, End - Begin}, &Owner});
  }

  const SourceFile &File;
  StringRef Path, Text;
  const Outline &O;
  std::vector<Header> Present;
};

} // namespace

std::vector<OwnedEdit> includeEdits(ArrayRef<const UseEdits *> Uses) {
  auto IsHeader = [](const UseEdits *Part) { return Part->NewHeaders.has_value(); };
  if (llvm::none_of(Uses, [&](const UseEdits *Part) {
        return IsHeader(Part) || !Part->Includes.empty() || !Part->Helper.empty();
      }))
    return {};
  IncludeEditor Editor(*Uses.front()->File);
  for (const UseEdits *Part : llvm::make_filter_range(Uses, IsHeader))
    Editor.replace(*Part);
  // The least conditional use goes first, since what it adds serves the others too.
  std::vector<const UseEdits *> Ordered = Uses;
  std::ranges::stable_sort(Ordered, {},
                           [&](const UseEdits *Part) { return Editor.depthAt(Part->Offset); });
  for (const UseEdits *Part : Ordered)
    Editor.add(*Part);
  for (const UseEdits *Part : Ordered)
    Editor.addHelper(*Part);
  return std::move(Editor.Edits);
}

} // namespace tensorlift::codemod
