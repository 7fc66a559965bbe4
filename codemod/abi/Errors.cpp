#include "abi/Errors.h"

namespace tensorlift::codemod {
namespace {

constexpr StringRef GeneralRule = "unsupported";

auto hardErrors(const Evidence &Result) {
  return llvm::make_filter_range(Result.Diagnostics, std::not_fn(&Diagnostic::Harmless));
}

class ErrorExplainer {
public:
  ErrorExplainer(ArrayRef<Finding> Legacy, const ObstacleContext &Context, Obstacles &Found)
      : Legacy(Legacy), Context(Context), Chosen(*Context.Tools.Chosen), Found(Found) {}

  void run(const ParseList &Parses) {
    std::vector<const Parse *> Doubtful;
    for (const Parse &Parsed : Parses) {
      if (Parsed.TU.Speculative || Parsed.Result.isComplete())
        continue;
      if (!Parsed.Result.Failure.empty() || lacksOtherLibrary(Parsed))
        Unexplained.insert(Parsed.TU.Main->Path);
      if (!Parsed.Result.Failure.empty())
        continue;
      if (!Chosen.isBypassedBy(Parsed.TU.Options.Macros) && explainAlone(Parsed))
        Found.Explained.insert(Parsed.TU.Main->Path);
      else if (Chosen.Installed && !lacksOtherLibrary(Parsed) && !Parsed.TU.Targets.empty())
        Doubtful.push_back(&Parsed);
      else
        Unexplained.insert(Parsed.TU.Main->Path);
    }
    for (auto [Parsed, Ordinary] : llvm::zip_equal(Doubtful, parseWithInstallation(Doubtful)))
      (explainBy(Ordinary, *Parsed) ? Found.Explained : Unexplained).insert(Parsed->TU.Main->Path);
    // A file may be parsed with several commands.
    std::erase_if(Found.Explained, [&](auto &Path) { return Unexplained.contains(Path); });
  }

private:
  bool lacksOwnHeader(const Diagnostic &Error, const Parse &Parsed) const {
    return llvm::any_of(Parsed.TU.Targets, [&](const Target *T) {
      return T->Library == Chosen.Library && T->hasHeaderPrefix(Error.MissingHeader);
    });
  }

  bool lacksOtherLibrary(const Parse &Parsed) const {
    return llvm::any_of(hardErrors(Parsed.Result), [&](const Diagnostic &Error) {
      return !Error.MissingHeader.empty() && !lacksOwnHeader(Error, Parsed);
    });
  }

  /// The nearest place that the user can change.
  Place placeOf(const Diagnostic &Error, const Parse &Parsed) const {
    for (const Place &Step : Error.Trail)
      if (Context.P.file(Step.Path).Owner == Ownership::Given)
        return Step;
    return {Parsed.TU.Main->Path, 0};
  }

  unsigned lineOf(const Place &Where) const {
    return Context.P.file(Where.Path).position(Where.Offset).Line;
  }

  void add(Finding F, const Parse &Witness) {
    F.Witnesses = {&Witness};
    Found.Findings.push_back(std::move(F));
  }

  /// Keeps the legacy use that the error is about, if there is one.
  bool blameLegacyUse(const Diagnostic &Error, const Parse &Parsed) {
    const Place Where = placeOf(Error, Parsed);
    const SourceFile &File = Context.P.file(Where.Path);
    for (const Finding &F : findingsIn(Legacy, File)) {
      const StringRef Name = StringRef(File.Text).substr(F.Offset, F.Length).trim("<>\"");
      if (F.isLegacyUse() && !F.Matched->isAdvisory() && llvm::is_contained(F.Witnesses, &Parsed) &&
          File.position(F.Offset).Line == lineOf(Where) &&
          (F.Matched->trigger().empty() || F.Matched->action<AddSemicolon>() ||
           StringRef(Error.Message).contains(("'" + Name + "'").str()))) {
        Found.Findings.push_back(F);
        return true;
      }
    }
    return false;
  }

  /// The back end words its refusals as "NAME has no THING: WHAT TO DO [PACK/RULE]".
  bool addRefusal(const Diagnostic &Error, const Parse &Parsed) {
    const StringRef Message = Error.Message;
    const auto [Text, Tag] = Message.substr(Message.find(Chosen.Name)).split(" [" + Chosen.Pack);
    if (!Tag.starts_with("/"))
      return false;
    const auto [Lack, Advice] = Text.split(": ");
    const Place Where = placeOf(Error, Parsed);
    if (Reported.emplace(Where.Path, std::to_string(lineOf(Where)) + Lack.str()).second)
      add(obstacleAt(Where, Tag.drop_front().split(']').first, Lack.str(), Advice.str(), Context),
          Parsed);
    return true;
  }

  void addLack(const Diagnostic &Error, const Parse &Parsed) {
    const Place Where = placeOf(Error, Parsed);
    if (!Reported.emplace(Where.Path, Error.Message).second)
      return;
    if (!Error.MissingHeader.empty())
      return add(obstacleAt(Where, "header",
                            "<" + Error.MissingHeader + "> is not available on " + Chosen.Name, "",
                            Context),
                 Parsed);
    const bool IsAbsent =
        !Error.Undeclared.empty() && !StringRef(Error.Message).starts_with("no matching");
    add(obstacleAt(Where, GeneralRule,
                   (IsAbsent ? "'" + Error.Undeclared + "' is not available"
                             : "this code does not compile") +
                       " on " + Chosen.Name,
                   Error.Message, Context),
        Parsed);
  }

  /// Whether the unit has an error whose cause is plain. Most of its other errors then follow from
  /// that one, apart from the names that a namespace lacks.
  bool explainAlone(const Parse &Parsed) {
    bool HasPlainCause = false;
    std::vector<const Diagnostic *> Absent;
    for (const Diagnostic &Error : hardErrors(Parsed.Result)) {
      if (addRefusal(Error, Parsed) || blameLegacyUse(Error, Parsed)) {
        HasPlainCause = true;
      } else if (lacksOwnHeader(Error, Parsed)) {
        addLack(Error, Parsed);
        HasPlainCause = true;
      } else if (!Error.InLibrary && StringRef(Error.Message).contains(" in namespace '")) {
        Absent.push_back(&Error);
      }
    }
    if (HasPlainCause && !Parsed.Result.missesHeader())
      for (const Diagnostic *Error : Absent)
        addLack(*Error, Parsed);
    return HasPlainCause;
  }

  /// An error is the back end's if the unit does not have it with the library's own headers.
  bool explainBy(const Evidence &Ordinary, const Parse &Parsed) {
    if (Chosen.isBypassedBy(Parsed.TU.Options.Macros) || !Ordinary.Failure.empty())
      return Ordinary.isComplete();
    std::set<Place> Shared;
    for (const Diagnostic &Error : hardErrors(Ordinary))
      Shared.insert(placeOf(Error, Parsed));
    bool AreAllExplained = true;
    std::set<std::pair<std::string, unsigned>> Lines;
    for (const Diagnostic &Error : hardErrors(Parsed.Result)) {
      const Place Where = placeOf(Error, Parsed);
      if (Shared.contains(Where))
        AreAllExplained = false;
      // The second error on a line is mostly an echo.
      else if (Lines.emplace(Where.Path, lineOf(Where)).second)
        addLack(Error, Parsed);
    }
    return AreAllExplained;
  }

  std::vector<Evidence> parseWithInstallation(ArrayRef<const Parse *> Parses) const {
    if (Parses.empty())
      return {};
    Toolchain Tools = Context.Tools;
    *std::ranges::find(Tools.Targets, Chosen.Library, &Target::Library) = *Chosen.Installed;
    std::vector<Unit> Units;
    for (const Parse *Parsed : Parses) {
      Unit &U = Units.emplace_back(Parsed->TU);
      for (const Target *&T : llvm::concat<const Target *>(U.Targets, U.Shimmed))
        T = &Tools.Targets[T - Context.Tools.Targets.data()];
      const unsigned Floor = Chosen.Installed->Standard;
      if (Floor && standardYear(U.Options.Standard) < 2000 + Floor)
        U.Options.Standard = "gnu++" + std::to_string(Floor);
    }
    ParseOptions Options = Context.Options;
    Options.AlwaysFull = false;
    return ParseScheduler(Context.P, Tools, Context.Rules, Options)
        .run(llvm::map_to_vector(Units, [](const Unit &U) { return ParseJob{&U}; }),
             "Comparing with " + Chosen.Library);
  }

  ArrayRef<Finding> Legacy;
  const ObstacleContext &Context;
  const BackEnd &Chosen;
  Obstacles &Found;
  std::set<std::string> Unexplained;
  /// Files and messages, since what a file lacks needs saying only once.
  std::set<std::pair<std::string, std::string>> Reported;
};

} // namespace

void explainErrors(const ParseList &Parses, ArrayRef<Finding> Legacy,
                   const ObstacleContext &Context, Obstacles &Found) {
  ErrorExplainer(Legacy, Context, Found).run(Parses);
}

Finding obstacleAt(const Place &Where, StringRef RuleName, std::string Message,
                   const std::string &Cause, const ObstacleContext &Context) {
  const std::string Prefix = Context.Tools.Chosen->Pack + "/";
  const Rule *Matched = Context.Rules.find(Prefix + RuleName.str());
  if (!Matched)
    Matched = Context.Rules.find(Prefix + GeneralRule.str());
  internalAssert(Matched, "the back end's pack has not been loaded");
  const SourceFile &File = Context.P.file(Where.Path);
  Finding F(Use::ofToken(File, Where.Offset, *Matched),
            reasonToSkip(File).value_or(
                Reason{Reason::NoSafeEdit, Cause.empty() ? Matched->Advice : Cause}));
  F.Message = std::move(Message);
  return F;
}

} // namespace tensorlift::codemod
