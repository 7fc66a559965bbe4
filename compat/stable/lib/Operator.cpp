#include "Operator.h"

#include "Schema.h"

#include <algorithm>
#include <list>

namespace tensorlift::stable {
namespace {

bool needsPython(const Argument &argument) {
  return argument.type->needsPython && argument.type->needsPython(argument.value);
}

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

/// A call with effects may have had some before it failed, so it is repeated only on copies.
[[noreturn]] void throwAsPythonWould(Operator &op, ArrayRef<Argument> arguments) {
  const std::optional<std::string> text = shimErrorText();
  const Schema schema = Schema::parse(op.schema);
  std::optional<ScratchArguments> scratch;
  try {
    // What neither returns nor writes anything, such as `_backward`, has other effects.
    if (!schema.results.empty() ||
        std::ranges::any_of(schema.parameters, &Schema::Parameter::isWritten))
      scratch.emplace(schema, arguments);
    if (scratch)
      invokeThroughPython(op, scratch->all, {});
  } catch (const Error &error) {
    if (scratch && (!text || *text == error.what()))
      throw;
  }
  throwShimError(text);
}

} // namespace

void invoke(Operator &op, ArrayRef<Argument> arguments, ArrayRef<Result> results) {
  assert(arguments.size() <= kMaxStack && results.size() <= kMaxStack);
  if (!op.isVerified.load(std::memory_order_relaxed))
    verifySchema(op);
  if (op.flags & Operator::kPythonOnly || std::ranges::any_of(arguments, needsPython))
    return invokeThroughPython(op, arguments, results);

  StableIValue stack[kMaxStack];
  for (size_t i = 0; i < arguments.size(); ++i)
    stack[i] = arguments[i].type->box(arguments[i].value);
  if (torch_call_dispatcher(op.name, op.overload, stack, kAbiVersion) != 0) {
    // The shim drops the class of the error, and before 2.13 its text. Python keeps both.
    if (!python::Gil::canWait())
      throwShimError();
    if (op.flags & Operator::kHasEffects)
      throwAsPythonWould(op, arguments);
    return invokeThroughPython(op, arguments, results);
  }
  for (size_t i = 0; i < results.size(); ++i)
    results[i].type->unbox(stack[i], results[i].value);
}

template <>
void call(Operator &op, std::initializer_list<Argument> arguments) {
  invoke(op, arguments, {});
}

template <>
at::Tensor call(Operator &op, std::initializer_list<Argument> arguments) {
  at::Tensor result;
  if (!op.shim || !op.shim(arguments.begin(), result))
    invoke(op, arguments, Result(&result));
  return result;
}

UnpackedOptions::UnpackedOptions(const TensorOptions &options)
    : dtype(options.has_dtype() ? std::optional(options.dtype().toScalarType()) : std::nullopt),
      layout(options.layout_opt()), device(options.device_opt()),
      pin_memory(options.pinned_memory_opt()) {}

UnpackedOptions::UnpackedOptions(const TensorOptions &options, std::optional<MemoryFormat> format)
    : UnpackedOptions(options) {
  TORCH_CHECK(!options.requires_grad(), "this operator cannot take options with "
                                        "requires_grad(true); use the factories of namespace torch")
  TORCH_CHECK(!format || !options.has_memory_format(),
              "the memory format is given both in the options and as an argument")
  memory_format = format ? format : options.memory_format_opt();
}

} // namespace tensorlift::stable
