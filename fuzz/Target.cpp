#include "Target.h"

/// LLVM's allocators poison memory in the code that is inlined here, and its library never
/// unpoisons.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char *__asan_default_options() { return "allow_user_poisoning=0"; }

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  // The readers are always given text that ends in a null.
  tensorlift::codemod::fuzz(std::string(Data, Data + Size));
  return 0;
}
