#include "replace/Printf.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

/// What goes around an argument so that a stream prints it as printf did.
struct Wrapper {
  std::string Before, After;
};

/// For `%d` and its like, with the length modifier `Length`.
Wrapper forInteger(StringRef Length, bool IsSigned, ArrayRef<TypeFacts> Types) {
  // A stream prints a character type as a letter, and an enumeration as its owner likes.
  auto PrintsAsItIs = [&](const TypeFacts &Type) {
    StringRef Name = Type.Name;
    bool IsUnsigned = Name.consume_front("unsigned ");
    if (Name == "bool" || (Name == "short" && (IsSigned || IsUnsigned)))
      return true;
    // An argument of the wrong width had no defined output, and now prints its value.
    bool IsWrongWidth = Length.empty() != (Name == "int");
    return Type.Kind == TypeFacts::Floating ||
           (llvm::is_contained({"int", "long", "long long"}, Name) &&
            (IsWrongWidth || IsSigned != IsUnsigned));
  };
  if (!Types.empty() && llvm::all_of(Types, PrintsAsItIs))
    return {};
  StringRef Width =
      llvm::StringSwitch<StringRef>(Length).Case("", "int").Case("l", "long").Default("long long");
  return {("static_cast<" + Twine(IsSigned ? "" : "unsigned ") + Width + ">(").str(), ")"};
}

std::optional<Wrapper> wrapperFor(StringRef Length, char Conversion, ArrayRef<TypeFacts> Types) {
  auto AllAre = [&](ArrayRef<StringRef> Names) {
    return !Types.empty() && llvm::all_of(Types, [&](const TypeFacts &Type) {
      return llvm::is_contained(Names, Type.Name);
    });
  };
  auto Cast = [&](StringRef Type) {
    return AllAre(Type) ? Wrapper() : Wrapper{("static_cast<" + Type + ">(").str(), ")"};
  };
  switch (Conversion) {
  case 'd':
  case 'i':
  case 'u':
    return forInteger(Length, Conversion != 'u', Types);
  case 'x':
  case 'o': {
    Wrapper Value = forInteger(Length, /*IsSigned=*/false, Types);
    return Wrapper{(Conversion == 'x' ? "std::hex, " : "std::oct, ") + Value.Before,
                   Value.After + ", std::dec"};
  }
  case 'f':
    return Wrapper{"std::to_string(", ")"};
  case 'g':
    return Wrapper();
  case 'c':
    return Length.empty() ? std::optional(Cast("char")) : std::nullopt;
  case 's':
    return Length.empty() ? std::optional(Wrapper()) : std::nullopt;
  case 'p':
    return AllAre({"void *"}) ? Wrapper() : Cast("const void *");
  default:
    return std::nullopt;
  }
}

} // namespace

Expected<std::vector<Edit>> unformat(const SourceFile &File, ArrayRef<FormatArgument> Arguments) {
  static const llvm::Regex Specification("%([-+ #0-9.*h]*)(ll?|[jztL])?(.)");
  StringRef Text = File.Text;
  ArrayRef<Token> Rest(Arguments.front().Code.end() - 1, Arguments.back().Code.end());
  ArrayRef<Token> Format = Arguments.consume_front().Code;
  for (const Token &T : Rest.drop_back())
    if (Text.slice(T.end(), (&T)[1].Offset).contains('/'))
      return failure("a comment stands among the arguments of its format");
  if (!llvm::all_of(Format, [&](const Token &T) { return File.text(T).starts_with("\""); }))
    return failure("its format is not a string literal");

  std::vector<Edit> Edits;
  llvm::SmallVector<StringRef> Groups;
  for (const Token &Literal : Format)
    for (StringRef Left = File.text(Literal); Specification.match(Left, &Groups);
         Left = Left.substr(Groups[0].end() - Left.begin())) {
      unsigned Begin = Groups[0].begin() - Text.begin(), End = Begin + Groups[0].size();
      if (Groups[0] == "%%") {
        Edits.push_back({Begin, 1});
        continue;
      }
      if (Arguments.empty() || !llvm::isAlpha(Groups[3].front()))
        return failure("its format does not fit its arguments");
      const auto &[Code, Types] = Arguments.consume_front();
      std::optional<Wrapper> Around = wrapperFor(Groups[2], Groups[3].front(), Types);
      if (!Around || !Groups[1].empty())
        return failure("the new macro has no way to print '" + Groups[0] + "'");
      bool Opens = Begin == Format.front().Offset + 1, Closes = End == Format.back().end() - 1;
      Edits.push_back({Begin - Opens,
                       End + Closes - (Begin - Opens),
                       {{(Opens ? "" : "\", ") + Around->Before},
                        {"", "", Code.front().Offset, Code.back().end() - Code.front().Offset},
                        {Around->After + (Closes ? "" : ", \"")}}});
    }
  if (!Arguments.empty())
    return failure("its format does not fit its arguments");
  if (Rest.size() > 1)
    Edits.push_back({Format.back().end(), Rest.back().end() - Format.back().end()});
  return Edits;
}

} // namespace tensorlift::codemod
