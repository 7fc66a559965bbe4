#pragma once

#include <cstdio>
#include <cstdlib>

/// Fails the run, whatever the build type.
#define REQUIRE(condition)                                                                         \
  ((condition)                                                                                     \
       ? void()                                                                                    \
       : (std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), std::abort()))
