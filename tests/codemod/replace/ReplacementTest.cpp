#include "Snippets.h"

namespace tensorlift::codemod {
namespace {

const Library Lib(R"(
  namespace v1 { int zero(); template <class T, int N, int M> struct Grid {}; }
  namespace v2 { int nought(); template <class T, int N> struct Grid {}; }
  struct Box { int Len(), length(); float get(); template <class T> T item(); };
  int sum(int, int), negate(int), pair(int, int), swapped(int, int), next();
  void fail(...);
  #define OLD_FAIL(...) fail(__VA_ARGS__)
  #define FAIL(...) fail(__VA_ARGS__)
  #define OLD_CHECK(c, ...) ((c) ? void() : fail(__VA_ARGS__))
  #define CHECK(c, ...) if (!(c)) { fail(__VA_ARGS__); }
)");

TEST(Replacement, Renames) {
  EXPECT_TRUE(
      Lib.fixes("method: 'Box::Len', rename: length", "int n = Box() . /*a*/ «Len|length» ();"));
  EXPECT_TRUE(
      Lib.fixes("method: 'Box::get', rename: item<float>", "float x = Box().«get|item<float>»();"));
  EXPECT_TRUE(
      Lib.fixes("function: 'v1::zero', rename: 'v2::nought'", "int n = «v1::zero|v2::nought»();"));
  EXPECT_TRUE(Lib.fixes("type: 'v1::Grid', rename: 'v2::Grid', keep_template_args: 2",
                        "«v1|v2»::Grid<int, (2 > 1)«, 3|»> g;"));
}

TEST(Replacement, AddsOnlyTheParenthesesThatPrecedenceNeeds) {
  StringRef Sum = "match: 'sum($a, $b)', replace: $a + $b";
  EXPECT_TRUE(Lib.fixes(Sum, "int n = «sum(1, 2)|1 + 2»;"));
  EXPECT_TRUE(Lib.fixes(Sum, "int n = 3 * «sum(1, 2)|(1 + 2)»;"));
  EXPECT_TRUE(Lib.fixes(Sum, "int n = «sum(1 << 2, -3)|(1 << 2) + -3»;"));
  EXPECT_TRUE(Lib.fixes(Sum, "int n = «sum(1, sum(2, 3))|1 + (2 + 3)»;"));
}

TEST(Replacement, KeepsTokensApart) {
  EXPECT_TRUE(Lib.fixes("match: negate($a), replace: -$a", "int n = 1-«negate(2)| -2»;"));
}

TEST(Replacement, MovesArgumentsButNoSideEffects) {
  StringRef Swap = "match: 'pair($a, $b)', replace: 'swapped($b, $a)'";
  EXPECT_TRUE(Lib.fixes(Swap, "int n = «pair(1, pair(2, 3))|swapped(swapped(3, 2), 1)»;"));
  EXPECT_TRUE(Lib.leaves("match: negate($a), replace: 'sum($a, $a)'", "int n = negate(next());",
                         Reason::NoSafeEdit));
}

TEST(MacroCalls, SplitsArgumentsAsThePreprocessorDoes) {
  StringRef Rule = "macro: 'OLD_FAIL($a, $b)', replace: 'FAIL($b, $a)'";
  EXPECT_TRUE(Lib.fixes(Rule, "void f() { «OLD_FAIL((1, 2), \",\")|FAIL(\",\", (1, 2))»; }"));
  EXPECT_TRUE(Lib.leaves(Rule, "void f() { OLD_FAIL(1); }", Reason::NoSafeEdit));
  EXPECT_TRUE(Lib.leaves(Rule, "void f() { OLD_FAIL(1, 2, 3); }", Reason::NoSafeEdit));
}

TEST(MacroCalls, MakesAStatement) {
  StringRef Rule = "macro: OLD_CHECK, rename: CHECK, statement: true";
  EXPECT_TRUE(Lib.fixes(Rule, "void f(int n) { «OLD_CHECK|CHECK»(n, 1); }"));
  EXPECT_TRUE(
      Lib.fixes(Rule, "void f(int n) { if (n) «OLD_CHECK|{ CHECK»(n, 1);«| }» else f(1); }"));
}

TEST(MacroCalls, TurnsAFormatIntoAList) {
  StringRef Rule = "macro: OLD_FAIL($m...), replace: FAIL($m...), format: m";
  EXPECT_TRUE(
      Lib.fixes(Rule, R"(void f(int n) { «OLD_FAIL("%d is 5%%", n)|FAIL(n, " is 5%")»; })"));
  EXPECT_TRUE(Lib.leaves(Rule, R"(void f(int n) { OLD_FAIL("%d %d", n); })", Reason::NoSafeEdit));
  EXPECT_TRUE(Lib.leaves(Rule, "void f(char *s) { OLD_FAIL(s, 1); }", Reason::NoSafeEdit));
}

} // namespace
} // namespace tensorlift::codemod
