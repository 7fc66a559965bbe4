#include "cache/ResultCache.h"

#include "support/Files.h"
#include "support/Serialize.h"

#include "llvm/Support/xxhash.h"

namespace tensorlift::codemod {

// Evidence holds paths as reports show them, and so depends on the working directory.
ResultCache::ResultCache(CacheFolder &Folder, const Project &P, const RuleSet &Rules)
    : Folder(Folder), P(P), Run(cacheKey(serialize(hashOfFile(programPath())) + Rules.identity() +
                                         realPath(".") + serialize(P.roots().vec()))) {}

std::string ResultCache::keyOf(const Unit &U, const Strings &Command, StringRef More) {
  std::string Identity = Run + serialize(Command) + More.str();
  for (const SourceFile *File : U.Reaches) {
    auto [It, IsNew] = Hashes.try_emplace(File);
    if (IsNew)
      It->second = llvm::xxh3_64bits(File->Text);
    Identity += serialize(File->Path) + serialize(It->second);
  }
  return cacheKey(Identity);
}

Strings ResultCache::foreignFilesIn(const Evidence &Learned) const {
  Strings Paths;
  for (const FileEvidence &File : Learned.Files)
    if (P.file(File.Path).Owner == Ownership::Foreign)
      Paths.push_back(File.Path);
  return Paths;
}

std::optional<Evidence> ResultCache::load(StringRef Key) {
  std::optional<Entry> Stored = deserialize<Entry>(Folder.read(Key + ".evidence"));
  if (!Stored || !Folder.Checker.areUnchanged(Stored->Inputs) ||
      Stored->ForeignFiles != foreignFilesIn(Stored->Result))
    return std::nullopt;
  // The key lacks the files that only a computed include leads to, and their text may be in memory.
  for (const FileEvidence &Read : Stored->Result.Files)
    if (const SourceFile &File = P.file(Read.Path);
        File.Owner != Ownership::Foreign && Read.ContentHash != llvm::xxh3_64bits(File.Text))
      return std::nullopt;
  return std::move(Stored->Result);
}

void ResultCache::store(StringRef Key, const Evidence &Learned, InputRecorder &Read) const {
  if (std::optional<std::vector<Input>> Inputs = Read.inputs(); Inputs && Learned.Failure.empty())
    Folder.write(Key + ".evidence",
                 serialize(Entry{Learned, std::move(*Inputs), foreignFilesIn(Learned)}));
}

} // namespace tensorlift::codemod
