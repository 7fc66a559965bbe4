// The standard headers that PyTorch's tensor brings in, and on which some code relies. They take
// long to compile, so the compiler wrapper first tries without, by defining this macro.
#pragma once

#ifndef TENSORLIFT_LEAN_HEADERS
#include <algorithm>
#include <atomic>
#include <bitset>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <numeric>
#include <set>
#include <shared_mutex>
#include <typeindex>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#endif
