#include "plan/MissingStandards.h"

#include "scripts/Shell.h"
#include "scripts/Sources.h"
#include "scripts/StandardSettings.h"
#include "support/Text.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

/// That of GCC 11 to 15, and of nvcc.
constexpr unsigned DefaultStandard = 17;

class GapFinder {
public:
  GapFinder(const Script &S, const TargetScripts &Scripts, const Target &T)
      : S(S), Scripts(Scripts), T(T), Version(std::to_string(T.Standard)) {}

  std::vector<OutdatedSetting> run() && {
    for (int I : llvm::seq(S.size()))
      if (S.isCMake() && S.calleeOf(I + 1).equals_insensitive("find_package") &&
          S[I + 2].content() == T.Package)
        checkSearch(I);
      else if (S.isShellLike() && namesCompiler(S[I].Text) && commandAround(S, I).Program == I)
        checkCommand(commandAround(S, I));
    return std::move(Found);
  }

private:
  /// Whether this holds for a script of the same build.
  bool anyPart(function_ref<bool(const Script &)> Holds) const {
    return llvm::any_of(Scripts.all(), [&](const Script &Other) {
      return Scripts.areOneBuild(S, Other) && Holds(Other);
    });
  }

  bool anyPartSpells(StringRef Pattern) const {
    return anyPart(
        [&](const Script &Part) { return llvm::Regex(Pattern).match(Part.withoutProse()); });
  }

  bool buildsClient() const {
    return anyPart([&](const Script &Part) { return Scripts.buildsClient(Part); });
  }

  void insert(int Index, const std::string &New, unsigned Offset, const Twine &Text) {
    Found.push_back({S.offsetOf(Index),
                     static_cast<unsigned>(S[Index].Text.size()),
                     "the default standard",
                     New,
                     {{Offset, 0, {{Text.str()}}}}});
  }

  void checkSearch(int Index) {
    const bool IsChosenOutside = llvm::any_of(Scripts.all(), [&](const Script &Other) {
      const size_t Definition = Other.File.Text.find("CMAKE_CXX_STANDARD");
      return !Other.isCMake() && Definition != std::string::npos &&
             Scripts.usesTarget(Other, Definition);
    });
    if (IsChosenOutside || S[Index + 1].Partner == Brackets::None || !buildsClient())
      return;
    const StringRef Text = S.File.Text;
    const unsigned Offset = S.offsetOf(Index);
    const std::string NewLine =
        (lineEnding(Text, Offset) + lineAt(Text, Offset).take_while(llvm::isSpace)).str();
    // The search may derive CUDA's standard from the one that C++ has by then.
    if (!anyPart(choosesStandard)) {
      const std::string Command = "set(CMAKE_CXX_STANDARD " + Version + ")";
      insert(Index, Command, Offset, Command + NewLine);
    } else if (!S.textOf(0, Index).contains("CMAKE_CXX_STANDARD") &&
               anyPartSpells("\\.cu[^[:alnum:]]") &&
               !anyPartSpells("CUDA_STANDARD|cuda_std_|(CUDA|NVCC)_FLAGS[^)]*-std")) {
      const std::string Command = "set(CMAKE_CUDA_STANDARD " + Version + ")";
      insert(Index, Command, lineAt(Text, S.offsetOf(S[Index + 1].Partner)).end() - Text.begin(),
             NewLine + Command);
    }
  }

  /// Whether the text holds a standard, itself or through its variables.
  bool mayGiveStandard(StringRef Text, std::vector<StringRef> &Followed) const {
    if (Text.contains("-std") || Text.contains("cflags"))
      return true;
    for (; !(Text = Text.substr(Text.find('$'))).empty(); Text = Text.drop_front()) {
      const std::optional<Reference> Read = referenceAt(S, Text);
      if (!Read || llvm::is_contained(Followed, Read->Name))
        continue;
      Followed.push_back(Read->Name);
      if (anyPart([&](const Script &Part) {
            return llvm::any_of(Scripts.variables().assignmentsIn(Part), [&](const Assignment &A) {
              return A.Name == Read->Name && mayGiveStandard(A.Value, Followed);
            });
          }))
        return true;
    }
    return false;
  }

  void checkCommand(ShellCommand Command) {
    const auto [Program, End] = Command;
    // A command that names no source may only link, unless no other has a standard either.
    const bool Compiles =
        namesSource(S, Program, End) ||
        (!anyPart(choosesStandard) && llvm::any_of(llvm::seq(Program, End), [&](int I) {
          return S[I] == "-c" || S[I] == "$<";
        }));
    std::vector<StringRef> Followed;
    if (!Compiles || S.Syntax == ScriptSyntax::Config ||
        mayGiveStandard(S.textOf(Program, End), Followed) || !buildsClient() ||
        !Scripts.usesTarget(S, S.offsetOf(Program)))
      return;
    const std::string Flag = "-std=c++" + Version;
    insert(Program, Flag, S.offsetOf(Program) + S[Program].Text.size(), " " + Flag);
  }

  const Script &S;
  const TargetScripts &Scripts;
  const Target &T;
  const std::string Version;
  std::vector<OutdatedSetting> Found;
};

} // namespace

std::vector<OutdatedSetting> findMissingStandards(const Script &S, const TargetScripts &Scripts,
                                                  const Target &T) {
  if (T.Standard <= DefaultStandard)
    return {};
  return GapFinder(S, Scripts, T).run();
}

} // namespace tensorlift::codemod
