#include "flags/Nvcc.h"

#include "flags/Flags.h"
#include "support/Brackets.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

/// An option with a value, which nvcc takes after a space or an `=`.
struct ValuedOption {
  StringRef Long, Short;
  /// What to write before each of its values; empty to drop the option.
  StringRef Gcc = "";
};

constexpr ValuedOption HostOptions = {"--compiler-options", "-Xcompiler"};

// Options whose value cannot start with '-' need no entry: a stray value is read as an input file.
constexpr ValuedOption ValuedOptions[] = {
    {"--include-path", "-I", "-I"},
    {"--system-include", "-isystem", "-isystem"},
    {"--pre-include", "-include", "-include"},
    {"--define-macro", "-D", "-D"},
    {"--undefine-macro", "-U", "-U"},
    {"--std", "-std", "-std="},
    {"--x", "-x", "-x"},
    HostOptions,
    {"--linker-options", "-Xlinker"},
    {"--archive-options", "-Xarchive"},
    {"--ptxas-options", "-Xptxas"},
    {"--nvlink-options", "-Xnvlink"},
    {"--fatbin-options", "-Xfatbin"},
    {"--cudafe-options", "-Xcudafe"},
    {"--cicc-options", "-Xcicc"},
    {"--run-args", "-run-args"},
};

/// Splits at commas outside quotes and brackets, as in `-DA=f(1,2),B`.
Strings splitList(StringRef List) {
  Strings Values(1);
  int Depth = 0;
  bool Quoted = false;
  for (size_t I = 0; I != List.size(); ++I) {
    char C = List[I];
    Quoted ^= C == '"';
    Depth += depthChange(List.substr(I, 1), "(");
    if (List.substr(I).starts_with("\\,"))
      Values.back() += List[++I];
    else if (C == ',' && !Quoted && Depth == 0)
      Values.emplace_back();
    else
      Values.back() += C;
  }
  return Values;
}

/// Takes the option's value off the front of `Rest`, if that starts with the option.
std::optional<StringRef> takeValue(const ValuedOption &Option, ArrayRef<std::string> &Rest) {
  for (StringRef Name : {Option.Long, Option.Short}) {
    StringRef Value = Rest.front();
    if (!Value.consume_front(Name))
      continue;
    if (Value.empty() && Rest.size() > 1) {
      Rest.consume_front();
      return Rest.consume_front();
    }
    if (Value.consume_front("=") || (Name.size() == 2 && llvm::isUpper(Name[1]))) {
      Rest.consume_front();
      return Value;
    }
  }
  return std::nullopt;
}

bool translateValued(ArrayRef<std::string> &Rest, Strings &Gcc) {
  for (const ValuedOption &Option : ValuedOptions) {
    std::optional<StringRef> List = takeValue(Option, Rest);
    if (!List)
      continue;
    for (const std::string &Value : splitList(*List)) {
      if (Option.Long == HostOptions.Long)
        llvm::append_range(Gcc, splitCommand(Value));
      else if (!Option.Gcc.empty() && !Value.empty())
        Gcc.push_back(Option.Gcc.str() + Value);
    }
    return true;
  }
  return false;
}

} // namespace

bool takesNextWord(StringRef Word) {
  return llvm::any_of(ValuedOptions, [&](const ValuedOption &Option) {
    return Word == Option.Long || Word == Option.Short;
  });
}

Strings nvccToGcc(ArrayRef<std::string> Arguments) {
  Strings Gcc;
  while (!Arguments.empty()) {
    if (translateValued(Arguments, Gcc))
      continue;
    // With -forward-unknown-to-host-compiler, which CMake passes, host options appear bare.
    StringRef Argument = Arguments.consume_front();
    if (llvm::is_contained({"-fopenmp", "-pthread"}, Argument) || Argument.starts_with("-march="))
      Gcc.push_back(Argument.str());
  }
  return Gcc;
}

} // namespace tensorlift::codemod
