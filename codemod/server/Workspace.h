// The open documents, and the analyses that are running for them.
#pragma once

#include "server/Analysis.h"
#include "server/BackgroundJob.h"

#include "llvm/Support/LSP/Protocol.h"

#include <memory>

namespace tensorlift::codemod {

struct Document {
  /// As the client spells it.
  llvm::lsp::URIForFile Uri;
  std::string RealPath;
  int64_t Version = 0;
  std::string Text;
  /// Nothing until this text has been analysed.
  std::optional<Diagnosis> Analysed;
};

class Workspace {
public:
  explicit Workspace(const Analyzer &Stages) : Stages(Stages) {}

  /// The real paths of the folders that the editor has open.
  Strings Folders;

  /// Opens the document, or gives it new text.
  void update(const llvm::lsp::URIForFile &Uri, int64_t Version, std::string Text);
  void close(const llvm::lsp::URIForFile &Uri);
  /// For a change on the disk, which may be to a script or to the configuration.
  void reanalyseAll();

  /// Null if it is not open.
  const Document *find(const llvm::lsp::URIForFile &Uri) const;
  const Document *findByRealPath(StringRef Path) const;
  /// Differs from an earlier value if any text has changed since.
  uint64_t revision() const { return Revision; }

  /// The verified fix. Null until it is ready, and its work goes on only while this is asked again
  /// between any two calls of `startJobs`.
  const Proposal *propose(const Document &Doc, const FixChoice &Chosen);

  /// Gives the documents that have a new diagnosis.
  std::vector<const Document *> finishJobs();
  /// Stops the jobs that nobody waits for, and starts others in their place. Gives the descriptors
  /// on which those that are running will answer.
  std::vector<int> startJobs();

private:
  struct OpenFile : Document {
    Strings Inputs;
    /// Whether it has to be analysed again, even if a job is running.
    bool IsStale = true;
    /// Whether any of its jobs has ended, and so has filled the cache.
    bool IsWarm = false;
    /// When it was opened or last changed, by `Clock`.
    uint64_t Touched = 0;
    std::unique_ptr<BackgroundJob> Job;
    /// Verifies its fixes once before any is asked for, since the first verification may have
    /// headers to precompile.
    std::unique_ptr<BackgroundJob> WarmUp;
    bool HasWarmedUp = false;
  };

  struct WantedFix {
    bool IsAskedFor = true;
    std::unique_ptr<BackgroundJob> Job;
    std::optional<Proposal> Result;
  };

  void noteChange(StringRef RealPath);
  Question questionAbout(const OpenFile &File) const;
  /// The serialized proposal. This runs in a job.
  std::string verifyFix(const OpenFile &File, const FixChoice &Chosen) const;
  void startWarmUp();

  const Analyzer &Stages;
  /// By the paths in their URIs.
  std::map<std::string, OpenFile, std::less<>> Files;
  std::map<std::pair<std::string, FixChoice>, WantedFix> WantedFixes;
  uint64_t Revision = 0, Clock = 0;
};

} // namespace tensorlift::codemod
