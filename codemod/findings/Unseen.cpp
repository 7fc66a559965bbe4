#include "findings/Unseen.h"

#include "plan/Conditions.h"
#include "support/Files.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {

/// The tokens around `Offset`, up to the nearest semicolon or brace on either side.
static ArrayRef<Token> statementAt(const SourceFile &File, unsigned Offset) {
  auto Ends = [&](const Token &T) {
    return File.text(T) == ";" || depthChange(File.text(T), "{") != 0;
  };
  ArrayRef<Token> Before = File.outline().tokensIn(0, Offset),
                  After = File.outline().tokensIn(Offset, File.Text.size());
  return {llvm::find_if(llvm::reverse(Before), Ends).base(), llvm::find_if(After, Ends)};
}

static bool spells(const SourceFile &File, StringRef Name) {
  return llvm::any_of(File.outline().Tokens, [&](const Token &T) {
    return File.text(T) == Name && !isDisabled(File, T.Offset);
  });
}

/// Every operator goes by one name, since a statement spells its name in several tokens.
static StringRef keyOf(StringRef Name) { return Name.starts_with("operator") ? "operator" : Name; }

void UnseenDeclarations::add(const Use &At, Index &Out) {
  std::vector<StringRef> Names = {keyOf(lastComponent(Around.at(*At.File, At.Offset)))};
  for (const Token &T : statementAt(*At.File, At.Offset))
    if (T.Kind == Token::Identifier)
      Names.push_back(keyOf(At.File->text(T)));
  sortUnique(Names);
  for (StringRef Name : Names)
    Out.ByName[Name].push_back(At);
  if (llvm::is_contained(Names, "typedef") || llvm::is_contained(Names, "using"))
    Out.InAliases.push_back(At);
}

const UnseenDeclarations::Index &UnseenDeclarations::indexFor(const Rule &R) {
  auto [It, IsNew] = Indices.try_emplace(&R);
  if (!IsNew)
    return It->second;
  for (const Finding &F : Findings)
    if (F.is(Status::Unresolved) && F.OldSpelling == R.trigger())
      add(F, It->second);
  for (StringRef Path : llvm::make_filter_range(P.files(), isCode)) {
    const SourceFile &File = P.file(Path);
    if (File.Owner == Ownership::Given || !StringRef(File.Text).contains(R.trigger()))
      continue;
    for (const Token &T : File.outline().Tokens)
      if (Use At{&File, T.Offset, T.Length, &R};
          File.text(T) == R.trigger() && !findingAt(Findings, At) && !isDisabled(File, T.Offset))
        add(At, It->second);
  }
  return It->second;
}

std::vector<Use> UnseenDeclarations::of(StringRef Name, const Rule &R) {
  const Index &Known = indexFor(R);
  std::vector<Use> Uses = Known.ByName.lookup(keyOf(Name));
  llvm::copy_if(Known.InAliases, std::back_inserter(Uses),
                [&](const Use &At) { return spells(*At.File, keyOf(Name)); });
  return Uses;
}

std::vector<Use> findMentions(const SourceFile &Header, const Rule &R, const Project &P) {
  static const llvm::Regex Mention(R"(include(_next)?[ \t(]*[<"]([^>"]+))");
  std::vector<Use> Uses;
  llvm::SmallVector<StringRef> Groups;
  for (StringRef Path : llvm::make_filter_range(P.files(), isCode)) {
    const SourceFile &File = P.file(Path);
    StringRef Text = File.Text;
    if (!Text.contains(llvm::sys::path::filename(Header.Path)))
      continue;
    for (const Directive &D : File.outline().Directives)
      for (StringRef Rest = Text.slice(D.Begin, D.End); Mention.match(Rest, &Groups);
           Rest = Rest.substr(Groups[2].end() - Rest.begin())) {
        StringRef Name = Groups[2];
        if ((Name == R.subject() || realPath(joinPath(parentPath(Path), Name)) == Header.Path) &&
            !isDisabled(File, D.Begin))
          Uses.push_back({&File, static_cast<unsigned>(Name.begin() - Text.begin()),
                          static_cast<unsigned>(Name.size()), &R});
      }
  }
  return Uses;
}

} // namespace tensorlift::codemod
