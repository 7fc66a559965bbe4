#include "rules/PackReader.h"

#include <gmock/gmock.h>

namespace tensorlift::codemod {
namespace {

using testing::HasSubstr;

/// The error for a pack whose one rule, on line 4, has these keys.
std::string errorFor(StringRef Keys) {
  std::string Text = "version: 1\npack: p\nrules:\n  - {id: a, " + Keys.str() + "}\n";
  return toString(parsePack(Text, "p.yaml").takeError());
}

TEST(PackReader, NamesTheLineAndTheCause) {
  for (auto [Keys, Cause] : std::initializer_list<std::pair<StringRef, const char *>>{
           {"rename: g", "exactly one of"},
           {"function: f, macro: F, rename: g", "exactly one of"},
           {"function: f", "needs 'rename', or 'advice'"},
           {"function: f, rename: f", "the new name is the old name"},
           {"function: f, rename: 'a b'", "is not a C++ name"},
           {"function: f, rename: class", "is not a C++ name"},
           {"function: f, rename: g, rename: h", "given twice"},
           {"function: f, rename: [g]", "must be text"},
           {"function: f, rename: g, args: -1", "whole number"},
           {"function: f, rename: g, unsafe: maybe", "true or false"},
           {"function: f, rename: g, since: soon", "must be a version"},
           {"function: f, rename: g, used: {argument_to: h}", "did you mean 'argument_of'"},
           {"function: f, rename: g, examples: [{before: x}]", "'after' is missing"},
           {"method: f, rename: g", "name the class too"},
           {"method: T::f, rename: U::g", "plain identifier"},
           {"macro: F, rename: G, args: 1", "'args' does not go with 'macro'"},
           {"header: <a.h>, rename: b.h", "without <> or quotes"},
           {"match: 'f($x', replace: g", "expected ')' at the end"},
           {"match: 'f($x, $x)', replace: g", "appears twice"},
           {"match: 'f($x)', replace: g($y)", "no hole $y"},
           {"match: 'f($x)', replace: 'g($x'", "do not pair up"},
           {"match: 'f($x)', replace: 'f( $x )'", "the replacement is the pattern"},
           {"match: 'f($x)', where: {y: int}, replace: g", "no hole $y"},
           {"match: $x.f(), replace: $x.g()", "would match any class"},
       })
    EXPECT_THAT(errorFor(Keys), AllOf(testing::StartsWith("p.yaml:4: "), HasSubstr(Cause)))
        << Keys.str();
}

TEST(PackReader, RefusesWhatIsNotAPack) {
  auto ErrorIn = [](StringRef Text) { return toString(parsePack(Text, "p.yaml").takeError()); };
  EXPECT_THAT(ErrorIn(""), HasSubstr("p.yaml:1: expected a map"));
  EXPECT_THAT(ErrorIn("version: 2\npack: p\nrules: []"), HasSubstr("p.yaml:1: this tensorlift"));
  EXPECT_THAT(ErrorIn("version: 1\npack: p\nrules: [\n"), HasSubstr("not valid YAML"));
  EXPECT_THAT(ErrorIn("version: 1\n---\npack: p\n"), HasSubstr("more than one YAML document"));
  EXPECT_THAT(ErrorIn("rules: " + std::string(100, '[')), HasSubstr("nested too deeply"));
}

TEST(PackReader, ReadsAFileSavedOnWindows) {
  Pack P = cantFail(parsePack("\xEF\xBB\xBFversion: 1\r\npack: p\r\nrules:\r\n  - id: a\r\n"
                              "    function: f\r\n    rename: g\r\n    examples:\r\n"
                              "      - before: |\r\n          a\r\n          b\r\n"
                              "        after: c\r\n",
                              "p.yaml"));
  ASSERT_EQ(P.Rules.size(), 1U);
  EXPECT_EQ(P.Rules[0].newName(), "g");
  EXPECT_EQ(P.Rules[0].Examples.at(0).Before, "a\nb");
}

/// The tokens of `From` that survive in `To`.
std::string kept(const std::string &From, const std::string &To) {
  std::vector<PatternToken> Tokens = tokenizePattern(From);
  std::string Text;
  for (auto [A, Position] : llvm::zip_equal(Tokens, survivors(Tokens, tokenizePattern(To))))
    Text += Position ? A.Text : "_";
  return Text;
}

TEST(Pattern, KeepsHolesBeforeAllElse) {
  EXPECT_EQ(kept("$t.kind().is_fast()", "$t.is_fast()"), "t.____is_fast()");
  EXPECT_EQ(kept("a::f($x)", "$x.f()"), "__x)");
  EXPECT_EQ(kept("f($a, $b)", "f($b, $a)"), "f(__b)");
}

TEST(Pattern, KnowsHowTightlyAReplacementBinds) {
  EXPECT_EQ(precedenceOf(tokenizePattern("cast<int>($a + 1)->x")), Precedence::Postfix);
  EXPECT_EQ(precedenceOf(tokenizePattern("!$a.f()")), Precedence::Unary);
  EXPECT_EQ(precedenceOf(tokenizePattern("a < $b")), Precedence::Binary);
}

} // namespace
} // namespace tensorlift::codemod
