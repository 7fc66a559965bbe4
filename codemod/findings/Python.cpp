#include "findings/Python.h"

#include "scripts/Script.h"

namespace tensorlift::codemod {

std::vector<Finding> findInPython(const Project &P, const Toolchain &, const RuleSet &Rules) {
  std::vector<Finding> Found;
  for (const Rule *R : Rules.active()) {
    if (!R->matcher<PythonMatcher>())
      continue;
    StringRef Module = R->subject();
    for (StringRef Path : P.files()) {
      if (!Path.ends_with(".py") || P.ownershipOf(Path) != Ownership::Given ||
          !StringRef(P.file(Path).Text).contains(Module))
        continue;
      const SourceFile &File = P.file(Path);
      for (unsigned Offset : Script(File).findDottedName(Module)) {
        Found.emplace_back(Use{&File, Offset, static_cast<unsigned>(Module.size()), R},
                           reasonToSkip(File).value_or(Reason{Reason::OnlyAdvice, R->Advice}));
        Found.back().OldSpelling = Module;
      }
    }
  }
  return Found;
}

} // namespace tensorlift::codemod
