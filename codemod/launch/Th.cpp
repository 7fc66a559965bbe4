#include "launch/Th.h"

#include "source/Language.h"
#include "source/Outline.h"
#include "support/Files.h"
#include "support/Programs.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

#include <cstdlib>

namespace tensorlift::codemod {

void restoreFfiBuilder() {
  const std::string Others = environment("PYTHONPATH");
  setenv("PYTHONPATH",
         (resourcePath("compat/th/python") + (Others.empty() ? "" : ":" + Others)).c_str(),
         /*replace=*/1);
}

/// A type alone does not count, since a project may have taken its name for `at::Tensor`. A
/// kernel's source may do nothing but include the files beside it.
static bool usesThTensors(StringRef Path, llvm::StringSet<> &Seen) {
  static const llvm::Regex Function("^TH(Cuda)?([A-Z][a-z]+)?(Tensor|Storage)_[a-z]");
  static const llvm::Regex Generator("(^|/)THC?Generate[A-Za-z]+\\.h$");
  if (!isFile(Path) || !Seen.insert(realPath(Path)).second)
    return false;
  const std::string Text = readFileOrEmpty(Path);
  const Outline O = outline(Text);
  auto IsFunction = [&](const Token &T) {
    return T.text(Text).starts_with("TH") && Function.match(T.text(Text));
  };
  auto LeadsToTh = [&](const Directive &D) {
    return D.Kind == Directive::Include &&
           (Generator.match(D.Name) ||
            (!D.Angled && usesThTensors(joinPath(parentPath(realPath(Path)), D.Name), Seen)));
  };
  return llvm::any_of(O.Tokens, IsFunction) || llvm::any_of(O.Directives, LeadsToTh);
}

void addThHeaders(Strings &Command) {
  llvm::StringSet<> Seen;
  if (llvm::any_of(Command, [&](StringRef Word) {
        return sourceLanguage(Word) && usesThTensors(Word, Seen);
      }))
    for (StringRef Folder : {"", "/TH", "/THC"})
      Command.push_back("-I" + resourcePath("compat/th/include") + Folder.str());
}

} // namespace tensorlift::codemod
