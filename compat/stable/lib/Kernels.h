// The two ways in which PyTorch comes to call a kernel. A `name` is `namespace::name.overload`.
#pragma once

#include <c10/core/DispatchKey.h>
#include <tensorlift/stable/Python.h>
#include <tensorlift/stable/library/Kernel.h>

namespace tensorlift::stable {

using BoxedFunction = void (*)(StableIValue *stack, uint64_t arguments, uint64_t results);

/// The plain function that the shim asks for. It keeps `kernel` for the rest of the process.
BoxedFunction boxedFunctionFor(std::string name, c10::DispatchKey key,
                               std::unique_ptr<Kernel> kernel);

/// The registration lasts for the rest of the process.
void registerThroughPython(const std::string &name, const char *key,
                           std::unique_ptr<Kernel> kernel);

/// The operator's schema, if this binary defined it or Python can be asked.
std::optional<std::string> findSchema(const std::string &name);
/// Needs the GIL.
python::Object pythonSchema(std::string_view name);

} // namespace tensorlift::stable
