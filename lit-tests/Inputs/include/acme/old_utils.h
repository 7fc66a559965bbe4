#pragma once

#include <acme/atomic.h>
#include <acme/math.h>
