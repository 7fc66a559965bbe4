#include "rules/Pattern.h"

#include "source/Tokens.h"

namespace tensorlift::codemod {
namespace {

constexpr size_t MaxAtoms = 256;

constexpr StringRef UnaryOperators[] = {"!", "-", "+", "~", "*", "&"};
constexpr StringRef BinaryOperators[] = {"==", "!=", "<", ">", "<=", ">=", "+",  "-",  "*", "/",
                                         "%",  "&",  "|", "^", "&&", "||", "<<", ">>", "="};

/// `a<b` opens template arguments; `a < b` compares.
bool opensTemplateArgs(ArrayRef<Atom> Atoms, size_t I) {
  return I != 0 && I < Atoms.size() && Atoms[I].Text == "<" && !Atoms[I].SpaceBefore &&
         (Atoms[I - 1].isNamed() || Atoms[I - 1].Is == Atom::Keyword);
}

class Parser {
public:
  explicit Parser(ArrayRef<Atom> Atoms) : Atoms(Atoms) {}

  Expected<PatternNode> run() {
    PatternNode Root = expression();
    if (Next != Atoms.size())
      expected("the end of the pattern");
    if (!Complaint.empty())
      return failure(Complaint);
    return Root;
  }

private:
  bool at(ArrayRef<StringRef> Spellings) const {
    return Complaint.empty() && Next != Atoms.size() && Atoms[Next].Is == Atom::Punctuation &&
           llvm::is_contained(Spellings, Atoms[Next].Text);
  }
  bool at(Atom::Kind Kind) const { return Next != Atoms.size() && Atoms[Next].Is == Kind; }

  bool accept(StringRef Spelling) {
    bool Found = at(Spelling);
    Next += Found;
    return Found;
  }

  void expected(const Twine &What) {
    if (Complaint.empty())
      Complaint = "expected " + What.str() +
                  (Next == Atoms.size() ? " at the end" : " at '" + Atoms[Next].Text + "'");
  }

  void expect(StringRef Spelling) {
    if (!accept(Spelling))
      expected("'" + Spelling + "'");
  }

  PatternNode expression() {
    PatternNode Left = unary();
    if (!at(BinaryOperators))
      return Left;
    unsigned Operator = Next++;
    return {PatternNode::Operator, Operator, {std::move(Left), unary()}};
  }

  PatternNode unary() {
    if (!at(UnaryOperators))
      return postfix();
    unsigned Operator = Next++;
    return {PatternNode::Operator, Operator, {unary()}};
  }

  PatternNode postfix() {
    PatternNode Node = primary();
    while (at({".", "->", "(", "["})) {
      unsigned Opening = Next;
      if (accept("(")) {
        Node = {PatternNode::Call, Opening, {std::move(Node)}};
        if (!at(StringRef(")")))
          do
            Node.Operands.push_back(expression());
          while (accept(","));
        expect(")");
      } else if (accept("[")) {
        Node = {PatternNode::Operator, Opening, {std::move(Node), expression()}};
        expect("]");
      } else if (++Next; at(Atom::Member)) {
        Node = {PatternNode::Member, Next++, {std::move(Node)}};
        templateArgs(Node);
      } else {
        expected("a member name");
      }
    }
    return Node;
  }

  PatternNode primary() {
    if (at(Atom::Hole)) {
      if (Atoms[Next++].isVariadic() && !at(StringRef(")")))
        expected("')' after a hole with '...'");
      return {PatternNode::Hole, Next - 1};
    }
    if (at(Atom::Literal) ||
        (at(Atom::Keyword) && llvm::is_contained({"true", "false", "nullptr"}, Atoms[Next].Text)))
      return {PatternNode::Literal, Next++};
    PatternNode Node{PatternNode::Name, Next};
    if (at(Atom::Name)) {
      ++Next;
      templateArgs(Node);
    } else {
      expected("a hole, a name or a literal");
    }
    return Node;
  }

  void templateArgs(PatternNode &Node) {
    if (!opensTemplateArgs(Atoms, Next))
      return;
    ++Next;
    do {
      if (!at(Atom::Hole) && !at(Atom::Name) && !at(Atom::Keyword))
        return expected("a hole or a type");
      Node.TemplateArgs.push_back(Next++);
    } while (accept(","));
    expect(">");
  }

  ArrayRef<Atom> Atoms;
  unsigned Next = 0;
  std::string Complaint;
};

} // namespace

std::vector<Atom> splitIntoAtoms(const std::string &Text) {
  std::vector<Atom> Atoms;
  unsigned PreviousEnd = 0;
  for (const Token &T : lex(Text)) {
    StringRef Word = T.text(Text);
    StringRef Previous = Atoms.empty() ? "" : StringRef(Atoms.back().Text);
    bool Spaced = T.Offset != std::exchange(PreviousEnd, T.end());
    Atom::Kind Last = Atoms.empty() ? Atom::Punctuation : Atoms.back().Is;
    if ((Last == Atom::Name && (Word == "::" || Previous.ends_with("::"))) ||
        (Last == Atom::Hole && Word == "...")) {
      Atoms.back().Text += Word;
      continue;
    }
    Atom::Kind Kind = Atom::Name;
    if (T.Is == Token::Literal)
      Kind = Atom::Literal;
    else if (T.Is == Token::Punctuation && Word != "::")
      Kind = Atom::Punctuation;
    else if (Word.consume_front("$"))
      Kind = Atom::Hole;
    else if (isKeyword(Word))
      Kind = Atom::Keyword;
    else if (Previous == "." || Previous == "->")
      Kind = Atom::Member;
    Atoms.push_back({Kind, Word.str(), Spaced});
  }
  return Atoms;
}

Expected<PatternNode> parsePattern(ArrayRef<Atom> Atoms) {
  if (Atoms.size() > MaxAtoms)
    return failure("it is longer than the limit of " + Twine(MaxAtoms) + " tokens");
  return Parser(Atoms).run();
}

std::vector<std::optional<unsigned>> survivors(ArrayRef<Atom> From, ArrayRef<Atom> To) {
  auto Worth = [&](size_t I, size_t J) -> size_t {
    if (!From[I].sameAs(To[J]))
      return 0;
    return From[I].Is == Atom::Hole ? MaxAtoms * MaxAtoms : From[I].isNamed() ? MaxAtoms : 1;
  };
  // Best[I][J] is the most that From[I..] and To[J..] can keep.
  std::vector Best(From.size() + 1, std::vector<size_t>(To.size() + 1));
  for (size_t I = From.size(); I-- != 0;)
    for (size_t J = To.size(); J-- != 0;)
      Best[I][J] = std::max({Best[I + 1][J], Best[I][J + 1], Worth(I, J) + Best[I + 1][J + 1]});

  std::vector<std::optional<unsigned>> Kept(From.size());
  for (size_t I = 0, J = 0; I != From.size() && J != To.size();) {
    if (Worth(I, J) != 0 && Best[I][J] == Worth(I, J) + Best[I + 1][J + 1])
      Kept[I++] = J++;
    else if (Best[I][J] == Best[I + 1][J])
      ++I;
    else
      ++J;
  }
  return Kept;
}

Binding bindingOf(ArrayRef<Atom> Atoms) {
  Binding Loosest = Binding::Postfix;
  std::string Open;
  for (auto [I, A] : llvm::enumerate(Atoms)) {
    if (A.Is != Atom::Punctuation || A.Text == "." || A.Text == "->")
      continue;
    if (StringRef("([{").contains(A.Text) || opensTemplateArgs(Atoms, I))
      Open += A.Text;
    else if (!Open.empty() &&
             (StringRef(")]}").contains(A.Text) || (A.Text == ">" && Open.back() == '<')))
      Open.pop_back();
    else if (Open.empty())
      Loosest = std::min(Loosest, I == 0 ? Binding::Unary : Binding::Binary);
  }
  return Loosest;
}

StringRef lastComponent(StringRef QualifiedName) {
  return QualifiedName.substr(QualifiedName.rfind(':') + 1);
}

StringRef scopeOf(StringRef QualifiedName) {
  return QualifiedName.drop_back(lastComponent(QualifiedName).size()).rtrim(':');
}

} // namespace tensorlift::codemod
