// The macros and templates that a file defines, in every branch, found without parsing.
#pragma once

#include "source/SourceFile.h"

namespace tensorlift::codemod {

/// A definition whose text takes its meaning from the place where it is used.
struct Generic {
  /// For a member defined outside its class template, the class.
  StringRef Name;
  ArrayRef<Token> Body;
};

std::vector<Generic> findGenerics(const SourceFile &File);

} // namespace tensorlift::codemod
