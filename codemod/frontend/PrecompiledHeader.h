// One precompiled header of a chain, in which each is built on the one before it.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// The function bodies that go into a precompiled header.
enum class KeptBodies { None, OfTemplates, All };

struct MacroTest {
  unsigned File = 0;
  std::string Macro;

  auto fields() { return std::tie(File, Macro); }
  auto operator<=>(const MacroTest &) const = default;
};

struct PrecompiledHeader {
  /// Named for its content, so that no other run can replace it with something else.
  std::string Path;
  /// Stands for its command and the content of all that it has read, and for those before it. The
  /// bodies that it keeps play no part, since they change no result.
  std::string Identity;
  KeptBodies Bodies = KeptBodies::None;

  /// The header names that were searched for. A project's folder that holds one would shadow it.
  Strings AngledNames, QuotedNames;
  /// Every identifier that it read, each between newlines. No other macro can change its meaning.
  std::string Vocabulary = "\n";

  /// The files that it holds or includes, and for each the indices of those that it includes.
  Strings Files;
  std::vector<std::vector<unsigned>> Includes;
  /// The indices of the headers that it was made for, and of those that the command forces.
  std::vector<unsigned> Headers, Forced;
  /// The names on which their `#if` directives depend, each with the index of its file.
  std::vector<MacroTest> TestedMacros;

  bool hasBodies() const { return Bodies != KeptBodies::None; }
  bool mentions(StringRef Identifier) const {
    return StringRef(Vocabulary).contains(("\n" + Identifier + "\n").str());
  }
  auto fields() {
    return std::tie(Path, Identity, Bodies, AngledNames, QuotedNames, Vocabulary, Files, Includes,
                    Headers, Forced, TestedMacros);
  }
};

using HeaderChain = std::vector<const PrecompiledHeader *>;

} // namespace tensorlift::codemod
