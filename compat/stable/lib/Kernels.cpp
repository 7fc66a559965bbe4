// Turns a kernel into the plain function that the shim calls.
#include "Kernels.h"

#include <tensorlift/stable/DispatchModes.h>

#include <atomic>

namespace pybind11 {

/// PyTorch calls an operator from pybind11, which lets an exception of this class choose its Python
/// class. This repeats pybind11's declaration. If PyTorch ever has another class, the
/// exception is still a `runtime_error`.
class [[gnu::visibility("default")]] builtin_exception : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
  virtual void set_error() const = 0;
};

} // namespace pybind11

namespace tensorlift::stable {
namespace {

template <class Exception>
struct RaisedAs final : pybind11::builtin_exception {
  using builtin_exception::builtin_exception;
  void set_error() const override { python::setError(Exception(what())); }
};

struct Registered {
  std::string name;
  std::unique_ptr<Kernel> kernel;
  bool isComposite;
  std::atomic<bool> isChecked = false;
};

/// At the first call, since a kernel can be registered before its schema is, and since an
/// exception while a library loads would end the process.
void checkSchema(const Registered &entry, uint64_t arguments, uint64_t results) {
  const Signature signature = entry.kernel->signature();
  if (const std::optional<std::string> schema = findSchema(entry.name))
    signature.checkAgainst(*schema);
  TORCH_CHECK(arguments == signature.parameters.size() && results == signature.results.size(),
              "the schema of ", entry.name, " does not match the C++ function, which is ",
              signature.str())
}

// The shim passes a kernel nothing to tell it from another, so each gets a function of its own.
constexpr size_t kMaxKernels = 2048;
Registered *registered[kMaxKernels];
std::atomic<size_t> registeredCount = 0;

/// PyTorch does not know our exceptions, so they leave as ones that it gives the same class.
[[gnu::noinline]] void call(StableIValue *stack, uint64_t arguments, uint64_t results,
                            size_t index) try {
  Registered &entry = *registered[index];
  if (!entry.isChecked.load(std::memory_order_relaxed)) {
    checkSchema(entry, arguments, results);
    entry.isChecked = true;
  }
  std::optional<DispatchModeScope> scope;
  if (entry.isComposite)
    scope.emplace();
  entry.kernel->call(stack);
} catch (const IndexError &error) {
  throw std::out_of_range(error.what());
} catch (const ValueError &error) {
  throw RaisedAs<ValueError>(error.what());
} catch (const TypeError &error) {
  throw RaisedAs<TypeError>(error.what());
} catch (const NotImplementedError &error) {
  throw RaisedAs<NotImplementedError>(error.what());
} catch (const OutOfMemoryError &error) {
  throw RaisedAs<OutOfMemoryError>(error.what());
} catch (const c10::LinAlgError &error) {
  throw RaisedAs<c10::LinAlgError>(error.what());
}

template <size_t kIndex>
void callAt(StableIValue *stack, uint64_t arguments, uint64_t results) {
  call(stack, arguments, results, kIndex);
}

template <size_t... kIndex>
BoxedFunction functionAt(size_t index, std::index_sequence<kIndex...>) {
  static constexpr BoxedFunction functions[] = {callAt<kIndex>...};
  return functions[index];
}

} // namespace

BoxedFunction boxedFunctionFor(std::string name, c10::DispatchKey key,
                               std::unique_ptr<Kernel> kernel) {
  const size_t index = registeredCount++;
  TORCH_CHECK(index < kMaxKernels, "on the stable ABI, one library can register only ", kMaxKernels,
              " kernels")
  registered[index] =
      new Registered{std::move(name), std::move(kernel), key >= c10::DispatchKey::BackendSelect};
  return functionAt(index, std::make_index_sequence<kMaxKernels>());
}

} // namespace tensorlift::stable
