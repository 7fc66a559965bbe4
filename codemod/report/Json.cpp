#include "report/Formats.h"

#include "support/Files.h"
#include "support/Text.h"

#include "llvm/Support/JSON.h"

namespace tensorlift::codemod {

void printJson(const Report &R, raw_ostream &Out) {
  llvm::json::OStream Json(Out, /*IndentSize=*/2);
  auto PrintFinding = [&](const Finding &F) {
    auto [Line, Column] = F.File->position(F.Offset);
    Json.attribute("path", validUtf8(displayPath(F.File->Path)));
    Json.attribute("line", Line);
    Json.attribute("column", Column);
    Json.attribute("rule", F.Matched->Id);
    Json.attribute("status",
                   F.isFixable() && R.Mode == RunMode::Fix ? "fixed" : nameOf(F.status()));
    Json.attribute("accepted", F.Accepted);
    Json.attribute("fails", R.fails(F));
    Json.attribute("old", validUtf8(F.OldSpelling));
    Json.attribute("new", validUtf8(F.NewSpelling));
    Json.attribute("message", validUtf8(messageOf(F)));
    Json.attribute("reason", validUtf8(F.reasonText()));
  };
  auto PrintFailure = [&](const Failure &F) {
    Json.attribute("path", validUtf8(displayPath(F.Path)));
    Json.attribute("causes", llvm::json::Array(llvm::map_range(F.Causes, validUtf8)));
  };
  auto PrintRemarks = [&](StringRef Key, ArrayRef<Remark> Remarks) {
    Json.attributeArray(Key, [&] {
      for (const Remark &Note : Remarks)
        Json.value(llvm::json::Object{{"path", validUtf8(displayPath(Note.Path))},
                                      {"line", Note.Line},
                                      {"id", Note.Id},
                                      {"message", validUtf8(Note.Message)}});
    });
  };
  Json.object([&] {
    Json.attribute("version", 1);
    Json.attributeArray("findings", [&] {
      for (const Finding &F : R.Findings)
        if (!F.is(Status::Ignored))
          Json.object([&] { PrintFinding(F); });
    });
    PrintRemarks("remarks", R.Remarks);
    PrintRemarks("mistakes", R.Mistakes);
    Json.attributeArray("failures", [&] {
      for (const Failure &F : R.Failures)
        Json.object([&] { PrintFailure(F); });
    });
    Json.attributeArray("skipped", [&] {
      for (const SkippedPath &S : R.Skipped)
        Json.value(
            llvm::json::Object{{"path", validUtf8(displayPath(S.Path))}, {"reason", S.Reason}});
    });
  });
  Out << '\n';
}

} // namespace tensorlift::codemod
