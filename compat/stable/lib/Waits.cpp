// Releases the GIL while the extension is blocked by another thread.
//
// pybind11 calls a function with the GIL held, which does no harm while ATen needs none. Here the
// other thread may need it, and often inside PyTorch, where it cannot give up: to free a tensor
// that has been through Python, or to return from `a + b` with a lock held. So each function below
// stands in for one of the compiler's runtime, and does the same without the GIL.
//
// The stand-ins are hidden, and so take only the calls of this binary. The linker drops those that
// it does not call. They are weak, so that a runtime which is linked statically can replace them.
#include "CPython.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdarg>
#include <ctime>
#include <dlfcn.h>
#include <functional>
#include <limits>
#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <tuple>

// NOLINTBEGIN(bugprone-macro-parentheses, misc-use-internal-linkage)

#define TENSORLIFT_LIST(...) __VA_ARGS__

#define TENSORLIFT_HIDE(Result, name, symbol, ...)                                                 \
  [[gnu::weak, gnu::visibility("hidden")]] Result name(__VA_ARGS__) __asm__(symbol);

/// Starts a definition that can call `name##Original`. That is looked up as the binary loads: a
/// static initialiser may join a thread, and `dlsym` there would wait for the loading to end.
#define TENSORLIFT_STAND_IN(Result, name, symbol, ...)                                             \
  TENSORLIFT_HIDE(Result, name, symbol, __VA_ARGS__)                                               \
  static constinit Original<decltype(name)> name##Original{symbol};                                \
  [[gnu::constructor(101)]] static void name##Find() { name##Original.find(); }                    \
  Result name(__VA_ARGS__)

namespace tensorlift::stable::python {
namespace {

/// The function that a stand-in hides.
template <class Function>
struct Original {
  void *find() {
    if (!address)
      address = dlsym(RTLD_DEFAULT, symbol);
    return address;
  }

  template <class... Arguments>
  auto operator()(Arguments... arguments) {
    TORCH_CHECK(find() != nullptr, "no library in this process has ", symbol)
    return reinterpret_cast<Function *>(address.load())(arguments...);
  }

  const char *symbol;
  std::atomic<void *> address = nullptr;
};

/// An OpenMP region, for which the thread that starts it gives up the GIL.
template <class... Ids>
struct Region {
  /// What each of its threads calls. The runtime puts `Ids` in front of the region.
  static void run(Ids... ids, void *self) {
    const auto &region = *static_cast<const Region *>(self);
    const Worker worker(region.canWait);
    region.body(ids...);
  }

  std::function<void(Ids...)> body;
  bool canWait = Gil::canWait();
  Unlock unlock = {};
};

template <class Lock>
int acquire(Lock *lock, int (*tryLock)(Lock *), int (*lockUntil)(Lock *, const timespec *)) {
  if (const int status = tryLock(lock); status != EBUSY)
    return status;
  const Unlock unlock;
  constexpr timespec never = {std::numeric_limits<time_t>::max(), 0};
  return lockUntil(lock, &never);
}

} // namespace

// Every binary has these two, and so the stand-ins, whatever the order of its libraries.

Unlock::Unlock() : thread_(Gil::isHeld() ? PyEval_SaveThread() : nullptr) {}

Unlock::~Unlock() {
  if (thread_)
    PyEval_RestoreThread(thread_);
}

// Waiting for a thread's work: to join it, for a condition or a future, or in a loop that polls.

#define TENSORLIFT_WAIT(Result, name, symbol, parameters, arguments)                               \
  TENSORLIFT_STAND_IN(Result, name, symbol, TENSORLIFT_LIST parameters) {                          \
    const Unlock unlock;                                                                           \
    return name##Original arguments;                                                               \
  }
#define TENSORLIFT_FUTURE_WAIT(name, method)                                                       \
  TENSORLIFT_WAIT(bool, name,                                                                      \
                  "_ZNSt28__atomic_futex_unsigned_base" method                                     \
                  "EPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEE"                                 \
                  "NS2_IlS3_ILl1ELl1000000000EEEE",                                                \
                  (void *self, unsigned *state, unsigned value, bool hasLimit,                     \
                   std::chrono::seconds seconds, std::chrono::nanoseconds rest),                   \
                  (self, state, value, hasLimit, seconds, rest))

TENSORLIFT_WAIT(void, join, "_ZNSt6thread4joinEv", (void *thread), (thread))
TENSORLIFT_WAIT(void, waitForCondition, "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE",
                (void *condition, void *lock), (condition, lock))
TENSORLIFT_WAIT(int, waitForConditionUntil, "pthread_cond_timedwait",
                (void *condition, void *lock, const timespec *time), (condition, lock, time))
TENSORLIFT_WAIT(int, waitForConditionOnClock, "pthread_cond_clockwait",
                (void *condition, void *lock, clockid_t clock, const timespec *time),
                (condition, lock, clock, time))
TENSORLIFT_FUTURE_WAIT(waitForFuture, "19_M_futex_wait_until")
TENSORLIFT_FUTURE_WAIT(waitForFutureSteadily, "26_M_futex_wait_until_steady")
TENSORLIFT_WAIT(int, sleepFor, "nanosleep", (const timespec *time, timespec *rest), (time, rest))
TENSORLIFT_WAIT(int, yield, "sched_yield", (), ())

// The same in C.

TENSORLIFT_WAIT(int, joinInC, "pthread_join", (pthread_t thread, void **result), (thread, result))
TENSORLIFT_WAIT(int, waitForConditionInC, "pthread_cond_wait", (void *condition, void *lock),
                (condition, lock))
TENSORLIFT_WAIT(int, waitAtBarrier, "pthread_barrier_wait", (void *barrier), (barrier))
TENSORLIFT_WAIT(int, waitForSemaphore, "sem_wait", (void *semaphore), (semaphore))
TENSORLIFT_WAIT(int, waitForSemaphoreUntil, "sem_timedwait",
                (void *semaphore, const timespec *time), (semaphore, time))
TENSORLIFT_WAIT(int, sleepMicroseconds, "usleep", (unsigned count), (count))
TENSORLIFT_WAIT(unsigned, sleepSeconds, "sleep", (unsigned count), (count))

// `std::atomic::wait`, and so latches, barriers and semaphores. No system call takes more words.
TENSORLIFT_STAND_IN(long, systemCall, "syscall", long number, long a, long b, long c, long d,
                    long e, long f) {
  const long command = b & FUTEX_CMD_MASK;
  std::optional<Unlock> unlock;
  if (number == SYS_futex && (command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET))
    unlock.emplace();
  return systemCallOriginal(number, a, b, c, d, e, f);
}

// From version 16 on, libstdc++ makes that call itself.
using WaitResult = std::array<uint64_t, 2>;
TENSORLIFT_WAIT(WaitResult, waitForAtomic, "_ZNSt8__detail11__wait_implEPKvRNS_16__wait_args_baseE",
                (const void *address, void *state), (address, state))
TENSORLIFT_WAIT(WaitResult, waitForAtomicUntil,
                "_ZNSt8__detail17__wait_until_implEPKvRNS_16__wait_args_baseE"
                "RKNSt6chrono8durationIlSt5ratioILl1ELl1000000000EEEE",
                (const void *address, void *state, const void *time), (address, state, time))

// Waiting for a lock. One that is free is taken as usual.

#define TENSORLIFT_LOCK(name, Lock, prefix, mode)                                                  \
  TENSORLIFT_HIDE(int, name, #prefix #mode, Lock *)                                                \
  int name(Lock *lock) { return acquire(lock, prefix##try##mode, prefix##timed##mode); }
TENSORLIFT_LOCK(lockMutex, pthread_mutex_t, pthread_mutex_, lock)
TENSORLIFT_LOCK(lockToRead, pthread_rwlock_t, pthread_rwlock_, rdlock)
TENSORLIFT_LOCK(lockToWrite, pthread_rwlock_t, pthread_rwlock_, wrlock)

TENSORLIFT_STAND_IN(int, acquireGuard, "__cxa_guard_acquire", char *guard) {
  // The second byte says that a thread is initialising the static variable.
  std::optional<Unlock> unlock;
  if (std::atomic_ref(guard[1]).load() != 0)
    unlock.emplace();
  return acquireGuardOriginal(guard);
}

TENSORLIFT_STAND_IN(int, callOnce, "pthread_once", pthread_once_t *flag, void (*routine)()) {
  // The lowest bit says that a thread is in the routine.
  if ((std::atomic_ref(*flag).load() & 1) == 0 || !Gil::isHeld())
    return callOnceOriginal(flag, routine);
  // If it throws there, this thread runs it, and must have the GIL as it did on entry.
  thread_local void (*retry)();
  retry = routine;
  const Unlock unlock;
  return callOnceOriginal(flag, [] {
    const Gil gil("call_once");
    retry();
  });
}

// `#pragma omp critical` in GCC and in Clang, and OpenMP's locks.
TENSORLIFT_WAIT(void, enterCritical, "GOMP_critical_start", (), ())
TENSORLIFT_WAIT(void, enterNamedCritical, "GOMP_critical_name_start", (void *name), (name))
TENSORLIFT_WAIT(void, enterCriticalOfClang, "__kmpc_critical",
                (void *place, int thread, void *name), (place, thread, name))
TENSORLIFT_WAIT(void, setLock, "omp_set_lock", (void *lock), (lock))
TENSORLIFT_WAIT(void, setNestedLock, "omp_set_nest_lock", (void *lock), (lock))

// `#pragma omp parallel`. GCC calls the first of these, or another if the work is known in advance.

#define TENSORLIFT_REGION(name, parameters, arguments)                                             \
  TENSORLIFT_STAND_IN(void, name, "GOMP_" #name, void (*body)(void *), void *data,                 \
                      unsigned threads, TENSORLIFT_LIST parameters) {                              \
    Region<> region{[=] { body(data); }};                                                          \
    name##Original(Region<>::run, &region, threads, TENSORLIFT_LIST arguments);                    \
  }
#define TENSORLIFT_CHUNKED_LOOP(schedule)                                                          \
  TENSORLIFT_REGION(parallel_loop_##schedule,                                                      \
                    (long begin, long end, long step, long chunk, unsigned flags),                 \
                    (begin, end, step, chunk, flags))
#define TENSORLIFT_LOOP(schedule)                                                                  \
  TENSORLIFT_REGION(parallel_loop_##schedule, (long begin, long end, long step, unsigned flags),   \
                    (begin, end, step, flags))
TENSORLIFT_REGION(parallel, (unsigned flags), (flags))
TENSORLIFT_REGION(parallel_sections, (unsigned count, unsigned flags), (count, flags))
TENSORLIFT_CHUNKED_LOOP(dynamic)
TENSORLIFT_CHUNKED_LOOP(guided)
TENSORLIFT_CHUNKED_LOOP(nonmonotonic_dynamic)
TENSORLIFT_CHUNKED_LOOP(nonmonotonic_guided)
TENSORLIFT_LOOP(runtime)
TENSORLIFT_LOOP(nonmonotonic_runtime)
TENSORLIFT_LOOP(maybe_nonmonotonic_runtime)

// Clang passes one word for each variable that the region uses. The body ignores any more.
TENSORLIFT_STAND_IN(void, forkCall, "__kmpc_fork_call", void *place, int count,
                    void (*body)(int *, int *, ...), ...) {
  std::array<void *, 128> words = {};
  TORCH_CHECK(std::cmp_less_equal(count, words.size()), "on the stable ABI, an OpenMP region that ",
              "Clang compiles can use only ", words.size(), " variables")
  va_list given;
  va_start(given, body);
  std::generate_n(words.begin(), count, [&] { return va_arg(given, void *); });
  va_end(given);

  Region<int *, int *> region{[&](int *thread, int *bound) {
    std::apply([&](auto... each) { body(thread, bound, each...); }, words);
  }};
  forkCallOriginal(place, 1, reinterpret_cast<decltype(body)>(region.run), &region);
}

} // namespace tensorlift::stable::python

// NOLINTEND(bugprone-macro-parentheses, misc-use-internal-linkage)
