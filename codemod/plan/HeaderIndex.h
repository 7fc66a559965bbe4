// Which installed header declares a name. Headers are read when the first name is asked for.
#pragma once

#include "rules/RuleSet.h"
#include "source/Declarations.h"
#include "source/Language.h"
#include "target/Toolchain.h"

#include <deque>

namespace tensorlift::codemod {

struct Provider {
  /// As `#include` spells it.
  std::string Header;
  const Rule *Matched;
  /// Whether the library has dropped it, so that only a shim has it.
  bool IsLegacy = false;
};

class HeaderIndex {
public:
  /// `SystemDirs` are the folders of libraries that the user has named.
  HeaderIndex(const Toolchain &Tools, const RuleSet &Rules, Strings SystemDirs)
      : Tools(Tools), Rules(Rules), SystemDirs(std::move(SystemDirs)) {}

  /// The headers that seem to declare the name or what it is a member of, the likeliest first.
  /// Only the rules that `Applies` accepts are asked.
  std::vector<Provider> providersOf(StringRef QualifiedName, Language Lang,
                                    function_ref<bool(const Rule &)> Applies);

private:
  struct Header {
    std::string Name;
    SourceFile File;
    bool IsLegacy;
  };
  using Declarations = std::vector<std::pair<const Header *, Declaration>>;

  const std::deque<Header> &headersOf(const Rule &R);
  const Declarations &declarationsOf(StringRef Name, const Rule &R);

  const Toolchain &Tools;
  const RuleSet &Rules;
  Strings SystemDirs;
  std::map<const Rule *, std::deque<Header>> Headers;
  std::map<std::pair<std::string, const Rule *>, Declarations> Known;
};

} // namespace tensorlift::codemod
