#include "plan/EnclosingDefinitions.h"

#include "plan/Conditions.h"
#include "source/Generics.h"

#include <set>

namespace tensorlift::codemod {

llvm::StringSet<> DefinitionGraph::closure(Strings Names) {
  if (Seen.size() != Files.size() && !Names.empty())
    for (const SourceFile *File : llvm::make_first_range(Files))
      if (Seen.insert(File).second && File->Owner != Ownership::Foreign)
        for (const Generic &Definition : findGenerics(*File))
          for (const Token &T : Definition.Body)
            if (T.Kind == Token::Identifier && T.Role != Token::MacroParameter)
              Users[File->text(T)].insert(Definition.Name);

  llvm::StringSet<> Reached;
  while (!Names.empty()) {
    std::string Name = std::move(Names.back());
    Names.pop_back();
    if (auto It = Users.find(Name); Reached.insert(Name).second && It != Users.end())
      for (StringRef User : It->second.keys())
        Names.push_back(User.str());
  }
  return Reached;
}

const llvm::StringMap<unsigned> &UnreadText::unreadNames(const SourceFile &File) {
  auto [It, IsNew] = Names.try_emplace(&File);
  auto Merged = Files.find(&File);
  if (!IsNew || Merged == Files.end() || File.Owner == Ownership::Foreign)
    return It->second;
  const Outline &O = File.outline();
  std::vector<bool> IsUnread;
  IsUnread.reserve(O.Branches.size());
  for (const Branch &B : O.Branches)
    IsUnread.push_back(!Merged->second.isActive(B.Begin) && !isDisabled(File, B.Begin) &&
                       !isInVersionGuard(File, B.Begin, /*Active=*/false, Rules));
  for (const Token &T : O.Tokens)
    if (T.Kind == Token::Identifier && (T.Role == Token::Code || T.Role == Token::MacroBody) &&
        IsUnread[O.branchAt(T.Offset)])
      It->second.try_emplace(File.text(T), T.Offset);
  return It->second;
}

const std::string &UnreadText::useOf(const Strings &EnclosingDefinitions, const SourceFile &Home) {
  auto [It, IsNew] = Answers.try_emplace({&Home, EnclosingDefinitions});
  if (!IsNew)
    return It->second;
  std::set<const SourceFile *, ByPath> Together;
  for (const Parse &Parsed : Parses)
    if (llvm::is_contained(Parsed.TU.Reaches, &Home))
      Together.insert(Parsed.TU.Reaches.begin(), Parsed.TU.Reaches.end());
  llvm::StringSet<> Wanted = Graph.closure(EnclosingDefinitions);
  for (const SourceFile *File : Together) {
    std::set<unsigned> Offsets;
    for (const auto &[Name, Offset] : unreadNames(*File))
      if (Wanted.contains(Name))
        Offsets.insert(Offset);
    if (!Offsets.empty())
      return It->second = File->place(*Offsets.begin());
  }
  return It->second;
}

} // namespace tensorlift::codemod
