#include "rules/BuildRule.h"

#include "rules/Rule.h"
#include "source/Tokens.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {

const StringRef BuildKeys = "build";

void readBuildRule(YamlReader &In, const YamlNode &Node, Rule &R) {
  const YamlNode &Subject = *Node.find("build");
  std::string Name = In.text(&Subject);
  for (const BuildMatcher &Setting : {BuildMatcher{BuildMatcher::Standard, "cxx-standard"},
                                      BuildMatcher{BuildMatcher::Gpu, "gpu-architecture"}})
    if (Setting.Name == Name) {
      R.Matches = Setting;
      R.Does = UpdateSetting();
      return;
    }
  if (!StringRef(Name).contains('.') || !llvm::all_of(llvm::split(Name, '.'), isIdentifier))
    In.complain(Subject, "the build settings are 'cxx-standard', 'gpu-architecture', and a Python "
                         "module such as acme.builder");
  R.Matches = PythonMatcher{std::move(Name)};
}

} // namespace tensorlift::codemod
