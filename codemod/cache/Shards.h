// Evidence as files, so that several machines can parse and one can decide.
#pragma once

#include "frontend/Evidence.h"

namespace tensorlift::codemod {

struct Shard {
  /// Counts from 1.
  unsigned Number = 0, Total = 0;

  /// Reads "2/8".
  static Expected<Shard> parse(StringRef Text);

  bool holds(size_t UnitIndex) const { return UnitIndex % Total == Number - 1; }
};

/// `Identity` stands for the program, the rules, and the commands and text of all units.
Error writeShard(StringRef Folder, Shard Which, std::string Identity,
                 std::vector<Evidence> Results);

/// The evidence of all `Units`, in order. Refuses a missing, damaged or outdated shard.
Expected<std::vector<Evidence>> mergeShards(StringRef Folder, StringRef Identity, size_t Units);

} // namespace tensorlift::codemod
