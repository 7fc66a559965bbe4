#include "findings/Constructs.h"

#include "findings/OwnLerp.h"
#include "plan/Conditions.h"

#include "clang/Basic/DiagnosticSema.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

/// The template of the `asm` statement that starts here, without its quotes. Empty for other code.
std::string assemblyAt(ArrayRef<Token> Rest, const SourceFile &File) {
  if (!llvm::is_contained({"asm", "__asm", "__asm__"}, File.text(Rest.front())))
    return "";
  std::string Text;
  for (const Token &T : Rest.take_until([&](const Token &Next) {
         return llvm::is_contained({":", "::", ")", ";"}, File.text(Next));
       }))
    if (T.Kind == Token::Literal)
      Text += File.text(T).trim('"');
  return Text;
}

/// Clang tells functions apart by `__host__` and `__device__`. nvcc lets a declaration add them.
bool onlyAddsTarget(const Diagnostic &Error, const SourceFile &File, unsigned Offset) {
  ArrayRef<Token> Rest = File.outline().tokensIn(Offset, File.Text.size());
  if (Error.Id != clang::diag::err_cuda_ovl_target || Rest.size() < 2)
    return false;
  const Token *Close = File.partnerOf(Rest[1]);
  return Close && Close + 1 < Rest.end() && File.text(Close[1]) == ";";
}

class ConstructChecker {
public:
  ConstructChecker(const Project &P, const RuleSet &Rules, const Toolchain &Tools)
      : P(P), Rules(Rules), Tools(Tools) {
    for (const Rule *R : Rules.active())
      if (const auto *M = R->matcher<ErrorMatcher>())
        KnownErrors.emplace_back(R, M->Message);
  }

  std::vector<Finding> run(const OccurrenceIndex &Files, const ParseList &Parses) && {
    for (const Parse &Parsed : Parses) {
      if (Parsed.Discarded)
        continue;
      for (const MissingInclude &Missing : Parsed.MissingIncludes)
        addInclude(Missing, Parsed);
      for (const Diagnostic &Error : Parsed.Result.Diagnostics)
        if (!Parsed.TU.Speculative && !Error.Harmless && !Error.Trail.empty())
          explain(Error, Parsed, Parses);
    }
    for (const Rule *R : Rules.active())
      if (const auto *M = R->matcher<ConstructMatcher>();
          M && M->Kind == ConstructMatcher::InlineAssembly)
        for (const auto &[File, Merged] : Files)
          checkAssembly(*R, *File, Merged);
    return std::move(Found);
  }

private:
  /// Adds the finding, unless one with this key is there. Either way the parse is its witness.
  Finding &add(Finding F, const Parse &Witness, const std::string &Key) {
    auto [It, IsNew] = Known.try_emplace({F.File, Key}, Found.size());
    if (IsNew) {
      Found.push_back(std::move(F));
    } else if (Finding &Later = Found[It->second]; F.Offset < Later.Offset) {
      F.Witnesses = std::move(Later.Witnesses);
      Later = std::move(F);
    }
    appendUnique(Found[It->second].Witnesses, &Witness);
    return Found[It->second];
  }

  /// One finding serves all the names that a branch needs from a header.
  void addInclude(const MissingInclude &Missing, const Parse &Witness) {
    const SourceFile &File = P.file(Missing.At.Path);
    Use At = Use::ofToken(File, Missing.At.Offset, *Missing.Matched);
    Finding F(At, Fix{{{At, {}, {Missing.Header}}}});
    F.OldSpelling = Missing.Name;
    F.NewSpelling = "<" + Missing.Header + ">";
    add(std::move(F), Witness, Missing.Header + std::to_string(File.outline().branchAt(At.Offset)));
  }

  void explain(const Diagnostic &Error, const Parse &Parsed, const ParseList &Parses) {
    const SourceFile &File = P.file(Error.Trail.front().Path);
    unsigned Offset = Error.Trail.front().Offset;
    auto Advise = [&](const Rule &R) {
      add({Use::ofToken(File, Offset, R),
           reasonToSkip(File).value_or(Reason{Reason::OnlyAdvice, R.Advice})},
          Parsed, R.Id + std::to_string(Offset));
    };
    for (const auto &[R, Message] : KnownErrors)
      if (Message.match(Error.Message))
        return Advise(*R);
    if (File.Owner != Ownership::Given)
      return;
    const Rule *ForTest = Rules.ruleFor(ConstructMatcher::ArchTestOnHost);
    if (ForTest && Tools.Cuda && Parsed.TU.Lang == Language::Cuda)
      if (unsigned Branch = branchForDroppedGpus(File, Offset, Tools.Cuda->oldestArchitecture()))
        if (std::optional<Finding> F = correctTest(*ForTest, File, Branch))
          return add(std::move(*F), Parsed, ForTest->Id + std::to_string(Branch))
              .DistantErrors.push_back(&Error);
    const Rule *R = Rules.ruleFor(ConstructMatcher::Redefinition);
    if (!R || !Error.RedeclaresLibrary || onlyAddsTarget(Error, File, Offset))
      return;
    std::vector<Finding> Renamed = renameOwnLerp(Error, *R, P, Parses);
    if (Renamed.empty())
      Advise(*R);
    for (Finding &F : Renamed)
      if (Known.try_emplace({F.File, F.Group}, Found.size()).second)
        Found.push_back(std::move(F));
  }

  /// Makes the host pass skip a branch that no supported GPU takes. The other arm has to be empty,
  /// since the host would come to read it.
  static std::optional<Finding> correctTest(const Rule &R, const SourceFile &File, unsigned Index) {
    const Outline &O = File.outline();
    const Branch &Taken = O.Branches[Index];
    bool IsElse = Taken.Condition.empty();
    const Branch &Tested = IsElse ? O.Branches[Taken.Previous] : Taken;
    ArrayRef<Token> Test =
        O.tokensIn(O.directiveAt(Tested.Begin - 1)->Begin, Tested.Begin).drop_front(2);
    if (Test.empty() || llvm::is_contained(Tested.Condition, "defined"))
      return std::nullopt;
    Use At{&File, Test.front().Offset, Test.back().end() - Test.front().Offset, &R};
    if (llvm::any_of(O.Branches, [&](const Branch &Other) {
          return (Other.Previous == Index || (IsElse && &Other == &Tested)) &&
                 !O.tokensIn(Other.Begin, Other.End).empty();
        }))
      return Finding(At, Reason{Reason::NoSafeEdit, R.Advice});
    bool NeedsParentheses = !IsElse && llvm::is_contained(Tested.Condition, "||");
    std::string Start = IsElse ? "!defined(__CUDA_ARCH__) || " : "defined(__CUDA_ARCH__) && ";
    std::vector<Edit> Edits = {{At.Offset, 0, {{Start + (NeedsParentheses ? "(" : "")}}}};
    if (NeedsParentheses)
      Edits.push_back({Test.back().end(), 0, {{")"}}});
    return Finding(At, Fix{{{At, std::move(Edits)}}});
  }

  /// Only ptxas reads the text, so no parse is needed, not even for the device's branches.
  void checkAssembly(const Rule &R, const SourceFile &File, const FileOccurrences &Merged) {
    if (File.Owner != Ownership::Given || !StringRef(File.Text).contains("asm") || !Tools.Cuda)
      return;
    const llvm::Regex Pattern(R.subject());
    for (ArrayRef<Token> Rest = File.outline().Tokens; !Rest.empty(); Rest = Rest.drop_front()) {
      unsigned Offset = Rest.front().Offset;
      if (std::string Text = assemblyAt(Rest, File); Text.empty() || !Pattern.match(Text))
        continue;
      std::optional<BranchFlags> How = flagsToEnter(File, File.outline().branchAt(Offset), Rules);
      if ((Merged.isActive(Offset) || (How && How->Flags.empty())) &&
          !isForOlderToolchain(File, Offset, Rules) &&
          !branchForDroppedGpus(File, Offset, Tools.Cuda->oldestArchitecture()))
        Found.emplace_back(Use::ofToken(File, Offset, R), Reason{Reason::OnlyAdvice, R.Advice});
    }
  }

  const Project &P;
  const RuleSet &Rules;
  const Toolchain &Tools;
  std::vector<std::pair<const Rule *, llvm::Regex>> KnownErrors;
  std::vector<Finding> Found;
  /// Indices of `Found`.
  std::map<std::pair<const SourceFile *, std::string>, size_t> Known;
};

} // namespace

std::vector<Finding> findConstructs(const OccurrenceIndex &Files, const ParseList &Parses,
                                    const Project &P, const RuleSet &Rules,
                                    const Toolchain &Tools) {
  return ConstructChecker(P, Rules, Tools).run(Files, Parses);
}

} // namespace tensorlift::codemod
