// More parses, for the text that those so far have skipped.
#pragma once

#include "plan/EnclosingDefinitions.h"

namespace tensorlift::codemod {

/// At most this many extra configurations of one file are parsed, apart from the first try at each
/// branch that holds an old name.
constexpr unsigned MaxConfigurationsPerFile = 12;

struct Configuration {
  Unit TU;
  /// The parse that it varies. Null for a file that no other parse reads.
  const Parse *Base;
};

/// The speculative units that could explain more tokens or contradict an edit, and are not among
/// `Parses` yet.
std::vector<Configuration> nextConfigurations(const OccurrenceIndex &Files, DefinitionGraph &Graph,
                                              const ParseList &Parses, const UnitMaker &Maker,
                                              const RuleSet &Rules);

/// Whether a speculative parse went no worse than the one that it varies.
bool succeeded(const Evidence &Learned, const Parse *Base);

} // namespace tensorlift::codemod
