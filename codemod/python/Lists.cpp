#include "python/Lists.h"

#include "python/Bindings.h"

#include <set>

namespace tensorlift::codemod::python {
namespace {

struct ElementFinder {
  void addList(Node List) {
    List = withoutParentheses(List);
    if (!List || !Seen.insert(List).second)
      return;
    if (List.isAny({"list", "tuple"})) {
      for (Node Element : List.children())
        addElement(Element);
    } else if (List.field("operator").is("+") || List.is("conditional_expression")) {
      addList(List.child(0));
      addList(List.children().back());
    } else if (List.is("identifier")) {
      for (Node Binding : reachingBindings(List))
        addVariable(Binding);
    }
  }

  void addElement(Node Element) {
    if (Element.is("list_splat"))
      addList(Element.child(0));
    else if (Element)
      Elements.insert(Element);
  }

  void addVariable(Node Binding) {
    addList(assignedValue(Binding));
    if (Binding.parent().field("operator").is("+=")) {
      addList(Binding.parent().field("right"));
      addList(Binding);
    }
    for (Node Use : referencesTo(Binding)) {
      const Node Call = callOf(Use.parent());
      const StringRef Method = Use.parent().field("attribute").text();
      if (!Call || !llvm::is_contained(reachingBindings(Use), Binding))
        continue;
      if (Method == "extend")
        addList(argumentOf(Call, 0, ""));
      else if (Method == "append" || Method == "insert")
        addElement(argumentOf(Call, Method == "insert", ""));
    }
  }

  std::set<Node> Seen, Elements;
};

} // namespace

std::vector<Node> elementsOf(Node List) {
  ElementFinder Finder;
  Finder.addList(List);
  return {Finder.Elements.begin(), Finder.Elements.end()};
}

} // namespace tensorlift::codemod::python
