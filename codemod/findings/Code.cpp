#include "findings/Code.h"

#include "findings/Constructs.h"
#include "findings/Deprecations.h"
#include "findings/Judge.h"
#include "findings/Unparsed.h"

namespace tensorlift::codemod {

std::vector<Finding> findInCode(const OccurrenceIndex &Files, const ParseList &Parses,
                                const Project &P, const RuleSet &Rules, const Toolchain &Tools,
                                bool UnsafeFixes) {
  std::vector<Finding> Found = judge(Files, Parses, P, Rules, Tools, UnsafeFixes);
  markUnparsedUses(Found, Files, P, Rules, Tools);
  llvm::append_range(Found, findDeprecatedUses(Files, Found, Rules, Tools));
  llvm::append_range(Found, findConstructs(Files, Parses, P, Rules, Tools));
  return Found;
}

} // namespace tensorlift::codemod
