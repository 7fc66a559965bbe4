// Decides whether a thread may wait for the GIL.
//
// A thread of Python's may. Any other is usually one that a C++ function has started and now waits
// for, and if that function holds the GIL, the wait never ends. (Waits.cpp releases it for the
// common ways to wait.) Python cannot wait with a time limit, so a spare thread tries first, and is
// left behind if it does not come back.
#include "CPython.h"

#include <chrono>
#include <future>
#include <thread>

namespace tensorlift::stable::python {
namespace {

using namespace std::chrono_literals;

constexpr auto kPatience = 2s;

thread_local bool isWorker = false;

// The calls of threads that already held the GIL. PyTorch releases it during such a call, but the
// thread takes it back, so that is no sign that the GIL is free.
std::atomic<uint64_t> heldCallsBegun = 0, heldCallsEnded = 0;

/// Takes the GIL twice, since freeing a tensor also releases it for a moment.
bool gilIsFree() {
  const uint64_t ended = heldCallsEnded;
  PyGILState_Release(PyGILState_Ensure());
  std::this_thread::sleep_for(200us);
  if (!hasInterpreter())
    return false;
  PyGILState_Release(PyGILState_Ensure());
  return heldCallsBegun == ended;
}

bool waitUntilGilIsFree() {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (std::chrono::steady_clock::now() < deadline) {
    std::promise<bool> promise;
    std::future<bool> answer = promise.get_future();
    std::thread([promise = std::move(promise)]() mutable {
      promise.set_value(gilIsFree());
    }).detach();
    if (answer.wait_until(deadline) == std::future_status::ready && answer.get())
      return true;
  }
  return false;
}

} // namespace

// `PyGILState_Check` always says yes once the process has had a second interpreter.
bool Gil::isHeld() {
  const auto current =
      PyThreadState_GetUnchecked ? PyThreadState_GetUnchecked : _PyThreadState_UncheckedGet;
  const void *state = current ? current() : nullptr;
  return state != nullptr && state == PyGILState_GetThisThreadState();
}

bool Gil::isPythonThread() {
  return hasInterpreter() ? PyGILState_GetThisThreadState() != nullptr : isHeld();
}

bool Gil::canWait() { return isWorker || isPythonThread(); }

Gil::Gil(const char *purpose) : wasHeld_(isHeld()) {
  if (wasHeld_) {
    ++heldCallsBegun;
    return;
  }
  TORCH_CHECK(hasInterpreter(), purpose,
              " has to go through Python on PyTorch's stable ABI, and this process has no running "
              "Python interpreter")
  TORCH_CHECK(
      canWait() || waitUntilGilIsFree(), purpose,
      " has to go through Python on PyTorch's stable ABI, and this thread cannot get the GIL. "
      "Release the GIL in the thread that waits for this one, or use at::parallel_for")
  state_ = PyGILState_Ensure();
}

Gil::~Gil() {
  if (wasHeld_)
    ++heldCallsEnded;
  else
    PyGILState_Release(state_);
}

Worker::Worker(bool isSafe) : wasWorker_(std::exchange(isWorker, isWorker || isSafe)) {}
Worker::~Worker() { isWorker = wasWorker_; }

} // namespace tensorlift::stable::python
