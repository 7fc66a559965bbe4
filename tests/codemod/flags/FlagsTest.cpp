#include "flags/Flags.h"

#include <gmock/gmock.h>

namespace tensorlift::codemod {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Flags translate(StringRef Command) {
  return cantFail(translateCommand(splitCommand(Command), "/b"));
}

TEST(Flags, KeepsWhatChangesTheMeaning) {
  Flags F = translate("sccache g++ -DA -U B -Wp,-DC=1,-UD -Iinc -I /abs -isystem ../sys -iquote q "
                      "-std=gnu++17 -fopenmp -mavx2 -O2 -c a.cpp");
  EXPECT_THAT(F.Macros, ElementsAre("-DA", "-UB", "-DC=1", "-UD"));
  EXPECT_THAT(F.IncludeDirs, ElementsAre("/b/inc", "/abs"));
  EXPECT_THAT(F.SystemDirs, ElementsAre("/b/../sys"));
  EXPECT_THAT(F.QuoteDirs, ElementsAre("/b/q"));
  EXPECT_THAT(F.Options, ElementsAre("-fopenmp", "-mavx2"));
  EXPECT_EQ(F.Standard, "gnu++17");
}

TEST(Flags, DropsWhatWritesOrLoads) {
  EXPECT_EQ(
      translate("clang++ -o -Dout -MF -Ddeps -fplugin=a.so -fpass-plugin=b.so -Xclang -load "
                "-Xclang c.so --config=d.cfg -B tools -fmodules -save-temps -fconserve-stack"),
      Flags());
}

TEST(Flags, ReadsWhatTheExtensionBuilderGivesNvcc) {
  Flags F = translate("/usr/local/cuda/bin/nvcc --generate-dependencies-with-compile "
                      "--dependency-output k.o.d -I/inc -c -c k.cu -o k.o -D__CUDA_NO_HALF__ "
                      "--expt-relaxed-constexpr --compiler-options ''\"'\"'-fPIC'\"'\"'' "
                      "'-DNAME=\"a,b\"' -gencode=arch=compute_80,code=sm_80 -std=c++17");
  EXPECT_THAT(F.Macros, ElementsAre("-D__CUDA_NO_HALF__", "-DNAME=\"a,b\""));
  EXPECT_THAT(F.IncludeDirs, ElementsAre("/inc"));
  EXPECT_THAT(F.Options, IsEmpty());
  EXPECT_EQ(F.Standard, "c++17");
}

TEST(Flags, ReadsEverySpellingOfAnNvccOption) {
  Flags F = translate("nvcc --include-path a,b -I=c -isystem=d --define-macro=E -D F=g(1,2),H "
                      "-Xcompiler=-DI,-fopenmp -Xptxas -DNOT --std c++14 -x=cu");
  EXPECT_THAT(F.IncludeDirs, ElementsAre("/b/a", "/b/b", "/b/c"));
  EXPECT_THAT(F.SystemDirs, ElementsAre("/b/d"));
  EXPECT_THAT(F.Macros, ElementsAre("-DE", "-DF=g(1,2)", "-DH", "-DI"));
  EXPECT_EQ(F.Standard, "c++14");
  EXPECT_EQ(F.Lang, Language::Cuda);
}

} // namespace
} // namespace tensorlift::codemod
