// The output formats. Each keeps file names and source text from being read as anything but text.
#pragma once

#include "report/Report.h"

namespace tensorlift::codemod {

struct OutputFormat {
  /// As `--format` takes it, and as its help describes it.
  StringRef Name, Description;
  void (*Print)(const Report &R, raw_ostream &Out);
  /// Whether it holds the edits themselves, which then have to be verified even for `check`.
  bool ExportsFixes = false;
};

void printText(const Report &R, raw_ostream &Out);
void printJson(const Report &R, raw_ostream &Out);
void printSarif(const Report &R, raw_ostream &Out);
void printGitHub(const Report &R, raw_ostream &Out);
void printMarkdown(const Report &R, raw_ostream &Out);

/// The first is the default.
constexpr OutputFormat OutputFormats[] = {
    {"text", "Compiler-style findings", printText},
    {"json", "For other programs", printJson},
    {"sarif", "SARIF 2.1.0, for code scanning", printSarif, /*ExportsFixes=*/true},
    {"github", "Annotations in GitHub Actions", printGitHub},
    {"markdown", "A summary by rule and folder", printMarkdown},
};

/// What `--statistics` prints in place of the findings.
void printStatistics(const Report &R, raw_ostream &Out);

} // namespace tensorlift::codemod
