// The source text that Python code hands to a compiler as strings.
#pragma once

#include "findings/Finding.h"
#include "python/StringLiteral.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

struct InlineSource {
  const SourceFile *File;
  /// ".cpp"
  std::string Extension;
  /// What is compiled, with the includes that the function adds.
  python::StringValue Value;
};

struct InlineSources {
  std::vector<InlineSource> Literal;
  /// The old names in the strings of files that compute a source.
  std::vector<Finding> Computed;
};

InlineSources findInlineSources(const Project &P, const RuleSet &Rules);

/// The edit of the Python file that puts `Text` in place of these bytes of the source. Nothing
/// unless they lie in one literal, and that can hold the text.
std::optional<Edit> editInLiteral(const InlineSource &Source, ByteRange Old, StringRef Text);

} // namespace tensorlift::codemod
