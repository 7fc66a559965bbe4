// The routes into PyTorch, and what happens where one is not safe.

// Headers that want to avoid ATen start like this.
namespace at {
class Tensor;
} // namespace at

#include "Operator.h"
#include "Schema.h"

#include <ATen/Dispatch_v2.h>
#include <torch/types.h>

#include <gmock/gmock.h>

#include <condition_variable>
#include <future>
#include <latch>
#include <mutex>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <semaphore>
#include <thread>
#include <unistd.h>

extern "C" int runCases(const char *filter) {
  testing::InitGoogleMock();
  GTEST_FLAG_SET(filter, filter);
  return RUN_ALL_TESTS();
}

namespace {

using namespace tensorlift::stable;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Made before `main`, when the codes of the dtypes must already be known.
const at::ScalarType kEarlyType = at::empty({1}, at::kShort).scalar_type();

float sumOnAnotherThread() {
  return std::async(std::launch::async, [] { return (at::ones({1}) + 2).item<float>(); }).get();
}

/// Waits for no file, since the usual ways to sleep release the GIL.
template <class Work>
void expectRefusalWhile(Work work) {
  std::atomic<bool> isDone = false;
  std::thread worker([&] {
    EXPECT_THAT([] { at::ones({1}) + 2; },
                ThrowsMessage<c10::Error>(HasSubstr("cannot get the GIL")));
    isDone = true;
  });
  for (; !isDone; poll(nullptr, 0, 10))
    work();
  worker.join();
}

TEST(Threads, AWorkerIsRefusedWhileItsCallerHoldsTheGil) {
  expectRefusalWhile([] {});
}

TEST(Threads, AWorkerIsRefusedWhileItsCallerOnlyLendsTheGil) {
  const at::Tensor large = at::ones({1 << 20});
  int calls = 20;
  expectRefusalWhile([&] {
    for (; calls > 0; --calls)
      large.add_(1);
  });
}

TEST(Threads, AWorkerCallsPythonWhileItsCallerWaits) {
  EXPECT_EQ(sumOnAnotherThread(), 3);

  std::packaged_task task(sumOnAnotherThread);
  std::future<float> sum = task.get_future();
  const std::jthread forFuture(std::move(task));
  EXPECT_EQ(sum.get(), 3);

  std::mutex mutex;
  std::condition_variable changed;
  at::Tensor result;
  const std::jthread forCondition([&] {
    const std::lock_guard lock(mutex);
    result = at::ones({1}) + 4;
    changed.notify_one();
  });
  std::unique_lock lock(mutex);
  changed.wait(lock, [&] { return result.defined(); });
  EXPECT_EQ(result.item<float>(), 5);
}

TEST(Threads, AWorkerCallsPythonWhileItsCallerPolls) {
  using namespace std::chrono_literals;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  const std::function<void()> pauses[] = {
      [] { std::this_thread::sleep_for(1ms); },
      [] { std::this_thread::yield(); },
      [] { usleep(1000); },
      [&] { std::condition_variable().wait_for(lock, 1ms); },
  };
  for (const auto &pause : pauses) {
    std::atomic<float> sum = 0;
    at::Tensor one = at::zeros({1}) + 1;
    const std::jthread worker([&] { sum = (std::exchange(one, {}) + 2).item<float>(); });
    while (sum == 0)
      pause();
    EXPECT_EQ(sum, 3);
  }
}

/// Starts a thread that calls Python and then `signal`, and waits for that.
template <class Signal, class Wait>
void expectWaitToEnd(Signal signal, Wait wait) {
  at::Tensor sum = at::zeros({1}) + 1;
  const std::jthread worker([&] {
    // By now the caller has stopped spinning, and sleeps.
    poll(nullptr, 0, 20);
    sum = sum + 2;
    signal();
  });
  wait();
  EXPECT_EQ(sum.item<float>(), 3);
}

TEST(Threads, AWorkerCallsPythonWhileItsCallerWaitsForAnAtomic) {
  std::latch latch(1);
  expectWaitToEnd([&] { latch.count_down(); }, [&] { latch.wait(); });
  std::binary_semaphore semaphore(0);
  expectWaitToEnd([&] { semaphore.release(); },
                  [&] { std::ignore = semaphore.try_acquire_for(std::chrono::minutes(1)); });
}

TEST(Threads, AWorkerCallsPythonWhileItsCallerWaitsAsCDoes) {
  sem_t semaphore;
  sem_init(&semaphore, 0, 0);
  expectWaitToEnd([&] { sem_post(&semaphore); }, [&] { sem_wait(&semaphore); });

  pthread_barrier_t barrier;
  pthread_barrier_init(&barrier, nullptr, 2);
  const auto meet = [&] { pthread_barrier_wait(&barrier); };
  expectWaitToEnd(meet, meet);

  at::Tensor sum = at::ones({1});
  const auto addTwo = [](void *tensor) -> void * {
    return &(*static_cast<at::Tensor *>(tensor) += 2);
  };
  pthread_t worker;
  ASSERT_EQ(pthread_create(&worker, nullptr, addTwo, &sum), 0);
  pthread_join(worker, nullptr);
  EXPECT_EQ(sum.item<float>(), 3);
}

TEST(Threads, AWorkerFreesATensorThatHasBeenThroughPython) {
  at::Tensor sum = at::ones({1}) + 2;
  std::thread([&] { sum = sum.neg(); }).join();
  EXPECT_EQ(sum.item<float>(), -3);
}

TEST(Blobs, TheDeleterOfANullPointerRuns) {
  int calls = 0;
  EXPECT_EQ(at::from_blob(nullptr, {0}, [&](void *) { ++calls; }).numel(), 0);
  EXPECT_EQ(calls, 1);
}

TEST(Threads, AWorkerCallsPythonOnceTheGilIsReleased) {
  const python::Unlock unlock;
  EXPECT_EQ(sumOnAnotherThread(), 3);
  EXPECT_EQ((at::ones({1}) + 3).item<float>(), 4);
}

TEST(Threads, TheDispatcherNeedsNoGil) {
  const at::Tensor t = at::zeros({2, 2});
  std::async(std::launch::async, [&] {
    t[1][0] = 5;
    t[0] = t[1] * t[1];
  }).get();
  EXPECT_EQ(t.sum().item<float>(), 30);
}

TEST(Schemas, AChangedOneIsRefused) {
  Operator fewer = {"aten::select", "int", "(Tensor self, int dim) -> Tensor", 210, 299, 0,
                    nullptr};
  EXPECT_THAT([&] { call<at::Tensor>(fewer, {at::ones({2}), int64_t{0}}); },
              ThrowsMessage<c10::Error>(HasSubstr("has changed that to aten::select.int(")));
}

TEST(Schemas, AMissingOneIsRefused) {
  Operator gone = {"aten::no_such_operator", "", "(Tensor self) -> Tensor", 210, 299, 0, nullptr};
  EXPECT_THAT([&] { call<at::Tensor>(gone, {at::ones({2})}); },
              ThrowsMessage<c10::NotImplementedError>(HasSubstr("does not have")));
}

TEST(Schemas, OnlyWhatACallerReliesOnCounts) {
  const Schema schema = Schema::parse(
      R"(f(Tensor(a -> *) x, SymInt[2] n=[1, 2], *, str s="), ") -> (Tensor(a)[] y, int))");
  EXPECT_EQ(schema, Schema::parse("(Tensor x, int[] n, *, str s) -> (Tensor[], int z)"));
  EXPECT_NE(schema, Schema::parse("(Tensor x, int[]? n, *, str s) -> (Tensor[], int)"));
  EXPECT_NE(schema, Schema::parse("(Tensor x, int[] n, str s) -> (Tensor[], int)"));
  EXPECT_NE(schema, Schema::parse("(Tensor x, int[] n, *, str s) -> Tensor[]"));
}

TEST(Python, TorchFunctionIsNotTriggered) {
  const auto loud = python::cast<at::Tensor>(python::torchAttr("loud_tensor"));
  at::Tensor out = loud;
  EXPECT_EQ((loud + 2).sum().item<float>(), 6);
  EXPECT_EQ(at::_foreach_add({loud}, 1)[0].sum().item<float>(), 4);
  EXPECT_EQ(at::add_out(out, at::ones({2}), at::zeros({2})).sum().item<float>(), 2);
  EXPECT_FALSE(loud.requires_grad());
  EXPECT_EQ(python::toPython(loud).get(), python::torchAttr("loud_tensor").get());
}

TEST(Python, AGeneratorIsUsed) {
  auto generator = python::cast<at::Generator>(python::torchAttr("Generator").call());
  generator.set_current_seed(7);
  const at::Tensor drawn = at::rand({4}, generator);
  at::manual_seed(7);
  EXPECT_TRUE(drawn.equal(at::rand({4})));
}

TEST(Python, AFailedCallIsNotRepeatedIfItWrites) {
  at::Tensor t = at::zeros({2});
  EXPECT_THROW(t.index_put_({at::tensor({0L, 5L})}, at::ones({2}), /*accumulate=*/true),
               c10::Error);
  EXPECT_LE(t[0].item<float>(), 1);
}

TEST(Tensors, ResultsFreeTheirMemory) {
  if (runningRelease() < 211)
    GTEST_SKIP() << "needs from_blob with a deleter";
  float memory[2] = {};
  bool isFreed = false;
  {
    const at::Tensor t = at::from_blob(memory, {2}, [&](void *) { isFreed = true; });
    t.add_(1).mul_(at::cat({t, t}).split(2)[1]).clamp_(t, t);
    EXPECT_THROW(t.view({3}), c10::Error);
    EXPECT_THROW(t + at::ones({3}), c10::Error);
  }
  EXPECT_TRUE(isFreed);
}

TEST(Tensors, CanBeMadeBeforeMain) { EXPECT_EQ(kEarlyType, at::kShort); }

TEST(Dispatch, TakesAnyListOfTypes) {
  const auto width = [](at::ScalarType type) {
    return AT_DISPATCH_V2(type, "width", AT_WRAP([&] { return sizeof(std::array<scalar_t, 2>); }),
                          AT_EXPAND(AT_ALL_TYPES_AND_COMPLEX), AT_EXPAND(AT_FLOAT8_TYPES),
                          at::kHalf);
  };
  EXPECT_EQ(width(at::kLong), 16U);
  EXPECT_EQ(width(at::kFloat8_e5m2), 2U);
  EXPECT_EQ(width(at::kHalf), 4U);
  EXPECT_THROW(width(at::kBool), c10::NotImplementedError);
}

} // namespace
