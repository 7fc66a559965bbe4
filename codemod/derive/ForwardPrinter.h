// Prints the body of a function that forwards, with a hole for each parameter.
#pragma once

#include "derive/Forwarding.h"
#include "derive/NamePrinter.h"

#include "clang/AST/StmtVisitor.h"

namespace tensorlift::codemod {

/// It knows only the kinds of node that mean the same in a client's code, and any other makes it
/// fail.
class ForwardPrinter : public clang::ConstStmtVisitor<ForwardPrinter, std::string>, NamePrinter {
public:
  using NamePrinter::NamePrinter;

  std::optional<Forwarding> run(unsigned Arguments) &&;

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): that is how a visitor works.
  std::string VisitStmt(const clang::Stmt *) { return fail(); }
  std::string VisitFullExpr(const clang::FullExpr *E) { return Visit(E->getSubExpr()); }
  std::string VisitMaterializeTemporaryExpr(const clang::MaterializeTemporaryExpr *E);
  std::string VisitCXXBindTemporaryExpr(const clang::CXXBindTemporaryExpr *E);
  std::string VisitCXXStdInitializerListExpr(const clang::CXXStdInitializerListExpr *E);
  std::string VisitPackExpansionExpr(const clang::PackExpansionExpr *E);
  std::string VisitImplicitCastExpr(const clang::ImplicitCastExpr *E);
  std::string VisitParenExpr(const clang::ParenExpr *E);
  std::string VisitIntegerLiteral(const clang::IntegerLiteral *E) { return literal(*E); }
  std::string VisitFloatingLiteral(const clang::FloatingLiteral *E) { return literal(*E); }
  std::string VisitCharacterLiteral(const clang::CharacterLiteral *E) { return literal(*E); }
  std::string VisitCXXBoolLiteralExpr(const clang::CXXBoolLiteralExpr *E) { return literal(*E); }
  std::string VisitStringLiteral(const clang::StringLiteral *E);
  std::string VisitCXXNullPtrLiteralExpr(const clang::CXXNullPtrLiteralExpr *) { return "nullptr"; }
  std::string VisitGNUNullExpr(const clang::GNUNullExpr *) { return "NULL"; }
  std::string VisitDeclRefExpr(const clang::DeclRefExpr *E);
  std::string VisitUnresolvedLookupExpr(const clang::UnresolvedLookupExpr *E);
  std::string VisitCXXThisExpr(const clang::CXXThisExpr *) { return "&" + Object; }
  std::string VisitMemberExpr(const clang::MemberExpr *E);
  std::string VisitUnresolvedMemberExpr(const clang::UnresolvedMemberExpr *E);
  std::string VisitCXXDependentScopeMemberExpr(const clang::CXXDependentScopeMemberExpr *E);
  std::string VisitCallExpr(const clang::CallExpr *E);
  std::string VisitCXXOperatorCallExpr(const clang::CXXOperatorCallExpr *E);
  std::string VisitUnaryOperator(const clang::UnaryOperator *E);
  std::string VisitBinaryOperator(const clang::BinaryOperator *E);
  std::string VisitCXXStaticCastExpr(const clang::CXXStaticCastExpr *E) { return explicitCast(*E); }
  std::string VisitCXXFunctionalCastExpr(const clang::CXXFunctionalCastExpr *E);
  std::string VisitCStyleCastExpr(const clang::CStyleCastExpr *E) { return explicitCast(*E); }
  std::string VisitCXXScalarValueInitExpr(const clang::CXXScalarValueInitExpr *E);
  std::string VisitInitListExpr(const clang::InitListExpr *E);
  std::string VisitCXXConstructExpr(const clang::CXXConstructExpr *E);
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

private:
  /// What a parameter stands for.
  struct Value {
    std::string Text;
    bool IsHole = false;
    /// Whether the text is of another type, which the parameter would convert.
    bool IsConverted = false;
  };

  // What the parameters and the result stand for, in Forwarding.cpp.
  void bindDefault(const clang::ParmVarDecl &Parameter, const clang::ParmVarDecl &Declared);
  std::string body(const clang::FunctionDecl &Function);
  /// A deprecated function that forwards to another is replaced by what that one does.
  std::string inlineCall(const clang::CallExpr &E, const clang::FunctionDecl &Callee);
  std::string parameter(const clang::ParmVarDecl &Parameter);

  // The parts of a node.
  std::string converted(clang::QualType To, const std::string &Text);
  std::string explicitCast(const clang::ExplicitCastExpr &E);
  std::string operand(const clang::Expr *E);
  std::string arguments(ArrayRef<const clang::Expr *> All, const clang::FunctionDecl *Callee);
  std::string object(const clang::Expr *Base, bool IsArrow, const clang::FunctionDecl *Callee);
  std::string asConst(const clang::Expr &Base, const std::string &Text);
  std::string templateArguments(ArrayRef<clang::TemplateArgumentLoc> All);

  std::map<const clang::ParmVarDecl *, Value> Values;
  /// Each has to be evaluated once.
  Strings DefaultsWithEffects;
  std::string Object;
  Forwarding Result;
  unsigned Depth = 0;

  // About the node that is being printed: whether it is a whole argument, whether its value cannot
  // change, and the type that it is passed as, if no other overload could take it.
  bool IsArgument = false, IsOnlyRead = false;
  clang::QualType Receiver;
};

} // namespace tensorlift::codemod
