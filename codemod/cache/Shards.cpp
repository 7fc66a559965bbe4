#include "cache/Shards.h"

#include "cache/CacheFolder.h"
#include "support/Files.h"
#include "support/Serialize.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>

namespace tensorlift::codemod {
namespace {

constexpr StringRef Extension = ".evidence";

struct ShardFile {
  std::string Identity;
  unsigned Number = 0, Total = 0;
  std::vector<Evidence> Results;

  auto fields() { return std::tie(Identity, Number, Total, Results); }
};

Expected<ShardFile> readShard(const std::string &Path, StringRef Identity) {
  auto File = llvm::MemoryBuffer::getFile(Path);
  if (!File)
    return failure(Path + ": " + File.getError().message());
  std::optional<ShardFile> Read = deserialize<ShardFile>(unsealed((*File)->getBuffer()));
  if (!Read || Read->Number == 0 || Read->Number > Read->Total)
    return failure(Path + " is damaged, or comes from another version; run its shard again");
  if (Read->Identity != Identity)
    return failure(Path + " was made from other sources, options or rules, or in another folder; "
                          "run the shards again");
  return std::move(*Read);
}

} // namespace

Expected<Shard> Shard::parse(StringRef Text) {
  Shard Result;
  auto [Number, Total] = Text.split('/');
  if (Number.getAsInteger(10, Result.Number) || Total.getAsInteger(10, Result.Total) ||
      Result.Number == 0 || Result.Number > Result.Total)
    return failure("--shard " + Text + ": expected K/N, with K from 1 to N");
  return Result;
}

Error writeShard(StringRef Folder, Shard Which, std::string Identity,
                 std::vector<Evidence> Results) {
  if (std::error_code Failed = llvm::sys::fs::create_directories(Folder))
    return failure(Folder + ": " + Failed.message());
  std::string Path =
      llvm::formatv("{0}/{1}-of-{2}{3}", Folder, Which.Number, Which.Total, Extension);
  return writeFile(Path, sealed(serialize(ShardFile{std::move(Identity), Which.Number, Which.Total,
                                                    std::move(Results)})));
}

Expected<std::vector<Evidence>> mergeShards(StringRef Folder, StringRef Identity, size_t Units) {
  std::map<unsigned, ShardFile> Shards;
  unsigned Total = 0;
  for (const std::string &Path : listDirectory(Folder)) {
    if (!StringRef(Path).ends_with(Extension))
      continue;
    Expected<ShardFile> Read = readShard(Path, Identity);
    if (!Read)
      return Read.takeError();
    if (Total != 0 && Total != Read->Total)
      return failure(Folder + " mixes runs of " + Twine(Total) + " and " + Twine(Read->Total) +
                     " shards");
    Total = Read->Total;
    Shards[Read->Number] = std::move(*Read);
  }
  if (Total == 0)
    return failure(Folder + " holds no evidence; write it with --shard K/N --evidence " + Folder);

  std::vector<Evidence> Results(Units);
  for (unsigned Number = 1; Number <= Total; ++Number) {
    auto It = Shards.find(Number);
    if (It == Shards.end() || It->second.Results.size() != (Units + Total - Number) / Total)
      return failure(Folder + " lacks shard " + Twine(Number) + "/" + Twine(Total));
    for (auto [Index, Own] : llvm::enumerate(It->second.Results))
      Results[Index * Total + Number - 1] = std::move(Own);
  }
  return Results;
}

} // namespace tensorlift::codemod
