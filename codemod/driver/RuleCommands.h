// `tensorlift rules` and `tensorlift test-rules`.
#pragma once

#include "driver/Pipeline.h"

namespace tensorlift::codemod {

void listRules(ArrayRef<const Rule *> Rules, raw_ostream &Out);
void explainRule(const Rule &R, raw_ostream &Out);

/// Fixes each example of the pack in a scratch folder, and expects its rule to fire, the result to
/// be its `after`, and a second run to find nothing more to fix. Gives the number that failed.
Expected<unsigned> testRules(StringRef PackPath, const Settings &Given, raw_ostream &Out);

} // namespace tensorlift::codemod
