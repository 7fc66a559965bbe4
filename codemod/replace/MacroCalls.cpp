#include "replace/MacroCalls.h"

#include "llvm/Support/Regex.h"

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

Piece copyOf(Tokens Code) {
  return {"", "", Code.front().Offset, Code.back().end() - Code.front().Offset};
}

/// Turns `"got %d of %s", n, name` into `"got ", n, " of ", name`.
Error unformat(const SourceFile &File, ArrayRef<Tokens> Arguments, std::vector<Edit> &Edits) {
  static const llvm::Regex Conversion("%(%|[-+ #0-9.]*(hh?|ll?|[jztL])?[diufFeEgGxXocsp])?");
  Tokens Format = Arguments.consume_front();
  StringRef Text = File.Text;
  unsigned End = Arguments.empty() ? Format.back().end() : Arguments.back().back().end();
  for (const Token &T :
       Tokens(Format.end() - 1, Arguments.empty() ? Format.end() : Arguments.back().end()))
    if (T.end() != End && Text.slice(T.end(), (&T)[1].Offset).contains('/'))
      return failure("a comment stands among the arguments of its format");
  if (!llvm::all_of(Format, [&](const Token &T) { return File.text(T).starts_with("\""); }))
    return failure("its format is not a string literal");
  if (mentions(File, File.outline().tokensIn(Format.back().end(), End), {"++", "--", "="}))
    return failure("the new check would evaluate the arguments of its format only on failure");

  llvm::SmallVector<StringRef> Groups;
  for (const Token &Literal : Format)
    for (StringRef Rest = File.text(Literal); Conversion.match(Rest, &Groups);
         Rest = Rest.substr(Groups[0].end() - Rest.begin())) {
      unsigned Begin = Groups[0].begin() - Text.begin(), Stop = Begin + Groups[0].size();
      if (Groups[0] == "%%") {
        Edits.push_back({Begin, 1});
        continue;
      }
      if (Groups[0] == "%" || Arguments.empty())
        return failure("its format does not fit its arguments");
      bool Opens = Begin == Format.front().Offset + 1, Closes = Stop == Format.back().end() - 1;
      Edits.push_back(
          {Begin - Opens,
           Stop + Closes - (Begin - Opens),
           {{Opens ? "" : "\", "}, copyOf(Arguments.consume_front()), {Closes ? "" : ", \""}}});
    }
  if (!Arguments.empty())
    return failure("its format does not fit its arguments");
  if (End != Format.back().end())
    Edits.push_back({Format.back().end(), End - Format.back().end()});
  return Error::success();
}

Expected<std::vector<Edit>> rewriteCall(const Rule &R, const SourceFile &File, const Call &C) {
  SpelledPattern Site;
  ArrayRef<Tokens> Left = C.Arguments, Formatted;
  const Token *Next = C.Name;
  for (const PatternToken &A : R.pattern()->Tokens) {
    Tokens Code = *Next;
    if (A.Kind == PatternToken::Metavariable) {
      ArrayRef<Tokens> Taken = A.isVariadic() ? Left : Left.take_front();
      if (Taken.empty() || llvm::any_of(Taken, std::mem_fn(&Tokens::empty)) ||
          (!A.isVariadic() && mentions(File, Taken.front(), {"__VA_ARGS__"})))
        return failure("its arguments are not the ones that the rule expects");
      Left = Left.drop_front(Taken.size());
      Code = {Taken.front().begin(), Taken.back().end()};
      if (A.Text == R.action<Replace>()->Format)
        Formatted = Taken;
    } else if (A.Kind == PatternToken::Punctuation && File.text(*Next) != A.Text) {
      return failure("its arguments are not the ones that the rule expects");
    }
    unsigned Begin = Code.front().Offset, End = Code.back().end();
    Site.Tokens.push_back(
        {Begin, End, precedenceOf(tokenizePattern(File.Text.substr(Begin, End - Begin))),
         A.Kind == PatternToken::Metavariable && mentions(File, Code, {"(", "++", "--", "="}),
         exposesParameter(File, Code)});
    Next = Code.end();
  }
  Expected<std::vector<Edit>> Edits = patternEdits(R, File, Site);
  if (Edits && !Formatted.empty())
    if (Error Failed = unformat(File, Formatted, *Edits))
      return Failed;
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

Expected<std::vector<Edit>> macroEdits(const Rule &R, const SourceFile &File, unsigned Offset) {
  std::optional<Call> C = callAt(File, Offset);
  const auto *Replaces = R.action<Replace>();
  if (Replaces && !C)
    return failure("its arguments come from another macro");
  Expected<std::vector<Edit>> Edits =
      Replaces ? rewriteCall(R, File, *C) : renameEdits(R, File, Offset, 0);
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
