#include "source/Scopes.h"

#include "source/Language.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

using Words = ArrayRef<StringRef>;

/// The tokens of a bracket that `Rest` starts with, or else its first token.
Words firstGroup(Words Rest) {
  int Close = depthChange(Rest.front(), "([") <= 0
                  ? 0
                  : Brackets(Rest.size(), [&](int I) { return Rest[I]; }).partnerOf(0);
  return Close == Brackets::None ? Rest : Rest.take_front(Close + 1);
}

bool isName(StringRef Word) {
  return isIdentifier(Word) || (!llvm::isASCII(Word) && !Word.ends_with("\""));
}

bool isMacroLike(StringRef Word) { return isIdentifier(Word) && Word.upper() == Word; }

/// What the start of a declaration, up to its `{` or `;`, declares.
struct Head {
  std::string Name;
  /// Whether its braces hold further declarations.
  bool HasMembers = false;
};

Head readHead(Words Rest) {
  if (llvm::is_contained(Rest, "namespace") ||
      (Rest.size() >= 2 && Rest.take_back(2).front() == "extern"))
    return {"", true};
  std::string Name, MacroCall;
  StringRef Previous;
  bool IsClass = false;
  int Angles = 0;
  for (Words Group; !Rest.empty(); Rest = Rest.drop_front(Group.size())) {
    Group = firstGroup(Rest);
    StringRef Word = Group.front();
    bool Nested = Angles > 0;
    Angles += Nested ? angleDepthChange(Word) : Word.count('<');
    if (Nested || Angles > 0)
      continue;
    if (Word == "operator") {
      Words Symbol = Rest.take_until([](StringRef W) { return W == "("; });
      return {(Previous == "::" ? Name : "") + llvm::join(Symbol, "")};
    }
    if (Word == "=" || (Word == ":" && (IsClass || !MacroCall.empty())))
      return {IsClass || MacroCall.empty() ? Name : MacroCall, IsClass};
    if (Word == "(" && isMacroLike(Name) && Previous == Name)
      MacroCall = Name + llvm::join(Group, "");
    else if (Word == "(" && isName(Previous) && !Previous.starts_with("__"))
      return {Name};
    IsClass |= Word == "class" || Word == "struct" || Word == "union";
    if (Word == "::" || Word == "~" || (isName(Word) && Word != "final"))
      Name = (Word == "::" || Previous == "::" || Previous == "~" ? Name : "") + Word.str();
    else if (!IsClass)
      Name.clear();
    Previous = Word;
  }
  return {IsClass ? Name : MacroCall, IsClass};
}

class Scanner {
public:
  explicit Scanner(const SourceFile &File) : File(File) {}

  std::map<unsigned, std::string> run() && {
    const Outline &O = File.outline();
    // The arms of an `#if` may each open the same function, so each starts where the first did.
    std::vector<State> AtBranch(O.Branches.size());
    unsigned Next = WholeFile + 1;
    for (const Token &T : O.Tokens) {
      for (; Next < O.Branches.size() && O.Branches[Next].Begin <= T.Offset; ++Next) {
        if (unsigned Previous = O.Branches[Next].Previous; Previous != WholeFile)
          Now = AtBranch[Previous];
        AtBranch[Next] = Now;
      }
      if (T.Role == Token::Code)
        read(T);
    }
    return std::move(Names);
  }

private:
  struct State {
    /// For each open namespace and class, the name that its members start with.
    Strings Enclosing = {""};
    std::vector<StringRef> Head;
    unsigned HeadOffset = 0;
    /// How many parentheses are open in the head, and how many braces in the body.
    int Parentheses = 0, Braces = 0;
    bool AfterBody = false;
  };

  void read(const Token &T) {
    StringRef Word = File.text(T);
    // The braces may have been those of a member initialiser.
    bool Resumes = Now.AfterBody && (Word == "," || Word == "{" || !Now.Head.empty());
    if (Now.Braces > 0 || (Resumes && Word == "{" && Now.Parentheses == 0)) {
      Now.Braces += depthChange(Word, "{");
      Now.Head.clear();
      return;
    }
    Now.AfterBody = Resumes;
    if (Now.Parentheses == 0 && (Word == "{" || Word == ";" || Word == "}"))
      return endHead(Word);
    // A macro call needs no semicolon to be a declaration of its own.
    if (T.Kind == Token::Identifier && Now.Parentheses == 0 && Now.Head.size() > 2 &&
        isMacroLike(Now.Head.front()) &&
        firstGroup(Words(Now.Head).drop_front()).size() == Now.Head.size() - 1)
      endHead(";");
    if (Now.Head.empty())
      Now.HeadOffset = T.Offset;
    Now.Head.push_back(Word);
    Now.Parentheses = std::max(0, Now.Parentheses + depthChange(Word, "("));
  }

  void endHead(StringRef End) {
    Head Declared = readHead(Now.Head);
    std::string Name = Now.Enclosing.back();
    Name += (Name.empty() || Declared.Name.empty() ? "" : "::") + Declared.Name;
    if (!Now.Head.empty() && !Now.AfterBody)
      Names[Now.HeadOffset] = Name;
    Now.Head.clear();
    Now.AfterBody = End == "{" && !Declared.HasMembers;
    if (Now.AfterBody)
      Now.Braces = 1;
    else if (End == "{")
      Now.Enclosing.push_back(std::move(Name));
    else if (End == "}" && Now.Enclosing.size() > 1)
      Now.Enclosing.pop_back();
  }

  const SourceFile &File;
  State Now;
  std::map<unsigned, std::string> Names;
};

} // namespace

StringRef Scopes::at(const SourceFile &File, unsigned Offset) {
  if (isBuildScript(File.Path))
    return "";
  if (const Directive *D = File.outline().directiveAt(Offset))
    return D->Kind == Directive::Define ? StringRef(D->Name) : "";
  auto [It, IsNew] = Names.try_emplace(&File);
  if (IsNew)
    It->second = Scanner(File).run();
  auto After = It->second.upper_bound(Offset);
  return After == It->second.begin() ? "" : StringRef(std::prev(After)->second);
}

} // namespace tensorlift::codemod
