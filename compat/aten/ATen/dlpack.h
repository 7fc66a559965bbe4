#pragma once

#include <dlpack/dlpack.h>
