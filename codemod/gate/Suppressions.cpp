#include "gate/Suppressions.h"

#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

constexpr StringRef Marker = "tensorlift: ignore";
constexpr StringRef Forms[] = {"ignore", "ignore-next-line", "ignore-file"};

struct Suppression {
  /// 0 for the whole file.
  unsigned Line;
  StringRef Id;
  unsigned Offset;
};

bool isInComment(const SourceFile &File, size_t Offset) {
  if (!sourceLanguage(File.Path) && !isHeader(File.Path))
    return StringRef(File.Text).slice(lineBegin(File.Text, Offset), Offset).contains('#');
  ArrayRef<Token> Before = File.outline().tokensIn(0, Offset + 1);
  return Before.empty() || Before.back().end() <= Offset;
}

std::vector<Suppression> findSuppressions(const SourceFile &File, Strings &Mistakes) {
  std::vector<Suppression> Found;
  StringRef Text = File.Text;
  for (size_t At = Text.find(Marker); At != StringRef::npos; At = Text.find(Marker, At + 1)) {
    if (!isInComment(File, At))
      continue;
    StringRef Rest = Text.slice(At, lineEnd(Text, At)).split(' ').second;
    StringRef Form = Rest.take_while([](char C) { return llvm::isAlpha(C) || C == '-'; });
    Rest = Rest.drop_front(Form.size()).ltrim();
    if (!llvm::is_contained(Forms, Form)) {
      Mistakes.push_back(File.place(At) + ": unknown comment '" + Form.str() + "'" +
                         didYouMean(Form, Forms));
    } else if (!Rest.consume_front("[") || !Rest.contains(']')) {
      Mistakes.push_back(File.place(At) + ": name the rules, as in " + Form.str() + "[pack/id]");
    } else {
      unsigned Line = Form == "ignore-file" ? 0 : File.position(At).Line + (Form != "ignore");
      for (StringRef Id : llvm::split(Rest.split(']').first, ','))
        Found.push_back({Line, Id.trim(), static_cast<unsigned>(Id.ltrim().data() - Text.data())});
    }
  }
  return Found;
}

/// An unresolved name could be a use of any rule that looks for it.
bool silences(const Suppression &S, const Finding &F, const RuleSet &Rules) {
  const Rule *Named = Rules.find(S.Id);
  return (S.Line == 0 || S.Line == F.File->position(F.Offset).Line) &&
         (S.Id == F.Matched->Id ||
          (Named && F.Is == Status::Unresolved && Named->trigger() == F.Matched->trigger()));
}

} // namespace

void applySuppressions(ArrayRef<const SourceFile *> Files, const RuleSet &Rules, Report &Outcome) {
  // A unit that did not parse may hide the use that a comment is there for.
  bool SawEverything = Outcome.Failures.empty();
  for (const SourceFile *File : Files) {
    auto Findings = std::ranges::equal_range(Outcome.Findings, File, ByPath(), &Finding::File);
    Strings Mistakes;
    for (const Suppression &S : findSuppressions(*File, Mistakes)) {
      bool Used = false;
      for (Finding &F : Findings)
        if (silences(S, F, Rules)) {
          F.settle(Status::Suppressed, "");
          Used = true;
        }
      const Rule *Named = Rules.find(S.Id);
      if (Rules.isMisspelt(S.Id))
        Mistakes.push_back(File->place(S.Offset) + ": " + toString(Rules.unknown(S.Id)));
      else if (!Used && SawEverything && (!Named || llvm::is_contained(Rules.active(), Named)))
        Outcome.Remarks.push_back({File->Path, File->position(S.Offset).Line,
                                   "tensorlift/unused-suppression",
                                   "this comment silences no use of '" + S.Id.str() + "'" +
                                       (Named ? "" : ", whose pack is not loaded")});
    }
    if (!Mistakes.empty())
      Outcome.Failures.push_back({File->Path, std::move(Mistakes)});
  }
}

} // namespace tensorlift::codemod
