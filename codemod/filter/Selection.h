// The findings that the user did not ask about.
#pragma once

#include "findings/Finding.h"
#include "project/Git.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

/// Objects to those of rules that are not selected and, given `Changed`, to those on other lines.
Objections findUnwanted(ArrayRef<Finding> Findings, const RuleSet &Rules,
                        const std::optional<ChangedLines> &Changed);

} // namespace tensorlift::codemod
