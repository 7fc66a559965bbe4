#include "rules/BuildRule.h"

#include "rules/Rule.h"
#include "source/Tokens.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {

const StringRef BuildKeys = "rename cuda unless";

static void readFlagRule(YamlReader &In, const YamlNode &Node, const std::string &Flag, Rule &R) {
  R.Matches = BuildMatcher{BuildMatcher::Flag, Flag, In.version(Node.find("cuda")),
                           In.texts(Node.find("unless"))};
  const Strings New = In.texts(Node.find("rename"));
  static const llvm::Regex Plain("^-[-+=.,_[:alnum:]]+$");
  for (StringRef Word : llvm::concat<const std::string>(ArrayRef(Flag), New))
    if (!Plain.match(Word) || Word == "-l" || Word.starts_with("-l") != Flag.starts_with("-l"))
      In.complain(Node, "write libraries as in -lacme and options as in --fast, with no space or "
                        "quote, and rename each to its own kind");
  if (!New.empty() || !Node.find("advice"))
    R.Does = UpdateSetting{llvm::join(New, " ")};
}

void readBuildRule(YamlReader &In, const YamlNode &Node, Rule &R) {
  const BuildMatcher Settings[] = {
      {BuildMatcher::Standard, "cxx-standard"},
      {BuildMatcher::Gpu, "gpu-architecture"},
      {BuildMatcher::StringAbi, "string-abi"},
      {BuildMatcher::CMakeVersion, "cmake-version"},
      {BuildMatcher::RelativeInclude, "relative-include"},
      {BuildMatcher::BuildFolder, "build-folder"},
  };
  const YamlNode &Subject = *Node.find("build");
  std::string Name = In.text(&Subject);
  if (Name.starts_with("-"))
    return readFlagRule(In, Node, Name, R);
  for (StringRef Key : llvm::split(BuildKeys, ' '))
    if (const YamlNode *Misplaced = Node.find(Key))
      In.complain(*Misplaced, "'" + Key + "' goes only with a flag, such as -lacme");
  std::string Known;
  for (const BuildMatcher &Setting : Settings) {
    Known += "'" + Setting.Name + "', ";
    if (Setting.Name == Name) {
      R.Matches = Setting;
      R.Does = UpdateSetting();
      return;
    }
  }
  if (!StringRef(Name).contains('.') || !llvm::all_of(llvm::split(Name, '.'), isIdentifier))
    In.complain(Subject, "the build settings are " + Known +
                             "a flag such as -lacme, and a Python module such as acme.builder");
  R.Matches = PythonMatcher{std::move(Name)};
}

} // namespace tensorlift::codemod
