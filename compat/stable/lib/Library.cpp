// Defines operators, and gives each kernel to the shim or to Python.
#include "Kernels.h"

#include <torch/library.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <mutex>

using namespace tensorlift::stable;

extern "C" {
TENSORLIFT_SHIM AOTITorchError aoti_torch_library_init_def(const char *ns, const char *file,
                                                           uint32_t line,
                                                           TorchLibraryOpaque **library);
TENSORLIFT_SHIM AOTITorchError aoti_torch_library_init_fragment(const char *ns, const char *file,
                                                                uint32_t line,
                                                                TorchLibraryOpaque **library);
TENSORLIFT_SHIM AOTITorchError aoti_torch_library_init_impl(const char *ns, const char *key,
                                                            const char *file, uint32_t line,
                                                            TorchLibraryOpaque **library);
TENSORLIFT_SHIM AOTITorchError aoti_torch_delete_library_object(TorchLibraryOpaque *library);
TENSORLIFT_SHIM AOTITorchError aoti_torch_library_def(TorchLibraryOpaque *library,
                                                      const char *schema);
TENSORLIFT_SHIM AOTITorchError torch_library_impl(TorchLibraryOpaque *library, const char *name,
                                                  BoxedFunction function, uint64_t version);

TENSORLIFT_NEWER_SHIM AOTITorchError torch_library_def_with_tags(TorchLibraryOpaque *library,
                                                                 const char *schema,
                                                                 const int32_t *tags,
                                                                 int32_t count);
TENSORLIFT_NEWER_SHIM AOTITorchError torch_library_set_python_module(TorchLibraryOpaque *library,
                                                                     const char *module,
                                                                     const char *context);
#define TENSORLIFT_TAG(name) TENSORLIFT_NEWER_SHIM int32_t torch_tag_##name();
TENSORLIFT_FORALL_TAGS(TENSORLIFT_TAG)
#undef TENSORLIFT_TAG
}

namespace {

const char *nameOf(c10::DispatchKey key) {
#define TENSORLIFT_KEY(name) #name,
  static constexpr const char *names[] = {TENSORLIFT_FORALL_DISPATCH_KEYS(TENSORLIFT_KEY)};
#undef TENSORLIFT_KEY
  return names[static_cast<size_t>(key)];
}

int32_t codeOf(at::Tag tag) {
#define TENSORLIFT_TAG(name) torch_tag_##name,
  int32_t (*const codes[])() = {TENSORLIFT_FORALL_TAGS(TENSORLIFT_TAG)};
#undef TENSORLIFT_TAG
  return codes[static_cast<size_t>(tag)]();
}

/// Whether torch.compile could give wrong results if it did not know of the tag. The others ask
/// for less than it does by default, or only describe.
bool restrictsCompiler(at::Tag tag) {
  return tag == at::Tag::cudagraph_unsafe || tag == at::Tag::nondeterministic_seeded ||
         tag == at::Tag::needs_contiguous_strides || tag == at::Tag::maybe_aliasing_or_mutating ||
         tag == at::Tag::inplace_view;
}

/// The schemas that this binary has defined, by the names of their operators.
struct Schemas {
  static Schemas &instance() {
    static auto &schemas = *new Schemas;
    return schemas;
  }

  std::mutex mutex;
  std::map<std::string, std::string> byName;
};

/// Names the parameters `_0`, `_1` and so on, as PyTorch does. PyTorch then assumes that the
/// operator may do anything, which the shim cannot ask for. So a function that returns nothing is
/// declared to write to its tensors, or TorchScript would drop the call.
std::string inferSchema(const std::string &name, Signature signature) {
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    std::string &parameter = signature.parameters[index];
    constexpr std::string_view tensor = "Tensor";
    if (signature.results.empty() && parameter.rfind(tensor, 0) == 0)
      parameter.insert(tensor.size(), c10::str("(a", index, "!)"));
    parameter += c10::str(" _", index);
  }
  for (size_t index = 0; index < signature.results.size(); ++index)
    signature.results[index] += c10::str(" _", index);
  return name + signature.str();
}

} // namespace

std::optional<std::string> tensorlift::stable::findSchema(const std::string &name) {
  {
    Schemas &schemas = Schemas::instance();
    const std::lock_guard lock(schemas.mutex);
    if (const auto found = schemas.byName.find(name); found != schemas.byName.end())
      return found->second;
  }
  try {
    const python::Gil gil("looking up a schema");
    return pythonSchema(name).str();
  } catch (const c10::Error &) {
    return std::nullopt;
  }
}

namespace torch {

CppFunction CppFunction::forKey(c10::DeviceType device) && {
  switch (device) {
#define TENSORLIFT_DEVICE(name)                                                                    \
  case c10::DeviceType::name:                                                                      \
    return std::move(*this).forKey(c10::DispatchKey::name);
    TENSORLIFT_DEVICE(CPU)
    TENSORLIFT_DEVICE(CUDA)
    TENSORLIFT_DEVICE(HIP)
    TENSORLIFT_DEVICE(Meta)
    TENSORLIFT_DEVICE(MPS)
    TENSORLIFT_DEVICE(XPU)
    TENSORLIFT_DEVICE(PrivateUse1)
#undef TENSORLIFT_DEVICE
  default:
    AT_ERROR("the device type ", device, " has no dispatch key");
  }
}

Library::Library(Kind kind, std::string name, std::optional<c10::DispatchKey> key, const char *file,
                 uint32_t line)
    : namespace_(std::move(name)), key_(key.value_or(c10::DispatchKey::CatchAll)), file_(file),
      line_(line) {
  handles_.push_back(open(kind, key_));
}

void Library::Close::operator()(TorchLibraryOpaque *library) const {
  aoti_torch_delete_library_object(library);
}

Library::Handle Library::open(Kind kind, c10::DispatchKey key) const {
  TorchLibraryOpaque *library = nullptr;
  if (kind == IMPL)
    check(aoti_torch_library_init_impl(namespace_.c_str(), nameOf(key), file_, line_, &library));
  else if (kind == DEF)
    check(aoti_torch_library_init_def(namespace_.c_str(), file_, line_, &library));
  else
    check(aoti_torch_library_init_fragment(namespace_.c_str(), file_, line_, &library));
  return Handle(library);
}

std::string Library::qualified(std::string_view nameOrSchema) const {
  std::string name;
  for (const unsigned char c : nameOrSchema.substr(0, nameOrSchema.find('(')))
    if (!std::isspace(c))
      name += static_cast<char>(c);
  return name.find("::") == std::string::npos ? namespace_ + "::" + name : name;
}

Library &Library::def(const std::string &schema, const std::vector<at::Tag> &tags) {
  if (!tags.empty() && torch_library_def_with_tags) {
    std::vector<int32_t> codes;
    std::transform(tags.begin(), tags.end(), std::back_inserter(codes), codeOf);
    check(torch_library_def_with_tags(handles_.front().get(), schema.c_str(), codes.data(),
                                      static_cast<int32_t>(codes.size())));
  } else {
    if (std::any_of(tags.begin(), tags.end(), restrictsCompiler))
      TORCH_WARN("torch.compile will not see the tags of ", qualified(schema),
                 ", since the stable ABI has tags only from PyTorch 2.12 on")
    check(aoti_torch_library_def(handles_.front().get(), schema.c_str()));
  }
  Schemas &schemas = Schemas::instance();
  const std::lock_guard lock(schemas.mutex);
  schemas.byName[qualified(schema)] = schema;
  return *this;
}

Library &Library::define(const std::string &nameOrSchema, CppFunction function,
                         const std::vector<at::Tag> &tags) {
  const bool isSchema = nameOrSchema.find('(') != std::string::npos;
  def(isSchema ? nameOrSchema : inferSchema(nameOrSchema, function.kernel_->signature()), tags);
  return implement(nameOrSchema, std::move(function));
}

Library &Library::implement(const std::string &name, CppFunction function) {
  const std::string fullName = qualified(name);
  if (function.kernel_->signature().needsPython()) {
    // An exception would end the process that is loading this library.
    try {
      registerThroughPython(fullName, nameOf(function.key_.value_or(key_)),
                            std::move(function.kernel_));
    } catch (const c10::Error &error) {
      TORCH_WARN("the kernel of ", fullName, " is not registered: ", error.what())
    }
    return *this;
  }

  TorchLibraryOpaque *library = handles_.front().get();
  if (function.key_)
    library = handles_.emplace_back(open(IMPL, *function.key_)).get();
  check(torch_library_impl(
      library, fullName.c_str(),
      boxedFunctionFor(fullName, function.key_.value_or(key_), std::move(function.kernel_)),
      kAbiVersion));
  return *this;
}

Library &Library::set_python_module(const char *module, const char *context) {
  if (torch_library_set_python_module)
    check(torch_library_set_python_module(handles_.front().get(), module, context));
  return *this;
}

} // namespace torch
