#include "source/Outline.h"

#include "llvm/ADT/StringSet.h"

namespace tensorlift::codemod {
namespace {

using Line = llvm::MutableArrayRef<Token>;

class Outliner {
public:
  explicit Outliner(const std::string &Source) : Source(Source) {
    Result.Tokens = lex(Source);
    Result.Branches.emplace_back().End = Source.size();
  }

  Outline run() && {
    for (Line Rest = Result.Tokens; !Rest.empty();) {
      size_t Size = 1 + Rest.drop_front().take_until(std::mem_fn(&Token::StartsLine)).size();
      if (text(Rest.front()) == "#")
        readDirective(Rest.take_front(Size));
      Rest = Rest.drop_front(Size);
    }
    markIncludeGuard();
    return std::move(Result);
  }

private:
  StringRef text(const Token &T) const { return T.text(Source); }

  void readDirective(Line Tokens) {
    for (Token &T : Tokens)
      T.Role = Token::Directive;
    Directive D;
    D.Begin = Tokens.front().Offset;
    D.End = Tokens.back().end();
    D.InBranch = Current;

    StringRef Word = Tokens.size() > 1 ? text(Tokens[1]) : "";
    Line Operands = Tokens.drop_front(std::min<size_t>(2, Tokens.size()));
    StringRef First = Operands.empty() ? "" : text(Operands.front());
    if (Word.starts_with("if") || Word.starts_with("el") || Word == "endif")
      readConditional(Word, Operands, D);
    else if (Word == "include" || Word == "include_next" || Word == "import")
      readInclude(Operands, D);
    else if ((Word == "define" || Word == "undef") && !Operands.empty())
      readMacro(Word, Operands, D);
    else if (Word == "error")
      Result.Branches[Current].IsError = true;
    else if (Word == "pragma" && First == "once")
      D.Kind = Directive::PragmaOnce;
    else if (Word == "pragma" && First == "omp")
      for (Token &T : Operands)
        T.Role = Token::Condition;
    Result.Directives.push_back(std::move(D));
  }

  void readInclude(Line Operands, Directive &D) const {
    D.Kind = Directive::Include;
    StringRef Rest = Operands.empty() ? "" : Source.slice(Operands.front().Offset, D.End);
    D.Angled = Rest.starts_with("<");
    if (!D.Angled && !Rest.starts_with("\""))
      return;
    D.NameOffset = Operands.front().Offset + 1;
    D.Name = Rest.drop_front().split(D.Angled ? '>' : '"').first;
  }

  void readMacro(StringRef Word, Line Operands, Directive &D) const {
    Token &Name = Operands.front();
    Name.Role = Token::MacroName;
    D.Kind = Word == "define" ? Directive::Define : Directive::Undefine;
    D.Name = text(Name);
    D.NameOffset = Name.Offset;
    bool InParameters = Source.substr(Name.end()).starts_with("(");
    llvm::StringSet<> Parameters;
    for (Token &T : Operands.drop_front()) {
      if (InParameters && T.Kind == Token::Identifier)
        Parameters.insert(text(T));
      if (Parameters.contains(text(T)))
        T.Role = Token::MacroParameter;
      else if (!InParameters)
        T.Role = Token::MacroBody;
      InParameters &= text(T) != ")";
    }
  }

  void readConditional(StringRef Word, Line Operands, Directive &D) {
    D.Kind = Directive::Conditional;
    Branch Next;
    if (!Word.starts_with("if")) {
      if (Current == WholeFile)
        return;
      Next.Previous = Current;
      Result.Branches[Current].End = D.Begin;
      Current = Result.Branches[Current].Parent;
    }
    if (Word == "endif")
      return;
    if (Word.ends_with("ndef"))
      Next.Condition.emplace_back("!");
    if (Word.ends_with("def"))
      Next.Condition.emplace_back("defined");
    bool NamesMacro = Word.ends_with("def");
    for (Token &T : Word == "else" ? Line() : Operands) {
      T.Role = NamesMacro && T.Kind == Token::Identifier ? Token::MacroName : Token::Condition;
      NamesMacro = text(T) == "defined" || (NamesMacro && text(T) == "(");
      Next.Condition.push_back(text(T).str());
    }
    Next.Begin = D.End;
    Next.End = Source.size();
    Next.Parent = Current;
    Current = Result.Branches.size();
    Result.Branches.push_back(std::move(Next));
  }

  void markIncludeGuard() {
    ArrayRef<Directive> All = Result.Directives;
    All = All.drop_while([](const Directive &D) { return D.Kind == Directive::PragmaOnce; });
    if (All.size() < 3 || All[0].Kind != Directive::Conditional ||
        All[1].Kind != Directive::Define || All[1].InBranch == WholeFile)
      return;
    Branch &First = Result.Branches[All[1].InBranch];
    // A fallback definition has the same shape, but gives its macro a real body.
    bool IsMarker = Result.tokensIn(All[1].NameOffset, All[1].End).size() == 1 ||
                    Source.slice(All[1].Begin, All[1].End).ends_with(" 1");
    First.IsIncludeGuard = IsMarker && !First.Condition.empty() && First.Condition.front() == "!" &&
                           llvm::is_contained(First.Condition, All[1].Name) &&
                           First.End == All.back().Begin;
  }

  StringRef Source;
  Outline Result;
  unsigned Current = WholeFile;
};

} // namespace

unsigned Outline::branchAt(unsigned Offset) const {
  auto After = std::ranges::upper_bound(Branches, Offset, {}, &Branch::Begin);
  unsigned Index = After - Branches.begin() - 1;
  while (Index != WholeFile && Offset >= Branches[Index].End)
    Index = Branches[Index].Parent;
  return Index;
}

const Directive *Outline::directiveAt(unsigned Offset) const {
  auto It = std::ranges::upper_bound(Directives, Offset, {}, &Directive::End);
  return It != Directives.end() && It->Begin <= Offset ? &*It : nullptr;
}

ArrayRef<Token> Outline::tokensIn(unsigned Begin, unsigned End) const {
  ArrayRef<Token> All = Tokens;
  return {std::ranges::lower_bound(All, Begin, {}, &Token::Offset),
          std::ranges::lower_bound(All, std::max(Begin, End), {}, &Token::Offset)};
}

const Token *Outline::tokenAt(unsigned Offset) const {
  ArrayRef<Token> Found = tokensIn(Offset, Offset + 1);
  return Found.empty() ? nullptr : Found.data();
}

bool Outline::isInToken(unsigned Offset) const {
  ArrayRef<Token> Before = tokensIn(0, Offset + 1);
  return !Before.empty() && Offset < Before.back().end();
}

bool Outline::dominates(unsigned Outer, unsigned Inner) const {
  while (Inner != Outer && Inner != WholeFile)
    Inner = Branches[Inner].Parent;
  return Inner == Outer;
}

ArrayRef<Directive> Outline::leadingDirectives() const {
  auto Code = std::ranges::find(Tokens, Token::Code, &Token::Role);
  return ArrayRef(Directives).take_while([&](const Directive &D) {
    return Code == Tokens.end() || D.Begin < Code->Offset;
  });
}

bool Outline::isGuarded() const {
  return llvm::any_of(leadingDirectives(), [&](const Directive &D) {
    return isPartOfGuard(D) && D.InBranch == WholeFile;
  });
}

bool Outline::isPartOfGuard(const Directive &D) const {
  // Only the first `#if` can be one.
  const Branch *Guard = Branches.size() > 1 && Branches[1].IsIncludeGuard ? &Branches[1] : nullptr;
  return D.Kind == Directive::PragmaOnce ||
         (Guard && (D.End == Guard->Begin || D.Begin == Guard->End ||
                    (&D != Directives.data() && (&D)[-1].End == Guard->Begin)));
}

Outline outline(const std::string &Source) { return Outliner(Source).run(); }

} // namespace tensorlift::codemod
