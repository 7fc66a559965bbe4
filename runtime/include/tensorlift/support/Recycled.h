#pragma once

#include <tensorlift/support/Macros.h>

#include <cstddef>
#include <new>
#include <utility>

namespace tensorlift {
namespace detail {

/// A few freed blocks of one size, for each thread. It is trivial, so that it is still there for
/// objects freed while the thread exits.
template <size_t Size>
class BlockCache {
public:
  static BlockCache &ofThisThread() {
    thread_local BlockCache cache{};
    return cache;
  }

  void *take() {
    if (TENSORLIFT_UNLIKELY(!first_))
      return ::operator new(Size);
    ++room_;
    return std::exchange(first_, first_->next);
  }

  void give(void *memory) {
    if (TENSORLIFT_UNLIKELY(room_ == 0) && !open())
      return ::operator delete(memory);
    first_ = ::new (memory) Block{first_};
    --room_;
  }

private:
  struct Block {
    Block *next;
  };

  struct Closer {
    ~Closer() {
      BlockCache &cache = ofThisThread();
      while (cache.first_)
        ::operator delete(cache.take());
      cache.room_ = 0;
    }
  };

  /// Makes room on first use. Returns false for a cache that is full or closed.
  __attribute__((noinline)) bool open() {
    if (std::exchange(opened_, true))
      return false;
    thread_local const Closer closer;
    room_ = 32;
    return true;
  }

  Block *first_;
  int room_;
  bool opened_;
};

} // namespace detail

/// A base that lets `T`, which must be final, reuse freed blocks. Otherwise `malloc` and `free` are
/// a fifth of the cost of a view.
template <class T>
class Recycled {
public:
  // Under AddressSanitizer every object goes back to the heap, so that misuse is still caught.
#ifndef TENSORLIFT_ADDRESS_SANITIZER
  static void *operator new(size_t) { return detail::BlockCache<sizeof(T)>::ofThisThread().take(); }
  static void operator delete(void *memory) noexcept {
    detail::BlockCache<sizeof(T)>::ofThisThread().give(memory);
  }
#endif

private:
  Recycled() = default;
  friend T;
};

} // namespace tensorlift
