#include "launch/Th.h"

#include "source/Language.h"
#include "source/Tokens.h"
#include "support/Files.h"
#include "support/Programs.h"

#include "llvm/Support/Regex.h"

#include <cstdlib>

namespace tensorlift::codemod {

void restoreFfiBuilder() {
  const std::string Others = environment("PYTHONPATH");
  setenv("PYTHONPATH",
         (resourcePath("compat/th/python") + (Others.empty() ? "" : ":" + Others)).c_str(),
         /*replace=*/1);
}

/// A type alone does not count, since a project may have taken its name for `at::Tensor`.
static bool usesThTensors(StringRef Path) {
  static const llvm::Regex Function("^TH(Cuda)?([A-Z][a-z]+)?(Tensor|Storage)_[a-z]");
  const std::string Text = sourceLanguage(Path) ? readFileOrEmpty(Path) : "";
  return StringRef(Text).contains("TH") && llvm::any_of(lex(Text), [&](const Token &T) {
           return T.text(Text).starts_with("TH") && Function.match(T.text(Text));
         });
}

void addThHeaders(Strings &Command) {
  if (llvm::any_of(Command, usesThTensors))
    for (StringRef Folder : {"", "/TH", "/THC"})
      Command.push_back("-I" + resourcePath("compat/th/include") + Folder.str());
}

} // namespace tensorlift::codemod
