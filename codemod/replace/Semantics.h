// What the code at an edit means, as plain data. It is described in the same way before and after
// the edit, and verify/Compare decides whether the two descriptions are of the same program.
#pragma once

#include "replace/Edit.h"
#include "rules/Pattern.h"

namespace tensorlift::codemod {

/// A type without its qualifiers and reference.
struct TypeFacts {
  enum KindTy { Other, Dependent, Signed, Unsigned, Floating } Kind = Other;
  /// Canonical, so that two names for one type give the same text.
  std::string Name;
  /// For a number, how many binary digits it holds exactly.
  unsigned Digits = 0;

  bool isInteger() const { return Kind == Signed || Kind == Unsigned; }
  bool isNumber() const { return isInteger() || Kind == Floating; }
  auto fields() { return std::tie(Kind, Name, Digits); }
  auto operator<=>(const TypeFacts &) const = default;
};

struct ValueFacts {
  TypeFacts Type;
  enum CategoryTy { PRValue, XValue, ConstLValue, LValue } Category = PRValue;
  /// The type as the code spells it, for messages.
  std::string Spelling = {};

  auto fields() { return std::tie(Type, Category, Spelling); }
  auto operator<=>(const ValueFacts &) const = default;
};

/// What one expression, statement or declaration does with a value.
struct ConsumerFacts {
  enum KindTy {
    /// Anything that is not listed below, such as `sizeof`.
    Unknown,
    Discards,
    /// It takes the value as `Received`: a variable, a parameter, a result, a cast, a condition.
    Receives,
    /// A built-in comparison or subscript, made in the type `Received`.
    Compares,
    /// Built-in arithmetic in the type `Received`, which gives `Result`.
    Computes,
    /// A member or a member operator, which gives `Result`.
    Selects,
  } Kind = Unknown;
  /// The function and its overload, the member, or the operator.
  std::string Operation;
  TypeFacts Received;
  ValueFacts Result;
  /// Whether a comparison gives the same for a signed and an unsigned value that is not negative.
  bool IgnoresSign = false;

  auto fields() { return std::tie(Kind, Operation, Received, Result, IgnoresSign); }
  auto operator<=>(const ConsumerFacts &) const = default;
};

/// How a run of tokens lies in the syntax tree.
enum class TreeShape {
  /// It is no code that runs, as a type is not.
  Absent,
  Expression,
  /// One statement, or several of one block.
  Statements,
  /// One declaration in a block, whose variable lives on after it.
  Declaration,
  /// It is part of one node and part of another, as `1 + 1` is in `1 + 1 * 2`.
  Split,
};

/// What evaluating an expression can do. Each level includes those before it.
enum class Effects {
  /// It always gives the same value, or the same object.
  Constant,
  Reads,
  /// It reads through a pointer, or divides, and so may rely on a condition around it.
  MayTrap,
  /// It calls a library's const methods, which are meant only to read.
  Queries,
  /// It calls a library's other functions.
  Possible,
  /// It writes, or calls a function of the project that may.
  Likely,
};

/// One place at which an operand is evaluated.
struct Evaluation {
  TypeFacts ConvertedTo;
  enum ConversionTy {
    /// The operand's own type chooses the overload, the template or the kind of arithmetic.
    Chosen,
    /// To the parameter of a function that has no overloads.
    Fixed,
    /// By a cast, or as the object of a member.
    Written,
  } Conversion = Chosen;
  /// Whether it may run never, or several times, when the whole runs once.
  bool IsConditional = false;
  /// Whether the receiver gets the object itself, and can change it or see it change.
  bool IsShared = false;
  /// Whether it is an xvalue such as `std::move(x)`, and the receiver can move from it.
  bool IsMovedFrom = false;
  /// Whether the receiver's result can point into it, and is still there after the expression.
  bool IsKept = false;
  /// Whether the receiver gets an array as a whole, and so can see its size.
  bool IsWholeArray = false;
  /// If the receiver is a constructor that could also convert it implicitly, the class.
  TypeFacts Constructs = {};

  auto fields() {
    return std::tie(ConvertedTo, Conversion, IsConditional, IsShared, IsMovedFrom, IsKept,
                    IsWholeArray, Constructs);
  }
  auto operator<=>(const Evaluation &) const = default;
};

struct OperandFacts {
  TreeShape Shape = TreeShape::Absent;
  TypeFacts Type;
  /// The same, but for a constant the narrowest that holds its value.
  TypeFacts Range;
  Precedence Level = Precedence::Postfix;
  Effects Does = Effects::Constant;
  std::vector<Evaluation> Evaluations;
  /// Whether it names a variable, or breaks from a loop, that the rest of the site brings.
  bool IsCaptured = false;

  auto fields() { return std::tie(Shape, Type, Range, Level, Does, Evaluations, IsCaptured); }
  auto operator<=>(const OperandFacts &) const = default;
};

/// Which of two operands is evaluated first.
struct Sequence {
  unsigned First = 0, Second = 0;
  /// If not, the compiler chooses, and `First` is the one that it is likely to take.
  bool IsGuaranteed = false;
  /// Whether they are unsequenced, and one may write to what the other uses. That is undefined.
  bool HasUnsequencedWrite = false;

  auto fields() { return std::tie(First, Second, IsGuaranteed, HasUnsequencedWrite); }
  auto operator<=>(const Sequence &) const = default;
};

/// The code of one `Extent`, in one macro expansion and template instantiation.
struct SiteFacts {
  /// Of the use's old name, in the original text.
  unsigned Offset = 0;
  bool InTemplate = false;
  TreeShape Shape = TreeShape::Absent;
  /// What the parser reads on either side.
  std::string TokenBefore, TokenAfter;

  ValueFacts Value;
  /// The consumer of the value, then that of the consumer's result, for as long as there is one.
  std::vector<ConsumerFacts> Consumers;
  /// Whether the value is only read, and it cannot be told whether it was an object or a copy.
  bool IsUsedUp = false;

  std::vector<OperandFacts> Operands;
  /// The value of each default argument of a renamed call. Empty for one that is not a number.
  Strings Defaults;

  /// For each pair of which one may have an effect.
  std::vector<Sequence> Order;

  /// What the project declares that the code reaches in place of a global of the same name.
  Strings Hiding;

  auto fields() {
    return std::tie(Offset, InTemplate, Shape, TokenBefore, TokenAfter, Value, Consumers, IsUsedUp,
                    Operands, Defaults, Order, Hiding);
  }
  auto operator<=>(const SiteFacts &) const = default;
};

/// Asks for the `SiteFacts` of some text. An edit that repeats an operand gives it several ranges.
struct SiteQuery {
  std::string Path;
  /// What the answers carry as their `Offset`.
  unsigned Offset = 0;
  Extent::KindTy Kind = Extent::Complete;
  std::vector<ByteRange> Wholes = {};
  std::vector<std::vector<ByteRange>> Operands = {};
};

/// A call or an operator that no edit touches, and what it refers to or computes in.
struct Referent {
  unsigned Offset = 0;
  /// "ns::f<int>(const ns::T &)". For what the project declares, the name and template arguments.
  std::string Description;
  /// Where the project declares it, which tells its overloads apart. Empty for a library's.
  std::string DeclaredIn;
  unsigned DeclaredAt = 0;

  auto fields() { return std::tie(Offset, Description, DeclaredIn, DeclaredAt); }
  auto operator<=>(const Referent &) const = default;
};

} // namespace tensorlift::codemod
