// Finds the headers that a unit uses without including them. It is then parsed as if it had them,
// so that its errors hide nothing else.
#pragma once

#include "parse/Parse.h"
#include "plan/HeaderIndex.h"

#include <set>

namespace tensorlift::codemod {

/// The headers that may declare the name at an error in `U`, the likeliest first. `File` holds the
/// error, and may be an edited version.
std::vector<Provider> providersFor(const Diagnostic &Error, const SourceFile &File, const Unit &U,
                                   HeaderIndex &Index, const Toolchain &Tools);

/// The search for the headers of one parse. Each guess has to be confirmed by another parse.
class IncludeSearch {
public:
  IncludeSearch(Parse &Failed, const Project &P, HeaderIndex &Index, const Toolchain &Tools)
      : Failed(Failed), P(P), Index(Index), Tools(Tools) {}

  /// The unit with a header for each undeclared name. Nothing if there is none left to try.
  std::optional<Unit> guess();

  /// Takes what `Tried`, the last guess, has given. It becomes the parse if every header helped.
  void learn(Unit Tried, Evidence Learned);

private:
  struct Guess {
    const Diagnostic *Error;
    Place At;
    Provider From;
  };

  bool isKnownUse(const Place &At) const;

  Parse &Failed;
  const Project &P;
  HeaderIndex &Index;
  const Toolchain &Tools;
  std::vector<Guess> Guesses;
  /// Names, each with a header that has not helped.
  std::set<std::pair<std::string, std::string>> Refuted;
};

} // namespace tensorlift::codemod
