#include "python/Resolver.h"
#include "python/StringLiteral.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

namespace tensorlift::codemod::python {
namespace {

/// Python files in memory. In the last one added, `^` stands before the token to look at.
class Python : public testing::Test {
protected:
  Node add(StringRef Text, const std::string &Path = "/p/main.py") {
    auto [Before, After] = Text.split('^');
    Files.erase(Path);
    auto It = Files.try_emplace(Path, Path, (Before + After).str(), Ownership::Given).first;
    return Tree::of(It->second).nodeAt(Before.size());
  }

  std::string tokens(StringRef Text) {
    Node Any = add(Text);
    EXPECT_EQ(Any.tree().countErrors(), 0U);
    return llvm::join(llvm::map_range(Any.tree().tokens(), std::mem_fn(&Node::text)), " ");
  }

  std::string value(StringRef Text) {
    std::optional<StringValue> Value = valueOfString(add(Text).tree().root().child(0).child(0));
    return Value ? Value->Text : "none";
  }

  std::string meaning(StringRef Text, const std::string &Path = "/p/main.py") {
    Node At = add(Text, Path);
    Strings Paths(llvm::make_first_range(Files).begin(), llvm::make_first_range(Files).end());
    Resolver Names(Paths, [&](StringRef P) -> const SourceFile & { return Files.at(P.str()); });
    Strings Found;
    for (const Referent &R : Names.resolve(At.role() == "attribute" ? At.parent() : At))
      Found.push_back(R.Binding
                          ? R.Binding.file().Path + ":" +
                                llvm::utostr(R.Binding.file().position(R.Binding.begin()).Line)
                          : R.Name);
    return llvm::join(Found, " ");
  }

  std::map<std::string, SourceFile> Files;
};

TEST_F(Python, TokensLeaveOutCommentsAndKeepStringsWhole) {
  EXPECT_EQ(tokens("x = f'a{b}' \\\n  + 1.5 # no\n"), "x = f'a{b}' + 1.5");
  EXPECT_EQ(tokens("\xEF\xBB\xBFif a:\r\n\tprint '\xE9' # \xE9\r\n"), "if a : print '\xE9'");
  EXPECT_EQ(tokens("if a:\r  b\rc"), "if a : b c");
  EXPECT_EQ(tokens(""), "");
}

TEST_F(Python, NodesEndBeforeComments) {
  EXPECT_EQ(statementOf(add("^def f():\n  g()\n  # no\nh()")).text(), "def f():\n  g()");
  EXPECT_TRUE(add("f(1 2").tree().root().hasError());
}

TEST_F(Python, ArgumentsAreFoundByPositionOrKeyword) {
  Node Call = callOf(add("^f(a, *b, c, d=e)"));
  EXPECT_EQ(argumentOf(Call, 0, "x").text(), "a");
  EXPECT_EQ(argumentOf(Call, 9, "d").text(), "e");
  EXPECT_FALSE(argumentOf(Call, 2, "x"));
}

TEST_F(Python, StringsAreDecoded) {
  EXPECT_EQ(value(R"(('a\n\x41\101\u00e9\q' r'\n' f'{{}}'))"), "a\nAA\xC3\xA9\\q\\n{}");
  EXPECT_EQ(value("'''a\r\nb\\\r\nc'''"), "a\nbc");
  EXPECT_EQ(value("f'{a}'"), "none");
  EXPECT_EQ(value(R"('\N{DASH}')"), "none");
  EXPECT_THAT(valueOfString(add(R"(^'a\tb')").parent())->Offsets, testing::ElementsAre(1, 2, 4, 5));
}

TEST_F(Python, ValuesAreSpelledForTheirLiteral) {
  EXPECT_EQ(StringLiteral(add("^f'a'").parent()).spell("{'\\\n"), R"({{\'\\\n)");
  EXPECT_EQ(StringLiteral(add("^'''a'''").parent()).spell("'a'\n"), "'a'\n");
  EXPECT_EQ(StringLiteral(add("^r'a'").parent()).spell("'"), std::nullopt);
}

TEST_F(Python, NamesAreResolvedThroughImports) {
  EXPECT_EQ(meaning("import a.b\na.b.^c"), "a.b.c");
  EXPECT_EQ(meaning("import a.b as x\nx.^c"), "a.b.c");
  EXPECT_EQ(meaning("from a import b as x\ny = x.c\n^y"), "a.b.c");
  EXPECT_EQ(meaning("from a import *\n^b"), "a.b builtins.b");
  EXPECT_EQ(meaning("try: import a\nexcept E: import b as a\n^a"), "a b");
}

TEST_F(Python, NamesAreShadowed) {
  EXPECT_EQ(meaning("import a\ndef f(*a): ^a"), "/p/main.py:2");
  EXPECT_EQ(meaning("import a\ndef f(a=^a): pass"), "a");
  EXPECT_EQ(meaning("import a\n[^a for a in b]"), "/p/main.py:2");
  EXPECT_EQ(meaning("import a\nwith f() as a: ^a"), "/p/main.py:2");
  EXPECT_EQ(meaning("import a\nclass C:\n a = 1\n def f(s): ^a"), "a");
  EXPECT_EQ(meaning("def f():\n global a\n import a\ndef g(): ^a"), "a");
  EXPECT_EQ(meaning("import a\nwhile x:\n ^a\n a = 1"), "a /p/main.py:4");
}

TEST_F(Python, NamesAreResolvedAcrossFiles) {
  add("class C: pass\nfrom a import b", "/p/lib/pkg/impl.py");
  add("from .impl import *\nfrom . import impl\nfrom pkg import *", "/p/lib/pkg/__init__.py");
  EXPECT_EQ(meaning("from pkg import C\n^C"), "/p/lib/pkg/impl.py:1");
  EXPECT_EQ(meaning("import pkg.impl\npkg.impl.^b"), "a.b");
  EXPECT_EQ(meaning("from .. import C as D\n^D", "/p/lib/pkg/x/y.py"), "/p/lib/pkg/impl.py:1");
}

} // namespace
} // namespace tensorlift::codemod::python
