// `audit`.

#include "audit/Audit.h"
#include "driver/Commands.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

namespace tensorlift::codemod {
namespace {

enum ExitStatus { Stable, Unstable, BadInput };

constexpr size_t MaxListedSymbols = 8;
constexpr size_t MaxSymbolWidth = 96;

class AuditCommand : public Subcommand {
public:
  Synopsis synopsis() const override {
    return {
        .Name = "audit",
        .Operands = "FILE...",
        .AfterDashes = "",
        .Summary = "Tell whether a library or wheel needs only PyTorch's stable ABI",
        .Description = "Reads the symbols of each shared library, object, archive or wheel, and "
                       "names the oldest PyTorch that has them all. Nothing is loaded or run.\n"
                       "The exit status is 0 if all need only the stable ABI, 1 if one needs more, "
                       "and 2 if one cannot be read.",
        .Examples = {{"audit dist/*.whl", "Audit the wheels that a build has made"},
                     {"audit --verbose _C.so", "List every symbol that ties it to one release"}}};
  }

  Expected<int> run(const Arguments &Given) override {
    ExitStatus Status = Stable;
    for (const std::string &Path : Given.Operands) {
      Expected<std::vector<Binary>> Binaries = readTorchSymbols(Path);
      if (!Binaries) {
        llvm::outs().flush();
        llvm::WithColor::error() << printable(Path + ": " + toString(Binaries.takeError())) << '\n';
        Status = BadInput;
        continue;
      }
      Expected<Audit> Result = audit(*Binaries);
      if (!Result)
        return Result.takeError();
      print(*Result, Path, !Binaries->empty(), llvm::outs());
      if (!Result->Offenders.empty())
        Status = std::max(Status, Unstable);
    }
    return Status;
  }

private:
  void printSymbols(ArrayRef<std::string> Symbols, raw_ostream &Out) const {
    const ArrayRef<std::string> Listed = Verbose ? Symbols : Symbols.take_front(MaxListedSymbols);
    for (StringRef Symbol : Listed) {
      const StringRef Start = Verbose ? Symbol : Symbol.take_front(MaxSymbolWidth);
      Out << "  " << printable(Start) << (Start == Symbol ? "\n" : "...\n");
    }
    if (Listed.size() != Symbols.size())
      Out << "  and " << Symbols.size() - Listed.size() << " more that --verbose lists\n";
  }

  void print(const Audit &Result, StringRef Path, bool HasCode, raw_ostream &Out) const {
    for (const auto &[Member, Symbols] : Result.Offenders) {
      Out << printable(Path) << ": " << (Member.empty() ? "" : printable(Member) + " ") << "needs "
          << counted(Symbols.size(), "symbol") << " outside the stable ABI:\n";
      printSymbols(Symbols, Out);
    }
    if (!Result.Offenders.empty())
      return;
    Out << printable(Path) << ": ";
    if (!Result.Unknown.empty()) {
      Out << "needs only C functions, of which PyTorch " << Result.LastKnown << " lacks "
          << Result.Unknown.size() << "; a later release or another library must have:\n";
      printSymbols(Result.Unknown, Out);
    } else if (Result.Oldest.empty()) {
      Out << (HasCode ? "needs nothing of PyTorch\n" : "holds no compiled code\n");
    } else {
      Out << "needs only the stable ABI, of PyTorch " << Result.Oldest << " or later"
          << (Result.NewestSymbol.empty() ? "" : " (the first to have " + Result.NewestSymbol + ")")
          << '\n';
      for (const auto &[Symbol, Release] : Result.Wanted)
        Out << "  some calls may need PyTorch " << Release << " (the first to have " << Symbol
            << ")\n";
    }
  }

  cl::SubCommand Sub{"audit"};
  cl::opt<bool> Verbose{"verbose", cl::desc("List every symbol, in full"), cl::sub(Sub),
                        under(OptionGroup::Own)};
};

} // namespace

std::unique_ptr<Subcommand> makeAuditCommand() { return std::make_unique<AuditCommand>(); }

} // namespace tensorlift::codemod
