// compile_commands.json
#pragma once

#include "flags/Flags.h"
#include "project/Project.h"

namespace tensorlift::codemod {

struct DatabaseEntry {
  std::string File;
  Flags Options;
  /// Why its command cannot be used, such as a missing response file.
  std::string Failure;
};

struct Database {
  std::string Path;
  std::vector<DatabaseEntry> Entries;
  /// Directories of entries whose files are gone, as when the database comes from a container.
  Strings Vanished;

  /// The include folders of all commands.
  Strings includeDirs() const;
};

/// Reads the database in `Choice`, or with an empty `Choice` the one at the top of the project or
/// in its `build` folder. Gives an empty one if there is none.
Expected<Database> findDatabase(StringRef Choice, const Project &P);

} // namespace tensorlift::codemod
