#include "scripts/FlagSettings.h"

#include "flags/GpuFlags.h"
#include "scripts/Removal.h"
#include "scripts/Shell.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

using Lexeme = Script::Lexeme;

/// One spelling of a flag. Both point into the file.
struct Mention {
  /// "CUDA::nppi"
  StringRef Whole;
  /// "nppi". For an option, all of it.
  StringRef Name;
};

/// Whether a bare name at this place is that of a library to link.
bool isInListOfLibraries(const Script &S, int Index) {
  static const llvm::Regex Libraries("libraries|libs($|[^a-z])", llvm::Regex::IgnoreCase);
  if (S.isCMake()) {
    const std::string Command = S.commandOf(Index);
    const int Open = S[Index].Bracket;
    if (Command == "set" || Command == "list")
      return Libraries.match(S[Open + 1 + (Command == "list")].Text);
    return Command == "link_libraries" ||
           (Index != Open + 1 && (Command == "target_link_libraries" || Command == "find_library"));
  }
  if (!S.isPython())
    return false;
  // The words before the list, back to the start of its argument, entry or statement.
  for (int I = S[Index].Bracket; S[Index].Kind == Lexeme::String && I > 0 && S[I] != ","; --I) {
    if (Libraries.match(S[I - 1].Text))
      return true;
    if (S.startsStatement(I - 1) || I - 1 == S[S[Index].Bracket].Bracket)
      break;
  }
  return false;
}

/// The option before a library's name that is a word of its own, as in `-l name`.
std::optional<int> libraryOptionBefore(const Script &S, int Index) {
  const int Option = Index - 1 - (S.isPython() && S[Index - 1] == ",");
  if (!llvm::is_contained({"-l", "--library"}, S[Option].content()))
    return std::nullopt;
  if (!S.isShellLike())
    return Option;
  // Other programs have a `-l` too.
  static const llvm::Regex Links("(^|[-/@])(gcc|cc|clang|ld)$|\\$|=");
  const int Program = commandAround(S, Index).Program;
  return namesCompiler(S[Program].Text) || Links.match(S[Program].Text) ||
                 S[Program + 1].Text.contains('=') || S[Option - 1].Text.contains('=')
             ? std::optional(Option)
             : std::nullopt;
}

std::vector<Mention> findMentions(const Script &S, int Index, StringRef Flag) {
  const StringRef Text = S[Index].content();
  StringRef Name = Flag;
  const bool IsLibrary = Name.consume_front("-l");
  if (!Text.contains(Name))
    return {};
  if (IsLibrary && Text == Name && isInListOfLibraries(S, Index))
    return {{Text, Text}};
  if (const std::optional<int> Option =
          IsLibrary && Text == Name ? libraryOptionBefore(S, Index) : std::nullopt) {
    const char *Begin = S[*Option].content().begin();
    return {{StringRef(Begin, Text.end() - Begin), Text}};
  }
  constexpr StringRef Before = "(^|[][:space:]\"'=,;:>]|:[-+])",
                      After = "($|[][:space:]\"',;>}\\\\])";
  const std::string Spellings =
      !IsLibrary ? "()(" + llvm::Regex::escape(Name) + ")(=([^[:space:]\"'{}]|\\{[^}]*\\})*)?"
                 : "(-l[ \t]*|--library[ =]|CUDA::|\\$\\{CUDA_|[^[:space:]\"'=;]*/lib|-l:lib)(" +
                       llvm::Regex::escape(Name) + ")(_LIBRARY\\}|\\.so[.0-9]*|\\.a)?";
  std::vector<Mention> Found;
  for (const Groups &Match :
       findAll(llvm::Regex((Before + "(" + Spellings + ")" + After).str()), Text, /*Through=*/2))
    if (!(Match[3].ends_with("lib") || Match[3].starts_with("$")) || !Match[5].empty())
      Found.push_back({Match[2], IsLibrary ? Match[4] : Match[2]});
  return Found;
}

class FlagChanger {
public:
  FlagChanger(const Script &S, const Variables &Known, ArrayRef<StringRef> AllDropped)
      : S(S), Removals(S, Known), AllDropped(AllDropped) {}

  OutdatedSetting remove(Mention Old) {
    OutdatedSetting Setting = changedSetting(S.File.Text, Old.Whole, Old.Whole, "");
    const std::optional<Removal> Way =
        Removals.findAnywhere({Setting.Offset, Setting.Offset + Setting.Length});
    if (!Way)
      return refusedSetting(Setting, "taking it out may change what else the script does");
    const int Index = S.indexOf(Old.Whole);
    const bool EndsList = Way->CutAtEnd && S[Index + 1] == "]" && !mayGo(S[Index - 2].content());
    Setting.Edits = {EndsList ? Way->CutAtEnd.value_or(Edit()) : Way->Cut};
    return Setting;
  }

  OutdatedSetting rename(Mention Old, ArrayRef<StringRef> New) {
    const int Index = S.indexOf(Old.Whole);
    const StringRef Text = S[Index].Text;
    const bool IsLibrary = Old.Name.begin() != Old.Whole.begin() || !Old.Name.starts_with("-");
    const auto Spellings = llvm::map_to_vector(New, [&](StringRef Flag) {
      return changedSetting(S.File.Text, Old.Whole, Old.Name, Flag.substr(IsLibrary ? 2 : 0)).New;
    });
    // A string that holds nothing else is repeated.
    std::string Separator = " ";
    if (S[Index].Kind == Lexeme::String && S[Index].content() == Old.Whole)
      Separator = (Text.take_back() + (S.isPython() ? ", " : " ") + Text.take_back()).str();
    OutdatedSetting Setting =
        changedSetting(S.File.Text, Old.Whole, Old.Whole, llvm::join(Spellings, Separator));
    Setting.New = llvm::join(Spellings, " ");
    const bool IsBareValue = S.Syntax == ScriptSyntax::Shell && Old.Whole.begin() != Text.begin() &&
                             Old.Whole.end() == Text.end();
    const bool SpansStrings = S[Index].Kind == Lexeme::String && Old.Whole.end() > Text.end();
    if (New.size() > 1 &&
        (IsBareValue || SpansStrings ||
         !Removals.findAnywhere({Setting.Offset, Setting.Offset + Setting.Length})))
      return refusedSetting(Setting, "there may be room for only one library here");
    return Setting;
  }

private:
  /// Whether another fix may take out this entry, and the comma after it.
  bool mayGo(StringRef Entry) const {
    return gpuFlagAt(Entry) || llvm::any_of(AllDropped, [&](StringRef Flag) {
             return Entry.contains(Flag.drop_front(Flag.starts_with("-l") ? 2 : 0));
           });
  }

  const Script &S;
  RemovalFinder Removals;
  ArrayRef<StringRef> AllDropped;
};

} // namespace

std::vector<OutdatedSetting> findDroppedFlag(const Script &S, const Variables &Known,
                                             StringRef Flag, ArrayRef<StringRef> New,
                                             ArrayRef<StringRef> AllDropped) {
  FlagChanger Changer(S, Known, AllDropped);
  std::vector<OutdatedSetting> Found;
  for (int I : llvm::seq(S.size()))
    for (Mention Old : findMentions(S, I, Flag))
      if (S.roleOf(I) == Script::Role::Sets)
        Found.push_back(New.empty() ? Changer.remove(Old) : Changer.rename(Old, New));
  return Found;
}

bool buildsLibrary(const Script &S, StringRef Name) {
  const std::string File = ("lib" + Name + ".").str();
  return llvm::any_of(llvm::seq(S.size()), [&](int I) {
    if (S.isCMake())
      return S[I].content() == Name &&
             StringRef(S.calleeOf(I - 1).lower()).ends_with("add_library");
    return S[I].Text.contains(File) && (S[I - 1] == "-o" || S[I].Text.ends_with(":"));
  });
}

} // namespace tensorlift::codemod
