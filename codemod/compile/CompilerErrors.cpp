#include "compile/CompilerErrors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Regex.h"

#include <map>

namespace tensorlift::codemod {
namespace {

using Groups = llvm::SmallVector<StringRef>;

unsigned numberIn(StringRef Text) {
  unsigned Number = 0;
  Text.ltrim().consumeInteger(10, Number);
  return Number;
}

/// PTX spells the bytes that are not ASCII in octal.
std::string unescape(StringRef Text) {
  std::string Bytes;
  while (!Text.empty()) {
    unsigned Byte = 0;
    const bool IsOctal = Text.consume_front("\\") && !Text.take_front(3).getAsInteger(8, Byte);
    Bytes += IsOctal ? std::string(1, static_cast<char>(Byte)) : Text.take_front().str();
    Text = Text.substr(IsOctal ? 3 : 1);
  }
  return Bytes;
}

/// Follows the last `.loc FILE LINE` before this line of PTX to its `.file FILE "PATH"`.
std::vector<SourceLine> sourceOfInstruction(StringRef Ptx, unsigned PtxLine) {
  std::map<unsigned, StringRef> Paths;
  unsigned File = 0, Line = 0, Current = 0;
  for (StringRef Text : llvm::split(Ptx, '\n')) {
    auto [Directive, Operands] = llvm::getToken(Text);
    if (++Current <= PtxLine && Directive == ".loc") {
      File = numberIn(Operands);
      Line = numberIn(llvm::getToken(Operands).second);
    } else if (Directive == ".file") {
      Paths[numberIn(Operands)] = Operands.split('"').second.rsplit('"').first;
    }
  }
  if (Line == 0 || !Paths.contains(File))
    return {};
  return {{unescape(Paths[File]), Line}};
}

/// ptxas quotes functions by their mangled names.
std::string demangleQuoted(StringRef Message) {
  Strings Parts;
  for (StringRef Part : llvm::split(Message, '\''))
    Parts.push_back(Part.starts_with("_Z") ? llvm::demangle(Part) : Part.str());
  return llvm::join(Parts, "'");
}

class Reader {
public:
  explicit Reader(StringRef Ptx) : Ptx(Ptx) {}

  void read(StringRef Line) {
    Groups G;
    if (Included.match(Line, &G)) {
      if (Line.starts_with("In") && !std::exchange(InIncludes, true))
        Includers.clear();
      Includers.push_back({G[2].str(), numberIn(G[3])});
      return;
    }
    InIncludes = false;
    if (Ptxas.match(Line, &G))
      readPtxas(G[3], numberIn(G[2]), G[4]);
    else if (Instantiated.match(Line, &G) && IsInError)
      Errors.back().Trail.insert(Errors.back().Trail.begin() + Nearest++,
                                 {G[3].empty() ? LastPath : G[3].str(), numberIn(G[1])});
    else if (!readPlaced(Line) && (Line.contains(": In ") || Line.ends_with(": At global scope:")))
      Requesters.clear();
  }

  std::vector<CompilerError> Errors;

private:
  /// Reads `a.cpp:3:10: error: ...` and nvcc's `a.cu(3): error: ...`.
  bool readPlaced(StringRef Line) {
    Groups G;
    if (Line.starts_with(" ") || !Position.match(Line, &G))
      return false;
    const SourceLine At{Line.take_front(G[0].data() - Line.data()).str(),
                        numberIn(G[0].drop_front())};
    const StringRef Text = Line.substr(G[0].end() - Line.begin()).ltrim();
    if (Severity.match(Text, &G)) {
      IsInError = G[2] == "error";
      if (IsInError)
        startError(At, Text.drop_front(G[0].size()));
    } else if (Text.starts_with("required ") || Text.starts_with("recursively required ")) {
      Requesters.push_back(At);
    } else if (IsInError && (Text == "here" || Text.ends_with(" requested here") ||
                             Text.starts_with("note: in expansion of") ||
                             Text.starts_with("note: in definition of") ||
                             Text.starts_with("note: expanded from"))) {
      Errors.back().Trail.insert(Errors.back().Trail.begin() + Nearest++, At);
    }
    return true;
  }

  void startError(const SourceLine &At, StringRef Message) {
    // Compilers name the includers of a file only when they come to another file.
    if (!Includers.empty())
      IncludersOf[At.Path] = std::exchange(Includers, {});
    CompilerError &New = Errors.emplace_back(Message.trim().str(), std::vector{At});
    llvm::append_range(New.Trail, llvm::concat<SourceLine>(Requesters, IncludersOf[At.Path]));
    Nearest = 1;
    LastPath = At.Path;
  }

  void readPtxas(StringRef Kind, unsigned PtxLine, StringRef Message) {
    // A fatal error after others only sums them up.
    if (Kind == "error" || Errors.empty())
      Errors.push_back({demangleQuoted(Message), sourceOfInstruction(Ptx, PtxLine)});
    IsInError = false;
  }

  const llvm::Regex Position{R"((:[0-9]+(:[0-9]+)?|\([0-9]+\)): )"};
  const llvm::Regex Severity{"^(fatal |catastrophic |internal compiler )?(error|warning|remark)"
                             "( #[0-9]+(-D)?)?: "};
  const llvm::Regex Included{"^(In file included| +) from ([^:]+):([0-9]+)(:[0-9]+)?[:,]$"};
  const llvm::Regex Instantiated{"^ +[a-z].* at line ([0-9]+)( of (/.*))?$"};
  const llvm::Regex Ptxas{"^ptxas (.*, line ([0-9]+); )?(error|fatal) *: (.*)$"};

  StringRef Ptx;
  /// What GCC prints before an error.
  std::vector<SourceLine> Includers, Requesters;
  std::map<std::string, std::vector<SourceLine>> IncludersOf;
  /// Where in the last error's trail the places go that are printed after it.
  size_t Nearest = 0;
  std::string LastPath;
  bool IsInError = false, InIncludes = false;
};

} // namespace

StringRef CompilerError::missingHeader() const {
  StringRef Text = Message;
  if (Text.consume_back(": No such file or directory") || Text.consume_back(" file not found"))
    return Text.trim('\'');
  return "";
}

std::vector<CompilerError> readCompilerErrors(StringRef Output, StringRef Ptx) {
  Reader In(Ptx);
  for (StringRef Line : llvm::split(Output, '\n'))
    In.read(Line);
  return std::move(In.Errors);
}

} // namespace tensorlift::codemod
