// Each case is a script with its edits marked as «old|new». A ⚠ stands before each manual finding.
#include "scripts/CMakePolicies.h"
#include "scripts/FlagSettings.h"
#include "scripts/GpuSettings.h"
#include "scripts/Sources.h"
#include "scripts/StandardSettings.h"
#include "scripts/StringAbi.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

namespace tensorlift::codemod {
namespace {

std::string replaceAll(StringRef Text, StringRef Old, StringRef New) {
  return llvm::join(llvm::to_vector(llvm::split(Text, Old)), New);
}

std::string sideOf(StringRef Marked, bool IsNew) {
  std::string Text;
  while (Marked.contains("«")) {
    auto [Before, Rest] = Marked.split("«");
    auto [Old, New] = Rest.split("»").first.split('|');
    Text += (Before + (IsNew ? New : Old)).str();
    Marked = Rest.split("»").second;
  }
  Text += Marked;
  return IsNew ? Text : replaceAll(Text, "⚠", "");
}

std::string fixed(StringRef Path, std::string Text) {
  const SourceFile File(Path.str(), Text, Ownership::Given);
  const Script S(File);
  const Variables Known(S);
  std::vector<OutdatedSetting> Settings = findDroppedGpus(S, Known, 75, "CUDA 13.0");
  llvm::append_range(Settings, findOldStandards(S, Known, 20));
  llvm::append_range(Settings, findWrongAbi(S, Known, true));
  llvm::append_range(Settings, findDroppedPolicies(S));
  const StringRef Dropped[] = {"-lgone", "-lsplit", "--old"};
  llvm::append_range(Settings, findDroppedFlag(S, Known, "-lgone", {}, Dropped));
  llvm::append_range(Settings, findDroppedFlag(S, Known, "-lsplit", {"-la", "-lb"}, Dropped));
  llvm::append_range(Settings, findDroppedFlag(S, Known, "--old", {}, Dropped));
  std::vector<Edit> Edits;
  for (const OutdatedSetting &Setting : Settings)
    if (Setting.Obstacle.empty())
      llvm::append_range(Edits, Setting.Edits);
    else
      Edits.push_back({Setting.Offset, 0, {{"⚠"}}});
  llvm::sort(Edits);
  unsigned Limit = Text.size();
  for (const Edit &E : llvm::reverse(Edits)) {
    EXPECT_LE(E.end(), std::exchange(Limit, E.Offset)) << "edits overlap";
    Text.replace(E.Offset, E.Length, E.Pieces.empty() ? "" : E.Pieces.front().Text);
  }
  return Text;
}

/// Also with a byte order mark and CRLF, and a second time. A script that is cut short must not
/// get edits that overlap.
void expectFixes(StringRef Path, StringRef Marked) {
  for (std::string Text = sideOf(Marked, false); !Text.empty(); Text.pop_back())
    fixed(Path, Text);
  for (const std::string &Text :
       {Marked.str(), "\xEF\xBB\xBF" + replaceAll(Marked, "\n", "\r\n")}) {
    const std::string After = sideOf(Text, true);
    EXPECT_EQ(fixed(Path, sideOf(Text, false)), After);
    EXPECT_EQ(fixed(Path, replaceAll(After, "⚠", "")), After);
  }
}

void python(StringRef Marked) { expectFixes("/p/setup.py", Marked); }
void cmake(StringRef Marked) { expectFixes("/p/CMakeLists.txt", Marked); }
void make(StringRef Marked) { expectFixes("/p/Makefile", Marked); }
void shell(StringRef Marked) { expectFixes("/p/make.sh", Marked); }
void docker(StringRef Marked) { expectFixes("/p/Dockerfile", Marked); }
void toml(StringRef Marked) { expectFixes("/p/pyproject.toml", Marked); }

TEST(GpuSettings, AreRemovedFromAPythonListThatIsOnlyPassedOn) {
  python("Extension(extra_compile_args={'nvcc': [«'-arch=sm_60', |»'-O2']})");
  python("a = [\n«  '-gencode', "
         "'arch=compute_60,code=[sm_60,sm_61]',\n|»]\nload(extra_cuda_cflags=a + b)");
  python("a = {'nvcc': []}\na['nvcc'] += [«'-arch=sm_60'|»]\nExtension(extra_compile_args=a)");
  python("a.extend([«'-arch', 'sm_60'|»])\nb = [*a] if c else []\nprint(a)\nf(nvcc=b)");
  python("a = dict(nvcc=(b + [«'-arch=sm_60'|»]))");
}

TEST(GpuSettings, AreRaisedAnywhereElseInPython) {
  for (std::string Use : {"f(a[0])", "b = a\nb.pop()", "x, y = a", "f(len(a))", "f(a)", "f(*a)",
                          "if a: f()", "s = f'{a[1]}'", "d = {'k': a}\nf(d['k'][:1])",
                          "for x, y in zip(a, b): f()", "run(args=a)", "b = (a + c)[0]"})
    python("a = ['-arch=sm_«60|75»', '-O2']\n" + Use);
  python("a = ['-arch=sm_«52|75»', '-arch=sm_«61|75»'][i]");
  python("def f():\n  return ['-arch=sm_«60|75»']");
  python("a = ['-Xptxas', '-arch=sm_«60|75»', '-O2']");
  python("a = ['-O2 -arch=sm_«60|75»', '-arch=sm_«61|75»' if x else '-g']");
  python("a.append('-gencode')\na.append('arch=compute_«70|75»,code=sm_«70|75»')");
  python("a = ['-gencode',  # Pascal\n 'arch=compute_«60|75»,code=sm_«60|75»']");
  expectFixes("/p/config.py", "FOR_IMPORTERS = ['-arch=sm_«60|75»']");
}

TEST(GpuSettings, KeepArchAndCodeTogether) {
  python("a = ['-O2'«, '-arch=compute_60', '-code=sm_60'|»]");
  python("a = ['-arch=compute_«60|75»']\na.append('-code=sm_«60|75»')");
  python("a = ['-arch=compute_«60|75»', '-code=sm_«60|75»,sm_80']");
  python("a = ['-arch=compute_«60|75»', f'-code=sm_{gpu}']");
  python("a = ['-gencode=arch=compute_«60|75»,code=sm_86', '-gencode=arch=compute_90,code=sm_90']");
}

TEST(GpuSettings, AreManualIfTheScriptComputesOrSeeksThem) {
  python("a = ['⚠-gencode=arch=compute_60,code=' + code]");
  python("a = ['⚠-arch=sm_60']\nif new: a.remove('-arch=sm_60')");
  python("gpus = [⚠60, 80]\nfor g in gpus:\n  a += [f'-gencode=arch=compute_{g},code=sm_{g}']");
  python("a = ['-arch=sm_%s' % g for g in ('⚠61', '86')]");
  cmake(
      "foreach(g ⚠52 80)\n  list(APPEND F -gencode arch=compute_${g},code=sm_${g})\nendforeach()");
  python("a = ['-arch=sm_%d%d' % capability(), f'-arch=sm_6{minor}']\nprint('-arch=sm_60')");
}

TEST(GpuSettings, AreRemovedFromTheFlagsThatCMakeReads) {
  cmake("set(CUDA_NVCC_FLAGS \"${CUDA_NVCC_FLAGS} «-gencode arch=compute_60,code=sm_60 |»-O2\")");
  cmake("list(APPEND CUDA_NVCC_FLAGS\n«  -gencode arch=compute_60,code=sm_60\n|»)");
  cmake("target_compile_options(t PRIVATE «-arch=sm_60 |»-G)");
  cmake("set(CUDA_NVCC_FLAGS «-gencode arch=compute_50,code=sm_50 "
        "|»-gencode=arch=compute_«60|75»,code=sm_«60|75»)");
}

TEST(GpuSettings, AreRaisedAnywhereElseInCMake) {
  cmake("set(GENCODE -gencode arch=compute_«60|75»,code=sm_«60|75» -O2)");
  cmake("set_target_properties(t PROPERTIES COMPILE_FLAGS -arch=sm_«60|75»)");
  cmake("list(APPEND CUDA_NVCC_FLAGS -arch=sm_«60|75»)\nlist(GET CUDA_NVCC_FLAGS 0 first)");
  cmake("add_compile_options(\"$<$<CONFIG:Debug>:-G -arch=sm_«60|75» -O0>\")");
  cmake("add_compile_options(-Xptxas -arch=sm_«60|75» -O2)");
  cmake("set(CUDA_NVCC_FLAGS -O2;-gencode;arch=compute_«60|75»,code=sm_«60|75»)");
  cmake(
      "set(F -gencode arch=compute_«60|75»,code=\\\"sm_«60|75»,compute_«60|75»\\\") # -arch=sm_60");
  cmake("set(F [=[ # -arch=sm_«60|75» ]=]) #[[\n-arch=sm_60 ]]");
}

TEST(GpuLists, InPython) {
  python("os.environ['X_CUDA_ARCH_LIST'] = '«3.5;5.2;6.1;7.0|7.5»+PTX'");
  python("os.environ.setdefault('CUDA_ARCH_LIST', '8.0« 6.0 6.1|»')");
  python("if not os.getenv('CUDA_ARCH_LIST'):\n  os.environ['CUDA_ARCH_LIST'] = '«6.0;|»8.0'");
  python("env.update({'CUDA_ARCH_LIST': '«Pascal;Volta|7.5+PTX»;Turing'})");
  python("env['CUDA_ARCH_LIST'] = '«6.0|7.5»;8.0' if cuda < '7.0' else ';'.join(['«7.0|7.5»'])");
  python("gpus = '«6.0|7.5»;8.0'\ngpus += ';«7.0|7.5»'\nenv['CUDA_ARCH_LIST'] = gpus");
  python("env['CUDA_ARCH_LIST'] = '«6.0|7.5»;8.0'\nfirst = env['CUDA_ARCH_LIST'].split(';')[0]");
  python("env['CUDA_ARCH_LIST'] = '%d.%d' % (sm // 10, sm % 10)");
  python("env['CUDA_ARCH_LIST'] = newer_than('⚠6.0')");
  python("run(['cmake', '-DCMAKE_CUDA_ARCHITECTURES=«60;70|75»;80', '-DLEVEL=60'])");
  python("print('try CUDA_ARCH_LIST=6.0')\nif env['CUDA_ARCH_LIST'] == '6.0': pass");
}

TEST(GpuLists, AreNotConfusedWithOtherNumbers) {
  python("n = major * 10 + minor\nregisters = 64\na = [f'-arch=sm_{n} -maxrregcount={registers}']");
  python("cuda = '7.0'\nby = {'7.0': '«6.0|7.5»'}\nenv['CUDA_ARCH_LIST'] = by[cuda]");
  python("cuda = '7.0'\nenv['CUDA_ARCH_LIST'] = by.get(cuda, '8.0') if cuda >= '6.0' else ''");
  python("v = '⚠7.0'\nenv['CUDA_ARCH_LIST'] = v\nsetup(version=v)");
  cmake("set(N 64)\nset(F \"-arch=native -maxrregcount=${N}\")");
  cmake("set(N ⚠60)\nset(CMAKE_CUDA_ARCHITECTURES ${N})\nadd_definitions(-DGPU=${N})");
}

TEST(GpuLists, InCMake) {
  cmake("set(CMAKE_CUDA_ARCHITECTURES «52|75»« 60-real|»\n  80)");
  cmake("set(CMAKE_CUDA_ARCHITECTURES «60 70|75» 80)");
  cmake("set(CMAKE_CUDA_ARCHITECTURES \"«60-real;61|75»-real\" CACHE STRING \"60 is Pascal\")");
  cmake("set(CMAKE_CUDA_ARCHITECTURES\n«  60-real\n|»  80\n  «61-real 62-real|»)");
  cmake("set_target_properties(t PROPERTIES CUDA_ARCHITECTURES «60|75» LEVEL 50)");
  cmake("set_property(TARGET t PROPERTY CUDA_ARCHITECTURES 75« 70|»)");
  cmake("set(ENV{X_CUDA_ARCH_LIST} \"«6.0;7.0|7.5»\")");
  cmake("set(GPUS «60|75» 80)\nset(CMAKE_CUDA_ARCHITECTURES ${GPUS})");
  cmake("set(CMAKE_CUDA_ARCHITECTURES «52|75» «60|75» 80)\nlist(GET CMAKE_CUDA_ARCHITECTURES 2 x)");
  cmake("list(REMOVE_ITEM CMAKE_CUDA_ARCHITECTURES 60)\nset(CMAKE_CUDA_ARCHITECTURES native)");
}

TEST(StandardSettings, ChangeAlongWithWhatTakesThemOut) {
  python("a = ['-std=c++«14|20»']\nif '-std=c++«14|20»' in a: a.remove('-std=c++«14|20»')");
  cmake("set(F -std=c++«14|20»)\nlist(REMOVE_ITEM F -std=c++«14|20» -std=c++11)");
}

TEST(StandardSettings, MayBeTwoWords) {
  python("a = ['-std', 'c++«14|20»', '--std',\n 'c++«11|20»']");
  cmake("set(F -std c++«14|20»;--std;c++«11|20»)");
}

TEST(GpuSettings, AreRemovedFromWordsThatOnlyReachNvcc) {
  shell("nvcc -c a.cu« -arch=sm_35|»\n");
  shell("$CUDA/bin/nvcc a.cu« \\\n  -gencode arch=compute_30,code=sm_30 \\\n  -gencode \\\n"
        "  arch=compute_52,code=sm_52|»\nls");
  shell(
      "A=\"«-gencode arch=compute_30,code=sm_30|» -O2\"\nB=\"$A -G\"\necho $A\ncd x && nvcc ${B}");
  shell("A=(\n«  -arch=sm_35\n|»  -O2 # -arch=sm_35\n)");
  make("A :=« -gencode arch=compute_52,code=sm_52|» \\\n  -arch=sm_80 # it's\nx:\n\t@$(NVCC) $(A)");
  make("x:\n\t$(Q)$(NVCC)« -arch=sm_60|» -c a.cu");
  make("$(info don't)\nA +=« -arch=sm_60|» -O2\n# -arch=sm_60 \\\n -arch=sm_61\n");
}

TEST(GpuSettings, AreRaisedAnywhereElseInAShell) {
  for (std::string Use :
       {"nvcc \"$A\"", "run $A", "nvcc ${A%0}", "[ -n \"$A\" ]", "nvcc -Xptxas $A"})
    shell("A=-arch=sm_«60|75»\n" + Use);
  shell("nvcc '-arch=sm_«60|75»' a.cu; wrapper -arch=sm_«61|75»");
  shell("cat > flags <<EOF\nit's -arch=sm_«60|75»\nEOF\necho 'no -arch=sm_60' >&2");
  shell("grep -q -- -arch=sm_60 log\ncat <<-'END'\ntry -arch=sm_52\nEND\n");
  make("A = $(if $(OLD),-arch=sm_«60|75» -G)\nx:\n\tnvcc $(A)");
  make("A = -arch=sm_«60|75» -O2\nx:\n\tnvcc $(firstword $(A))");
}

TEST(GpuLists, InAShell) {
  shell("export X_CUDA_ARCH_LIST=\"«6.0;7.0|7.5»+PTX\"");
  shell("X_CUDA_ARCH_LIST='«5.2 |»8.0' python setup.py install");
  shell("export X_CUDA_ARCH_LIST=\"${X_CUDA_ARCH_LIST:-«6.0;6.1;7.0|7.5»}\"");
  shell("export X_CUDA_ARCH_LIST=\"«5.0;6.0;|»7.5\"\nexport OWN=$X_CUDA_ARCH_LIST");
  shell("cmake \"-DCMAKE_CUDA_ARCHITECTURES=«60;70|75»\" -DLEVEL=60");
  shell("GPU=sm_«35|75»\nnvcc -arch=$GPU\nN=«61|75»\nnvcc -arch=sm_${N} -arch=${M:-sm_«52|75»}");
  shell("for n in «52|75» 80; do A=\"$A -gencode arch=compute_$n,code=sm_$n\"; done");
  shell("N=⚠61\nnvcc -arch=sm_$N -DGPU=$N");
  shell("DEPTH=50\npython train.py -arch $DEPTH");
  make("S ?= «35 50|75» 80\nA = $(foreach s,$(S),-gencode arch=compute_$(s),code=sm_$(s))");
  make("export X_CUDA_ARCH_LIST = «6.0;|»8.0 # Pascal\n");
  docker("ARG X_CUDA_ARCH_LIST=\"«Kepler;Volta|7.5+PTX»\"\nENV "
         "X_CUDA_ARCH_LIST=\"${X_CUDA_ARCH_LIST}\"");
  docker("ENV A=1 \\\n# old\n  X_CUDA_ARCH_LIST=«6.0;|»8.0\nENV CUDA_ARCH_LIST «6.1 |»8.6\n");
  toml("environment = { X_CUDA_ARCH_LIST = \"«6.0 |»8.0\", LEVEL = \"60\" }");
}

TEST(StandardSettings, InAShell) {
  shell("CXXFLAGS='-O2 -std=c++«11|20»' pip install . # -std=c++11\necho -std=c++11");
  make(
      "F = -std=c++«11|20»\nG = $(filter-out -std=c++«11|20»,$(F))\nifeq ($(F),-std=c++14)\nendif");
  toml("args = [\n  \"-DCMAKE_CXX_STANDARD=«14|20»\",\n]");
  shell("CXX=/usr/bin/⚠g++-5 make\nnvcc -ccbin g++-12\napt install g++-5");
}

TEST(StandardSettings, MayBeInAVariable) {
  make("STD ?= c++«11|20»\nF = -std=$(STD)\nJOBS = 14");
  cmake("set(S «14|20» CACHE STRING \"\")\nset(CMAKE_CXX_STANDARD ${S})\nset(F -std=c++${S})");
  python("s = '«14|20»'\na = [f'-std=c++{s}', '-std=c++' + s]\nprint(s)");
  shell("N=⚠14\ng++ -std=c++$N -j$N");
  shell("S=$(guess)\ng++ ⚠-std=$S");
  cmake("target_compile_features(t PRIVATE cxx_std_«14|20» cxx_std_23)");
}

TEST(StringAbi, IsCorrected) {
  python(
      "f(define_macros=[('_GLIBCXX_USE_CXX11_ABI', «0|1»), ('_GLIBCXX_USE_CXX11_ABI', '«0|1»')])");
  cmake("add_definitions(-D_GLIBCXX_USE_CXX11_ABI=«0|1») # -D_GLIBCXX_USE_CXX11_ABI=0");
  make("ABI = «0|1»\nDEBUG = 0\nF = -D_GLIBCXX_USE_CXX11_ABI=$(ABI)");
}

TEST(StringAbi, IsLeftToAScriptThatChooses) {
  const std::string Choice = "a = '-D_GLIBCXX_USE_CXX11_ABI=1' if new else '-D";
  python(Choice + "⚠_GLIBCXX_USE_CXX11_ABI=0'");
  python(Choice + "_GLIBCXX_USE_CXX11_ABI=0'\nnew = acme._GLIBCXX_USE_CXX11_ABI");
}

TEST(DroppedFlags, InPython) {
  python("f(libraries=['m'«, 'gone'|»], packages=['gone'], name='gone')");
  python("libs = [«'split'|'a', 'b'», «'gone', 'gone'|»]\nf(libraries=libs)");
  python("f(extra_ldflags=['-lm« -lgone|» «-lsplit|-la -lb»', «'--old=1', |»'-lgone2'])");
  python("libraries.append('⚠gone')\nlibraries.append('⚠split')\nprint('-lgone')");
  python("d = {'libraries': [«'gone'|»], 'packages': ['gone']}");
}

TEST(DroppedFlags, InCMake) {
  cmake("target_link_libraries(t PRIVATE« gone CUDA::gone|» «\"split\"|\"a\" \"b\"»)");
  cmake("set(LIBS m\n«  ${CUDA_gone_LIBRARY}\n|»)\ntarget_link_libraries(t ${LIBS})");
  cmake("set(F \"${F}« -lgone|»\")\nlink_libraries(m« /opt/lib/libgone.so.1|» /opt/libgone)");
  cmake("target_link_libraries(gone debug ⚠gone)\nfind_library(L ⚠gone)\nproject(gone)");
}

TEST(DroppedFlags, InAShell) {
  make("LDLIBS = -lm« -lgone|» «-lsplit|-la -lb»\nx:\n\t$(CXX) $(LDLIBS)« --old|»");
  shell("nvcc a.o« -lgone -arch=sm_35|»\ng++ -Xlinker ⚠-lgone -Wl,⚠-lgone");
  shell("L=⚠-lsplit\ng++ $L");
}

TEST(CMakePolicies, ReachVersion35) {
  cmake("cmake_minimum_required(VERSION 2.8.12«|...3.5» FATAL_ERROR)");
  cmake("CMAKE_POLICY(VERSION 3.0...«3.4|3.5»)\ncmake_minimum_required(VERSION 3.1...3.10)");
  cmake("cmake_policy(SET ⚠CMP0054 OLD)\ncmake_policy(SET CMP0146 OLD)");
}

TEST(Sources, AreBuiltIfNamedOrNotAllListed) {
  auto Builds = [](StringRef Text, StringRef Path) {
    return mayBuild(Script(SourceFile("/p/setup.py", Text.str(), Ownership::Given)), Path);
  };
  EXPECT_TRUE(Builds("f(['../src/a.cu'])", "/src/a.cu"));
  EXPECT_TRUE(Builds("f(['b.cu'] + glob(pattern))", "/p/src/a.cu"));
  EXPECT_TRUE(Builds("f(['b.cu', f'{name}.cu'])", "/p/a.cu"));
  EXPECT_TRUE(Builds("f(sources)", "/p/a.cu"));
  EXPECT_FALSE(Builds("f(['data.cu', 'a.cuh'])  # a.cu", "/p/a.cu"));
  EXPECT_FALSE(Builds("f(glob('*.cu'))", "/q/a.cu"));
}

} // namespace
} // namespace tensorlift::codemod
