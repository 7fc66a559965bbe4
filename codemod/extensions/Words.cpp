// The part of going from C to C++ that works on tokens, and so reaches what was not parsed.
#include "extensions/Source.h"

#include "plan/Conditions.h"

#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace tensorlift::codemod::extensions {
namespace {

/// The macros that spell such a word, by themselves or through others.
llvm::StringSet<> macrosThatSpell(ArrayRef<const SourceFile *> Files,
                                  function_ref<bool(StringRef)> IsWanted) {
  llvm::StringSet<> Macros;
  for (bool Grew = true; std::exchange(Grew, false);)
    for (const SourceFile *File : Files)
      for (const Directive &D : File->outline().Directives)
        for (const Token &T : File->outline().tokensIn(D.Begin, D.End))
          if (D.Kind == Directive::Define && T.Role == Token::MacroBody &&
              (IsWanted(File->text(T)) || Macros.contains(File->text(T))))
            Grew |= Macros.insert(D.Name).second;
  return Macros;
}

/// Whether `##` takes the token, or it is in an argument of one of the macros.
bool isTakenAsText(const SourceFile &File, const Token &T, const llvm::StringSet<> &Macros) {
  const ArrayRef<Token> All = File.outline().Tokens;
  if ((&T != All.begin() && File.text((&T)[-1]) == "##") ||
      (&T != &All.back() && File.text((&T)[1]) == "##"))
    return true;
  for (const Token *Open = File.enclosingBracket(T); Open; Open = File.enclosingBracket(*Open))
    if (Open != All.begin() && Macros.contains(File.text(Open[-1])))
      return true;
  return false;
}

/// Whether it is inside the parentheses of a clause, as in `#pragma omp for private(x)`.
bool isInOpenMPClause(const SourceFile &File, const Token &T) {
  const Directive *D = File.outline().directiveAt(T.Offset);
  const ArrayRef<Token> Before =
      D ? File.outline().tokensIn(D->Begin, T.Offset) : ArrayRef<Token>();
  auto Count = [&](StringRef Text) {
    return llvm::count_if(Before, [&](const Token &Other) { return File.text(Other) == Text; });
  };
  return Count("pragma") && Count("omp") && Count("(") > Count(")");
}

/// Whether it is under a test for another language or system, so that it was never C here.
bool isForOtherCompiler(const Outline &O, unsigned Offset) {
  for (unsigned I = O.branchAt(Offset); I != WholeFile; I = O.Branches[I].Parent)
    for (const StringRef Word : O.Branches[I].Condition)
      if (llvm::is_contained({"__cplusplus", "__CUDACC__", "__CUDA_ARCH__", "_MSC_VER", "_WIN32"},
                             Word))
        return true;
  return false;
}

} // namespace

std::string nameInCxx(StringRef Name) {
  const bool IsOperator = llvm::is_contained({"and", "or", "not", "xor", "bitand", "bitor", "compl",
                                              "and_eq", "or_eq", "xor_eq", "not_eq"},
                                             Name);
  return Name.str() + (isKeyword(Name) || IsOperator ? "_" : "");
}

void portKeywords(Source &S, ArrayRef<const SourceFile *> Files) {
  llvm::StringMap<std::string> Words = {
      {"restrict", "__restrict"},
      {"_Bool", "bool"},
      {"_Static_assert", "static_assert"},
      {"_Thread_local", "thread_local"},
      {"_Alignas", "alignas"},
      {"_Alignof", "alignof"},
      {"_Noreturn", "__attribute__((noreturn))"},
      {"register", ""},
      {"auto", ""},
  };
  llvm::StringSet<> NewNames;
  for (const Decl *D : S.Declarations)
    if (const auto *Named = dyn_cast<NamedDecl>(D);
        Named && Named->getIdentifier() && nameInCxx(Named->getName()) != Named->getName())
      NewNames.insert(Words[Named->getName()] = nameInCxx(Named->getName()));
  const llvm::StringSet<> Quoting =
      macrosThatSpell(Files, [](StringRef Word) { return Word == "#" || Word == "##"; });
  for (const SourceFile *File : Files)
    for (const Token &T : File->outline().Tokens) {
      const StringRef Word = File->text(T);
      const Span Text{File, T.Offset, T.end()};
      auto It = Words.find(Word);
      const bool IsRenamed = It != Words.end() && NewNames.contains(It->second);
      if (T.Role != Token::Code && T.Role != Token::MacroBody &&
          !(IsRenamed && isInOpenMPClause(*File, T)))
        continue;
      if (NewNames.contains(Word))
        S.Edits.mustGo(Text, "'" + Word.drop_back() + "' is a keyword in C++, and '" + Word +
                                 "' is taken");
      const bool IsOnlyC = llvm::is_contained({"_Generic", "_Atomic", "__auto_type"}, Word);
      const Outline &O = File->outline();
      if ((It == Words.end() && !IsOnlyC) ||
          llvm::is_contained(O.Branches[O.branchAt(T.Offset)].Condition, "__cplusplus"))
        continue;
      if (IsOnlyC) {
        S.Edits.mustGo(Text, "C++ has no '" + Word + "'");
      } else if (IsRenamed && isTakenAsText(*File, T, Quoting)) {
        S.Edits.mustGo(Text,
                       "'" + Word + "' is a keyword in C++, and a macro may quote or paste it");
      } else {
        const bool TakesBlank = It->second.empty() && File->Text[T.end()] == ' ';
        S.Edits.replace({File, T.Offset, T.end() + TakesBlank}, {{It->second}}, {});
      }
    }
}

void checkSkipped(Source &S, ArrayRef<const SourceFile *> Files, ArrayRef<SourceRange> Skipped) {
  // A function on `double` has a sibling on `float`.
  auto IsOverloaded = [&](StringRef Name) {
    const unsigned Id = S.Context.Idents.get((Name + "f").str()).getBuiltinID();
    const char *Header = Id ? S.Context.BuiltinInfo.getHeaderName(Id) : nullptr;
    return Name == "abs" ||
           (Header && StringRef(Header) == "math.h" && S.Context.Idents.get(Name).getBuiltinID());
  };
  const llvm::StringSet<> Macros = macrosThatSpell(Files, IsOverloaded);
  for (const SourceRange Range : Skipped) {
    const Span First = S.Edits.tokenAt(Range.getBegin());
    if (!First)
      continue;
    const SourceFile &File = *First.File;
    const Outline &O = File.outline();
    // A header that is included again was parsed the first time.
    if (const Directive *D = O.directiveAt(First.Begin); D && O.isPartOfGuard(*D))
      continue;
    for (const Token &T :
         O.tokensIn(First.Begin, S.Context.getSourceManager().getFileOffset(Range.getEnd())))
      if (const StringRef Name = File.text(T);
          T.Kind == Token::Identifier && (T.Role == Token::Code || T.Role == Token::MacroBody) &&
          (Macros.contains(Name) ||
           (IsOverloaded(Name) && &T != &O.Tokens.back() && File.text((&T)[1]) == "(")) &&
          !isDisabled(File, T.Offset) && !isForOtherCompiler(O, T.Offset))
        S.Edits.mustGo(
            {&File, T.Offset, T.end()},
            "'" + Name +
                "' may compute with another type in C++, and its #if branch was not parsed");
  }
}

} // namespace tensorlift::codemod::extensions
