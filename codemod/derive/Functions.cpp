#include "derive/CallExamples.h"
#include "derive/Forwarding.h"
#include "derive/Overloads.h"
#include "derive/PublicNames.h"
#include "derive/Sources.h"
#include "rules/Pattern.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

/// One deprecated overload.
class Overload {
public:
  Overload(StringRef Name, const FunctionDecl &F, std::string Message,
           const SuccessorFinder &Successors, const Library &L)
      : Name(Name), F(F), Message(std::move(Message)), L(L), Method(dyn_cast<CXXMethodDecl>(&F)),
        Template(F.getDescribedFunctionTemplate()) {
    if (Method && Method->isInstance())
      Object = llvm::any_of(F.parameters(), [](auto *P) { return holeOf(*P) == "self"; }) ? "self_"
                                                                                          : "self";
    Successor Next = Successors.find(F, this->Message);
    if (Next.Function && !Next.IsProved && bodySaysMore(Next))
      Next = {};
    NewName = Next.Function ? renameOf(Name, clientNameOf(*Next.Function)) : findNewName();
    IsUnsafe = Next.Function && !Next.IsProved;
  }

  /// `Choice` holds the keys that tell it from other overloads.
  Draft adviceOrRename(ArrayRef<RuleKey> Choice) const {
    Draft Rule{Name.str(), {}};
    unsigned Count = F.getMostRecentDecl()->getMinRequiredArguments() + hasPack();
    Count = std::min(Count, F.getNumParams());
    std::string Old = withoutHoles(call(Count, requiredTemplateArgs()));
    // Only a function's new name can lie in another scope.
    auto SubjectFor = [&](bool Moves) {
      std::vector<RuleKey> Keys = {{Moves ? "function" : keyFor(F), Name.str()}};
      llvm::append_range(Keys, Choice);
      return Keys;
    };
    if (!NewName.empty()) {
      bool Moves = StringRef(NewName).split('<').first.contains("::");
      StringRef Replaced = Moves ? Name : lastComponent(Name);
      std::string New = Old;
      size_t End = calleeOf(Old).size();
      New.replace(Moves ? 0 : End - Replaced.size(), Moves ? End : Replaced.size(),
                  StringRef(NewName).ltrim(':'));
      std::vector<RuleKey> Action = {{"rename", NewName}};
      if (IsUnsafe)
        Action.push_back({"unsafe", true});
      Rule.Forms.push_back(
          rewriteForm(SubjectFor(Moves), Action, Message, frames(Count), Old, New));
    }
    Rule.Forms.push_back(adviceForm(SubjectFor(false), Message, frames(Count), Old));
    // For when patterns take all the calls.
    Rule.Forms.back().Examples.push_back({"auto pointer = &" + Name.str() + ";"});
    std::string Pointer = Object.empty() ? "*pointer" : scopeOf(Name).str() + "::*pointer";
    if (!F.isTemplated())
      Rule.Forms.back().Examples.push_back(
          {printType(F.getType(), L.context(), "(" + Pointer + ")") + " = &" + Name.str() + ";"});
    return Rule;
  }

  /// A rule for each number of arguments with which it forwards.
  std::vector<Draft> patterns(ArrayRef<RuleKey> Choice) const {
    std::vector<Draft> Rules;
    // A pattern would pass over the overrides.
    if (!NewName.empty() || (Method && Method->isVirtual()) || !isAccessible(F))
      return Rules;
    for (unsigned Count = F.getMostRecentDecl()->getMinRequiredArguments();
         Count <= F.getNumParams(); ++Count) {
      std::optional<Forwarding> Found = forwarding(Count);
      if (!Found)
        continue;
      std::string Old = call(Count, std::max(Found->TemplateArgs, requiredTemplateArgs()));
      // An empty pack leaves no comma behind it.
      if (hasPack() && Count != F.getNumParams()) {
        std::string Pack = "$" + holeOf(*F.parameters().back());
        size_t At = Found->Text.find(Pack + ")");
        if (At == std::string::npos)
          continue;
        size_t Comma = StringRef(Found->Text).take_front(At).ends_with(", ") ? 2 : 0;
        Found->Text.erase(At - Comma, Pack.size() + Comma);
      }
      std::vector<RuleKey> Subject = {{"match", Old}};
      if (!Object.empty())
        Found->Where.insert(Found->Where.begin(), {Object, scopeOf(Name).str()});
      if (!Found->Where.empty())
        Subject.push_back({"where", Found->Where});
      llvm::append_range(Subject, Choice);
      Rules.push_back({Name.str(),
                       {rewriteForm(Subject, {{"replace", Found->Text}}, Message, frames(Count),
                                    withoutHoles(Old), withoutHoles(Found->Text)),
                        adviceForm(Subject, Message, frames(Count), withoutHoles(Old))}});
    }
    return Rules;
  }

  /// What it forwards to, without regard to what its parameters are called.
  std::string behaviour() const {
    if (!NewName.empty())
      return NewName;
    std::optional<Forwarding> Found = forwarding(F.getNumParams());
    std::string Text;
    for (const PatternToken &T : tokenizePattern(Found ? Found->Text : "")) {
      auto IsNamed = [&](const ParmVarDecl *P) { return holeOf(*P) == T.Text; };
      auto *Parameter = llvm::find_if(F.parameters(), IsNamed);
      Text +=
          Parameter == F.param_end() ? T.Text : "$" + std::to_string(Parameter - F.param_begin());
    }
    return Text;
  }

  StringRef Name;
  const FunctionDecl &F;
  std::string Message;
  /// What `rename` would be, if each call can simply take another name.
  std::string NewName;
  bool IsUnsafe = false;

private:
  bool hasPack() const { return !F.param_empty() && F.parameters().back()->isParameterPack(); }

  /// Whether the body gives a better rule than the name of the successor does. That holds if it
  /// shows how to call the successor, or if the library has not asked for that one.
  bool bodySaysMore(const Successor &Next) const {
    std::optional<Forwarding> Found = forwarding(F.getNumParams());
    if (!Found || (Method && Method->isVirtual() && findNewName().empty()))
      return false;
    auto IsSuccessor = [&](const PatternToken &T) {
      return lastComponent(T.Text) == Next.Function->getName();
    };
    return !Next.IsInMessage || llvm::any_of(tokenizePattern(Found->Text), IsSuccessor);
  }

  static StringRef calleeOf(StringRef Call) {
    return Call.take_until([](char C) { return C == '(' || C == '<'; });
  }

  std::optional<Forwarding> forwarding(unsigned Count) const {
    std::optional<Forwarding> Found = findForwarding(F, Count, Message, L);
    std::string Hole = "$" + ObjectHole.str();
    for (size_t At = 0; Found && (At = Found->Text.find(Hole, At)) != std::string::npos; ++At)
      if (!isAsciiIdentifierContinue(Found->Text[At + Hole.size()]))
        Found->Text.replace(At + 1, ObjectHole.size(), Object);
    return Found;
  }

  /// How many template arguments each call has to give.
  unsigned requiredTemplateArgs() const {
    if (!Template)
      return 0;
    llvm::SmallBitVector Deduced;
    L.sema().MarkDeducedTemplateParameters(Template, Deduced);
    unsigned Count = Template->getTemplateParameters()->getMinRequiredArguments();
    while (Count != 0 && Deduced[Count - 1])
      --Count;
    return Count;
  }

  std::string templateHoles(unsigned Count) const {
    Strings Holes;
    for (unsigned I = 0; I != Count; ++I)
      Holes.push_back("$" + Template->getTemplateParameters()->getParam(I)->getNameAsString());
    return Count == 0 ? "" : "<" + llvm::join(Holes, ", ") + ">";
  }

  std::string holes(unsigned Count) const {
    Strings Holes;
    for (const ParmVarDecl *P : F.parameters().take_front(Count))
      Holes.push_back("$" + holeOf(*P));
    return "(" + llvm::join(Holes, ", ") + ")";
  }

  std::string call(unsigned Count, unsigned TemplateArgs) const {
    std::string Callee = !isAccessible(F) ? lastComponent(Name).str()
                         : Object.empty() ? Name.str()
                                          : "$" + Object + "." + lastComponent(Name).str();
    return Callee + templateHoles(TemplateArgs) + holes(Count);
  }

  std::string findNewName() const {
    std::optional<Forwarding> Found = forwarding(F.getNumParams());
    StringRef Text = Found && Found->Where.empty() ? StringRef(Found->Text) : "";
    if (!Text.consume_back(holes(F.getNumParams())))
      return "";
    bool OnObject = !Object.empty() && Text.consume_front("$" + Object + ".");
    auto [Callee, Rest] = Text.split('<');
    StringRef Arguments = Text.drop_front(Callee.size());
    if (Template &&
        (Arguments.empty() ? requiredTemplateArgs() != 0
                           : Arguments != templateHoles(Template->getTemplateParameters()->size())))
      return "";
    std::string New = OnObject ? Callee.str() : renameOf(Name, Callee);
    if (!llvm::all_of(llvm::split(Callee, "::"), isIdentifier) || New == lastComponent(Name) ||
        (!Object.empty() && !isIdentifier(New)) ||
        (!Arguments.empty() && !Arguments.ends_with(">")) || !keepsDefaultsAndOverrides())
      return "";
    return Template ? New : New + Arguments.str();
  }

  /// Whether the function that it calls has the same defaults, and is virtual if this one is.
  bool keepsDefaultsAndOverrides() const {
    const auto *Call = dyn_cast<CallExpr>(onlyExpressionOf(F)->IgnoreUnlessSpelledInSource());
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (Method && Method->isVirtual() &&
        !(isa_and_present<CXXMethodDecl>(Callee) && cast<CXXMethodDecl>(Callee)->isVirtual()))
      return false;
    return llvm::none_of(F.getMostRecentDecl()->parameters(),
                         std::mem_fn(&ParmVarDecl::hasDefaultArg)) ||
           (Callee && !Callee->isDeprecated() && keepsDefaults(F, *Callee));
  }

  std::vector<ExampleFrame> frames(unsigned Count) const {
    return framesForCall(F, Count, Object, L);
  }

  const Library &L;
  const CXXMethodDecl *Method;
  const FunctionTemplateDecl *Template;
  /// The hole for the object. Empty if there is none.
  std::string Object;
};

/// Whether the rule for the method that it overrides takes it too.
bool overridesDeprecated(const FunctionDecl &F, const Library &L) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  return Method && llvm::any_of(Method->overridden_methods(), [&](const CXXMethodDecl *Base) {
           return L.deprecationOf(*Base).has_value();
         });
}

} // namespace

std::vector<Draft> deriveFunctionRules(StringRef Name, ArrayRef<const NamedDecl *> Overloads,
                                       const SuccessorFinder &Successors, const Library &L) {
  std::vector<Overload> Old;
  for (const NamedDecl *D : Overloads)
    if (const auto *F = dyn_cast<FunctionDecl>(D);
        F && !F->isDeleted() && !overridesDeprecated(*F, L))
      // One comment may stand above several overloads.
      if (std::optional<std::string> Message = L.deprecationOf(*F))
        Old.emplace_back(Name, *F, Message->empty() && !Old.empty() ? Old.back().Message : *Message,
                         Successors, L);
  if (Old.empty())
    return {};

  // Another header, or another library, may have overloads of its own.
  const Overload &First = Old.front();
  std::vector<const FunctionDecl *> Current;
  for (const NamedDecl *D :
       First.F.getDeclContext()->getRedeclContext()->lookup(First.F.getDeclName()))
    if (const FunctionDecl *F = D->getUnderlyingDecl()->getAsFunction();
        F && !F->isDeleted() && !L.deprecationOf(*F))
      Current.push_back(F);
  bool AreMarked = llvm::all_of(Old, [](const Overload &O) { return O.F.isDeprecated(); });
  // A client may not see the attribute, so that is the last resort.
  bool NeedsMark = AreMarked && !Current.empty() && llvm::any_of(Old, [&](const Overload &O) {
                     return !differsInParameters(O.F, Current, L);
                   });
  bool ShareRule = (Current.empty() || NeedsMark) && llvm::all_of(Old, [&](const Overload &O) {
                     return O.NewName == First.NewName && O.IsUnsafe == First.IsUnsafe &&
                            (!O.NewName.empty() || O.Message == First.Message);
                   });
  std::vector<RuleKey> Shared;
  if (NeedsMark)
    Shared.push_back({"deprecated", true});

  std::vector<Draft> Rules;
  bool NeedsRule = false;
  for (Overload &O : Old) {
    auto Alike = llvm::make_filter_range(
        Old, [&](const Overload &Other) { return lookAlike(O.F, Other.F); });
    if (&*Alike.begin() != &O || (!AreMarked && llvm::any_of(Current, [&](const FunctionDecl *F) {
          return lookAlike(O.F, *F);
        })))
      continue;
    // One rule speaks for the overloads that differ only in `const` or `&`.
    bool Agree = llvm::all_of(
        Alike, [&](const Overload &Other) { return Other.behaviour() == O.behaviour(); });
    O.IsUnsafe = llvm::any_of(Alike, std::mem_fn(&Overload::IsUnsafe));
    std::vector<RuleKey> Own = Shared;
    if (Old.size() > 1 || !ShareRule)
      Own.push_back({"parameter_types", parameterTypesOf(O.F)});
    std::vector<Draft> Patterns = Agree ? O.patterns(Own) : std::vector<Draft>();
    llvm::append_range(Rules, Patterns);
    // The pack's last rule takes what the patterns leave of a marked function.
    if (!Patterns.empty() && isAlwaysMarked(O.F, L))
      continue;
    NeedsRule = true;
    if (ShareRule)
      continue;
    std::vector<RuleForm> &Forms = Rules.emplace_back(O.adviceOrRename(Own)).Forms;
    std::erase_if(Forms, [&](const RuleForm &Form) { return Form.edits() && !Agree; });
  }
  if (ShareRule && NeedsRule)
    Rules.push_back(First.adviceOrRename(Shared));
  return Rules;
}

} // namespace tensorlift::codemod
