#include "plan/ConditionTests.h"

#include "source/Tokens.h"

#include "llvm/ADT/StringSwitch.h"

namespace tensorlift::codemod {
namespace {

bool isComparison(StringRef Text) {
  return llvm::is_contained({"<", "<=", ">", ">=", "==", "!="}, Text);
}

StringRef mirrored(StringRef Operator) {
  return llvm::StringSwitch<StringRef>(Operator)
      .Case("<", ">")
      .Case("<=", ">=")
      .Case(">", "<")
      .Case(">=", "<=")
      .Default(Operator);
}

bool isBoolean(ArrayRef<std::string> Condition, size_t Index) {
  ArrayRef<std::string> Before = Condition.take_front(Index),
                        After = Condition.drop_front(Index + 1);
  while (!Before.empty() && Before.back() == "(")
    Before = Before.drop_back();
  After = After.drop_while([](StringRef Word) { return Word == ")"; });
  return (Before.empty() || llvm::is_contained({"!", "defined", "&&", "||"}, Before.back())) &&
         (After.empty() || After.front() == "&&" || After.front() == "||");
}

} // namespace

void addTests(ArrayRef<std::string> Condition, bool Wanted, std::vector<ConditionTest> &Tests) {
  auto At = [&](size_t I) { return I < Condition.size() ? StringRef(Condition[I]) : ""; };
  std::vector<bool> Polarity = {Wanted};
  bool Negated = false;
  for (size_t I = 0; I != Condition.size(); ++I) {
    if (At(I) == "!") {
      Negated = !Negated;
      continue;
    }
    if (At(I) == "defined")
      continue;
    bool Here = Polarity.back() != std::exchange(Negated, false);
    if (At(I) == "(")
      Polarity.push_back(Here);
    else if (At(I) == ")" && Polarity.size() > 1)
      Polarity.pop_back();
    else if (isIdentifier(At(I)) && isComparison(At(I - 1)))
      Tests.push_back({At(I), Here, mirrored(At(I - 1)), At(I - 2)});
    else if (isIdentifier(At(I)) && isComparison(At(I + 1)))
      Tests.push_back({At(I), Here, At(I + 1), At(I + 2)});
    else if (isIdentifier(At(I)))
      Tests.push_back({At(I), Here, "", "", isBoolean(Condition, I)});
  }
}

std::vector<ConditionTest> testsFor(const Outline &O, unsigned BranchIndex) {
  std::vector<ConditionTest> Tests;
  for (unsigned I = BranchIndex; I != WholeFile; I = O.Branches[I].Previous)
    addTests(O.Branches[I].Condition, I == BranchIndex, Tests);
  return Tests;
}

} // namespace tensorlift::codemod
