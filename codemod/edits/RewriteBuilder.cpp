#include "edits/RewriteBuilder.h"

namespace tensorlift::codemod {

void RewriteBuilder::replace(ByteRange Old, StringRef Text, const Use *Owner) {
  internalAssert(Done <= Old.Begin, "changes overlap");
  Out.Text += Out.oldText().slice(Done, Old.Begin);
  const unsigned Begin = Out.Text.size();
  Out.Text += Text;
  Out.Changes.push_back({Old, {Begin, static_cast<unsigned>(Out.Text.size())}, Owner});
  Done = Old.End;
}

Rewrite RewriteBuilder::finish() && {
  Out.Text += Out.oldText().substr(Done);
  return std::move(Out);
}

} // namespace tensorlift::codemod
