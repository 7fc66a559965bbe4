// Puts a rewrite together from changes that are known as plain text.
#pragma once

#include "edits/Rewrite.h"

namespace tensorlift::codemod {

class RewriteBuilder {
public:
  /// `Path` is where the file is afterwards.
  RewriteBuilder(const SourceFile *File, std::string Path) : Out{File, std::move(Path)} {}

  /// The changes have to come in order, and must not overlap.
  void replace(ByteRange Old, StringRef Text, const Use *Owner = nullptr);

  /// The new text, up to the end of the last change.
  StringRef text() const { return Out.Text; }

  Rewrite finish() &&;

private:
  Rewrite Out;
  /// How much of the old text has been copied or replaced.
  unsigned Done = 0;
};

} // namespace tensorlift::codemod
