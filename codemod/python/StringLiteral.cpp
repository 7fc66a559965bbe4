#include "python/StringLiteral.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace tensorlift::codemod::python {
namespace {

bool consumeLineEnd(StringRef &Rest) {
  return Rest.consume_front("\r\n") || Rest.consume_front("\r") || Rest.consume_front("\n");
}

/// Consumes what follows a backslash, and gives the bytes that the two stand for.
std::optional<std::string> consumeEscape(StringRef &Rest, bool IsBytes) {
  if (consumeLineEnd(Rest))
    return "";
  if (size_t Simple = StringRef("\\'\"abfnrtv").find(Rest.front()); Simple != StringRef::npos) {
    Rest = Rest.drop_front();
    return std::string(1, "\\'\"\a\b\f\n\r\t\v"[Simple]);
  }
  StringRef Digits = Rest.take_front(3).take_while([](char C) { return '0' <= C && C <= '7'; });
  unsigned Radix = 8, Code = 0;
  if (size_t Wide = StringRef(IsBytes ? "x" : "xuU").find(Rest.front()); Wide != StringRef::npos) {
    Digits = Rest.substr(1, 2U << Wide);
    Radix = 16;
  }
  if (Digits.empty() && (IsBytes || Rest.front() != 'N'))
    return "\\";
  if (Digits.getAsInteger(Radix, Code))
    return std::nullopt;
  Rest = Rest.drop_front(Digits.end() - Rest.begin());
  if (IsBytes)
    return std::string(1, static_cast<char>(Code));
  char Bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *End = Bytes;
  if (!llvm::ConvertCodePointToUTF8(Code, End))
    return std::nullopt;
  return std::string(Bytes, End);
}

bool appendValue(Node String, StringValue &Value) {
  if (!String.is("string") || String.hasError() || !String.find("interpolation").empty())
    return false;
  StringLiteral Literal(String);
  for (StringRef Rest = Literal.Content; !Rest.empty();) {
    unsigned Offset = Literal.End - Rest.size();
    std::optional<std::string> Bytes = "\n";
    if (!consumeLineEnd(Rest)) {
      Bytes = Rest.take_front().str();
      Rest = Rest.drop_front();
      if (Bytes == "\\" && !Literal.isRaw() && !Rest.empty())
        Bytes = consumeEscape(Rest, Literal.isBytes());
      else if (Literal.isFormatted() && (Bytes == "{" || Bytes == "}"))
        Rest.consume_front(*Bytes);
    }
    if (!Bytes)
      return false;
    Value.Text += *Bytes;
    Value.Offsets.resize(Value.Text.size(), Offset);
  }
  return true;
}

} // namespace

StringLiteral::StringLiteral(Node String) {
  internalAssert(String.is("string"), "the node is no string");
  StringRef Opening = String.child(0).text();
  Prefix = Opening.take_while(llvm::isAlpha);
  Quote = Opening.drop_front(Prefix.size());
  Content = String.text().drop_front(Opening.size());
  Content.consume_back(Quote);
  Begin = String.begin() + Opening.size();
  End = Begin + Content.size();
}

std::optional<std::string> StringLiteral::spell(StringRef Value) const {
  bool IsLong = Quote.size() == 3;
  std::string Text;
  for (auto [Index, C] : llvm::enumerate(Value)) {
    StringRef Rest = Value.drop_front(Index);
    bool IsLineEnd = !IsLong && (C == '\n' || C == '\r');
    // What comes after the value may complete the closing quotes.
    bool MayClose = Rest.starts_with(Quote) || Quote.starts_with(Rest);
    if (isRaw() && (IsLineEnd || MayClose || Rest == "\\"))
      return std::nullopt;
    if (!isRaw() && (IsLineEnd || MayClose || C == '\\'))
      Text += '\\';
    if (isFormatted() && (C == '{' || C == '}'))
      Text += C;
    Text += !IsLineEnd ? C : C == '\n' ? 'n' : 'r';
  }
  return Text;
}

std::optional<StringValue> valueOfString(Node Expression) {
  Expression = withoutParentheses(Expression);
  std::vector<Node> Literals =
      Expression.is("concatenated_string") ? Expression.children() : std::vector{Expression};
  StringValue Value;
  if (!llvm::all_of(Literals, [&](Node String) { return appendValue(String, Value); }))
    return std::nullopt;
  Value.Offsets.push_back(StringLiteral(Literals.back()).End);
  return Value;
}

bool isDocstring(Node String) {
  return String.is("string") && String.parent().is("expression_statement");
}

} // namespace tensorlift::codemod::python
