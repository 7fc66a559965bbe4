#include "replace/MacroCalls.h"

#include "replace/Printf.h"
#include "replace/Rename.h"

namespace tensorlift::codemod {
namespace {

using Tokens = ArrayRef<Token>;

struct Call {
  const Token *Name = nullptr, *Close = nullptr;
  std::vector<Tokens> Arguments;
  /// What follows, up to the end of the macro body that the call is in, if it is in one.
  Tokens After;
};

std::optional<Call> callAt(const SourceFile &File, unsigned Offset) {
  const Directive *Body = File.outline().directiveAt(Offset);
  Tokens Rest = File.outline().tokensIn(Offset, Body ? Body->End : File.Text.size());
  const Token *Close =
      Rest.size() > 2 && File.text(Rest[1]) == "(" ? File.partnerOf(Rest[1]) : nullptr;
  if (!Close)
    return std::nullopt;
  Call Found{Rest.begin(), Close, {}, {Close + 1, Rest.end()}};
  // To the preprocessor, only parentheses keep a comma inside an argument.
  const Token *Start = &Rest[2];
  for (const Token *T = Start; T < Close; T = File.text(*T) == "(" ? File.skipGroup(*T) : T + 1)
    if (File.text(*T) == ",")
      Found.Arguments.emplace_back(std::exchange(Start, T + 1), T);
  if (Start != Close || !Found.Arguments.empty())
    Found.Arguments.emplace_back(Start, Close);
  return Found;
}

bool mentions(const SourceFile &File, Tokens Code, ArrayRef<StringRef> Words) {
  return llvm::any_of(Code,
                      [&](const Token &T) { return llvm::is_contained(Words, File.text(T)); });
}

ByteRange rangeOf(Tokens Code) {
  return Code.empty() ? ByteRange() : ByteRange{Code.front().Offset, Code.back().end()};
}

/// Finds out from the old expansions where the replacement needs parentheses.
void describeContext(const SourceFile &File, unsigned Offset, ArrayRef<SiteFacts> Expansions,
                     SpelledPattern &Site) {
  // A call in an `#if` does not reach the parser.
  if (Expansions.empty() && File.outline().directiveAt(Offset))
    Site.Needs = Precedence::Unary;
  for (const SiteFacts &Old : Expansions)
    if (Old.Shape == TreeShape::Expression) {
      Site.Needs = std::max(Site.Needs, precedenceNeeded(Old.TokenBefore, Old.TokenAfter));
      Site.InMacroBody = File.outline().directiveAt(Offset);
    }
}

Expected<std::vector<Edit>> rewriteCall(const Rule &R, const SourceFile &File, const Call &C,
                                        ArrayRef<SiteFacts> Expansions) {
  if (llvm::any_of(Expansions,
                   [&](const SiteFacts &Old) { return Old.Operands.size() != C.Arguments.size(); }))
    return failure("its name is both a macro and a declaration");
  const Replace &New = *R.action<Replace>();

  SpelledPattern Site;
  std::vector<FormatArgument> Formatted;
  ArrayRef<Tokens> Left = C.Arguments;
  const Token *Next = C.Name;
  for (const PatternToken &A : R.pattern()->Tokens) {
    Tokens Code = *Next;
    Precedence Level = Precedence::Postfix;
    if (A.Kind == PatternToken::Metavariable) {
      ArrayRef<Tokens> Taken = A.isVariadic() ? Left : Left.take_front();
      if (Taken.empty() || llvm::any_of(Taken, std::mem_fn(&Tokens::empty)) ||
          (!A.isVariadic() && mentions(File, Taken.front(), {"__VA_ARGS__"})))
        return failure("its arguments are not the ones that the rule expects");
      Left = Left.drop_front(Taken.size());
      Code = {Taken.front().begin(), Taken.back().end()};
      Level = precedenceOf(tokenizePattern(
          File.Text.substr(Code.front().Offset, Code.back().end() - Code.front().Offset)));
      for (const Tokens &Argument : Taken) {
        FormatArgument Typed{Argument};
        for (const SiteFacts &Old : Expansions) {
          const OperandFacts &Operand = Old.Operands[&Argument - C.Arguments.data()];
          Level = std::min(Level, Operand.Level);
          if (Operand.Shape == TreeShape::Expression && Operand.Type.Kind != TypeFacts::Dependent)
            Typed.Types.push_back(Operand.Type);
        }
        if (A.Text == New.Format)
          Formatted.push_back(std::move(Typed));
      }
    } else if (A.Kind == PatternToken::Punctuation && File.text(*Next) != A.Text) {
      return failure("its arguments are not the ones that the rule expects");
    }
    // Verification judges side effects, since a macro's argument has none until it is expanded.
    Site.Tokens.push_back({Code.front().Offset, Code.back().end(),
                           A.isVariadic() ? Precedence::Postfix : Level,
                           /*HasSideEffects=*/false, exposesParameter(File, Code)});
    Next = Code.end();
  }
  if (!New.IsStatement)
    describeContext(File, C.Name->Offset, Expansions, Site);
  Expected<std::vector<Edit>> Edits = patternEdits(R, File, Site);
  if (!Edits || Formatted.empty())
    return Edits;
  Expected<std::vector<Edit>> More = unformat(File, Formatted);
  if (!More)
    return More;
  llvm::append_range(*Edits, *More);
  return Edits;
}

} // namespace

std::optional<Edit> missingSemicolon(const SourceFile &File, unsigned Offset) {
  std::optional<Call> C = callAt(File, Offset);
  if (!C || C->After.empty())
    return std::nullopt;
  const Token &Next = C->After.front();
  bool StartsStatement = Next.Kind == Token::Identifier || mentions(File, Next, {"}", "{", "::"});
  return StartsStatement ? std::optional(Edit{C->Close->end(), 0, {{";"}}}) : std::nullopt;
}

Extent macroExtent(const Rule &R, const SourceFile &File, unsigned Offset, bool IsFunctionLike) {
  if (!IsFunctionLike) {
    const Token *Name = File.outline().tokenAt(Offset);
    return Name ? Extent{Extent::Complete, rangeOf(*Name)} : Extent();
  }
  std::optional<Call> C = callAt(File, Offset);
  if (!C)
    return {};
  Extent Old{Extent::Complete, {Offset, C->Close->end()}};
  llvm::transform(C->Arguments, std::back_inserter(Old.Operands), rangeOf);
  // A format is cut into pieces, and is no operand afterwards.
  if (const auto *New = R.action<Replace>(); New && !New->Format.empty())
    if (size_t Index = llvm::count_if(R.pattern()->Tokens,
                                      [](const PatternToken &A) { return A.Text == ","; });
        Index < Old.Operands.size())
      Old.Operands[Index] = {};
  return Old;
}

Expected<std::vector<Edit>> macroEdits(const Rule &R, const SourceFile &File, unsigned Offset,
                                       ArrayRef<SiteFacts> Expansions) {
  if (R.replacesObjectLikeMacro()) {
    SpelledPattern Site{{{Offset, Offset + R.subject().size()}}};
    describeContext(File, Offset, Expansions, Site);
    return patternEdits(R, File, Site);
  }
  std::optional<Call> C = callAt(File, Offset);
  const auto *Replaces = R.action<Replace>();
  if (Replaces && !C)
    return failure("its arguments come from another macro");
  Expected<std::vector<Edit>> Edits =
      Replaces ? rewriteCall(R, File, *C, Expansions) : renameEdits(R, File, {Offset, Offset});
  if (!Edits || !C || !(Replaces ? Replaces->IsStatement : R.action<Rename>()->IsStatement))
    return Edits;
  // A macro that is a bare `if` leaves its semicolon as a second statement before the `else`.
  if (C->After.size() > 1 && File.text(C->After[0]) == ";" && File.text(C->After[1]) == "else") {
    Edits->insert(Edits->begin(), {Offset, 0, {{"{ "}}});
    Edits->push_back({C->After[0].end(), 0, {{" }"}}});
  } else if (std::optional<Edit> Semicolon = missingSemicolon(File, Offset);
             Semicolon && File.text(C->After[0]) != "else") {
    Edits->push_back(std::move(*Semicolon));
  }
  return Edits;
}

} // namespace tensorlift::codemod
