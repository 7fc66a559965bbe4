// More parses, for the text that those so far have skipped.
#pragma once

#include "findings/Survey.h"

namespace tensorlift::codemod {

/// At most this many extra configurations of one file are parsed.
constexpr unsigned MaxVariantsPerFile = 12;

struct Variant {
  Unit Parsed;
  /// The parse that it varies. Null for a header that no source includes.
  const Parse *Base;
};

/// The speculative units that could explain more tokens or contradict an edit, and are not among
/// `Parses` yet.
std::vector<Variant> nextVariants(const Survey &Files, const std::deque<Parse> &Parses,
                                  const UnitMaker &Maker, const RuleSet &Rules);

/// Whether a speculative parse went no worse than the one that it varies.
bool succeeded(const Evidence &Seen, const Parse *Base);

} // namespace tensorlift::codemod
