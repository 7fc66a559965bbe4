#include "findings/Fix.h"

namespace tensorlift::codemod {

Use Use::ofToken(const SourceFile &File, unsigned Offset, const Rule &R) {
  const Token *There = File.outline().tokenAt(Offset);
  return {&File, Offset, There ? There->Length : 1, &R};
}

bool UseEdits::removes(unsigned At) const {
  auto Cuts = [&](const Edit &E) { return ByteRange{E.Offset, E.end()}.contains(At); };
  auto Copies = [&](const Edit &E) {
    return llvm::any_of(E.Pieces, [&](const Piece &P) {
      return ByteRange{P.CopyOffset, P.CopyOffset + P.CopyLength}.contains(At);
    });
  };
  return llvm::any_of(Edits, Cuts) && llvm::none_of(Edits, Copies);
}

} // namespace tensorlift::codemod
