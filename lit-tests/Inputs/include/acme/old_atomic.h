#pragma once

#include <acme/atomic.h>
