#include "server/Workspace.h"

#include "support/Files.h"
#include "support/Serialize.h"

namespace tensorlift::codemod {
namespace {

/// Each job has workers of its own. Fixes and the file that is being edited may use the reserve, so
/// that they never wait behind other files.
constexpr size_t UsualJobs = 2, MostJobs = 4;

/// A file's first job precompiles its headers. Were it stopped at each key, it would never end.
constexpr std::chrono::seconds TimeToFillCache{30};

std::string whyNoAnswer(const WorkerResult &Ended) {
  return "tensorlift " + (Ended.Failure.empty() ? "gave no answer" : Ended.Failure);
}

} // namespace

void Workspace::update(const llvm::lsp::URIForFile &Uri, int64_t Version, std::string Text) {
  auto [It, IsNew] = Files.try_emplace(Uri.file().str());
  OpenFile &File = It->second;
  File.Uri = Uri;
  File.RealPath = realPath(Uri.file());
  File.Version = Version;
  if (!IsNew || Text != readFileOrEmpty(File.RealPath))
    noteChange(File.RealPath);
  File.Text = std::move(Text);
  File.Analysed.reset();
  File.IsStale = true;
  File.Touched = ++Clock;
}

void Workspace::close(const llvm::lsp::URIForFile &Uri) {
  auto It = Files.find(Uri.file());
  if (It == Files.end())
    return;
  if (It->second.Text != readFileOrEmpty(It->second.RealPath))
    noteChange(It->second.RealPath);
  std::erase_if(WantedFixes, [&](const auto &Entry) { return Entry.first.first == It->first; });
  Files.erase(It);
}

void Workspace::noteChange(StringRef RealPath) {
  ++Revision;
  WantedFixes.clear();
  // What a job that is running will turn out to read is not known yet.
  for (OpenFile &File : llvm::make_second_range(Files))
    File.IsStale |= (File.Job && !File.IsWarm) || llvm::binary_search(File.Inputs, RealPath);
}

void Workspace::reanalyseAll() {
  for (OpenFile &File : llvm::make_second_range(Files))
    File.IsStale = true;
}

const Document *Workspace::find(const llvm::lsp::URIForFile &Uri) const {
  auto It = Files.find(Uri.file());
  return It == Files.end() ? nullptr : &It->second;
}

const Document *Workspace::findByRealPath(StringRef Path) const {
  for (const OpenFile &File : llvm::make_second_range(Files))
    if (File.RealPath == Path)
      return &File;
  return nullptr;
}

Question Workspace::questionAbout(const OpenFile &File) const {
  Question Asked{File.RealPath, "", {{File.RealPath, File.Text}}};
  for (const std::string &Folder : Folders)
    if (isUnder(File.RealPath, Folder) && Folder.size() > Asked.Folder.size())
      Asked.Folder = Folder;
  for (const OpenFile &Other : llvm::make_second_range(Files))
    Asked.Texts.try_emplace(Other.RealPath, Other.Text);
  return Asked;
}

std::string Workspace::verifyFix(const OpenFile &File, const FixChoice &Chosen) const {
  Expected<Proposal> Result = Stages.propose(questionAbout(File), Chosen);
  return serialize(Result ? std::move(*Result) : Proposal{{}, toString(Result.takeError())});
}

void Workspace::startWarmUp() {
  for (OpenFile &File : llvm::make_second_range(Files))
    if (!File.HasWarmedUp && File.Analysed && File.Analysed->offersFix()) {
      File.HasWarmedUp = true;
      File.WarmUp = std::make_unique<BackgroundJob>([&] { return verifyFix(File, {}); });
      return;
    }
}

const Proposal *Workspace::propose(const Document &Doc, const FixChoice &Chosen) {
  WantedFix &Wanted = WantedFixes[{Doc.Uri.file().str(), Chosen}];
  Wanted.IsAskedFor = true;
  return Wanted.Result ? &*Wanted.Result : nullptr;
}

std::vector<const Document *> Workspace::finishJobs() {
  for (WantedFix &Wanted : llvm::make_second_range(WantedFixes))
    if (const WorkerResult *Ended = Wanted.Job ? Wanted.Job->result() : nullptr) {
      Wanted.Result =
          deserialize<Proposal>(Ended->Output).value_or(Proposal{{}, whyNoAnswer(*Ended)});
      Wanted.Job.reset();
    }
  for (OpenFile &File : llvm::make_second_range(Files))
    if (File.WarmUp && File.WarmUp->result())
      File.WarmUp.reset();
  std::vector<const Document *> Diagnosed;
  for (OpenFile &File : llvm::make_second_range(Files))
    if (const WorkerResult *Ended = File.Job ? File.Job->result() : nullptr) {
      if (!File.IsStale) {
        File.Analysed = deserialize<Diagnosis>(Ended->Output)
                            .value_or(Diagnosis::failed(File.Text, whyNoAnswer(*Ended)));
        File.Inputs = File.Analysed->Inputs;
        Diagnosed.push_back(&File);
      }
      File.IsWarm = true;
      File.Job.reset();
    }
  return Diagnosed;
}

std::vector<int> Workspace::startJobs() {
  std::vector<int> Running;
  std::erase_if(WantedFixes, [](const auto &Entry) { return !Entry.second.IsAskedFor; });
  for (WantedFix &Wanted : llvm::make_second_range(WantedFixes)) {
    Wanted.IsAskedFor = false;
    if (Wanted.Job)
      Running.push_back(Wanted.Job->descriptor());
  }
  std::vector<OpenFile *> Waiting;
  for (OpenFile &File : llvm::make_second_range(Files)) {
    if (File.Job && File.IsStale && (File.IsWarm || File.Job->age() > TimeToFillCache)) {
      File.Job.reset();
      File.IsWarm = true;
    }
    if (File.Job)
      Running.push_back(File.Job->descriptor());
    else if (File.IsStale)
      Waiting.push_back(&File);
  }

  auto Start = [&](function_ref<std::string()> Work) {
    auto Job = std::make_unique<BackgroundJob>(Work);
    Running.push_back(Job->descriptor());
    return Job;
  };
  // A fix waits for its file's warm-up, whose work it would otherwise repeat.
  for (auto &[Key, Wanted] : WantedFixes)
    if (const OpenFile &File = Files.at(Key.first);
        !Wanted.Job && !Wanted.Result && !File.WarmUp && Running.size() < MostJobs)
      Wanted.Job = Start([&] { return verifyFix(File, Key.second); });
  std::ranges::sort(Waiting, std::greater(), &OpenFile::Touched);
  for (OpenFile *File : Waiting)
    if (Running.size() < (File->Touched == Clock ? MostJobs : UsualJobs)) {
      File->IsStale = false;
      File->Job = Start([&] {
        Expected<Diagnosis> Result = Stages.diagnose(questionAbout(*File));
        return serialize(Result ? std::move(*Result)
                                : Diagnosis::failed(File->Text, toString(Result.takeError())));
      });
    }

  auto IsWarmingUp = [](const OpenFile &File) { return File.WarmUp != nullptr; };
  if (Running.empty() && llvm::none_of(llvm::make_second_range(Files), IsWarmingUp))
    startWarmUp();
  for (const OpenFile &File : llvm::make_second_range(Files))
    if (File.WarmUp)
      Running.push_back(File.WarmUp->descriptor());
  return Running;
}

} // namespace tensorlift::codemod
