// Makes a test case one line. Expected edits are marked as in the lit tests: `t.«ndim|dim»()`.
#pragma once

#include "findings/Finding.h"
#include "support/TemporaryFolder.h"

#include <gtest/gtest.h>

namespace tensorlift::codemod {

/// A temporary folder that a test fills with files.
class TestFolder {
  TemporaryFolder Owned = cantFail(TemporaryFolder::create("tensorlift-test"));

public:
  /// Creates the file, and gives its real path.
  std::string add(StringRef Name, const Twine &Text) const;

  const std::string Path = Owned.path();
};

/// A made-up library, as the text of its header.
class Library {
public:
  explicit Library(StringRef Header) : Header(Header) {}

  /// Whether `fix` makes exactly the marked edits in a source that starts by including the library.
  /// `RuleKeys` are those of a rule in YAML, without its `id`.
  testing::AssertionResult fixes(StringRef RuleKeys, StringRef Marked) const;

  /// Whether `fix` changes nothing, and gives this reason for the first use.
  testing::AssertionResult leaves(StringRef RuleKeys, StringRef Code, Reason::KindTy Why) const;

private:
  StringRef Header;
};

/// Whether `Text` holds `Part`, with both in the message if not.
testing::AssertionResult holds(StringRef Text, StringRef Part);

/// The use of a rule that has only an id, at the first `Word` in the file.
Use useOf(const SourceFile &File, StringRef Word);

/// Replaces that word.
UseEdits editOf(const SourceFile &File, StringRef Word, StringRef New);

} // namespace tensorlift::codemod
