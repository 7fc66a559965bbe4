#include <thrust/functional.h>
