#include "rules/PythonRule.h"

#include "rules/Rule.h"

namespace tensorlift::codemod {

const StringRef PythonKeys = "python";

void readPythonRule(YamlReader &In, const YamlNode &Node, Rule &R) {
  R.Matches = PythonMatcher{In.text(Node.find("python"))};
}

} // namespace tensorlift::codemod
