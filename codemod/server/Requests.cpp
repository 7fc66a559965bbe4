#include "server/Requests.h"

#include "support/Text.h"

#include <set>

namespace tensorlift::codemod {
namespace {

/// For a client that wants its edits at once, each fix in a selection costs a verification.
constexpr size_t MaxFixesAtOnce = 20;

template <typename T>
Expected<T> field(const json::Value &Params, ArrayRef<StringRef> Keys) {
  const json::Value *Found = lookUp(Params, Keys);
  return lsp::MessageHandler::parse<T>(Found ? *Found : nullptr, Keys.back(), "in the request");
}

/// A cursor just after a name is still at it.
bool touches(const Annotation &A, size_t Begin, size_t End) {
  return A.Where.Begin <= End && Begin <= A.Where.End;
}

/// Kinds form a tree: "source" takes in "source.fixAll".
bool isWanted(StringRef Kind, const json::Value &Params) {
  const json::Value *Only = lookUp(Params, {"context", "only"});
  return !Only || !Only->getAsArray() ||
         llvm::any_of(*Only->getAsArray(), [&](const json::Value &Entry) {
           StringRef Rest = Kind, Parent = Entry.getAsString().value_or("");
           return Rest.consume_front(Parent) && (Parent.empty() || Rest.empty() || Rest[0] == '.');
         });
}

} // namespace

Answer Requests::hover(const json::Value &Params) {
  auto At = lsp::MessageHandler::parse<lsp::TextDocumentPositionParams>(Params, "hover", "request");
  if (!At)
    return At.takeError();
  const Document *Doc = Open.find(At->textDocument.uri);
  if (!Doc)
    return json::Value(nullptr);
  if (!Doc->Analysed)
    return std::nullopt;
  const Positions In(Doc->Text, Editor.Units);
  const size_t Offset = In.offsetOf(At->position);
  for (const Annotation &A : Doc->Analysed->Annotations)
    if (!A.Explanation.empty() && touches(A, Offset, Offset)) {
      lsp::Hover Result(In.rangeOf(A.Where.Begin, A.Where.End));
      Result.contents = {Editor.ShowsMarkdown ? lsp::MarkupKind::Markdown
                                              : lsp::MarkupKind::PlainText,
                         validUtf8(A.Explanation)};
      return toJSON(Result);
    }
  return json::Value(nullptr);
}

bool Requests::addFix(json::Object Action, const Document &Doc, const FixChoice &Chosen,
                      json::Array &Out) {
  if (Editor.ResolvesEdits) {
    Action["data"] = DeferredFix{Doc.Uri, static_cast<int64_t>(Open.revision()), Chosen};
  } else if (const Proposal *Fix = Open.propose(Doc, Chosen); !Fix) {
    return false;
  } else if (Expected<json::Value> Edit = makeWorkspaceEdit(*Fix, Doc, Open, Editor)) {
    Action["edit"] = std::move(*Edit);
  } else {
    llvm::handleAllErrors(Edit.takeError(), [&](const lsp::LSPError &Why) {
      Action["disabled"] = json::Object{{"reason", validUtf8(Why.message)}};
    });
    if (!Editor.ShowsDisabledActions)
      return true;
  }
  Out.push_back(std::move(Action));
  return true;
}

Answer Requests::codeActions(const json::Value &Params) {
  Expected<lsp::URIForFile> Uri = field<lsp::URIForFile>(Params, {"textDocument", "uri"});
  if (!Uri)
    return Uri.takeError();
  Expected<lsp::Range> Selection = field<lsp::Range>(Params, {"range"});
  if (!Selection)
    return Selection.takeError();
  const Document *Doc = Open.find(*Uri);
  if (!Doc)
    return json::Value(json::Array());
  if (!Doc->Analysed)
    return std::nullopt;

  const Positions In(Doc->Text, Editor.Units);
  const size_t Begin = In.offsetOf(Selection->start), End = In.offsetOf(Selection->end);
  ArrayRef<Annotation> All = Doc->Analysed->Annotations;
  auto Here = llvm::filter_to_vector(llvm::make_pointer_range(All),
                                     [&](const Annotation *A) { return touches(*A, Begin, End); });
  // A cursor elsewhere on the line will do.
  if (Here.empty())
    for (const Annotation &A : All)
      if (touches(A, lineBegin(Doc->Text, Begin), End) ||
          touches(A, Begin, std::max(End, Doc->Text.find_first_of("\r\n", End))))
        Here.push_back(&A);
  if (!isWanted(QuickFixKind, Params))
    Here.clear();
  auto QuickFix = [&](StringRef Title, const Annotation &A) {
    return json::Object{{"title", validUtf8(Title)},
                        {"kind", QuickFixKind},
                        {"diagnostics", json::Array{makeDiagnostic(A, In)}}};
  };

  json::Array Actions;
  bool IsReady = true;
  size_t Fixes = 0;
  for (const Annotation *A : Here)
    if (!A->FixTitle.empty() && (Editor.ResolvesEdits || ++Fixes <= MaxFixesAtOnce)) {
      json::Object Action = QuickFix(A->FixTitle, *A);
      Action["isPreferred"] = true;
      IsReady &= addFix(std::move(Action), *Doc, {A->Code, A->Where.Begin, A->SpansFiles}, Actions);
    }
  if (isWanted(FixAllKind, Params) && Doc->Analysed->offersFix())
    IsReady &= addFix(
        json::Object{{"title", "Fix all legacy uses in this file"}, {"kind", FixAllKind}}, *Doc,
        {.SpansFiles = llvm::any_of(All, std::mem_fn(&Annotation::SpansFiles))}, Actions);
  if (!IsReady)
    return std::nullopt;

  std::set<std::pair<StringRef, ByteRange>> Offered;
  for (const Annotation *A : Here)
    for (const auto &[Title, Change] : A->Suppressions)
      if (Offered.emplace(Title, Change.Old).second) {
        json::Object Action = QuickFix(Title, *A);
        const Proposal Comment{{{Doc->RealPath, Doc->RealPath, Doc->Text, {Change}}}};
        Action["edit"] = llvm::cantFail(makeWorkspaceEdit(Comment, *Doc, Open, Editor));
        Actions.push_back(std::move(Action));
      }
  return json::Value(std::move(Actions));
}

Answer Requests::resolveCodeAction(const json::Value &Action) {
  if (lookUp(Action, {"edit"}))
    return json::Value(Action);
  Expected<DeferredFix> Deferred = field<DeferredFix>(Action, {"data"});
  if (!Deferred)
    return Deferred.takeError();
  const Document *Doc = Open.find(Deferred->Uri);
  if (!Doc || static_cast<uint64_t>(Deferred->Revision) != Open.revision())
    return lspError(lsp::ErrorCode::ContentModified,
                    "the text has changed since the fix was offered");
  const Proposal *Fix = Open.propose(*Doc, Deferred->Chosen);
  if (!Fix)
    return std::nullopt;
  Expected<json::Value> Edit = makeWorkspaceEdit(*Fix, *Doc, Open, Editor);
  if (!Edit)
    return Edit.takeError();
  json::Object Resolved = *Action.getAsObject();
  Resolved["edit"] = std::move(*Edit);
  return json::Value(std::move(Resolved));
}

} // namespace tensorlift::codemod
