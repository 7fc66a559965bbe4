// Finds the function that has taken the place of a deprecated one which does not call it.
#pragma once

#include "derive/Library.h"

#include "llvm/ADT/StringSet.h"

namespace tensorlift::codemod {

/// It has the signature of the old function, and is in the same scope.
struct Successor {
  const clang::FunctionDecl *Function = nullptr;
  /// It calls the old one, or has the same body, or both are hooks that do nothing until a client
  /// defines them. Otherwise only its name vouches for it.
  bool IsProved = false;
  bool IsInMessage = false;
};

class SuccessorFinder {
public:
  explicit SuccessorFinder(const Library &L);

  Successor find(const clang::FunctionDecl &Old, StringRef Message) const;

private:
  /// Whether the message names `New`, or the library has renamed other functions in the same way.
  bool isNamed(const clang::FunctionDecl &Old, const clang::FunctionDecl &New,
               StringRef Message) const;

  const Library &L;
  /// The one word in which a deprecated function differs from the one it calls: "case suite".
  llvm::StringSet<> KnownChanges;
};

/// Whether each default argument of `Old` is that of `New` too.
bool keepsDefaults(const clang::FunctionDecl &Old, const clang::FunctionDecl &New);

} // namespace tensorlift::codemod
