// A token in a macro or template means whatever each use makes of it. So its meaning also depends
// on the users of every macro and template that mentions that one.
#pragma once

#include "plan/OccurrenceIndex.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace tensorlift::codemod {

/// Goes by names alone, since it has to cover text that no parse has read.
class DefinitionGraph {
public:
  explicit DefinitionGraph(const OccurrenceIndex &Files) : Files(Files) {}

  /// `Names`, and the generic definitions that lead to them.
  llvm::StringSet<> closure(Strings Names);

private:
  const OccurrenceIndex &Files;
  /// For each identifier, the definitions that mention it. Built on first use, and
  /// extended when the index has grown.
  llvm::StringMap<llvm::StringSet<>> Users;
  llvm::DenseSet<const SourceFile *> Seen;
};

/// The branches that no parse has read, and which may use a macro, a template or a variable.
class UnreadText {
public:
  UnreadText(const OccurrenceIndex &Files, const ParseList &Parses, const RuleSet &Rules)
      : Files(Files), Parses(Parses), Rules(Rules), Graph(Files) {}

  /// A place in such a branch that may use one of `EnclosingDefinitions`, which are defined in
  /// `Home`. Empty if there is none.
  const std::string &useOf(const Strings &EnclosingDefinitions, const SourceFile &Home);

private:
  const llvm::StringMap<unsigned> &unreadNames(const SourceFile &File);

  const OccurrenceIndex &Files;
  const ParseList &Parses;
  const RuleSet &Rules;
  DefinitionGraph Graph;
  std::map<const SourceFile *, llvm::StringMap<unsigned>> Names;
  std::map<std::pair<const SourceFile *, Strings>, std::string> Answers;
};

} // namespace tensorlift::codemod
