// Shell scripts, and the files that are made of commands and assignments like them: makefiles,
// Dockerfiles and the configuration of a Python package.
#pragma once

#include "scripts/Script.h"

namespace tensorlift::codemod {

/// A word keeps its quotes and the variables in it, and a here-document is one string.
std::vector<Script::Lexeme> lexShell(StringRef Text, ScriptSyntax Syntax);

/// The lexemes of a command, or of a call of one of make's functions.
struct ShellCommand {
  /// The program, which follows any keywords and assignments.
  int Program;
  int End;
};

/// The innermost command that the lexeme is part of.
ShellCommand commandAround(const Script &S, int Index);

/// Whether the word is a compiler for C++ or CUDA, or a variable that is named like one.
bool namesCompiler(StringRef Word);

Script::Role roleInShell(const Script &S, int Index);

} // namespace tensorlift::codemod
