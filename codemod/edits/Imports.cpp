#include "edits/Imports.h"

#include "python/Editing.h"
#include "python/StringLiteral.h"
#include "support/Text.h"

namespace tensorlift::codemod {

using python::Node;

/// What an import statement does, as one statement for each name.
static Strings singleImports(Node Statement) {
  Node From = Statement.field("module_name");
  Strings Singles;
  for (Node Item : Statement.children())
    if (Item != From)
      Singles.push_back((From ? "from " + From.text().str() + " import " : "import ") +
                        Item.text().str());
  return Singles;
}

std::vector<OwnedEdit> importEdits(ArrayRef<const UseEdits *> Uses) {
  const auto *First = llvm::find_if(Uses, [](const UseEdits *U) { return !U->Includes.empty(); });
  if (First == Uses.end())
    return {};
  StringRef Text = (*First)->File->Text;
  // They go after the last import before the first use, or else before the first statement.
  std::optional<unsigned> Offset;
  Strings Present;
  for (Node Statement : python::Tree::of(*(*First)->File).root().children()) {
    if (!Offset && !python::isDocstring(Statement.child(0)))
      Offset = lineBegin(Text, Statement.begin());
    if (!Statement.kind().contains("import_") || Statement.end() > (*First)->Offset)
      continue;
    llvm::append_range(Present, singleImports(Statement));
    if (python::hasOwnLines(Statement))
      Offset = lineEnd(Text, Statement.end());
  }
  std::string Added;
  for (const UseEdits *Part : Uses)
    for (const std::string &Import : Part->Includes)
      if (!llvm::is_contained(Present, Import)) {
        Present.push_back(Import);
        Added += Import + lineEnding(Text, (*First)->Offset).str();
      }
  if (Added.empty())
    return {};
  return {{python::inserting(Offset.value_or(0), Added), *First}};
}

} // namespace tensorlift::codemod
