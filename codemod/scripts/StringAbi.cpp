#include "scripts/StringAbi.h"

#include "flags/Standards.h"

namespace tensorlift::codemod {

std::vector<OutdatedSetting> findWrongAbi(const Script &S, const Variables &Known, bool Needed) {
  // A flag, or a pair in `define_macros`.
  static const std::string Start = (StringAbiMacro + "(=|[\"'][ \t\r\n]*,[ \t\r\n]*)[\"']?").str();
  static const llvm::Regex Definition("(" + Start + "([01]))([^0-9]|$)"),
      Lead(Start + "( *\\+ *)?$"), Query("\\._GLIBCXX_USE_CXX11_ABI|with_cxx11_abi");
  const std::string Code = S.withoutProse();
  // A script that asks the library for its ABI has a branch for each answer.
  if (Query.match(Code))
    return {};

  const StringRef Right = Needed ? "1" : "0", Wrong = Needed ? "0" : "1";
  std::vector<OutdatedSetting> Found;
  bool SetsRight = false;
  for (const Groups &Match : findAll(Definition, Code)) {
    OutdatedSetting Setting = changedSetting(Code, Match[1], Match[3], Right);
    if (S.roleOf(S.indexAt(Setting.Offset)) != Script::Role::Sets)
      continue;
    Setting.Old = (StringAbiMacro + "=" + Wrong).str();
    Setting.New = (StringAbiMacro + "=" + Right).str();
    SetsRight |= Match[3] == Right;
    if (Match[3] == Wrong)
      Found.push_back(std::move(Setting));
  }
  for (const Assignment &Value : Known.assignmentsIn(S)) {
    if ((Value.Value != Right && Value.Value != Wrong) || Value.Name.ends_with(StringAbiMacro))
      continue;
    const Variables::Flow Flow = Known.flowsAfter(Value, Lead);
    SetsRight |= Flow != Variables::Flow::Never && Value.Value == Right;
    if (Flow == Variables::Flow::Never || Value.Value == Right)
      continue;
    const OutdatedSetting Setting = changedSetting(S.File.Text, Value.Value, Value.Value, Right);
    Found.push_back(
        Flow == Variables::Flow::Always
            ? Setting
            : refusedSetting(Setting, Value.Name + " is the ABI, and has other uses too"));
  }
  // One script may ask for another, as setup.py does for CMake.
  if (SetsRight && llvm::any_of(Known.scripts(), [](const Script &Other) {
        return Query.match(Other.withoutProse());
      }))
    return {};
  if (SetsRight)
    for (OutdatedSetting &Setting : Found)
      Setting = refusedSetting(Setting, "the script chooses between both ABIs; make sure that it "
                                        "takes the other");
  return Found;
}

std::vector<OutdatedSetting> findWrongAbi(const SourceFile &Code, bool Needed) {
  std::vector<OutdatedSetting> Found;
  for (const Directive &D : Code.outline().Directives) {
    if (D.Kind != Directive::Define || D.Name != StringAbiMacro)
      continue;
    const StringRef Definition = StringRef(Code.Text).slice(D.NameOffset, D.End);
    if (const StringRef Value = Definition.substr(D.Name.size()).trim();
        Value == (Needed ? "0" : "1"))
      Found.push_back(changedSetting(Code.Text, Definition, Value, Needed ? "1" : "0"));
  }
  return Found;
}

} // namespace tensorlift::codemod
