// The LLVM vocabulary types that every file here uses unqualified.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

#include <optional>
#include <string>
#include <vector>

namespace tensorlift::codemod {

using llvm::ArrayRef;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;
using llvm::Error;
using llvm::Expected;
using llvm::function_ref;
using llvm::isa;
using llvm::makeVisitor;
using llvm::raw_ostream;
using llvm::StringRef;
using llvm::Twine;

using Strings = std::vector<std::string>;

/// An error whose message is written for the user.
inline Error failure(const Twine &Message) { return llvm::createStringError(Message); }

/// Stays on in every build, since a stop is better than a wrong edit.
inline void internalAssert(bool Holds, const char *Otherwise) {
  if (!Holds)
    llvm::report_fatal_error(Twine("a bug in tensorlift: ") + Otherwise);
}

/// Appends `Value` unless it is there already, for short lists whose order matters.
template <typename T, typename U>
void appendUnique(std::vector<T> &List, U &&Value) {
  if (!llvm::is_contained(List, Value))
    List.emplace_back(std::forward<U>(Value));
}

template <typename T>
void sortUnique(std::vector<T> &List) {
  llvm::sort(List);
  List.erase(llvm::unique(List), List.end());
}

} // namespace tensorlift::codemod
