#include "findings/InlineSources.h"

#include "plan/Candidates.h"
#include "python/Resolver.h"
#include "support/Files.h"

namespace tensorlift::codemod {
namespace {

using python::Node;
using python::StringValue;

/// Adds text that the file does not spell. It counts as standing at `Offset`.
void appendImplied(StringRef Text, unsigned Offset, StringValue &Value) {
  Value.Text += Text;
  Value.Offsets.resize(Value.Text.size(), Offset);
}

/// Takes literals, sums of them, and lists, whose elements become lines.
bool appendValue(Node Expression, StringValue &Value, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 16;
  Expression = python::followVariables(Expression);
  if (std::optional<StringValue> Literal = python::valueOfString(Expression)) {
    Value.Offsets.resize(Value.Text.size());
    Value.Text += Literal->Text;
    llvm::append_range(Value.Offsets, Literal->Offsets);
    return Value.Text.size() < MaxFileBytes;
  }
  bool IsList = Expression.isAny({"list", "tuple"});
  if (Depth == MaxDepth ||
      !(IsList || (Expression.is("binary_operator") && Expression.field("operator").is("+"))))
    return false;
  return llvm::all_of(Expression.children(), [&](Node Part) {
    if (IsList && !Value.Text.empty())
      appendImplied("\n", Value.Offsets.back(), Value);
    return appendValue(Part, Value, Depth + 1);
  });
}

StringValue withIncludes(ArrayRef<std::string> Headers, const StringValue &Own) {
  StringValue Whole;
  for (const std::string &Header : Headers)
    appendImplied("#include <" + Header + ">\n", Own.Offsets.front(), Whole);
  Whole.Text += Own.Text;
  llvm::append_range(Whole.Offsets, Own.Offsets);
  return Whole;
}

/// Reports the first old name in each string, since any of them may be part of the source.
void reportStrings(const python::Tree &File, const Rule &R, const RuleSet &Rules,
                   ArrayRef<InlineSource> Literal, std::vector<Finding> &Found) {
  for (Node String : File.root().find("string")) {
    const python::StringLiteral Written(String);
    auto Holds = [&](const InlineSource &Source) {
      return Source.File == &File.File && llvm::is_contained(Source.Value.Offsets, Written.Begin);
    };
    if (python::isDocstring(String) || Written.Content.find_first_of(";{#") == StringRef::npos ||
        llvm::any_of(Literal, Holds))
      continue;
    const SourceFile Code("", Written.Content.str(), Ownership::Foreign);
    std::vector<Candidate> Suspects = findCandidates(Code, Rules);
    auto First = llvm::find_if(Suspects, [](const Candidate &C) {
      return C.Suspected->Parent->External && !C.Suspected->isAdvisory() && !C.NamesMacro;
    });
    if (First != Suspects.end())
      Found
          .emplace_back(Use{&File.File, Written.Begin + First->Offset, First->Length, &R},
                        Reason{Reason::OnlyAdvice, R.Advice})
          .OldSpelling = First->Name;
  }
}

void findInFile(const SourceFile &File, const Rule &R, const RuleSet &Rules, InlineSources &Found) {
  const auto &M = *R.matcher<InlineSourceMatcher>();
  const python::Tree &Parsed = python::Tree::of(File);
  bool ComputesOne = false;
  for (Node Call : Parsed.root().find("call")) {
    if (!python::Resolver().refersTo(Call.field("function"), M.Name))
      continue;
    bool AddsIncludes = !python::argumentOf(Call, -1, M.WithoutIncludes).is("true");
    ComputesOne |= llvm::any_of(python::argumentsOf(Call), [](Node Argument) {
      return Argument.isAny({"list_splat", "dictionary_splat"});
    });
    for (const InlineSourceMatcher::Parameter &P : M.Parameters) {
      Node Argument = python::argumentOf(Call, P.Position, P.Keyword);
      if (StringValue Own; Argument && !Argument.is("none")) {
        if (!appendValue(Argument, Own))
          ComputesOne = true;
        else if (Own.Offsets.size() > Own.Text.size())
          Found.Literal.push_back(
              {&File, P.Extension, withIncludes(AddsIncludes ? P.Includes : Strings(), Own)});
      }
    }
  }
  if (ComputesOne)
    reportStrings(Parsed, R, Rules, Found.Literal, Found.Computed);
}

} // namespace

InlineSources findInlineSources(const Project &P, const RuleSet &Rules) {
  InlineSources Found;
  for (const Rule *R : Rules.active())
    if (R->matcher<InlineSourceMatcher>())
      for (StringRef Path : P.files())
        if (Path.ends_with(".py") && P.ownershipOf(Path) == Ownership::Given &&
            StringRef(P.file(Path).Text).contains(R->subject().rsplit('.').second) &&
            P.file(Path).Owner == Ownership::Given)
          findInFile(P.file(Path), *R, Rules, Found);
  return Found;
}

std::optional<Edit> editInLiteral(const InlineSource &Source, ByteRange Old, StringRef Text) {
  unsigned Begin = Source.Value.Offsets[Old.Begin], End = Source.Value.Offsets[Old.End];
  const python::StringLiteral Written(
      python::Tree::of(*Source.File).nodeAt(Begin).enclosing({"string"}));
  // What ends with one literal is followed by the start of the next.
  if (Old.Begin != Old.End && (End < Begin || End > Written.End)) {
    unsigned Last = Source.Value.Offsets[Old.End - 1];
    if (Last < Begin || Last >= Written.End)
      return std::nullopt;
    End = Written.End;
  }
  std::optional<std::string> Spelled = Written.spell(Text);
  return Spelled ? std::optional(Edit{Begin, End - Begin, {{std::move(*Spelled)}}}) : std::nullopt;
}

} // namespace tensorlift::codemod
