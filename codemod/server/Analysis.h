// What the server asks about a file, and the answers. They come from a fork, so they are plain
// data.
#pragma once

#include "edits/Rewrite.h"
#include "report/Report.h"

#include <map>

namespace tensorlift::codemod {

struct Question {
  /// Real paths: of the file, and of the editor's folder that holds it. That may be empty.
  std::string Path, Folder;
  /// The text of each open file, by real path.
  std::map<std::string, std::string> Texts;
};

/// The use that is to be fixed. With no rule, it means all uses in the file.
struct FixChoice {
  std::string RuleId = {};
  unsigned Offset = 0;
  /// Whether other files may have to change too.
  bool SpansFiles = false;

  bool isWholeFile() const { return RuleId.empty(); }
  bool covers(const Use &At) const {
    return isWholeFile() || (At.Offset == Offset && At.Matched->Id == RuleId);
  }
  auto operator<=>(const FixChoice &) const = default;
};

struct TextChange {
  ByteRange Old;
  std::string Text;

  auto fields() { return std::tie(Old, Text); }
};

/// Becomes one diagnostic.
struct Annotation {
  /// A change that adds to a suppression comment, or writes one.
  struct Suppression {
    std::string Title;
    TextChange Change;

    auto fields() { return std::tie(Title, Change); }
  };

  ByteRange Where;
  /// As the protocol numbers them.
  enum SeverityTy { Error = 1, Warning, Information, Hint } Severity = Error;
  /// A rule's id, or one such as "tensorlift/unused-suppression".
  std::string Code;
  std::string Message;
  /// The rule in Markdown, and its real path and line. Empty if there is no rule.
  std::string Explanation = {}, RulePath = {}, RuleLine = {};
  /// Empty if there is no fix to try.
  std::string FixTitle = {};
  bool SpansFiles = false;
  std::vector<Suppression> Suppressions = {};

  auto fields() {
    return std::tie(Where, Severity, Code, Message, Explanation, RulePath, RuleLine, FixTitle,
                    SpansFiles, Suppressions);
  }
};

struct Diagnosis {
  std::vector<Annotation> Annotations;
  /// The real paths of the sources and headers on which the result depends.
  Strings Inputs = {};
  /// For the editor's log.
  Strings Notes = {};

  bool offersFix() const {
    return llvm::any_of(Annotations, [](const Annotation &A) { return !A.FixTitle.empty(); });
  }

  /// For a run that gave no report.
  static Diagnosis failed(StringRef Text, const Twine &Why);
  auto fields() { return std::tie(Annotations, Inputs, Notes); }
};

/// A verified fix, or the reason that there is none.
struct Proposal {
  struct File {
    /// Real paths. The first is empty for a file that is created, and the second if it is deleted.
    std::string OldPath, NewPath;
    /// The text to which the changes apply.
    std::string OldText;
    std::vector<TextChange> Changes = {};

    auto fields() { return std::tie(OldPath, NewPath, OldText, Changes); }
  };

  std::vector<File> Files = {};
  std::string Refusal = {};

  auto fields() { return std::tie(Files, Refusal); }
};

/// Runs the stages of `check` and of `fix --diff`. Each call is made in a fork of its own.
class Analyzer {
public:
  virtual ~Analyzer() = default;

  virtual Expected<Diagnosis> diagnose(const Question &Asked) const = 0;
  virtual Expected<Proposal> propose(const Question &Asked, const FixChoice &Chosen) const = 0;
};

/// What the report says about one file.
Diagnosis makeDiagnosis(const Report &R, const ParseList &Parses, const SourceFile &File);

/// What a run that made only the chosen fixes in `File` has come to.
Proposal makeProposal(const Report &R, ArrayRef<Rewrite> Rewrites, const SourceFile &File,
                      const FixChoice &Chosen);

} // namespace tensorlift::codemod
