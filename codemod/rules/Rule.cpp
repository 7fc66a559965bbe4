#include "rules/Rule.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {

StringRef keyOf(RuleKind Kind) {
  constexpr StringRef Keys[] = {"method", "function", "type",  "field", "constant", "namespace",
                                "macro",  "header",   "match", "build", "prefix"};
  return Keys[static_cast<size_t>(Kind)];
}

std::string ExpressionPattern::declarationOf(ArrayRef<Atom> Atoms, size_t I) const {
  if (Atoms[I].Is == Atom::Name)
    return Atoms[I].Text;
  if (Atoms[I].Is != Atom::Member || I < 2 || Atoms[I - 2].Is != Atom::Hole)
    return "";
  auto Type = Where.find(Atoms[I - 2].Text);
  return Type == Where.end() ? "" : Type->second + "::" + Atoms[I].Text;
}

bool ExpressionPattern::retires(size_t I) const {
  std::string Old = declarationOf(Match, I);
  return Match[I].isNamed() &&
         (!Kept[I] || (!Old.empty() && Old != declarationOf(Replace, *Kept[I])));
}

StringRef Rule::trigger() const {
  if (Kind == RuleKind::Header || Kind == RuleKind::Prefix)
    return Subject;
  return lastComponent(Pattern ? Pattern->Match[Pattern->Anchor].Text : Subject);
}

bool Rule::renames() const {
  return Result && !Result->empty() && !Pattern && Kind <= RuleKind::Macro;
}

bool Rule::namesMember() const {
  return Pattern ? Pattern->Match[Pattern->Anchor].Is == Atom::Member
                 : Kind == RuleKind::Method || Kind == RuleKind::Field;
}

std::string Rule::target() const {
  StringRef Name = Result->front();
  if (Name.contains("::") || scopeOf(Subject).empty())
    return Name.str();
  return (scopeOf(Subject) + "::" + Name).str();
}

std::string Rule::declarationOfNew(ArrayRef<Atom> Atoms, size_t I) const {
  // A macro's replacement is any text, in which a plain name may be a member or a declaration.
  StringRef Name = Atoms[I].Text;
  if (Kind == RuleKind::Macro && !Name.contains("::") && Name.upper() != Name)
    return "";
  return Pattern->declarationOf(Atoms, I);
}

static std::string withoutHoleMarks(std::string Text) {
  std::erase(Text, '$');
  return Text;
}

std::string Rule::oldSpelling() const {
  return Kind == RuleKind::Expression ? withoutHoleMarks(Subject) : trigger().str();
}

std::string Rule::newSpelling() const {
  if (renames())
    return StringRef(Result->front()).ltrim(':').str() + NewTemplateArgs +
           (Append.empty() ? "" : "()" + Append);
  return Result ? withoutHoleMarks(llvm::join(*Result, ", ")) : "";
}

} // namespace tensorlift::codemod
