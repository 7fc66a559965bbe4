// The function or class around a place, by which a finding is known when its code moves.
#pragma once

#include "source/SourceFile.h"

#include <map>

namespace tensorlift::codemod {

/// Works on tokens, so that a name does not depend on which branches a parse happened to enter.
class Scopes {
public:
  /// "Pool::forward", "TEST(Pool,Empty)", the name of a macro inside its definition, or empty. A
  /// signature is part of its function. Namespaces and parameters are not part of the name.
  /// Baselines store this, so it must not change.
  StringRef at(const SourceFile &File, unsigned Offset);

private:
  /// By the offset at which each starts to hold.
  std::map<const SourceFile *, std::map<unsigned, std::string>> Names;
};

} // namespace tensorlift::codemod
