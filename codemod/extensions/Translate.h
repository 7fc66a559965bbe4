// From one source on the old C API to the edits that make it C++ on the new class.
#pragma once

#include "replace/Edit.h"
#include "rules/RuleSet.h"
#include "units/Units.h"

namespace tensorlift::codemod::extensions {

/// Why some code has no exact form.
struct Obstacle {
  std::string Path;
  unsigned Offset = 0;
  std::string Why;
  /// The function that holds it, if any.
  std::string Function = {};

  auto fields() { return std::tie(Path, Offset, Why, Function); }
};

struct FileEdits {
  std::string Path;
  /// In order, and with no piece that copies.
  std::vector<Edit> Edits = {};
  Strings Includes = {}, Helpers = {};

  auto fields() { return std::tie(Path, Edits, Includes, Helpers); }
  bool operator==(const FileEdits &) const = default;
};

/// One declaration of a function that other sources can link to.
struct Function {
  /// The second differs if the first is a keyword in C++.
  std::string Name, NewName;
  std::string Path;
  unsigned Offset = 0;
  /// The types of its parameters, and those of them that are handles.
  Strings Parameters = {}, Handles = {};
  /// A type that Python cannot pass or get. Empty if it has none.
  std::string Unbindable = {};
  bool IsDefinition = false, IsCalled = false;
  /// Whether it is inside `extern "C"` when it is read as C++.
  bool HasCLinkage = false;

  auto fields() {
    return std::tie(Name, NewName, Path, Offset, Parameters, Handles, Unbindable, IsDefinition,
                    IsCalled, HasCLinkage);
  }
};

/// A definition that other sources can link to in C, and cannot in C++.
struct LostSymbol {
  std::string Name;
  /// Applies if another source needs it.
  Obstacle Cause;

  auto fields() { return std::tie(Name, Cause); }
};

struct TranslatedUnit {
  std::vector<FileEdits> Files;
  std::vector<Function> Functions;
  std::vector<Obstacle> Obstacles;
  /// The first error of the old code. Then there is nothing else.
  std::string Error;
  bool IsC = false;
  std::vector<LostSymbol> Lost = {};
  /// The variables that it uses and does not define.
  Strings Imports = {};

  auto fields() { return std::tie(Files, Functions, Obstacles, Error, IsC, Lost, Imports); }
};

/// Parses the unit, which has the old API's headers among its folders. Runs in a worker.
TranslatedUnit translate(const Unit &U, const CApi &Api, const Project &P, const Toolchain &Tools,
                         const RuleSet &Rules);

} // namespace tensorlift::codemod::extensions
