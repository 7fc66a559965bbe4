#include "source/Declarations.h"

#include "llvm/ADT/Sequence.h"

namespace tensorlift::codemod {
namespace {

class DeclarationFinder {
public:
  DeclarationFinder(const SourceFile &File, StringRef Name) : File(File), Name(Name) {
    for (const Token &T : File.outline().Tokens)
      if (T.Role == Token::Code)
        Code.push_back(&T);
  }

  std::vector<Declaration> run() && {
    for (const Directive &D : File.outline().Directives)
      if (D.Kind == Directive::Define && D.Name == Name)
        Found.push_back({Declaration::Macro, {}});
    for (size_t I = 0; I < Code.size();)
      I = step(I);
    return std::move(Found);
  }

private:
  StringRef text(size_t I) const { return I < Code.size() ? File.text(*Code[I]) : ""; }
  bool statementHas(size_t End, StringRef Word) const {
    return llvm::any_of(llvm::seq(Statement, End), [&](size_t I) { return text(I) == Word; });
  }

  size_t partnerOf(size_t Open) const {
    const Token *Close = File.partnerOf(*Code[Open]);
    return Close ? llvm::lower_bound(Code, Close) - Code.begin() : Open;
  }

  void add(Declaration::KindTy Kind) { Found.push_back({Kind, Scope}); }

  void close() {
    if (!Depths.empty())
      Scope.resize(Depths.pop_back_val());
  }

  /// Returns the index after the `{` of a namespace, or after the name of an alias.
  size_t enterNamespace(size_t I) {
    bool IsInline = text(I - 1) == "inline";
    Depths.push_back(Scope.size());
    for (++I; !llvm::is_contained({"{", "=", ";", ""}, text(I)); ++I) {
      if (text(I) == Name)
        add(Declaration::Namespace);
      if (!IsInline && isIdentifier(text(I)) && text(I).upper() != text(I))
        Scope.push_back(text(I).str());
    }
    if (text(I) != "{")
      close();
    return Statement = I + 1;
  }

  void readEnumerators(size_t Open) {
    for (size_t I = Open + 1, End = partnerOf(Open); I < End; ++I)
      if (text(I) == Name && (I == Open + 1 || text(I - 1) == ","))
        add(Declaration::Entity);
  }

  void readName(size_t I) {
    StringRef Before = text(I - 1), After = text(I + 1);
    if (Before == "::" && text(Statement) == "using" && After == ";")
      return add(Declaration::UsingDeclaration);
    if (I == Statement || statementHas(I, "=") || statementHas(I, ":") || Before == "::")
      return;
    bool NamesClass = !statementHas(I, "typedef") &&
                      (statementHas(I, "class") || statementHas(I, "struct")) && After != "(";
    if (NamesClass ? llvm::is_contained({"{", ":", "final"}, After)
                   : llvm::is_contained({"(", "=", ";", "[", "{", ",", ":"}, After))
      add(Declaration::Entity);
  }

  size_t skipTemplateParameters(size_t I) {
    const Token *Close = File.closingAngle(*Code[I + 1]);
    return Statement = Close ? llvm::upper_bound(Code, Close) - Code.begin() : I + 1;
  }

  /// Reads the token at `I`, and returns the next one at namespace scope.
  size_t step(size_t I) {
    StringRef Text = text(I);
    if (Text == "namespace" && text(I - 1) != "using")
      return enterNamespace(I);
    if (Text == "template" && text(I + 1) == "<")
      return skipTemplateParameters(I);
    bool OpensLinkage = Text == "{" && text(I - 2) == "extern";
    bool IsNamespaceMacro = Text.contains("NAMESPACE") && Code[I]->Kind == Token::Identifier;
    if (OpensLinkage || (IsNamespaceMacro && Text.contains("BEGIN"))) {
      Depths.push_back(Scope.size());
      Scope.resize(Scope.size() + !OpensLinkage);
      return Statement = I + 1;
    }
    if (Text == "}" || (IsNamespaceMacro && Text.contains("END"))) {
      close();
      return Statement = I + 1;
    }
    if (Text == ";")
      return Statement = I + 1;
    if (Text == Name)
      readName(I);
    if (Text != "{")
      return (Text == "(" || Text == "[" ? partnerOf(I) : I) + 1;

    if (statementHas(I, "enum") && !statementHas(I, "class"))
      readEnumerators(I);
    // A function's body ends its declaration, and what follows a class's body is a declarator.
    Statement = partnerOf(I) + (statementHas(I, "typedef") ? 0 : 1);
    return partnerOf(I) + 1;
  }

  const SourceFile &File;
  StringRef Name;
  std::vector<const Token *> Code;
  /// Where the current declaration starts.
  size_t Statement = 0;
  Strings Scope;
  /// The size of `Scope` outside each open namespace or linkage specification.
  llvm::SmallVector<size_t> Depths;
  std::vector<Declaration> Found;
};

} // namespace

std::vector<Declaration> findDeclarations(const SourceFile &Header, StringRef Name) {
  return DeclarationFinder(Header, Name).run();
}

} // namespace tensorlift::codemod
