// SARIF 2.1.0.

#include "report/Report.h"

#include "edits/Rewrite.h"
#include "report/Scopes.h"
#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

namespace tensorlift::codemod {
namespace {

using llvm::json::Array;
using llvm::json::Object;

/// In a message, brackets would start a link and braces a placeholder.
Object message(StringRef Text) {
  std::string Escaped;
  for (char C : printable(Text)) {
    if (StringRef("[]\\").contains(C))
      Escaped += '\\';
    Escaped.append(C == '{' || C == '}' ? 2 : 1, C);
  }
  return Object{{"text", Escaped}};
}

Object artifact(StringRef Path) {
  std::string Uri;
  for (char C : displayPath(Path))
    Uri += llvm::isAlnum(C) || StringRef("/-._~").contains(C) ? std::string(1, C)
                                                              : "%" + llvm::toHex(StringRef(&C, 1));
  return Object{{"uri", Uri}, {"uriBaseId", "%SRCROOT%"}};
}

Object region(const SourceFile &File, unsigned Begin, unsigned End) {
  return Object{{"startLine", File.position(Begin).Line},
                {"startColumn", File.characterColumn(Begin)},
                {"endLine", File.position(End).Line},
                {"endColumn", File.characterColumn(End)}};
}

Array location(StringRef Path, Object Region) {
  Object Physical{{"artifactLocation", artifact(Path)}};
  if (!Region.empty())
    Physical["region"] = std::move(Region);
  return Array{Object{{"physicalLocation", std::move(Physical)}}};
}

Object describeRule(const Rule &R) {
  std::string Help = StringRef(R.Why + " " + R.Advice).trim().str();
  for (const Example &E : R.Examples)
    Help += "\n\nBefore:\n" + E.Before + (E.After ? "\n\nAfter:\n" + *E.After : "");
  std::string Title = R.oldSpelling().empty() ? R.Id : "Legacy use of " + R.oldSpelling();
  return Object{{"id", R.Id},
                {"shortDescription", Object{{"text", validUtf8(Title)}}},
                {"fullDescription", Object{{"text", validUtf8(R.Why.empty() ? Title : R.Why)}}},
                {"help", Object{{"text", validUtf8(Help.empty() ? Title : Help)}}}};
}

/// Columns and text cannot name the bytes of a line that is not UTF-8, so it gets no fix.
std::optional<Object> describeFix(const Finding &F) {
  Rewrite Alone = std::move(applyEdits(&F).front());
  Array Replacements;
  for (const Rewrite::Change &C : Alone.Changes) {
    StringRef New = StringRef(Alone.Text).slice(C.New.Begin, C.New.End);
    if (!llvm::json::isUTF8(lineAt(F.File->Text, C.Old.Begin)) || !llvm::json::isUTF8(New))
      return std::nullopt;
    Replacements.push_back(Object{{"deletedRegion", region(*F.File, C.Old.Begin, C.Old.End)},
                                  {"insertedContent", Object{{"text", New.str()}}}});
  }
  return Object{{"description", message(messageOf(F))},
                {"artifactChanges", Array{Object{{"artifactLocation", artifact(F.File->Path)},
                                                 {"replacements", std::move(Replacements)}}}}};
}

Array notifications(const Report &R) {
  Array All;
  for (const Failure &F : R.Failures)
    All.push_back(Object{{"level", "error"},
                         {"message", message(llvm::join(F.Causes, "; "))},
                         {"locations", location(F.Path, {})}});
  for (auto [Level, Remarks] : {std::pair("error", &R.Mistakes), std::pair("note", &R.Remarks)})
    for (const Remark &Note : *Remarks)
      All.push_back(Object{{"level", Level},
                           {"message", message(Note.Message)},
                           {"locations", location(Note.Path, Object{{"startLine", Note.Line}})}});
  return All;
}

} // namespace

void printSarif(const Report &R, raw_ostream &Out) {
  Array Rules, Results;
  std::map<const Rule *, size_t> RuleIndices;
  std::map<uint64_t, unsigned> Occurrences;
  Scopes Around;
  for (const Finding &F : R.Findings) {
    // Accepted uses are counted too, so that accepting one does not rename its twin.
    uint64_t Hash = llvm::xxh3_64bits(displayPath(F.File->Path) + '\0' + F.Matched->Id + '\0' +
                                      Around.at(*F.File, F.Offset).str() + '\0' + codeOf(F));
    unsigned Occurrence = ++Occurrences[Hash];
    if (!R.lists(F))
      continue;
    auto [Index, IsNew] = RuleIndices.try_emplace(F.Matched, Rules.size());
    if (IsNew)
      Rules.push_back(describeRule(*F.Matched));
    Object Result{
        {"ruleId", F.Matched->Id},
        {"ruleIndex", Index->second},
        {"level", R.fails(F) ? "warning" : "note"},
        {"message", message(fullMessageOf(F))},
        {"locations", location(F.File->Path, region(*F.File, F.Offset, F.Offset + F.Length))},
        {"partialFingerprints", Object{{"tensorlift/v1", llvm::utohexstr(Hash, true, 16) + ":" +
                                                             std::to_string(Occurrence)}}}};
    if (std::optional<Object> Fix = F.isFixable() ? describeFix(F) : std::nullopt)
      Result["fixes"] = Array{std::move(*Fix)};
    Results.push_back(std::move(Result));
  }

  Object Driver{
      {"name", "tensorlift"}, {"version", TENSORLIFT_VERSION}, {"rules", std::move(Rules)}};
  Object Invocation{{"executionSuccessful", !R.hasErrors()},
                    {"toolExecutionNotifications", notifications(R)}};
  llvm::json::OStream(Out, /*IndentSize=*/2)
      .value(Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                                "schemas/sarif-schema-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", Array{Object{{"tool", Object{{"driver", std::move(Driver)}}},
                                          {"columnKind", "unicodeCodePoints"},
                                          {"invocations", Array{std::move(Invocation)}},
                                          {"results", std::move(Results)}}}}});
  Out << '\n';
}

} // namespace tensorlift::codemod
