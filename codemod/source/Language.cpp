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

std::optional<ScriptSyntax> scriptSyntax(StringRef Path) {
  const StringRef Name = path::filename(Path), Extension = path::extension(Path);
  if (Extension == ".py")
    return ScriptSyntax::Python;
  if (Name == "CMakeLists.txt" || Extension == ".cmake")
    return ScriptSyntax::CMake;
  if (Extension == ".sh" || Extension == ".bash")
    return ScriptSyntax::Shell;
  if (Name == "setup.cfg" || Name == "pyproject.toml")
    return ScriptSyntax::Config;
  if (isCode(Path) || llvm::is_contained({".md", ".rst", ".txt", ".bak", ".orig"}, Extension))
    return std::nullopt;
  // As in Makefile.config and gpu.Dockerfile.
  auto IsNamed = [&](StringRef Word) {
    return Name.starts_with_insensitive(Word) || Name.ends_with_insensitive(Word);
  };
  if (Extension == ".mk" || IsNamed("makefile"))
    return ScriptSyntax::Make;
  return IsNamed("dockerfile") ? std::optional(ScriptSyntax::Docker) : std::nullopt;
}

} // namespace tensorlift::codemod
