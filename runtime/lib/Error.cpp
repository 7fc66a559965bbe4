#include <tensorlift/support/Error.h>

namespace tensorlift::detail {

std::string concatenate(std::initializer_list<Printable> parts) {
  std::ostringstream out;
  for (const Printable &part : parts)
    part.printTo(out, part.value);
  return out.str();
}

TENSORLIFT_ERROR_INSTANTIATIONS();

} // namespace tensorlift::detail
