#include "source/Tokens.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Lex/Lexer.h"
#include "llvm/TargetParser/Triple.h"

namespace tensorlift::codemod {

static const clang::LangOptions &language() {
  static const clang::LangOptions Options = [] {
    clang::LangOptions Result;
    Strings Includes;
    clang::LangOptions::setLangDefaults(Result, clang::Language::CXX, llvm::Triple(), Includes,
                                        clang::LangStandard::lang_gnucxx20);
    Result.DollarIdents = true;
    return Result;
  }();
  return Options;
}

std::vector<Token> lex(const std::string &Source) {
  const char *Begin = Source.c_str();
  clang::Lexer Lexer(clang::SourceLocation(), language(), Begin, Begin, Begin + Source.size());
  std::vector<Token> Tokens;
  clang::Token Raw;
  for (Lexer.LexFromRawLexer(Raw); Raw.isNot(clang::tok::eof); Lexer.LexFromRawLexer(Raw)) {
    StringRef Text(Lexer.getBufferLocation() - Raw.getLength(), Raw.getLength());
    Text = Text.drop_front(leadingSplices(Text));
    Token &Next = Tokens.emplace_back();
    Next.Offset = Text.data() - Begin;
    Next.Length = Text.size();
    Next.StartsLine = Raw.isAtStartOfLine();
    if (Raw.is(clang::tok::raw_identifier))
      Next.Kind = Token::Identifier;
    else if (Raw.isLiteral())
      Next.Kind = Token::Literal;
  }
  return Tokens;
}

unsigned leadingSplices(StringRef Text) {
  StringRef Rest = Text;
  while (Rest.starts_with("\\")) {
    StringRef After = Rest.drop_front().ltrim(" \t");
    if (!After.consume_front("\r\n") && !After.consume_front("\n") && !After.consume_front("\r"))
      break;
    Rest = After;
  }
  return Text.size() - Rest.size();
}

std::string withoutSplices(StringRef Text) {
  if (!Text.contains('\\'))
    return Text.str();
  std::string Result;
  while (!(Text = Text.drop_front(leadingSplices(Text))).empty()) {
    Result += Text.front();
    Text = Text.drop_front();
  }
  return Result;
}

bool isKeyword(StringRef Word) {
  static const clang::IdentifierTable Keywords(language());
  auto It = Keywords.find(Word);
  return !Word.empty() && It != Keywords.end() && It->second->isKeyword(language());
}

bool isIdentifier(StringRef Word) {
  return clang::isValidAsciiIdentifier(Word) && !isKeyword(Word);
}

} // namespace tensorlift::codemod
