#include "compile/CompilerErrors.h"

#include <gtest/gtest.h>

namespace tensorlift::codemod {
namespace {

/// Each error on a line: its message, and then its trail.
std::string errorsIn(StringRef Output, StringRef Ptx = "") {
  std::string Text;
  for (const CompilerError &E : readCompilerErrors(Output, Ptx)) {
    Text += E.Message;
    for (const SourceLine &At : E.Trail)
      Text += " | " + At.Path + " " + std::to_string(At.Line);
    Text += '\n';
  }
  return Text;
}

TEST(CompilerErrors, GccNamesWhatLedToAnErrorBeforeIt) {
  EXPECT_EQ(errorsIn(R"out(In file included from /lib/all.h:7,
                 from /p/a.cpp:2:
/lib/sort.h: In instantiation of 'void sort(T) [with T = S]':
/p/a.cpp:5:35:   required from here
/lib/sort.h:45:23: error: no match for 'operator<'
   45 |   puts("b.cpp:1:1: error: only text");
/lib/less.h:9:5: note: candidate: 'bool operator<(A, A)'
/p/a.cpp: At global scope:
/p/a.cpp:6:16: error: no member 'y'
/p/a.cpp:7:7: note: in expansion of macro 'M'
/p/a.cpp:8:1: warning: unused
/p/a.cpp:9:7: note: in expansion of macro 'N'
)out"),
            "no match for 'operator<' | /lib/sort.h 45 | /p/a.cpp 5 | /lib/all.h 7 | /p/a.cpp 2\n"
            "no member 'y' | /p/a.cpp 6 | /p/a.cpp 7\n");
}

TEST(CompilerErrors, NvccNamesInstantiationsAfterIt) {
  EXPECT_EQ(errorsIn(R"out(/p (1)/k.cuh(2): error: expression must have class type
    x.foo();
          detected during:
            instantiation of "void k(T) [with T=int]" at line 3
            instantiation of "void run<T>() [with T=int]" at line 8 of /p (1)/a.cu
/p (1)/a.cu(9): warning #177-D: variable "v" was declared but never referenced
          detected during instantiation of "void g(T) [with T=int]" at line 12
)out"),
            "expression must have class type | /p (1)/k.cuh 2 | /p (1)/k.cuh 3 | /p (1)/a.cu 8\n");
}

TEST(CompilerErrors, PtxasIsTracedToTheSource) {
  EXPECT_EQ(errorsIn("ptxas unit.ptx, line 2; error   : Unknown symbol\n"
                     "ptxas fatal   : Ptx assembly aborted due to errors\n",
                     "\t.loc\t2 14 3\n\tbad;\n\t.loc\t1 5 0\n\t.file\t2 \"/p/k.cuh\"\n"),
            "Unknown symbol | /p/k.cuh 14\n");
  EXPECT_EQ(errorsIn("ptxas fatal   : Unresolved extern function '_Z1fi'\n"),
            "Unresolved extern function 'f(int)'\n");
}

} // namespace
} // namespace tensorlift::codemod
