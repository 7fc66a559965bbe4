#include "Snippets.h"

namespace tensorlift::codemod {
namespace {

const Library Lib(R"(
  #define P_VERSION 2
  struct Box { int Len(), length(); };
  struct Rope { int Len(); };
  struct Old { int only_old(); };
  struct New {};
  namespace lib { struct Error {}; int check(), verify(); }
)");
constexpr StringRef Length = "method: 'Box::Len', rename: length";

TEST(Judge, FixesSharedTextOnlyIfEveryUserAgrees) {
  EXPECT_TRUE(Lib.fixes(Length, "int a = Box().«Len|length»(), b = Rope().Len();"));
  EXPECT_TRUE(Lib.fixes(Length, "#define N(x) x.«Len|length»()\nint a = N(Box()), b = N(Box());"));
  EXPECT_TRUE(Lib.leaves(Length, "#define N(x) x.Len()\nint a = N(Box()), b = N(Rope());",
                         Reason::Ambiguous));
  EXPECT_TRUE(Lib.leaves(Length, "int n(auto x) { return x.Len(); } int a = n(Box()) + n(Rope());",
                         Reason::Ambiguous));
}

TEST(Judge, SaysWhyTextHasNoMeaning) {
  EXPECT_TRUE(Lib.leaves(Length, "#ifdef _WIN32\nint a = Box().Len();\n#endif", Reason::NotParsed));
  EXPECT_TRUE(Lib.leaves(Length, "#define N Box().Len()", Reason::NotExpanded));
  EXPECT_TRUE(Lib.leaves(Length, "int n(auto x) { return x.Len(); }", Reason::NoMeaning));
  EXPECT_TRUE(Lib.leaves(Length, "#if P_VERSION < 2\nint a = Box().Len();\n#endif",
                         Reason::KeptForOtherVersions));
}

TEST(Judge, HeedsWhatTheRuleSays) {
  StringRef Code = "int a = Box().Len();";
  EXPECT_TRUE(Lib.leaves("method: 'Box::Len', advice: count", Code, Reason::OnlyAdvice));
  EXPECT_TRUE(Lib.leaves("method: 'Box::Len', rename: size", Code, Reason::NoReplacement));
  EXPECT_TRUE(Lib.leaves("method: 'Box::Len', rename: length, unsafe: true", Code,
                         Reason::NeedsUnsafeFixes));
}

constexpr StringRef Retype = "type: Old, rename: New";

TEST(Join, ChangesAllDeclarationsOrNone) {
  EXPECT_TRUE(Lib.fixes(Retype, "int f(«Old|New»); int f(«Old|New») { return 0; }"));
  EXPECT_TRUE(Lib.leaves(Retype, "int f(Old); int f(Old x) { return x.only_old(); }",
                         Reason::UnmetPrerequisite));
  EXPECT_TRUE(Lib.leaves(Retype, "using A = Old; int f(A); int f(Old x) { return x.only_old(); }",
                         Reason::UnmetPrerequisite));
  EXPECT_TRUE(Lib.leaves(
      Retype, "int operator+(Old, int);\n#ifdef _WIN32\nint operator+(Old, int);\n#endif",
      Reason::UnmetPrerequisite));
}

TEST(Join, KeepsOtherSymbolsApart) {
  EXPECT_TRUE(Lib.fixes(Retype, "int f(«Old|New», int); int f(Old x) { return x.only_old(); }"));
  EXPECT_TRUE(Lib.fixes(Retype, "int f(«Old|New», int = Old().only_old());"));
  EXPECT_TRUE(Lib.fixes(Retype, "int f(«Old|New»);\n#ifdef _WIN32\nint g(Old);\n#endif"));
  EXPECT_TRUE(Lib.fixes(Retype, "template <class T> int f(«Old|New»); int n = Old().only_old();"));
}

TEST(Join, ChangesAnExplicitInstanceWithAllUsesOfItsType) {
  EXPECT_TRUE(Lib.fixes(Retype, "void f(auto) {} template void f(«Old|New»); «Old|New» x;"));
  EXPECT_TRUE(Lib.leaves(Retype, "void f(auto) {} template void f(Old); int n = Old().only_old();",
                         Reason::UnmetPrerequisite));
  EXPECT_TRUE(Lib.leaves(
      Retype, "template <class> int v; template <> int v<Old> = 1; int n = Old().only_old();",
      Reason::UnmetPrerequisite));
}

constexpr StringRef Throws =
    "function: 'lib::check', rename: verify, changes_exception: 'lib::Error'";

TEST(Handlers, HoldBackAFixThatThrowsAnotherClass) {
  for (StringRef Code :
       {"void f() try {} catch (const lib::Error &) {}",
        "using namespace lib; void f() try {} catch (Error e) {}", "typedef const lib::Error &E;",
        "typedef lib::Error E;", "using namespace lib; using E = const Error &;",
        "#define CAUGHT lib::Error\nint x;", "#define HANDLE catch (lib::Error &)",
        "#define EXPECT_THROW(a, b)\nEXPECT_THROW(f(), Error)",
        "template <class> int guard(); int x = guard<lib::Error>();"})
    EXPECT_TRUE(Lib.leaves(Throws, "int n = lib::check();\n" + Code.str(), Reason::ChangesHandler));
}

TEST(Handlers, AreNotFoundInOtherMentions) {
  for (StringRef Code : {"void f() { throw lib::Error(); }", "void f() { lib::Error e; throw e; }",
                         "struct Mine : lib::Error {};", "using lib::Error;",
                         "struct Mine : public lib::Error, New { using lib::Error::Error; };",
                         "enum Level { Error }; int f(int), x = f(Level::Error);",
                         "void f() try {} catch (...) {} // catch (lib::Error)"})
    EXPECT_TRUE(Lib.fixes(Throws, "int n = lib::«check|verify»();\n" + Code.str()));
}

} // namespace
} // namespace tensorlift::codemod
