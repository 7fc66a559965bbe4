#include "source/Language.h"

#include "llvm/Support/Path.h"

namespace tensorlift::codemod {

namespace path = llvm::sys::path;

std::optional<Language> sourceLanguage(StringRef Path) {
  StringRef Extension = path::extension(Path);
  if (Extension == ".c")
    return Language::C;
  if (Extension.equals_insensitive(".cu"))
    return Language::Cuda;
  if (llvm::is_contained({".c", ".cc", ".cpp", ".cxx", ".c++"}, Extension.lower()))
    return Language::Cxx;
  return std::nullopt;
}

bool isHeader(StringRef Path) {
  return llvm::is_contained({".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh", ".inl", ".inc", ".ipp",
                             ".tpp", ".tcc", ".txx", ".icc", ".cuhpp", ".cuinc"},
                            path::extension(Path).lower());
}

bool isCMakeScript(StringRef Path) {
  return path::filename(Path) == "CMakeLists.txt" || Path.ends_with(".cmake");
}

bool isBuildScript(StringRef Path) { return isCMakeScript(Path) || Path.ends_with(".py"); }

} // namespace tensorlift::codemod
