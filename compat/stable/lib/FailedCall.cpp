// Finds out which error an operator with effects has thrown, since the shim does not say.
//
// The call may have had some of its effects before it failed, so it is repeated only on copies.
#include "Operator.h"
#include "Schema.h"

#include <algorithm>
#include <list>

namespace tensorlift::stable {
namespace {

/// A tensor that may be written in the place of `tensor`, and that autograd judges alike.
at::Tensor scratchCopy(const at::Tensor &tensor) {
  if (!tensor.defined())
    return {};
  TORCH_CHECK(!tensor.has_storage() || tensor.nbytes() <= tensor.storage().nbytes(),
              "the copy of an expanded tensor could be huge")
  return tensor.is_leaf() ? tensor.detach().clone().set_requires_grad(tensor.requires_grad())
                          : tensor.clone();
}

/// The arguments of a call, with a copy in the place of each that it writes to.
class ScratchArguments {
public:
  ScratchArguments(const Schema &schema, ArrayRef<Argument> originals) : all(originals.vec()) {
    for (size_t i = 0; i < all.size(); ++i)
      if (schema.parameters[i].isWritten)
        all[i] = copy(all[i]);
  }

  std::vector<Argument> all;

private:
  Argument copy(Argument original) {
    std::vector<at::Tensor> &copies = tensors_.emplace_back();
    if (original.is<at::TensorList>()) {
      std::ranges::transform(original.as<at::TensorList>(), std::back_inserter(copies),
                             scratchCopy);
      return lists_.emplace_back(copies);
    }
    return copies.emplace_back(
        scratchCopy(original.is<at::Tensor>()
                        ? original.as<at::Tensor>()
                        : original.as<std::optional<at::Tensor>>().value_or(at::Tensor())));
  }

  std::list<std::vector<at::Tensor>> tensors_;
  std::list<at::TensorList> lists_;
};

} // namespace

void throwAsPythonWould(Operator &op, ArrayRef<Argument> arguments) {
  const std::optional<std::string> text = shimErrorText();
  const Schema schema = Schema::parse(op.schema);
  // What neither returns nor writes anything, such as `_backward`, has effects of another kind.
  if (schema.results.empty() &&
      std::ranges::none_of(schema.parameters, &Schema::Parameter::isWritten))
    throwShimError(text);

  std::optional<ScratchArguments> scratch;
  try {
    invokeThroughPython(op, scratch.emplace(schema, arguments).all, {});
  } catch (const Error &error) {
    // The copying can fail too, and the copies can fail in another way.
    if (scratch && (!text || *text == error.what()))
      throw;
  }
  throwShimError(text);
}

} // namespace tensorlift::stable
