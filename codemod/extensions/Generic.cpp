#include "extensions/Generic.h"

#include "support/Files.h"
#include "support/Text.h"

#include "llvm/Support/Path.h"

namespace tensorlift::codemod::extensions {

/// The first directive of the file that has a generic file compiled, or null.
static const Directive *findInstantiation(const SourceFile &File, const CApi &Api) {
  for (const Directive &Include : File.outline().Directives)
    for (const auto &[Glob, Headers] : Api.Headers)
      // The glob comes first, since it needs no disk.
      if (Headers.empty() && matchesGlob(Glob, Include.Name) && newHeadersFor(Include, Api))
        return &Include;
  return nullptr;
}

/// A project that has its own copy of such a header does not get it from the old API.
static std::vector<Obstacle> findObstacles(const Unit &U, const CApi &Api) {
  using llvm::sys::path::filename;
  std::vector<Obstacle> Found;
  for (const SourceFile *File : U.Reaches)
    if (const Directive *Include =
            File->Owner == Ownership::Given ? findInstantiation(*File, Api) : nullptr;
        Include && llvm::none_of(U.Reaches, [&](const SourceFile *Own) {
          return filename(Own->Path) == filename(Include->Name);
        }))
      Found.push_back({File->Path, Include->NameOffset,
                       "this header compiles a generic file, which cannot be ported for all its "
                       "types at once"});
  return Found;
}

static bool lists(const BuildScript &Script, const SourceFile &File) {
  return llvm::any_of(Script.Extensions, [&](const Extension &E) {
    return llvm::any_of(llvm::concat<const NamedFile>(E.Sources, E.Kernels),
                        [&](const NamedFile &Named) { return Named.File == &File; });
  });
}

std::vector<const SourceFile *> keepGenericCode(std::vector<BuildScript> &Scripts, const Project &P,
                                                const UnitMaker &Maker, const CApi &Api) {
  // Most projects are spared the making of units.
  if (Scripts.empty() && llvm::none_of(P.files(), [&](const std::string &Path) {
        return isCode(Path) && P.ownershipOf(Path) == Ownership::Given &&
               findInstantiation(P.file(Path), Api);
      }))
    return {};
  const std::vector<Unit> Units = Maker.units();
  auto IsGeneric = [&](const Unit &U) { return !findObstacles(U, Api).empty(); };
  std::vector<const SourceFile *> Sources;
  auto Keep = [&](BuildScript &Script, const Unit &U) {
    llvm::append_range(Script.Obstacles, findObstacles(U, Api));
    Script.Kept.insert(U.Reaches.begin(), U.Reaches.end());
    Sources.push_back(U.Main);
  };

  for (BuildScript &Script : Scripts) {
    // A shell script compiles the kernels, and the build script names only the result.
    auto Built = llvm::make_filter_range(Units, [&](const Unit &U) {
      return lists(Script, *U.Main) ||
             (U.Lang == Language::Cuda && isUnder(U.Main->Path, parentPath(Script.File->Path)) &&
              IsGeneric(U));
    });
    if (llvm::none_of(Built, IsGeneric))
      continue;
    for (const Unit &U : Built)
      Keep(Script, U);
    for (const Extension &E : Script.Extensions)
      for (const NamedFile &Header : E.Headers)
        Script.Kept.insert(Header.File);
  }

  BuildScript Rest{nullptr};
  for (const Unit &U : Units)
    if (!llvm::is_contained(Sources, U.Main) && IsGeneric(U))
      Keep(Rest, U);
  if (!Rest.Kept.empty())
    Scripts.push_back(std::move(Rest));
  return Sources;
}

} // namespace tensorlift::codemod::extensions
