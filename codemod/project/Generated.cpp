#include "project/Generated.h"

#include "scripts/Script.h"
#include "source/Language.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

/// Enough for a banner that follows a licence.
constexpr size_t MaxBannerBytes = 4096;

unsigned startOfCode(const SourceFile &File) {
  if (isBuildScript(File.Path))
    return Script(File).offsetOf(0);
  ArrayRef<Token> Tokens = File.outline().Tokens;
  const Token *First = std::ranges::find(Tokens, Token::Code, &Token::Role);
  return First == Tokens.end() ? File.Text.size() : First->Offset;
}

/// The comments in lower case, with a line to each sentence and none of their decoration.
std::string sentencesOf(StringRef Comments) {
  static const llvm::Regex ForTools("^#(!|pragma|include|if|define)|-\\*-|clang-format|NOLINT");
  std::string Prose;
  for (StringRef Line : llvm::split(Comments, '\n')) {
    Line = ForTools.match(Line) ? "" : Line.trim(" \t\r/*#!=-<>\xEF\xBB\xBF");
    Prose += !Line.empty() && llvm::isLower(Line.front()) ? ' ' : '\n';
    Prose += Line.lower();
  }
  static const llvm::Regex Break("[.!;] +| +-+ +");
  while (Break.match(Prose))
    Prose = Break.sub("\n", Prose);
  return Prose;
}

bool says(StringRef Sentences, const Twine &Pattern) {
  std::string Sentence =
      ("^ *((warning|note|attention|do not edit)[:,] *)?(" + Pattern + ")").str();
  return llvm::Regex(Sentence, llvm::Regex::Newline).match(Sentences);
}

} // namespace

bool isGenerated(const SourceFile &File) {
  StringRef Start = StringRef(File.Text).take_front(MaxBannerBytes);
  if (!Start.contains_insensitive("generated"))
    return false;
  std::string Sentences = sentencesOf(Start.take_front(startOfCode(File)));
  // What is generated has to be the file itself, and not the anchors that its code computes.
  std::string Itself = "(file|header|code|source|source file)";
  std::string Automatically = "(auto(matically)?|machine)[- ]?";
  std::string Generated = "generated( " + Itself + ")?($|[.,:]| \\(| (by|from|with|using|via|" +
                          "automatically|do not))";
  return says(Sentences, "@generated") ||
         says(Sentences, "(this is (an? )?|" + Itself + " )?" + Automatically + Generated) ||
         says(Sentences, "this ((is|was) an? |" + Itself + " (is|was|has been) )(" + Automatically +
                             ")?" + Generated) ||
         (says(Sentences, "(" + Itself + " )?" + Generated) &&
          says(Sentences, "(.*generated.*|please )?do not (edit|modify)"));
}

} // namespace tensorlift::codemod
