#include "scripts/Sources.h"

#include "support/Files.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {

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
  const StringRef Name = llvm::sys::path::filename(Path),
                  Extension = llvm::sys::path::extension(Path);
  const std::string Spelled =
      "(^|[^[:alnum:]_.-])" + llvm::Regex::escape(Name) + "($|[^[:alnum:]_])";
  const bool IsBelow = Path.starts_with(parentPath(S.File.Path) + "/");
  bool ListsItsKind = false;
  for (int I : llvm::seq(S.size())) {
    const StringRef Text = S[I].content(), Last = llvm::sys::path::filename(Text);
    if (Text.contains(Name) && llvm::Regex(Spelled).match(Text))
      return true;
    const bool IsItsKind = Last.ends_with(Extension);
    const bool IsPattern =
        IsItsKind && (Last == Extension || Last.find_first_of("*{%") != StringRef::npos);
    if (IsBelow && (IsPattern || llvm::is_contained(Searches, Text)))
      return true;
    ListsItsKind |= IsItsKind;
  }
  return IsBelow && !ListsItsKind;
}

} // namespace tensorlift::codemod
