#include "extensions/Layout.h"

#include "support/Text.h"

namespace tensorlift::codemod::extensions {
namespace {

using Nested = Editor::Nested;

class Renderer {
public:
  Renderer(const SourceFile &File, const Editor::Pending &Work, std::vector<Obstacle> &Obstacles)
      : File(File), Text(File.Text), Work(Work), Obstacles(Obstacles) {}

  std::vector<Edit> run() && {
    render({0, static_cast<unsigned>(Text.size())}, /*Shift=*/0);
    for (Edit &E : Flat)
      closeGap(E);
    return std::move(Flat);
  }

private:
  /// Appends the range with its edits made. Its lines after the first move `Shift` to the right.
  void render(ByteRange Range, int Shift) {
    unsigned Position = Range.Begin;
    for (const Nested &E : Work.Edits) {
      if (E.Offset < Range.Begin || E.end() > Range.End || llvm::is_contained(Open, &E))
        continue;
      if (E.Offset < Position) {
        if (E.end() > Position)
          Obstacles.push_back({File.Path, E.Offset, "two edits overlap"});
        continue;
      }
      copy({Position, E.Offset}, Shift);
      const size_t Start = Out.size();
      apply(E);
      if (Open.empty())
        record(E, Out.substr(Start));
      Position = E.end();
    }
    copy({Position, Range.End}, Shift);
  }

  void apply(const Nested &E) {
    Open.push_back(&E);
    keepComments(E);
    for (const Directive &D : File.outline().Directives)
      if (E.Offset <= D.Begin && D.Begin < E.end() && !copies(E, D.Begin))
        Obstacles.push_back({File.Path, D.Begin, "this directive is inside code that has to go"});
    std::optional<int> FirstColumn;
    for (const Piece &P : E.Pieces) {
      Out += P.Text;
      if (P.CopyLength == 0)
        continue;
      if (FirstColumn && StringRef(Out).ends_with(", ") && startsLine(P.CopyOffset)) {
        Out.pop_back();
        breakLine(P.CopyOffset, *FirstColumn);
      }
      FirstColumn = FirstColumn.value_or(column());
      render({P.CopyOffset, P.CopyOffset + P.CopyLength}, shiftFor(P, E));
    }
    Open.pop_back();
  }

  static bool copies(const Nested &E, unsigned At) {
    return llvm::any_of(E.Pieces, [&](const Piece &P) {
      return P.CopyOffset <= At && At < P.CopyOffset + P.CopyLength;
    });
  }

  /// How far the later lines of a copy have to move, to stay in line with its start.
  int shiftFor(const Piece &P, const Nested &E) const {
    const ArrayRef<Token> Code = File.outline().tokensIn(P.CopyOffset, P.CopyOffset + P.CopyLength);
    const Token *Next =
        llvm::find_if(Code.drop_front(!Code.empty()), std::mem_fn(&Token::StartsLine));
    if (Next == Code.end())
      return 0;
    if (File.text(Next[-1]) == "," &&
        File.enclosingBracket(*Next) == File.enclosingBracket(Code.front()))
      return column() - columnOf(Next->Offset);
    // A line that is only indented is not in line with anything.
    const bool IsAligned =
        startsLine(P.CopyOffset) || columnOf(Next->Offset) > columnOf(E.Offset) + 4;
    return IsAligned ? column() - columnOf(P.CopyOffset) : 0;
  }

  void copy(ByteRange Range, int Shift) {
    for (auto It = Work.MustGo.lower_bound(Range.Begin);
         It != Work.MustGo.end() && It->first < Range.End; ++It)
      Obstacles.push_back({File.Path, It->first, It->second});
    for (StringRef Rest = Text.slice(Range.Begin, Range.End); !Rest.empty();) {
      const StringRef Line = Rest.take_front(lineEnd(Rest, 0));
      Out += Line;
      Rest = Rest.drop_front(Line.size());
      const int Blanks = Rest.take_while([](char C) { return C == ' '; }).size();
      // A line that continues another may be inside a string.
      if (Blanks != 0 && Blanks + Shift > 0 && !Line.rtrim("\r\n").ends_with("\\")) {
        Out.append(Blanks + Shift, ' ');
        Rest = Rest.drop_front(Blanks);
      }
    }
  }

  /// Writes the comments from the text that the edit drops in front of it.
  void keepComments(const Nested &E) {
    const ArrayRef<Token> Tokens = File.outline().tokensIn(E.Offset, E.end() + 1);
    for (auto [Left, Right] : llvm::zip(Tokens, Tokens.drop_front(!Tokens.empty()))) {
      const StringRef Comment = Text.slice(Left.end(), Right.Offset).trim(" \t\r\n\\");
      if (Comment.empty() || copies(E, Left.end()))
        continue;
      const int Column = column();
      const bool TakesLines = Column == 0 && E.Offset != Tokens.front().Offset;
      Out += Text.slice(E.Offset, TakesLines ? Tokens.front().Offset : E.Offset);
      Out += Comment;
      if (TakesLines || Comment.contains("//"))
        breakLine(E.Offset, Column);
      else
        Out += ' ';
    }
  }

  void record(const Nested &E, const std::string &New) {
    if (Flat.empty() || Flat.back().end() != E.Offset)
      Flat.push_back({E.Offset, 0, {{}}});
    Flat.back().Length += E.Length;
    Flat.back().Pieces.front().Text += New;
  }

  /// Lines that go take the blank line above them along, if it would separate nothing any more.
  void closeGap(Edit &E) const {
    if (!E.Pieces.front().Text.empty() || E.Offset == 0 || lineBegin(Text, E.Offset) != E.Offset ||
        lineBegin(Text, E.end()) != E.end())
      return;
    const unsigned Above = lineBegin(Text, E.Offset - 1);
    const StringRef Below = lineAt(Text, E.end()).trim();
    if (Text.slice(Above, E.Offset).trim().empty() && (Below.empty() || Below == "}"))
      E = {Above, E.end() - Above, {{}}};
  }

  void breakLine(unsigned Near, int Column) {
    Out += lineEnding(Text, Near);
    Out.append(Column, ' ');
  }
  int column() const { return Out.size() - (Out.find_last_of("\r\n") + 1); }
  int columnOf(unsigned Offset) const { return Offset - lineBegin(Text, Offset); }
  bool startsLine(unsigned Offset) const {
    return Text.slice(lineBegin(Text, Offset), Offset).trim().empty() &&
           !File.outline().directiveAt(Offset);
  }

  const SourceFile &File;
  StringRef Text;
  const Editor::Pending &Work;
  std::vector<Obstacle> &Obstacles;
  /// The edits whose pieces are being written.
  std::vector<const Nested *> Open;
  std::string Out;
  std::vector<Edit> Flat;
};

} // namespace

std::vector<Edit> layOut(const SourceFile &File, Editor::Pending &Work,
                         std::vector<Obstacle> &Obstacles) {
  // The outer edit comes first.
  std::ranges::stable_sort(
      Work.Edits, {}, [](const Nested &E) { return std::tuple(E.Offset, ~E.Length, !E.Wraps); });
  return Renderer(File, Work, Obstacles).run();
}

} // namespace tensorlift::codemod::extensions
