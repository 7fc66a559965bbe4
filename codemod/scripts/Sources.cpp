#include "scripts/Sources.h"

#include "support/Files.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {

/// Whether the word is a path that leads from the script's folder to another source of this name,
/// or to its object file.
static bool namesNamesake(const Script &S, StringRef Word, StringRef Path) {
  const StringRef Folder = llvm::sys::path::parent_path(Word);
  const std::string Named =
      joinPath(joinPath(parentPath(S.File.Path), Folder), llvm::sys::path::filename(Path));
  return !Folder.empty() && isFile(Named) && realPath(Named) != Path;
}

bool namesFile(const Script &S, int Begin, int End, StringRef Path) {
  const StringRef Stem = llvm::sys::path::stem(Path);
  const std::string Spelled = "(^|[^[:alnum:]_.-])" + llvm::Regex::escape(Stem) + "(" +
                              llvm::Regex::escape(llvm::sys::path::extension(Path)) +
                              (S.Syntax == ScriptSyntax::Make ? "|\\.o" : "") +
                              ")($|[^[:alnum:]_])";
  return llvm::any_of(llvm::seq(Begin, End), [&](int I) {
    return S[I].Text.contains(Stem) && llvm::Regex(Spelled).match(S[I].content()) &&
           !namesNamesake(S, S[I].content(), Path);
  });
}

bool namesSource(const Script &S, int Begin, int End) {
  return llvm::any_of(llvm::seq(Begin, End), [&](int I) {
    const StringRef Name = llvm::sys::path::filename(S[I].Text.trim("\"'"));
    return sourceLanguage(Name) && Name.find_first_of("*%$") == StringRef::npos;
  });
}

bool mayBuild(const Script &S, StringRef Path) {
  constexpr StringRef Searches[] = {"glob",
                                    "rglob",
                                    "iglob",
                                    "walk",
                                    "listdir",
                                    "scandir",
                                    "iterdir",
                                    "GLOB",
                                    "GLOB_RECURSE",
                                    "aux_source_directory",
                                    "AUX_SOURCE_DIRECTORY"};
  if (namesFile(S, 0, S.size(), Path))
    return true;
  const StringRef Extension = llvm::sys::path::extension(Path);
  const bool IsBelow = Path.starts_with(parentPath(S.File.Path) + "/");
  bool ListsItsKind = false;
  for (int I : llvm::seq(S.size())) {
    const StringRef Text = S[I].content().trim("\"'"), Last = llvm::sys::path::filename(Text);
    const bool IsItsKind = Last.ends_with(Extension);
    const bool IsPattern =
        IsItsKind && (Last == Extension || Last.find_first_of("*{%$") != StringRef::npos);
    if (IsBelow && (IsPattern || llvm::is_contained(Searches, Text)))
      return true;
    ListsItsKind |= IsItsKind;
  }
  return IsBelow && !ListsItsKind && !S.isShellLike();
}

} // namespace tensorlift::codemod
