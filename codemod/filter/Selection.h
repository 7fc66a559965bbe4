// The findings that the user did not ask about.
#pragma once

#include "findings/Finding.h"
#include "project/History.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

/// Objects to those of rules that are not selected and, given `Since`, to those on unchanged lines.
Expected<Objections> findUnwanted(ArrayRef<Finding> Findings, const RuleSet &Rules,
                                  std::optional<History> &Since);

} // namespace tensorlift::codemod
