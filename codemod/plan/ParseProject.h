// Runs the parses that the rest of this folder asks for, until it asks for no more.
#pragma once

#include "cache/Shards.h"
#include "parse/Parse.h"
#include "parse/ParseScheduler.h"
#include "plan/HeaderIndex.h"
#include "plan/OccurrenceIndex.h"

namespace tensorlift::codemod {

struct ParsedProject {
  ParseList Parses;
  OccurrenceIndex Occurrences;
  /// How many units needed no parse.
  size_t Irrelevant = 0;
  /// What the user should know of the flags that were used.
  Strings Notes;
};

struct ParseContext {
  const Project &P;
  const RuleSet &Rules;
  const UnitMaker &Maker;
  ParseScheduler &Parser;
  HeaderIndex &Headers;
};

/// Parses every unit, then those that failed with other flags or with more includes, then the
/// branches that were skipped. With a `MergeDir`, the first of these steps takes its results from
/// the shards there. Removes the CUDA toolkit from `Tools` if Clang cannot read it.
Expected<ParsedProject> parseProject(const ParseContext &Context, Toolchain &Tools,
                                     StringRef MergeDir);

/// Runs one part of that first step, and writes its evidence to `Folder`.
Error parseShard(const ParseContext &Context, Shard Which, StringRef Folder);

} // namespace tensorlift::codemod
