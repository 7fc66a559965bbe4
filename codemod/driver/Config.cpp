#include "driver/Config.h"

#include "flags/Flags.h"
#include "support/Files.h"
#include "support/Yaml.h"

#include "llvm/Support/GlobPattern.h"

namespace tensorlift::codemod {
namespace {

std::string nearestConfig(StringRef Path) {
  for (std::string Directory = realPath(Path); !Directory.empty();
       Directory = parentPath(Directory))
    if (std::string Candidate = joinPath(Directory, ".tensorlift.yaml"); isFile(Candidate))
      return Candidate;
  return "";
}

std::string escapeGlob(StringRef Text) {
  std::string Escaped;
  for (char C : Text)
    Escaped.append(StringRef("*?[{\\").contains(C) ? "\\" : "").push_back(C);
  return Escaped;
}

class ConfigReader : YamlReader {
public:
  ConfigReader(StringRef Text, const std::string &Path)
      : YamlReader(Text, displayPath(Path)), Directory(parentPath(Path)) {
    Result.Path = Path;
  }

  Expected<Config> read() && {
    const YamlNode &Top = root();
    if (Top.Shape != YamlNode::Empty)
      expectMap(Top, {"select", "ignore", "enable", "exclude", "rules", "flags", "torch",
                      "min_torch", "version"});
    if (const YamlNode *Version = Top.find("version"); Version && number(Version) != 1)
      complain(*Version, "this tensorlift reads only 'version: 1'");
    Result.Rules = {ruleGlobs(Top.find("select")), ruleGlobs(Top.find("ignore")),
                    ruleGlobs(Top.find("enable"))};
    if (const YamlNode *Select = Top.find("select"); Select && Result.Rules.Select.empty())
      complain(*Select, "'select' is empty, so nothing would be checked");
    for (const YamlNode &Pack : entries(Top.find("rules"))) {
      Result.Packs.push_back(realPath(joinPath(Directory, text(&Pack))));
      if (!isFile(Result.Packs.back()))
        complain(Pack, "there is no file '" + text(&Pack) + "'");
    }
    for (const YamlNode &Pattern : entries(Top.find("exclude")))
      readExclusion(Pattern);
    if (const YamlNode *Flags = Top.find("flags"))
      Result.Flags = Flags->Shape == YamlNode::Scalar ? splitCommand(text(Flags)) : texts(Flags);
    if (const YamlNode *Oldest = Top.find("min_torch");
        Oldest && Result.MinTorch.tryParse(text(Oldest)))
      complain(*Oldest, "'min_torch' must be a version such as 1.13");
    if (const YamlNode *Torch = Top.find("torch"))
      readTorch(*Torch);
    if (Error Failed = takeError())
      return Failed;
    return std::move(Result);
  }

private:
  std::vector<RuleGlob> ruleGlobs(const YamlNode *Node) {
    std::vector<RuleGlob> Globs;
    for (const YamlNode &Entry : entries(Node))
      Globs.push_back({text(&Entry), placeOf(Entry)});
    return Globs;
  }

  /// As in .gitignore, a pattern with no slash inside holds at any depth.
  void readExclusion(const YamlNode &Node) {
    std::string Text = text(&Node);
    StringRef Pattern = StringRef(Text).rtrim('/');
    Pattern.consume_back("/**");
    bool AnyDepth = Pattern.consume_front("**/") || !Pattern.contains('/');
    Pattern.consume_front("./");
    Pattern.consume_front("/");
    if (Pattern.contains('\\') || llvm::errorToBool(llvm::GlobPattern::create(Pattern).takeError()))
      return complain(Node, "'" + Text + "' is not a valid glob; folders are separated by '/'");
    std::string Start = escapeGlob(StringRef(Directory).rtrim('/')) + "/";
    Result.Exclude.push_back(Start + Pattern.str());
    if (AnyDepth)
      Result.Exclude.push_back(Start + "*/" + Pattern.str());
  }

  void readTorch(const YamlNode &Node) {
    Result.Torch = text(&Node);
    if (Result.Torch == "none")
      return;
    Result.Torch = joinPath(Directory, Result.Torch);
    if (!isDirectory(Result.Torch))
      complain(Node, "'torch' must be 'none' or a libtorch folder; a Python interpreter would have "
                     "to be run, so only --torch can name one");
  }

  std::string Directory;
  Config Result;
};

} // namespace

Expected<Config> findConfig(ArrayRef<std::string> Paths) {
  std::string Path = nearestConfig(Paths.front());
  for (const std::string &Other : Paths.drop_front())
    if (nearestConfig(Other) != Path)
      return failure(Paths.front() + " and " + Other +
                     " are under different .tensorlift.yaml files; give each its own run");
  if (Path.empty())
    return Config();
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return failure(displayPath(Path) + ": " + toString(Text.takeError()));
  return ConfigReader(*Text, Path).read();
}

} // namespace tensorlift::codemod
