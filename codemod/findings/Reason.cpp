#include "findings/Reason.h"

namespace tensorlift::codemod {

StringRef nameOf(Status S) {
  constexpr StringRef Names[] = {"fixable",    "manual",  "unresolved", "deliberate",
                                 "suppressed", "skipped", "ignored"};
  return Names[static_cast<size_t>(S)];
}

Status Reason::status() const {
  switch (Kind) {
  case NotSelected:
  case NotChanged:
  case OutOfReach:
    return Status::Ignored;
  case Suppressed:
    return Status::Suppressed;
  case Generated:
  case NotGiven:
  case NothingToMoveTo:
    return Status::Skipped;
  case KeptForOtherVersions:
  case OwnMacro:
    return Status::Deliberate;
  case NotParsed:
  case NotExpanded:
  case NoMeaning:
    return Status::Unresolved;
  case NoReplacement:
  case OnlyAdvice:
  case Ambiguous:
  case NoSafeEdit:
  case UnseenUse:
  case NeedsUnsafeFixes:
  case ChangesHandler:
  case FaultySuppression:
  case Overlap:
  case Unwritable:
  case FailedVerification:
  case NeedsShim:
  case AwaitsPort:
  case UnmetPrerequisite:
    return Status::Manual;
  }
  llvm_unreachable("unknown kind of reason");
}

} // namespace tensorlift::codemod
