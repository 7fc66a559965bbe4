#include "findings/Guesses.h"

#include "findings/Conditions.h"
#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

constexpr size_t MaxMacroGuesses = 2;

/// "GPU" for "no member named 'GPU' in namespace 'tv'".
StringRef nameIn(const Problem &Error) {
  return StringRef(Error.Message).split('\'').second.split('\'').first;
}

bool decides(const Unit &U, StringRef Flag) {
  auto MacroOf = [](StringRef Text) { return Text.drop_front(2).split('=').first; };
  return llvm::any_of(llvm::concat<const std::string>(U.Options.Macros, U.Turned),
                      [&](StringRef Given) { return MacroOf(Given) == MacroOf(Flag); });
}

/// The flags that lead into skipped branches which spell `Name`.
std::vector<Strings> waysToSee(StringRef Name, const Parse &Failed, const Project &P,
                               const RuleSet &Rules) {
  std::vector<Strings> Ways;
  for (const FileEvidence &Seen : Failed.Seen.Files) {
    const SourceFile &File = P.file(Seen.Path);
    for (const Token &T : File.outline().Tokens) {
      if (File.text(T) != Name || Seen.isActive(T.Offset))
        continue;
      Strings Flags =
          turnInto(File, File.outline().branchAt(T.Offset), Rules).value_or(Turn()).Flags;
      if (!Flags.empty() &&
          llvm::none_of(Flags, [&](StringRef Flag) { return decides(Failed.Parsed, Flag); }))
        appendUnique(Ways, std::move(Flags));
    }
  }
  return Ways;
}

} // namespace

std::vector<Unit> secondGuesses(const Parse &Failed, const Project &P, const RuleSet &Rules) {
  const Unit &U = Failed.Parsed;
  if (!U.IsInferred || !Failed.Seen.damage() || Failed.Seen.missesHeader())
    return {};
  std::vector<Unit> Guesses;
  std::vector<Strings> Ways = waysToSee(nameIn(*Failed.Seen.damage()), Failed, P, Rules);
  for (const Strings &Flags : ArrayRef(Ways).take_front(MaxMacroGuesses))
    llvm::append_range(Guesses.emplace_back(U).Turned, Flags);
  if (U.HasDefaultStandard && !U.UsesTorch) {
    Guesses.emplace_back(U).Options.Standard = "gnu++17";
    if (U.Lang != Language::Cuda)
      Guesses.emplace_back(U).Options.Standard = "gnu++14";
  }
  return Guesses;
}

bool adoptGuess(Parse &Failed, Unit Guess, Evidence Seen) {
  // An older standard has to explain everything, while a unit may lack several macros.
  bool IsOlder = Guess.Options.Standard != Failed.Parsed.Options.Standard;
  if (!Failed.Seen.damage() || !Seen.Failure.empty() || Seen.missesHeader() ||
      Seen.countDamage() >= (IsOlder ? 1 : Failed.Seen.countDamage()))
    return false;
  if (IsOlder)
    Failed.TooOld = *Failed.Seen.damage();
  Failed.Parsed = std::move(Guess);
  Failed.Seen = std::move(Seen);
  return true;
}

Strings describeGuesses(const std::deque<Parse> &Parses) {
  std::map<std::string, std::vector<const Parse *>> ByFlag;
  for (const Parse &Done : Parses) {
    if (Done.TooOld)
      ByFlag["-std=" + Done.Parsed.Options.Standard].push_back(&Done);
    if (!Done.Parsed.Speculative && !Done.Parsed.Turned.empty())
      ByFlag[llvm::join(Done.Parsed.Turned, " ")].push_back(&Done);
  }
  Strings Sentences;
  for (const auto &[Flag, Users] : ByFlag)
    Sentences.push_back(
        displayPath(Users.front()->Parsed.Main->Path) + " was read with " + Flag +
        ", since it has errors without" +
        (Users.size() > 1 ? "; the same goes for " + counted(Users.size() - 1, "more file") : ""));
  return Sentences;
}

std::vector<Finding> findCodeThatIsTooOld(const std::deque<Parse> &Parses, const Rule &R,
                                          unsigned Needed) {
  auto FailsAt = [](const Parse &Done, const Problem &Error) {
    return llvm::is_contained(llvm::map_range(Done.Seen.Problems, std::mem_fn(&Problem::Where)),
                              Error.Where);
  };
  // Only an error that a user of the target has too is known to be built by the target's standard.
  std::map<StringRef, const Parse *> Proofs;
  for (const Parse &Old : Parses)
    if (Old.TooOld && llvm::any_of(Parses, [&](const Parse &Other) {
          return Other.Parsed.UsesTorch && FailsAt(Other, *Old.TooOld);
        }))
      Proofs.try_emplace(Old.TooOld->Where, &Old);

  std::vector<Finding> Found;
  for (const Parse &Done : Parses)
    for (const auto &[Where, Old] : Proofs) {
      const SourceFile &Main = *Done.Parsed.Main;
      if (Done.Parsed.Speculative || Main.Stands != Standing::Given ||
          !(Done.TooOld ? Done.TooOld->Where == Where : FailsAt(Done, *Old->TooOld)))
        continue;
      ArrayRef<Token> Tokens = Main.outline().Tokens;
      Token First = Tokens.empty() ? Token() : Tokens.front();
      Finding &F = Found.emplace_back(Main, First.Offset, First.Length, R);
      F.OldSpelling = "C" + Old->Parsed.Options.Standard.substr(StringRef("gnu").size());
      F.NewSpelling = "C++" + std::to_string(Needed);
      F.settle(Status::Manual, "PyTorch needs " + F.NewSpelling +
                                   ", and this file reads code that " + "needs " + F.OldSpelling +
                                   "; update that. " + Where.str() + ": " + Old->TooOld->Message);
      break;
    }
  return Found;
}

} // namespace tensorlift::codemod
