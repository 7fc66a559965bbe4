#include "edits/Patch.h"

#include "project/Git.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"

namespace tensorlift::codemod {
namespace {

constexpr size_t ContextLines = 3;

// A patch knows no line end but "\n", and a byte order mark is part of its first line.
size_t startOfLine(StringRef Text, size_t Offset) {
  return Text.take_front(Offset).rfind('\n') + 1;
}
size_t endOfLine(StringRef Text, size_t Offset) {
  return std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
}
size_t lineCount(StringRef Text) {
  return Text.count('\n') + (!Text.empty() && Text.back() != '\n');
}

/// Whole lines of the old text, and those of the new that take their place.
struct Block {
  size_t OldBegin, OldEnd, NewBegin, NewEnd;
};

std::vector<Block> changedLines(const Rewrite &R) {
  StringRef Old = R.oldText(), New = R.Text;
  auto EndsLine = [](StringRef Text, size_t End) { return End == 0 || Text[End - 1] == '\n'; };
  std::vector<Block> Blocks;
  for (const Rewrite::Change &C : R.Changes) {
    // Many changes on one long line must not each search for its ends.
    if (Blocks.empty() || Blocks.back().OldEnd <= C.Old.Begin)
      if (size_t Before = C.Old.Begin - startOfLine(Old, C.Old.Begin);
          Blocks.empty() || Blocks.back().OldEnd < C.Old.Begin - Before)
        Blocks.push_back({C.Old.Begin - Before, 0, C.New.Begin - Before, 0});
    Block &Last = Blocks.back();
    if (EndsLine(Old, C.Old.End) && EndsLine(New, C.New.End))
      Last.OldEnd = C.Old.End;
    else if (Last.OldEnd <= C.Old.End)
      Last.OldEnd = endOfLine(Old, C.Old.End);
    Last.NewEnd = C.New.End + (Last.OldEnd - C.Old.End);
  }
  return Blocks;
}

void printLines(char Mark, StringRef Lines, raw_ostream &Out) {
  while (!Lines.empty()) {
    StringRef Line = Lines.take_front(endOfLine(Lines, 0));
    Out << Mark << Line << (Line.ends_with("\n") ? "" : "\n\\ No newline at end of file\n");
    Lines = Lines.drop_front(Line.size());
  }
}

/// How many lines lie before an offset, so that the next hunk can count on from there.
struct Counted {
  size_t Offset = 0, Lines = 0;
};

void printHunk(const Rewrite &R, ArrayRef<Block> Blocks, Counted &InOld, Counted &InNew,
               raw_ostream &Out) {
  StringRef Old = R.oldText(), New = R.Text;
  size_t Begin = Blocks.front().OldBegin, End = Blocks.back().OldEnd;
  for (size_t I = 0; I != ContextLines; ++I) {
    Begin = Begin == 0 ? 0 : startOfLine(Old, Begin - 1);
    End = endOfLine(Old, End);
  }
  auto Extent = [](StringRef Text, Counted &Before, size_t From, size_t To) {
    Before = {From, Before.Lines + Text.slice(Before.Offset, From).count('\n')};
    size_t Lines = lineCount(Text.slice(From, To));
    return std::to_string(Before.Lines + (Lines != 0)) + "," + std::to_string(Lines);
  };
  Out << "@@ -" << Extent(Old, InOld, Begin, End) << " +"
      << Extent(New, InNew, Blocks.front().NewBegin - (Blocks.front().OldBegin - Begin),
                Blocks.back().NewEnd + (End - Blocks.back().OldEnd))
      << " @@\n";
  for (const Block &B : Blocks) {
    printLines(' ', Old.slice(Begin, B.OldBegin), Out);
    printLines('-', Old.slice(B.OldBegin, B.OldEnd), Out);
    printLines('+', New.slice(B.NewBegin, B.NewEnd), Out);
    Begin = B.OldEnd;
  }
  printLines(' ', Old.slice(Begin, End), Out);
}

/// Quotes a path as git does, where it has to be.
std::string quotePath(StringRef Path) {
  std::string Escaped;
  llvm::raw_string_ostream(Escaped).write_escaped(Path);
  if (Escaped != Path)
    return '"' + Escaped + '"';
  return Escaped;
}

void printName(StringRef Mark, StringRef Side, StringRef Path, raw_ostream &Out) {
  // Without the tab, `patch` would end the name at its first space.
  Out << Mark << (Path.empty() ? "/dev/null" : quotePath((Side + Path).str()))
      << (Path.contains(' ') ? "\t\n" : "\n");
}

void printGitHeader(const Rewrite &R, const std::string &Old, const std::string &New,
                    raw_ostream &Out) {
  Out << "diff --git " << quotePath("a/" + (Old.empty() ? New : Old)) << ' '
      << quotePath("b/" + (New.empty() ? Old : New)) << '\n';
  if (Old.empty())
    Out << "new file mode 100644\n";
  else if (New.empty())
    Out << "deleted file mode "
        << (llvm::sys::fs::can_execute(R.File->Path) ? "100755\n" : "100644\n");
  else if (Old != New)
    Out << "rename from " << quotePath(Old) << "\nrename to " << quotePath(New) << '\n';
}

} // namespace

std::string patchBase(ArrayRef<Rewrite> Rewrites, StringRef GivenPath) {
  auto HoldsAll = [&](StringRef Folder) {
    return llvm::all_of(Rewrites, [&](const Rewrite &R) {
      return (!R.File || isUnder(R.File->Path, Folder)) &&
             (R.Path.empty() || isUnder(R.Path, Folder));
    });
  };
  if (std::string Here = realPath("."); HoldsAll(Here))
    return Here;
  std::string Base = realPath(GivenPath);
  while (!isDirectory(Base) || !HoldsAll(Base))
    Base = parentPath(Base);
  return llvm::expectedToOptional(repositoryOf(Base)).value_or(Base);
}

void printPatch(ArrayRef<Rewrite> Rewrites, StringRef Base, raw_ostream &Out) {
  // After the header of a rename, a plain `---` line would be read as part of that header.
  bool NeedsGitHeaders = !llvm::all_of(Rewrites, std::mem_fn(&Rewrite::isInPlace));
  auto Relative = [&](StringRef Path) { return Path.substr(Base.rtrim('/').size() + 1).str(); };
  for (const Rewrite &R : Rewrites) {
    std::string Old = R.File ? Relative(R.File->Path) : "", New = Relative(R.Path);
    if (NeedsGitHeaders)
      printGitHeader(R, Old, New, Out);
    if (R.Changes.empty())
      continue;
    printName("--- ", "a/", Old, Out);
    printName("+++ ", "b/", New, Out);
    std::vector<Block> Blocks = changedLines(R);
    Counted InOld, InNew;
    for (ArrayRef<Block> Rest = Blocks; !Rest.empty();) {
      size_t Count = 1;
      while (Count != Rest.size() &&
             lineCount(R.oldText().slice(Rest[Count - 1].OldEnd, Rest[Count].OldBegin)) <=
                 2 * ContextLines)
        ++Count;
      printHunk(R, Rest.take_front(Count), InOld, InNew, Out);
      Rest = Rest.drop_front(Count);
    }
  }
}

} // namespace tensorlift::codemod
