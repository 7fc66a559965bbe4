#include "report/Formats.h"

#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

#include <map>
#include <set>

namespace tensorlift::codemod {
namespace {

using llvm::HighlightColor;
using llvm::WithColor;

/// How much of a long line to show on either side of the name.
constexpr size_t MaxContextBytes = 160;

/// Blanks as wide as `Text` is on a terminal.
std::string padding(StringRef Text) {
  std::string Blanks;
  for (StringRef Part : llvm::split(Text, '\t'))
    Blanks.append(std::max(0, llvm::sys::unicode::columnWidthUTF8(Part)), ' ').push_back('\t');
  Blanks.pop_back();
  return Blanks;
}

void printSourceLine(const Finding &F, raw_ostream &Out) {
  StringRef Line = F.File->lineAt(F.Offset);
  auto [Number, Column] = F.File->position(F.Offset);
  std::string Before = printable(Line.take_front(Column - 1).take_back(MaxContextBytes));
  StringRef From = Line.substr(Column - 1);
  size_t Width = std::max<size_t>(1, From.take_front(F.Length).size());
  Out << llvm::formatv("{0,5} | ", Number) << Before
      << printable(From.take_front(Width + MaxContextBytes)) << "\n      | " << padding(Before);
  WithColor(Out, HighlightColor::String) << '^' << std::string(Width - 1, '~');
  Out << '\n';
}

/// What to do about a reason that is the same for every rule. Empty if its own text says so.
StringRef remedyFor(const Reason &Why) {
  if (Why.Kind == Reason::Ambiguous)
    return "no one edit suits all the ways in which this code is compiled; edit it by hand, "
           "with a version for each";
  if (Why.Kind == Reason::UnseenUse)
    return "look at how that other code uses this, and then make the edit by hand";
  return "";
}

/// Prints a rule's advice once. Later findings point to the one that has it.
class AdvicePrinter {
public:
  void print(StringRef Label, StringRef Text, const Finding &F, raw_ostream &Out) {
    auto [First, IsNew] = Printed.try_emplace({F.Matched, Text}, &F);
    const Reason &Why = *F.reason();
    const bool IsAdvice = Text == F.Matched->Advice || Why.Kind == Reason::NeedsUnsafeFixes;
    Out << "      = " << Label << ": ";
    // A short text is no longer than the pointer to it would be.
    if (!IsNew && (Why.isRuleWide() || (IsAdvice && Text.size() > MaxRepeatedBytes)))
      Out << "as for " << printable(First->second->place()) << " above\n";
    else
      Out << printable(Text) << '\n';
  }

  bool hasPrinted(const Finding &F) const { return Printed.contains({F.Matched, F.reasonText()}); }

private:
  static constexpr size_t MaxRepeatedBytes = 80;

  std::map<std::pair<const Rule *, StringRef>, const Finding *> Printed;
};

} // namespace

void printText(const Report &R, raw_ostream &Out) {
  AdvicePrinter Advice;
  std::set<StringRef> Remedies;
  for (const Finding &F : R.Findings) {
    if (!R.lists(F) || (F.is(Status::Skipped) && F.reason()->isRuleWide() && Advice.hasPrinted(F)))
      continue;
    WithColor(Out, raw_ostream::SAVEDCOLOR, /*Bold=*/true)
        << printable(F.File->place(F.Offset)) << ": ";
    (R.fails(F) ? WithColor::warning(Out) : WithColor::note(Out))
        << printable(messageOf(F)) << " [" << F.Matched->Id << "]\n";
    printSourceLine(F, Out);
    if (F.isFixable())
      continue;
    Advice.print(nameOf(F.status()), F.reasonText(), F, Out);
    if (F.is(Status::Manual) && !F.Matched->Advice.empty() &&
        F.reason()->Kind != Reason::OnlyAdvice && F.reasonText() != F.Matched->Advice)
      Advice.print("help", F.Matched->Advice, F, Out);
    if (StringRef Remedy = remedyFor(*F.reason());
        !Remedy.empty() && Remedies.insert(Remedy).second)
      Out << "      = help: " << Remedy << '\n';
  }
  for (const Remark &Note : R.Remarks) {
    WithColor(Out, raw_ostream::SAVEDCOLOR, /*Bold=*/true) << printable(Note.place()) << ": ";
    WithColor::note(Out) << printable(Note.Message) << " [" << Note.Id << "]\n";
  }
}

} // namespace tensorlift::codemod
