#include "report/Report.h"

#include "support/Files.h"

#include "llvm/Support/JSON.h"

namespace tensorlift::codemod {

/// JSON has no way to say a byte that is not UTF-8.
static std::string valid(StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

void printJson(const Report &R, raw_ostream &Out) {
  llvm::json::OStream Json(Out, /*IndentSize=*/2);
  auto PrintFinding = [&](const Finding &F) {
    auto [Line, Column] = F.File->position(F.Offset);
    Json.attribute("path", valid(displayPath(F.File->Path)));
    Json.attribute("line", Line);
    Json.attribute("column", Column);
    Json.attribute("rule", F.Matched->Id);
    Json.attribute("status", F.isFixable() && R.Did == Report::Fix ? "fixed" : nameOf(F.Is));
    Json.attribute("old", valid(F.OldSpelling));
    Json.attribute("new", valid(F.NewSpelling));
    Json.attribute("message", valid(messageOf(F)));
    Json.attribute("reason", valid(F.Reason));
  };
  auto PrintFailure = [&](const Failure &F) {
    Json.attribute("path", valid(displayPath(F.Path)));
    Json.attribute("causes", llvm::json::Array(llvm::map_range(F.Causes, valid)));
  };
  Json.object([&] {
    Json.attribute("version", 1);
    Json.attributeArray("findings", [&] {
      for (const Finding &F : R.Findings)
        Json.object([&] { PrintFinding(F); });
    });
    Json.attributeArray("failures", [&] {
      for (const Failure &F : R.Failures)
        Json.object([&] { PrintFailure(F); });
    });
  });
  Out << '\n';
}

} // namespace tensorlift::codemod
