#include "Operator.h"

#include <algorithm>

namespace tensorlift::stable {
namespace {

bool needsPython(const Argument &argument) {
  return argument.type->needsPython && argument.type->needsPython(argument.value);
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
