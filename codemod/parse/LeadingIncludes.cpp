#include "parse/LeadingIncludes.h"

#include "support/Files.h"
#include "units/Includes.h"

namespace tensorlift::codemod {

static bool fitsInQuotes(StringRef Path) { return Path.find_first_of("\"\r\n") == StringRef::npos; }

std::vector<const GuardedHeader *> outermost(ArrayRef<LeadingInclude> Steps) {
  std::vector<const GuardedHeader *> Headers;
  for (; !Steps.empty(); Steps = Steps.drop_back(std::min(Steps.size(), 1 + Steps.back().Nested)))
    Headers.insert(Headers.begin(), Steps.back().Header);
  return Headers;
}

LeadingIncludeFinder::Resolved LeadingIncludeFinder::findOwn(const SourceFile &File) {
  if (!Edited(File).outline().isGuarded() || !fitsInQuotes(File.Path))
    return {};
  auto [It, IsNew] = Headers.try_emplace('"' + File.Path + '"');
  if (IsNew)
    It->second = {It->first, includeClosure(File, Options, P).Files};
  return {&It->second, /*IsStandard=*/false, &File};
}

LeadingIncludeFinder::Resolved LeadingIncludeFinder::findInLibrary(const std::string &Name) {
  std::string Path = P.findHeader(LibraryDirs, Name);
  if (Path.empty())
    Path = P.findHeader(Tools.StandardDirs, Name);
  if (Path.empty())
    return {};
  // What `assert` does depends on where its header is included.
  if (!Tools.StandardDirs.empty() && parentPath(Path) == Tools.StandardDirs.front())
    if (!StringRef(Name).contains('.') && Name != "cassert")
      return {nullptr, /*IsStandard=*/true};
  if (!isReadOnce(P.file(Path).outline()))
    return {};
  std::string Spelling = "<" + Name + ">";
  return {&Headers.try_emplace(Spelling, Spelling).first->second};
}

ArrayRef<LeadingIncludeFinder::Resolved>
LeadingIncludeFinder::leadingIncludes(const SourceFile &File) {
  auto [It, IsNew] = Leads.try_emplace(&File);
  if (!IsNew)
    return It->second;
  const Outline &O = Edited(File).outline();
  for (const Directive &D : O.leadingDirectives()) {
    if (O.isPartOfGuard(D))
      continue;
    if (D.Kind != Directive::Include || D.Name.empty())
      break;
    const SourceFile *Own = resolveInclude(D, File, Options, P);
    It->second.push_back(Own ? findOwn(*Own) : findInLibrary(D.Name));
  }
  return It->second;
}

void LeadingIncludeFinder::descend(std::vector<const SourceFile *> &Open, LeadingIncludes &Steps) {
  for (const auto &[Header, IsStandard, Own] : leadingIncludes(*Open.back())) {
    if (IsStandard || std::ranges::count(Steps, Header, &LeadingInclude::Header) != 0)
      continue;
    // A header that includes an open file relies on that file's guard being set.
    if (!Header || std::ranges::find_first_of(Open, Header->Reaches) != Open.end())
      return;
    size_t Before = Steps.size();
    if (Own) {
      Open.push_back(Own);
      descend(Open, Steps);
      Open.pop_back();
    }
    Steps.push_back({Header, Steps.size() - Before});
  }
}

LeadingIncludes LeadingIncludeFinder::of(const SourceFile &Main) {
  LeadingIncludes Steps;
  std::vector<const SourceFile *> Open = {&Main};
  if (!fitsInQuotes(Main.Path))
    return Steps;
  if (StartsPrecompiled)
    Steps.push_back({&Headers[""], 0});
  descend(Open, Steps);
  return Steps;
}

ArrayRef<LeadingInclude> LeadingIncludeFinder::unaffectedBy(ArrayRef<std::string> Flags,
                                                            ArrayRef<LeadingInclude> Steps) const {
  for (StringRef Flag : Flags) {
    StringRef Macro = Flag.split('=').first;
    if (!Macro.consume_front("-D"))
      return {};
    auto Mentions = [&](const SourceFile *Original) {
      const SourceFile &File = Edited(*Original);
      return StringRef(File.Text).contains(Macro) &&
             llvm::any_of(File.outline().Tokens,
                          [&](const Token &T) { return File.text(T) == Macro; });
    };
    Steps = Steps.take_until(
        [&](const LeadingInclude &Step) { return llvm::any_of(Step.Header->Reaches, Mentions); });
  }
  return Steps;
}

} // namespace tensorlift::codemod
