// The folder that runs share. An entry is there whole or not at all, and any may vanish at any
// time.
#pragma once

#include "frontend/Inputs.h"

namespace tensorlift::codemod {

class CacheFolder {
public:
  /// Creates it for this user alone. With an empty or unusable `Directory` the cache is off.
  explicit CacheFolder(std::string Directory);

  bool isOn() const { return !Directory.empty(); }

  std::string pathOf(const Twine &Name) const;
  /// Empty if the entry is missing or damaged.
  std::string read(const Twine &Name) const;
  /// A failure costs only time, and is ignored.
  void write(const Twine &Name, StringRef Bytes) const;

  /// Deletes the entries that were used longest ago, down to the size limit.
  void prune() const;

  InputChecker Checker;

private:
  std::string Directory;
};

/// A name for `Identity`, which also stands for this Clang and the variables that its driver reads.
std::string cacheKey(StringRef Identity);

/// `Bytes` behind their checksum, and the reverse, which gives nothing if they do not fit it.
std::string sealed(StringRef Bytes);
StringRef unsealed(StringRef Sealed);

} // namespace tensorlift::codemod
