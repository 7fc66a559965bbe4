#include "source/Scopes.h"

#include <gtest/gtest.h>

namespace tensorlift::codemod {
namespace {

std::string scopeOfHere(const std::string &Code) {
  SourceFile File("/a.cpp", Code, Ownership::Given);
  return Scopes().at(File, Code.find("here")).str();
}

TEST(Scopes, NamesTheFunctionWithItsClassesAndNoNamespace) {
  EXPECT_EQ(scopeOfHere("namespace n { int f(int) { if (a) { here; } } }"), "f");
  EXPECT_EQ(scopeOfHere("extern \"C\" { int f(here x); }"), "f");
  EXPECT_EQ(scopeOfHere("struct A final : B<C> { class D { void g() { here; } }; };"), "A::D::g");
  EXPECT_EQ(scopeOfHere("A::~A() { here; }"), "A::~A");
  EXPECT_EQ(scopeOfHere("bool A::operator==(A) { here; }"), "A::operator==");
  EXPECT_EQ(scopeOfHere("template <class T = F<int>> V<T> f() { here; }"), "f");
  EXPECT_EQ(scopeOfHere("A::A() : x{1}, y{2} { here; }"), "A::A");
  EXPECT_EQ(scopeOfHere("void f() {} auto g = [] { here; };"), "g");
  EXPECT_EQ(scopeOfHere("void f() {}\n#include <here>\n"), "");
}

TEST(Scopes, SeesThroughMacrosAndBranches) {
  EXPECT_EQ(scopeOfHere("TEST(Pool, Empty) { here; }"), "TEST(Pool,Empty)");
  EXPECT_EQ(scopeOfHere("REGISTER(a)\nvoid f() { here; }"), "f");
  EXPECT_EQ(scopeOfHere("void f() {\n#define M here\n}"), "M");
  EXPECT_EQ(scopeOfHere("#if A\nvoid f(int) {\n#else\nvoid f() {\n#endif\n}\nint g() { here; }"),
            "g");
}

} // namespace
} // namespace tensorlift::codemod
