// Reads the input as a worker's output, and as a shard whose checksum has been put right.
#include "Target.h"
#include "cache/CacheFolder.h"
#include "cache/Shards.h"
#include "support/Serialize.h"

namespace tensorlift::codemod {

void fuzz(StringRef Input) {
  if (std::optional<Evidence> Read = deserialize<Evidence>(Input)) {
    std::string Bytes = serialize(*Read);
    std::optional<Evidence> Again = deserialize<Evidence>(Bytes);
    REQUIRE(Again && serialize(*Again) == Bytes);
    REQUIRE(!deserialize<Evidence>(StringRef(Bytes).drop_back()));
  }
  std::string Resealed = sealed(Input.substr(sealed("").size()));
  std::string Folder = parentPath(scratchFile("1-of-1.evidence", Resealed));
  if (Expected<std::vector<Evidence>> Merged = mergeShards(Folder, "", 1); accepted(Merged, Folder))
    REQUIRE(Merged->size() == 1);
}

} // namespace tensorlift::codemod
