#include "findings/Finding.h"

#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace tensorlift::codemod {

StringRef nameOf(Status S) {
  constexpr StringRef Names[] = {"fixable",    "manual",  "unresolved", "deliberate",
                                 "suppressed", "skipped", "ignored"};
  return Names[static_cast<size_t>(S)];
}

void sortFindings(std::vector<Finding> &Findings) {
  std::ranges::stable_sort(Findings, {}, [](const Finding &F) {
    return std::tie(F.File->Path, F.Offset, F.Matched->Id);
  });
}

std::string codeOf(const Finding &F) {
  constexpr size_t MaxLength = 200;
  StringRef Text = F.File->Text;
  std::string Code;
  if (F.Matched->Kind == RuleKind::Build) {
    llvm::copy_if(lineAt(Text, F.Offset), std::back_inserter(Code), std::not_fn(llvm::isSpace));
  } else {
    bool AfterWord = false;
    for (const Token &T :
         F.File->outline().tokensIn(lineBegin(Text, F.Offset), lineEnd(Text, F.Offset))) {
      bool IsWord = T.Is != Token::Punctuation;
      Code.append(std::exchange(AfterWord, IsWord) && IsWord ? " " : "");
      Code += T.text(Text).take_until([](char C) { return C == '\r' || C == '\n'; });
    }
  }
  if (Code.size() > MaxLength)
    Code = Code.substr(0, MaxLength) + "..." + llvm::utohexstr(llvm::xxh3_64bits(Code));
  return printable(Code);
}

} // namespace tensorlift::codemod
