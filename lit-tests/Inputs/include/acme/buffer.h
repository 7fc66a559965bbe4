// Two types that are not the same, so that a signature changes with the name.
#pragma once

namespace acme {
struct Block {
  /// The new type lacks this, and so a use keeps the old one.
  int pinned() const { return 0; }
};
struct Buffer {};

using OldIndex = long;
using Index = long;
} // namespace acme
