#include "scripts/GpuLists.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

#include <set>

namespace tensorlift::codemod {
namespace {

using Lexeme = Script::Lexeme;

/// Matches the name of a list that CMake or a builder reads.
const llvm::Regex &listName() {
  static const llvm::Regex Name("([A-Z_]*CUDA_(ARCHITECTURES|ARCH_LIST)|CUDAARCHS)([^A-Za-z_]|$)");
  return Name;
}

GpuList makeList(ArrayRef<StringRef> Values, bool CanRemove, bool IsVerbatim) {
  GpuList List{{}, IsVerbatim};
  for (StringRef Value : Values)
    for (GpuFlag &Entry : parseGpuList(Value))
      List.Entries.push_back({std::move(Entry), CanRemove ? std::optional(0) : std::nullopt,
                              /*ListNeedsEntry=*/true});
  return List;
}

std::vector<GpuList> findInShell(const Script &S, const Variables &Known) {
  static const llvm::Regex Lead("(sm_|compute_|(-arch|--gpu-architecture|arch|code)[= ]|"
                                "CUDA_(ARCHITECTURES|ARCH_LIST)(:STRING)?=\\\\?\"?)$");
  static const llvm::Regex OnlyNumber("^[0-9]+$"), Prefix("(sm_|compute_|ARCHITECTURES=\"?)$");
  std::vector<GpuList> Lists;
  for (const Assignment &Value : Known.assignmentsIn(S)) {
    if (llvm::all_of(parseGpuList(Value.Value), std::mem_fn(&GpuFlag::IsComputed)))
      continue;
    // Other programs have an `-arch` too, but nvcc's takes no bare number.
    const Variables::Flow Flow =
        Known.flowsAfter(Value, OnlyNumber.match(Value.Value) ? Prefix : Lead);
    const bool IsSetting = listName().match(Value.Name);
    if (S.roleOf(S.indexOf(Value.Name)) != Script::Role::Sets ||
        (!IsSetting && Flow == Variables::Flow::Never))
      continue;
    const bool IsVerbatim =
        IsSetting || Flow == Variables::Flow::Always || Known.readersOf(Value).empty();
    Lists.push_back(makeList(Value.Value, IsVerbatim && !Value.Value.contains('\n'), IsVerbatim));
  }
  return Lists;
}

class ListFinder {
public:
  ListFinder(const Script &S, RemovalFinder &Removals) : S(S), Removals(Removals) {}

  std::vector<GpuList> run(ArrayRef<unsigned> Computed) && {
    if (definesSelection())
      return readDefaults();
    auto MayNameList = [&](int I) { return S[I].Text.contains("ARCH"); };
    for (int I : llvm::make_filter_range(llvm::seq(S.size()), MayNameList))
      for (const Groups &Match : findAll(listName(), S[I].Text, /*Through=*/1))
        if (S.roleOf(I) == Script::Role::Sets)
          readSetting(I, Match[1]);
    for (int I = 0; S.isCMake() && I != S.size(); ++I)
      if (S[I - 2] == "(" && S.commandOf(I) == "cuda_select_nvcc_arch_flags")
        readSelection(I);
    for (unsigned Offset : Computed) {
      const int I = S.indexAt(Offset);
      const StringRef Rest = S[I].Text.substr(Offset + 1 - S.offsetOf(I)).ltrim();
      followReferences(Rest.take_until(llvm::isSpace), /*IsVerbatim=*/false);
      if (!S.isCMake())
        readPython(I + 1, S.endOfExpression(I), /*IsVerbatim=*/false);
    }
    return std::move(Lists);
  }

private:
  void readSetting(int Index, StringRef Variable) {
    const StringRef Content = S[Index].content();
    StringRef Rest = Content.substr(Variable.end() - Content.begin());
    Rest.consume_front(":STRING");
    if (Rest.consume_front("=")) {
      // Part of a command, where a space ends the value unless that is quoted.
      const StringRef Value = Rest.ltrim("\\\"'");
      add({Value.substr(0, Value.find_first_of(Value == Rest ? " \t\r\n\"'" : "\"'"))}, Variable);
    } else if (S.isCMake()) {
      if (Content == Variable || (Content.starts_with("ENV{") && Rest == "}"))
        readCMake(Index, Variable, /*IsVerbatim=*/true);
    } else if (int Value = pythonValueOf(Index); Content == Variable && Value != 0) {
      if (S[Value].Kind == Lexeme::String && S.endOfExpression(Value) == Value + 1)
        add({S[Value].content()}, Variable);
      readPython(Value, S.endOfExpression(Value), /*IsVerbatim=*/true);
    }
  }

  /// Where the value starts that Python gives to the name or key at `Index`. Zero if it gives none.
  int pythonValueOf(int Index) const {
    int Next = Index + 1 + (S[Index].Kind == Lexeme::String && S[Index + 1] == "]");
    bool IsDefault = S[Next] == "," && llvm::is_contained({"setdefault", "putenv", "get", "getenv"},
                                                          S.calleeOf(Index - 1));
    bool IsKey = S[Next] == ":" && S[S[Index].Bracket] == "{";
    return S[Next] == "=" || S[Next] == "+=" || IsDefault || IsKey ? Next + 1 : 0;
  }

  void readCMake(int Name, StringRef Variable, bool IsVerbatim) {
    const int Open = S[Name].Bracket;
    const std::string Command = S.commandOf(Name);
    int End = S[Open].Partner;
    // These compute the variable from the arguments after it.
    if (Command == "separate_arguments" ||
        (Command == "string" && (S[Open + 1] == "REPLACE" || S[Open + 1] == "REGEX")))
      return followReferences(S.textOf(Name, End), /*IsVerbatim=*/false);
    if (Command == "set_target_properties")
      End = Name + 2;
    else if (!(Name == Open + 1 && (Command == "set" || Command == "foreach")) &&
             !llvm::is_contained({"PROPERTY", "APPEND", "PREPEND"}, S[Name - 1].Text))
      return;
    std::vector<StringRef> Values;
    bool CanRemove = Command != "foreach";
    for (int I = Name + 1; I < End && S[I] != "CACHE" && S[I] != "PARENT_SCOPE"; ++I) {
      Values.push_back(S[I].content());
      CanRemove &= I == Name + 1 || (S[I].Kind == Lexeme::Word && S[I - 1].Kind == Lexeme::Word);
      if (Command == "foreach" && S[I - 1] == "LISTS")
        follow(S[I].Text, IsVerbatim);
    }
    add(Values, CanRemove ? Variable : "", IsVerbatim);
  }

  /// Projects copy the module that defines FindCUDA's function.
  bool definesSelection() const {
    return S.isCMake() && llvm::any_of(llvm::seq(S.size()), [&](int I) {
             return S[I].Text.equals_insensitive("cuda_select_nvcc_arch_flags") &&
                    S[I - 1] == "(" && S.commandOf(I) == "function";
           });
  }

  /// The GPUs that such a copy chooses by itself. The rest of it only translates the caller's
  /// names.
  std::vector<GpuList> readDefaults() {
    for (int I = 0; I != S.size(); ++I)
      if (S[I].Text.starts_with("CUDA_") && S[I].Text.ends_with("_GPU_ARCHITECTURES"))
        readCMake(I, "", /*IsVerbatim=*/true);
    return std::move(Lists);
  }

  /// FindCUDA's function makes nvcc's flags from the GPUs that follow its first argument.
  void readSelection(int First) {
    std::vector<StringRef> Values;
    for (int I = First; I < S[S[First].Bracket].Partner; ++I)
      Values.push_back(S[I].content());
    add(Values, "");
  }

  /// Reads the literals and variables of an expression.
  void readPython(int Begin, int End, bool IsVerbatim) {
    for (int I = Begin; I < End; I = nextOperand(I)) {
      if (!isWholeValue(I))
        continue;
      bool IsKept = IsVerbatim && S[I + 1] != ".";
      for (int Bracket = S[I].Bracket; Bracket >= Begin; Bracket = S[Bracket].Bracket)
        IsKept &= llvm::is_contained({"", "join", "get", "getenv"}, S.calleeOf(Bracket));
      if (S[I].Kind == Lexeme::String)
        add({S[I].content()}, "", IsKept);
      else if (!llvm::isDigit(S[I].Text.front()))
        follow(S[I].Text, IsKept);
      else if (S[I - 1] != "+" && S[I + 1] != "+" &&
               (S[I - 1] != "%" || S[I - 2].Kind == Lexeme::String))
        add({S[I].Text}, "", /*IsVerbatim=*/false);
    }
  }

  /// Whether this is a literal or a variable, and no key, nor part of a comparison or a product.
  bool isWholeValue(int Index) const {
    const StringRef Before = S[Index - 1].Text;
    const StringRef After = S.startsStatement(Index + 1) ? "" : S[Index + 1].Text;
    const bool IsKey =
        (After == ":" && S[S[Index].Bracket] == "{") || S.calleeOf(Index - 1) == "get";
    return S[Index].Kind != Lexeme::Symbol && !IsKey &&
           llvm::is_contained({"=", "+=", "(", "[", ",", ":", "+", "%", "else", "or", "in"},
                              Before) &&
           llvm::is_contained(
               {"", ",", ";", ":", ")", "]", "}", "[", ".", "+", "if", "else", "or", "for"}, After);
  }

  /// Passes over subscripts and the condition of an `if`, whose numbers are no GPUs.
  int nextOperand(int Index) const {
    if (S[Index] == "if") {
      const int End = S.endOfExpression(Index);
      while (Index < End && S[Index] != "else")
        Index = S.skipGroup(Index);
      return Index;
    }
    const bool EndsValue = S[Index].Kind == Lexeme::Symbol
                               ? depthChange(S[Index].Text) < 0
                               : !llvm::is_contained({"in", "else", "or"}, S[Index].Text);
    return EndsValue && S[Index + 1] == "[" ? S.skipGroup(Index + 1) : Index + 1;
  }

  void followReferences(StringRef Text, bool IsVerbatim) {
    static const llvm::Regex Reference("\\{([A-Za-z_][A-Za-z_0-9]*)");
    for (const Groups &Match : findAll(Reference, Text))
      follow(Match[1], IsVerbatim);
  }

  /// Where the value starts that Python gives to, or adds to, the variable at `Index`. Zero if
  /// none.
  int pythonValueOfVariable(int Index) const {
    if (S[Index - 1] == "for" && S[Index + 1] == "in")
      return Index + 2;
    if (S[Index + 1] == "." && (S[Index + 2] == "append" || S[Index + 2] == "extend"))
      return Index + 4;
    return S.startsStatement(Index) ? pythonValueOf(Index) : 0;
  }

  /// Whether the script reads a variable of its own in a second place, which may want other things.
  bool hasOtherReaders(StringRef Variable) const {
    const std::string Reference = ("{" + Variable + "}").str();
    return 1 < llvm::count_if(llvm::seq(S.size()), [&](int I) {
             const bool Reads =
                 S[I].Text.contains(Reference)
                     ? !(S.isCMake() && S[S[I].Bracket + 1] == Variable)
                     : !S.isCMake() && S[I] == Variable && pythonValueOfVariable(I) == 0;
             return Reads && S.roleOf(I) != Script::Role::Prints;
           });
  }

  /// Reads each value that the script gives to a variable of its own.
  void follow(StringRef Variable, bool IsVerbatim) {
    // The lists that CMake and the builder read are settings in their own right.
    if (listName().match(Variable) || !Followed.insert(Variable).second)
      return;
    IsVerbatim = IsVerbatim && !hasOtherReaders(Variable);
    for (int I = 0; I != S.size(); ++I) {
      if (S[I] != Variable)
        continue;
      if (S.isCMake())
        readCMake(I, "", IsVerbatim);
      else if (int Value = pythonValueOfVariable(I))
        readPython(Value, S.endOfExpression(Value), IsVerbatim);
    }
  }

  /// If the values are all that is given to `Variable`, entries may be taken out.
  void add(ArrayRef<StringRef> Values, StringRef Variable, bool IsVerbatim = true) {
    if (Values.empty() || !Visited.insert(Values.front().data()).second)
      return;
    const GpuList List =
        makeList(Values, !Variable.empty() && Removals.isOnlyPassedOn(Variable), IsVerbatim);
    Lists.push_back(List);
    static const llvm::Regex WholeEntry("^\\$?\\{[A-Za-z_0-9]+\\}(-real|-virtual|\\+PTX)?$");
    for (const GpuFlag &Entry : List.Entries)
      followReferences(Entry.Text, IsVerbatim && WholeEntry.match(Entry.Text));
  }

  const Script &S;
  RemovalFinder &Removals;
  std::vector<GpuList> Lists;
  llvm::StringSet<> Followed;
  std::set<const char *> Visited;
};

} // namespace

std::vector<GpuList> findGpuLists(const Script &S, const Variables &Known,
                                  ArrayRef<unsigned> Computed, RemovalFinder &Removals) {
  return S.isShellLike() ? findInShell(S, Known) : ListFinder(S, Removals).run(Computed);
}

} // namespace tensorlift::codemod
