#include "flags/Flags.h"

#include "flags/Nvcc.h"
#include "support/Files.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace tensorlift::codemod {
namespace {

namespace options = clang::options;

constexpr unsigned MaxResponseFileDepth = 16;

Error expandInto(ArrayRef<std::string> Arguments, StringRef Directory, Strings &Expanded,
                 unsigned Depth = 0) {
  for (size_t I = 0; I != Arguments.size(); ++I) {
    StringRef Argument = Arguments[I];
    llvm::SmallVector<StringRef> Files;
    if ((Argument == "--options-file" || Argument == "-optf") && I + 1 != Arguments.size())
      StringRef(Arguments[++I]).split(Files, ',');
    else if (Argument.consume_front("--options-file=") || Argument.consume_front("-optf="))
      Argument.split(Files, ',');
    else if (Argument.consume_front("@"))
      Files.push_back(Argument);
    else
      Expanded.push_back(Arguments[I]);

    for (StringRef Name : Files) {
      if (Depth == MaxResponseFileDepth)
        return failure("the response file " + Name + " includes itself");
      // A device or a pipe would never end.
      std::string Path = joinPath(Directory, Name);
      Expected<std::string> Text = isFile(Path) ? readText(Path) : failure("there is no such file");
      if (!Text)
        return failure("the response file " + Name + ": " + toString(Text.takeError()));
      if (Error Failed = expandInto(splitCommand(*Text), Directory, Expanded, Depth + 1))
        return Failed;
    }
  }
  return Error::success();
}

/// Lifts arguments out of the options that only forward them.
Strings unwrap(ArrayRef<std::string> Arguments) {
  Strings Plain;
  for (StringRef Argument : Arguments) {
    if (Argument.consume_front("-Wp,"))
      for (StringRef Part : llvm::split(Argument, ','))
        Plain.push_back(Part.str());
    else if (Argument != "-Xclang" && Argument != "-Xpreprocessor")
      Plain.push_back(Argument.str());
  }
  return Plain;
}

bool changesMeaning(const llvm::opt::Option &Option) {
  using namespace options;
  return llvm::any_of(ArrayRef<ID>{OPT_m_x86_Features_Group,
                                   OPT_march_EQ,
                                   OPT_m32,
                                   OPT_m64,
                                   OPT_pthread,
                                   OPT_fopenmp,
                                   OPT_fno_openmp,
                                   OPT_fexceptions,
                                   OPT_fno_exceptions,
                                   OPT_frtti,
                                   OPT_fno_rtti,
                                   OPT_fms_extensions,
                                   OPT_fsigned_char,
                                   OPT_funsigned_char,
                                   OPT_fchar8__t,
                                   OPT_fno_char8__t,
                                   OPT_fno_operator_names,
                                   OPT_fno_access_control,
                                   OPT_fsized_deallocation,
                                   OPT_ftemplate_depth_EQ,
                                   OPT_fconstexpr_depth_EQ,
                                   OPT_fconstexpr_steps_EQ,
                                   OPT_fbracket_depth_EQ,
                                   OPT_nostdinc,
                                   OPT_nostdincxx},
                      [&](ID Id) { return Option.matches(Id); });
}

void addForcedInclude(StringRef Name, StringRef Directory, Flags &Result) {
  std::string Path = joinPath(Directory, Name);
  appendUnique(Result.ForcedIncludes, isFile(Path) ? Path : Name.str());
}

void translate(const llvm::opt::Arg &A, StringRef Directory, Flags &Result) {
  StringRef Value = A.getNumValues() ? A.getValue() : "";
  switch (A.getOption().getID()) {
  case options::OPT_D:
    return Result.Macros.push_back("-D" + Value.str());
  case options::OPT_U:
    return Result.Macros.push_back("-U" + Value.str());
  case options::OPT_iquote:
    return appendUnique(Result.QuoteDirs, joinPath(Directory, Value));
  case options::OPT_I:
    return appendUnique(Result.IncludeDirs, joinPath(Directory, Value));
  case options::OPT_isystem:
    Value.consume_front("=");
    return appendUnique(Result.SystemDirs, joinPath(Directory, Value));
  case options::OPT_idirafter:
    return appendUnique(Result.LateDirs, joinPath(Directory, Value));
  case options::OPT_include:
  case options::OPT_imacros:
    return addForcedInclude(Value, Directory, Result);
  case options::OPT_include_pch:
    // Someone else's binary is of no use, and may be stale; the header beside it is the truth.
    if (StringRef Header = Value.rsplit('.').first; isFile(joinPath(Directory, Header)))
      addForcedInclude(Header, Directory, Result);
    return;
  case options::OPT__sysroot_EQ:
    if (isDirectory(joinPath(Directory, Value)))
      Result.Options.push_back("--sysroot=" + joinPath(Directory, Value));
    return;
  case options::OPT_std_EQ:
    Result.Standard = Value;
    return;
  case options::OPT_x:
    Result.Lang = llvm::StringSwitch<std::optional<Language>>(Value)
                      .Cases({"cu", "cuda"}, Language::Cuda)
                      .StartsWith("c++", Language::Cxx)
                      .Case("c", Language::C)
                      .Default(std::nullopt);
    return;
  default:
    if (changesMeaning(A.getOption()))
      Result.Options.push_back((A.getOption().getPrefixedName() + Value).str());
  }
}

Flags translatePlain(ArrayRef<std::string> Arguments, StringRef Directory) {
  Strings Plain = unwrap(Arguments);
  std::vector<const char *> Pointers;
  Pointers.reserve(Plain.size());
  for (const std::string &Argument : Plain)
    Pointers.push_back(Argument.c_str());
  unsigned MissingIndex = 0, MissingCount = 0;
  Flags Result;
  for (const llvm::opt::Arg *A : clang::getDriverOptTable().ParseArgs(
           Pointers, MissingIndex, MissingCount, llvm::opt::Visibility(options::ClangOption)))
    translate(*A, Directory, Result);
  return Result;
}

} // namespace

Strings splitCommand(StringRef Command) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Command, Saver, Words);
  return {Words.begin(), Words.end()};
}

void Flags::append(const Flags &Later) {
  if (Later.Lang)
    Lang = Later.Lang;
  if (!Later.Standard.empty())
    Standard = Later.Standard;
  llvm::append_range(Macros, Later.Macros);
  llvm::append_range(Options, Later.Options);
  for (Strings Flags::*List : {&Flags::QuoteDirs, &Flags::IncludeDirs, &Flags::SystemDirs,
                               &Flags::LateDirs, &Flags::ForcedIncludes})
    for (const std::string &Path : Later.*List)
      appendUnique(this->*List, Path);
}

Expected<Strings> expandResponseFiles(ArrayRef<std::string> Arguments, StringRef Directory) {
  Strings Expanded;
  if (Error Failed = expandInto(Arguments, Directory, Expanded))
    return Failed;
  return Expanded;
}

Expected<Flags> translateArguments(ArrayRef<std::string> Arguments, StringRef Directory) {
  Expected<Strings> Expanded = expandResponseFiles(Arguments, Directory);
  if (!Expanded)
    return Expanded.takeError();
  return translatePlain(*Expanded, Directory);
}

Expected<Flags> translateCommand(ArrayRef<std::string> Command, StringRef Directory) {
  Strings Expanded;
  if (Error Failed = expandInto(Command, Directory, Expanded))
    return Failed;
  // Launchers and the compiler come before the first option, and are ignored like input files.
  ArrayRef<std::string> Programs =
      ArrayRef(Expanded).take_until([](StringRef Word) { return Word.starts_with("-"); });
  ArrayRef<std::string> Arguments = ArrayRef(Expanded).drop_front(Programs.size());
  if (llvm::any_of(Programs, [](StringRef Word) {
        return llvm::is_contained({"nvcc", "nvcc.exe"}, llvm::sys::path::filename(Word));
      }))
    return translatePlain(nvccToGcc(Arguments), Directory);
  return translatePlain(Arguments, Directory);
}

unsigned standardYear(StringRef Standard) {
  return llvm::StringSwitch<unsigned>(Standard.split("++").second)
      .Cases({"98", "03"}, 1998)
      .Cases({"0x", "11"}, 2011)
      .Cases({"1y", "14"}, 2014)
      .Cases({"1z", "17"}, 2017)
      .Cases({"2a", "20"}, 2020)
      .Cases({"2b", "23"}, 2023)
      .Cases({"2c", "26", "latest"}, 2026)
      .Default(0);
}

} // namespace tensorlift::codemod
