#include "derive/ForwardPrinter.h"

#include "derive/Hazards.h"
#include "derive/PublicNames.h"
#include "rules/Pattern.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace tensorlift::codemod {

/// The argument of `std::move` or `std::forward`, or null for another expression.
static const Expr *movedOperand(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E);
  const Expr *Callee =
      Call && Call->getNumArgs() == 1 ? Call->getCallee()->IgnoreImplicit() : nullptr;
  const NamedDecl *D = nullptr;
  if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(Callee))
    D = Name->getDecl();
  else if (const auto *Set = dyn_cast_or_null<OverloadExpr>(Callee); Set && Set->getNumDecls() != 0)
    D = *Set->decls_begin();
  return D && llvm::is_contained({"std::move", "std::forward"}, clientNameOf(*D)) ? Call->getArg(0)
                                                                                  : nullptr;
}

std::string ForwardPrinter::VisitMaterializeTemporaryExpr(const MaterializeTemporaryExpr *E) {
  return Visit(E->getSubExpr());
}

std::string ForwardPrinter::VisitCXXBindTemporaryExpr(const CXXBindTemporaryExpr *E) {
  return Visit(E->getSubExpr());
}

std::string ForwardPrinter::VisitCXXStdInitializerListExpr(const CXXStdInitializerListExpr *E) {
  return Visit(E->getSubExpr());
}

std::string ForwardPrinter::VisitPackExpansionExpr(const PackExpansionExpr *E) {
  std::string Pack = Visit(E->getPattern());
  return isIdentifier(StringRef(Pack).drop_front().rtrim('.')) ? Pack : fail();
}

std::string ForwardPrinter::VisitImplicitCastExpr(const ImplicitCastExpr *E) {
  if (llvm::any_of(E->path(), [](auto *Base) { return Base->getAccessSpecifier() != AS_public; }))
    return fail();
  llvm::SaveAndRestore Reads(IsOnlyRead, IsOnlyRead || E->getCastKind() == CK_LValueToRValue ||
                                             E->getType().isConstQualified());
  return Visit(E->getSubExpr());
}

std::string ForwardPrinter::VisitParenExpr(const ParenExpr *E) {
  std::string Inside = Visit(E->getSubExpr());
  return Inside == Object ? Inside : "(" + Inside + ")";
}

std::string ForwardPrinter::VisitStringLiteral(const clang::StringLiteral *E) {
  return E->getNumConcatenated() == 1 ? literal(*E) : fail();
}

std::string ForwardPrinter::VisitDeclRefExpr(const DeclRefExpr *E) {
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(E->getDecl()))
    return parameter(*Parameter);
  if (E->getDecl()->isTemplateParameter())
    return templateHole(*E->getDecl());
  return name(*E->getDecl()) + templateArguments(E->template_arguments());
}

std::string ForwardPrinter::VisitUnresolvedLookupExpr(const UnresolvedLookupExpr *E) {
  return overloads(*E) + templateArguments(E->template_arguments());
}

std::string ForwardPrinter::VisitMemberExpr(const MemberExpr *E) {
  const ValueDecl *Member = E->getMemberDecl();
  const auto *Method = dyn_cast<CXXMethodDecl>(Member);
  // Without its qualifier, the name might find a member that hides or overrides it.
  if (E->hasQualifier() &&
      (!Method || Method->isVirtual() || !Member->getDeclContext()->Equals(Old.getDeclContext())))
    return fail();
  if (!Member->getIdentifier() || name(*Member).empty())
    return fail();
  return object(E->getBase(), E->isArrow(), Method) + Member->getNameAsString() +
         templateArguments(E->template_arguments());
}

std::string ForwardPrinter::VisitUnresolvedMemberExpr(const UnresolvedMemberExpr *E) {
  const Expr *Base = E->isImplicitAccess() ? nullptr : E->getBase();
  auto NeedsConst = [&](const NamedDecl *D) { return needsConst(Base, D->getAsFunction(), Old); };
  if (E->getQualifier() || overloads(*E).empty() || llvm::any_of(E->decls(), NeedsConst))
    return fail();
  return object(Base, E->isArrow(), nullptr) + E->getMemberName().getAsString() +
         templateArguments(E->template_arguments());
}

std::string ForwardPrinter::VisitCXXDependentScopeMemberExpr(const CXXDependentScopeMemberExpr *E) {
  // Only the members of its own class are known to be public before it is instantiated.
  DeclContextLookupResult Members = Old.getDeclContext()->lookup(E->getMember());
  if (E->getQualifier() || Members.empty() ||
      !(E->isImplicitAccess() || isa<CXXThisExpr>(E->getBase())) ||
      llvm::any_of(Members, [&](const NamedDecl *D) { return name(*D).empty(); }))
    return fail();
  return Object + "." + E->getMember().getAsString() + templateArguments(E->template_arguments());
}

std::string ForwardPrinter::VisitCallExpr(const CallExpr *E) {
  if (const Expr *Moved = movedOperand(E)) {
    llvm::SaveAndRestore Reads(IsOnlyRead, true);
    return isa<DeclRefExpr>(Moved->IgnoreImplicit()) ? Visit(Moved) : fail();
  }
  const FunctionDecl *Callee = E->getDirectCallee();
  if (isa_and_present<CXXConversionDecl>(Callee))
    return operand(cast<CXXMemberCallExpr>(E)->getImplicitObjectArgument());
  if (Callee && L.deprecationOf(*Callee))
    return inlineCall(*E, *Callee);
  if (mayChangeCopy(*E))
    return fail();
  std::string Name = operand(E->getCallee());
  return Name + "(" + arguments({E->getArgs(), E->getNumArgs()}, Callee) + ")";
}

std::string ForwardPrinter::VisitCXXOperatorCallExpr(const CXXOperatorCallExpr *E) {
  if (E->getDirectCallee() && name(*E->getDirectCallee()).empty())
    return fail();
  std::string Spelled = getOperatorSpelling(E->getOperator()), First = operand(E->getArg(0));
  if (needsConst(E->getArg(0), E->getDirectCallee(), Old))
    First = asConst(*E->getArg(0), First);
  ArrayRef<const Expr *> Rest = ArrayRef(E->getArgs(), E->getNumArgs()).drop_front();
  if (E->getOperator() == OO_Call || E->getOperator() == OO_Subscript)
    return First + Spelled.front() + arguments(Rest, nullptr) + Spelled.back();
  if (E->isInfixBinaryOp())
    return First + " " + Spelled + " " + arguments(Rest, nullptr);
  return E->getOperator() == OO_Arrow ? First : Rest.empty() ? Spelled + First : fail();
}

std::string ForwardPrinter::VisitUnaryOperator(const UnaryOperator *E) {
  if (E->getOpcode() == UO_Deref && isa<CXXThisExpr>(E->getSubExpr()->IgnoreImplicit()))
    return Object;
  if (E->isIncrementDecrementOp())
    return fail();
  std::string Sign = UnaryOperator::getOpcodeStr(E->getOpcode()).str();
  std::string Text = operand(E->getSubExpr());
  return Sign + (llvm::is_contained({"+", "-"}, Sign) && Text.starts_with(Sign) ? " " : "") + Text;
}

std::string ForwardPrinter::VisitBinaryOperator(const BinaryOperator *E) {
  if (E->isCommaOp() || (E->isAssignmentOp() && E->isTypeDependent()))
    return fail();
  std::string Left = operand(E->getLHS());
  return Left + " " + E->getOpcodeStr().str() + " " + operand(E->getRHS());
}

std::string ForwardPrinter::VisitCXXFunctionalCastExpr(const CXXFunctionalCastExpr *E) {
  if (E->isListInitialization() || E->getType()->isRecordType())
    return type(E->getTypeAsWritten()) +
           (E->isListInitialization() ? operand(E->getSubExpr())
                                      : "(" + arguments(E->getSubExprAsWritten(), nullptr) + ")");
  return explicitCast(*E);
}

std::string ForwardPrinter::VisitCXXScalarValueInitExpr(const CXXScalarValueInitExpr *E) {
  return type(E->getType()) + "()";
}

std::string ForwardPrinter::VisitInitListExpr(const InitListExpr *E) {
  return "{" + arguments((E->getSyntacticForm() ? E->getSyntacticForm() : E)->inits(), nullptr) +
         "}";
}

std::string ForwardPrinter::VisitCXXConstructExpr(const CXXConstructExpr *E) {
  if (E->getConstructor()->getAccess() != AS_public || E->getConstructor()->isDeprecated())
    return fail();
  bool IsTemporary = isa<CXXTemporaryObjectExpr>(E);
  if (!IsTemporary && E->getNumArgs() != 0 &&
      (!E->isListInitialization() || E->isStdInitListInitialization()))
    return Visit(E->getArg(0));
  std::string Inside = arguments({E->getArgs(), E->getNumArgs()}, nullptr);
  if (!E->isStdInitListInitialization())
    Inside = E->isListInitialization() ? "{" + Inside + "}" : "(" + Inside + ")";
  return (IsTemporary ? type(E->getType()) : "") + Inside;
}

std::string ForwardPrinter::converted(QualType To, const std::string &Text) {
  std::string Type = type(To.getNonReferenceType().getUnqualifiedType());
  return (To.getNonReferenceType()->isRecordType() ? Type : "static_cast<" + Type + ">") + "(" +
         Text + ")";
}

std::string ForwardPrinter::explicitCast(const ExplicitCastExpr &E) {
  if (E.getTypeAsWritten()->isReferenceType() || E.getCastKind() == CK_BitCast)
    return fail();
  return converted(E.getTypeAsWritten(), operand(E.getSubExpr()));
}

std::string ForwardPrinter::operand(const Expr *E) {
  llvm::SaveAndRestore Argument(IsArgument, false), Reads(IsOnlyRead, false);
  return Visit(E);
}

std::string ForwardPrinter::arguments(ArrayRef<const Expr *> All, const FunctionDecl *Callee) {
  llvm::SaveAndRestore Argument(IsArgument, true);
  bool IsUnique =
      Callee && !Callee->getPrimaryTemplate() &&
      Callee->getDeclContext()->getRedeclContext()->lookup(Callee->getDeclName()).isSingleResult();
  Strings Printed;
  for (const Expr *E : All.take_until(std::mem_fn(&Expr::isDefaultArgument))) {
    // What a template does with its arguments is known only at a use, where it is verified.
    llvm::SaveAndRestore Reads(IsOnlyRead, Old.isTemplated());
    llvm::SaveAndRestore Taken(Receiver, IsUnique ? E->getType() : QualType());
    Printed.push_back(Visit(E));
  }
  return llvm::join(Printed, ", ");
}

std::string ForwardPrinter::object(const Expr *Base, bool IsArrow, const FunctionDecl *Callee) {
  bool IsThis = !Base || isa<CXXThisExpr>(Base->IgnoreImplicit());
  std::string Text = Base ? operand(Base) : "";
  if (IsThis)
    Text = Object;
  else if (IsArrow)
    return Text + "->";
  return (Base && needsConst(Base, Callee, Old) ? asConst(*Base, Text) : Text) + ".";
}

std::string ForwardPrinter::asConst(const Expr &Base, const std::string &Text) {
  QualType Type =
      Base.getType()->isPointerType() ? Base.getType()->getPointeeType() : Base.getType();
  return "static_cast<const " + type(Type.getUnqualifiedType()) + " &>(" + Text + ")";
}

std::string ForwardPrinter::templateArguments(ArrayRef<TemplateArgumentLoc> All) {
  Strings Printed;
  for (const TemplateArgumentLoc &Written : All) {
    const TemplateArgument &A = Written.getArgument();
    if (A.getKind() == TemplateArgument::Type)
      Printed.push_back(type(A.getAsType()));
    else if (A.getKind() == TemplateArgument::Expression)
      Printed.push_back(operand(A.getAsExpr()));
    else if (A.getKind() == TemplateArgument::Template && A.getAsTemplate().getAsTemplateDecl()) {
      const TemplateDecl &D = *A.getAsTemplate().getAsTemplateDecl();
      Printed.push_back(D.isTemplateParameter() ? templateHole(D) : name(D));
    } else
      return fail();
  }
  return All.empty() ? "" : "<" + llvm::join(Printed, ", ") + ">";
}

} // namespace tensorlift::codemod
