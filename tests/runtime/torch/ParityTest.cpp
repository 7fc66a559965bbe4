// Runs the same random operations here and in libtorch, in one process, and compares everything
// that can be observed. TENSORLIFT_PARITY_SEEDS sets the number of chains.
#include "../Helpers.h"

#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

namespace tensorlift::test {
namespace {

using Ints = std::vector<int64_t>;

// The enumerations have the same numbers in both libraries.
ScalarType typeFor(const Tensor &, ScalarType type) { return type; }
at::ScalarType typeFor(const at::Tensor &, ScalarType type) { return at::ScalarType(type); }
MemoryFormat formatFor(const Tensor &, MemoryFormat format) { return format; }
at::MemoryFormat formatFor(const at::Tensor &, MemoryFormat format) {
  return at::MemoryFormat(format);
}

template <class T>
std::string describe(const T &t) {
  return tensorlift::str("sizes ", t.sizes(), " strides ", t.strides(), " offset ",
                         t.storage_offset(), ' ', t.scalar_type(), " contiguous ",
                         t.is_contiguous(), " dense ", t.is_non_overlapping_and_dense(),
                         " storage ", t.storage().nbytes());
}

template <class T>
std::string bytesOf(const T &tensor) {
  return {static_cast<const char *>(tensor.storage().data()), tensor.storage().nbytes()};
}

template <class T>
void setBytes(const T &tensor, const std::string &bytes, size_t from = 0) {
  bytes.copy(static_cast<char *>(tensor.storage().mutable_data()) + from, bytes.size());
}

template <class Action>
bool refuses(const Action &action) {
  try {
    action();
  } catch (const Error &) {
    return true;
  } catch (const c10::Error &) {
    return true;
  } catch (const std::runtime_error &) {
    return true;
  }
  return false;
}

/// The same tensor in both libraries.
struct Twins {
  Tensor ours;
  at::Tensor theirs;

  Twins() = default;
  explicit Twins(const Tensor &contiguous)
      : ours(contiguous),
        theirs(at::empty(contiguous.sizes().vec(), at::ScalarType(contiguous.scalar_type()))) {
    setBytes(theirs, bytesOf(ours));
  }

  void expectSame() const {
    ASSERT_EQ(describe(ours), describe(theirs));
    ASSERT_EQ(bytesOf(ours), bytesOf(theirs)) << describe(ours);
  }
};

bool repeatsAnElement(const Tensor &tensor) {
  std::multiset<int64_t> offsets{0};
  for (int64_t d = 0; d < tensor.dim(); ++d)
    for (const int64_t offset : std::exchange(offsets, {}))
      for (int64_t i = 0; i < tensor.size(d); ++i)
        offsets.insert(offset + i * tensor.stride(d));
  return std::ranges::adjacent_find(offsets) != offsets.end();
}

/// Values stay in [0, 100], where every cast is defined in libtorch. Arguments are often invalid.
class Chain {
public:
  explicit Chain(unsigned seed) : random_(seed) { pool_.push_back(fresh(someSizes())); }

  int accepted = 0;
  int refused = 0;

  void step() {
    self_ = pool_[chance(70) ? pool_.size() - 1 : random_() % pool_.size()];
    SCOPED_TRACE("on " + describe(self_.ours));
    if (chance(65))
      view();
    else if (chance(50))
      duplicate();
    else
      write();
    self_.expectSame();
  }

private:
  int64_t between(int64_t low, int64_t high) {
    return std::uniform_int_distribution(low, high)(random_);
  }
  bool chance(int percent) { return between(0, 99) < percent; }
  ScalarType someType() { return allScalarTypes()[random_() % allScalarTypes().size()]; }
  MemoryFormat someFormat() { return static_cast<MemoryFormat>(between(0, chance(70) ? 1 : 3)); }

  int64_t someDim() {
    const int64_t rank = std::max<int64_t>(self_.ours.dim(), 1);
    return chance(90) ? between(-rank, rank - 1) : between(-rank - 2, rank + 1);
  }

  Ints someInts(int64_t count, int64_t low, int64_t high) {
    Ints values(count);
    for (int64_t &value : values)
      value = between(low, high);
    return values;
  }

  Ints someSizes() {
    const int64_t rank = between(0, 7);
    return someInts(rank, chance(10) ? 0 : 1, rank < 3 ? 20 : rank < 5 ? 4 : 2);
  }

  /// Usually a factorisation of the number of elements.
  Ints someShape() {
    Ints shape;
    int64_t rest = self_.ours.numel();
    for (int64_t tries = between(0, 6); tries > 0; --tries)
      if (const int64_t factor = between(1, 4); rest % factor == 0)
        rest /= shape.emplace_back(factor);
    if (rest != 1 || chance(50))
      shape.push_back(rest);
    std::ranges::shuffle(shape, random_);
    for (int64_t &size : shape)
      size = chance(10) ? -1 : chance(3) ? between(-2, 3) : size;
    return shape;
  }

  Twins fresh(const Ints &sizes) {
    const Tensor values = empty(sizes, kComplexFloat);
    for (int64_t i = 0; i < values.numel(); ++i)
      values.data_ptr<complex<float>>()[i] = {between(0, 1000) / 10.0F, between(0, 1) / 2.0F};
    return Twins(values.to(someType()));
  }

  /// Applies `operation(tensor, arguments...)` to both twins, and keeps the results if asked to.
  template <class Operation, class... Args>
  void apply(const char *name, bool keep, const Operation &operation, const Args &...args) {
    SCOPED_TRACE(name + testing::PrintToString(std::tuple(args...)));
    Twins result;
    const bool weRefuse = refuses([&] { result.ours = operation(self_.ours, args...); });
    ASSERT_EQ(weRefuse, refuses([&] { result.theirs = operation(self_.theirs, args...); }));
    ++(weRefuse ? refused : accepted);
    if (weRefuse)
      return;
    result.expectSame();
    ASSERT_EQ(result.ours.is_alias_of(self_.ours), result.theirs.is_alias_of(self_.theirs));
    ASSERT_EQ(result.ours.is_same(self_.ours), result.theirs.is_same(self_.theirs));
    if (keep && result.ours.numel() < 2000)
      pool_.push_back(result);
  }

#define CALL(method, ...)                                                                          \
  apply(#method, true, [](const auto &t, const auto &...args) {                                    \
    return t.method(args...);                                                                      \
  } __VA_OPT__(, ) __VA_ARGS__)

  void view() {
    const int64_t rank = self_.ours.dim();
    switch (between(0, 13)) {
    case 0:
      return CALL(view, someShape());
    case 1:
      return CALL(reshape, someShape());
    case 2:
      return CALL(select, someDim(), between(-3, 3));
    case 3:
      return CALL(slice, someDim(), between(-5, 2), between(-2, 20), between(0, 3));
    case 4:
      return CALL(narrow, someDim(), between(-3, 2), between(-1, 3));
    case 5:
      return CALL(transpose, someDim(), someDim());
    case 6: {
      Ints order(rank);
      std::iota(order.begin(), order.end(), chance(50) ? 0 : -rank);
      std::ranges::shuffle(order, random_);
      return CALL(permute, chance(85) ? order : someInts(between(0, rank + 1), -rank, rank));
    }
    case 7:
      return chance(50) ? CALL(squeeze) : CALL(t);
    case 8:
      return chance(50) ? CALL(squeeze, someDim()) : CALL(squeeze, Ints{someDim(), someDim()});
    case 9:
      return CALL(unsqueeze, between(-rank - 2, rank + 1));
    case 10: {
      Ints sizes = someInts(between(0, 2), chance(10) ? 0 : 1, 2);
      for (const int64_t size : self_.ours.sizes())
        sizes.push_back(chance(20) ? -1 : size == 1 || chance(5) ? between(0, 3) : size);
      return CALL(expand, sizes);
    }
    case 11: {
      const int64_t count = between(0, 3);
      return CALL(as_strided, someInts(count, 0, 4),
                  someInts(count + chance(3), chance(5) ? -1 : 0, 6), between(-1, 8));
    }
    case 12:
      return CALL(flatten, someDim(), someDim());
    default:
      // Not kept: reinterpreted bytes are values whose casts libtorch leaves undefined.
      return apply(
          "view", false, [](const auto &t, auto type) { return t.view(typeFor(t, type)); },
          someType());
    }
  }

  void duplicate() {
    switch (between(0, 2)) {
    case 0:
      return apply(
          "clone", true, [](const auto &t, auto f) { return t.clone(formatFor(t, f)); },
          someFormat());
    case 1:
      return apply(
          "contiguous", true, [](const auto &t, auto f) { return t.contiguous(formatFor(t, f)); },
          someFormat());
    default:
      return apply(
          "to", true, [](const auto &t, auto type) { return t.to(typeFor(t, type)); }, someType());
    }
  }

  void write() {
    switch (between(0, 4)) {
    case 0:
      return chance(80) ? CALL(fill_, between(0, 400) / 4.0) : CALL(zero_);
    case 1:
      return resize(chance(50) ? someShape() : someSizes());
    case 2:
      return copyFrom(pool_[random_() % pool_.size()]);
    default: {
      Ints sizes = self_.ours.sizes().slice(between(0, self_.ours.dim()) / 2).vec();
      for (int64_t &size : sizes)
        size = chance(15) ? between(1, 2) : size;
      return copyFrom(fresh(sizes));
    }
    }
  }
#undef CALL

  void resize(const Ints &sizes) {
    SCOPED_TRACE("resize_" + testing::PrintToString(sizes));
    const size_t before = self_.ours.storage().nbytes();
    const bool weRefuse = refuses([&] { self_.ours.resize_(sizes); });
    // libtorch's resize_ lets a negative size pass beside a zero, so its factory is asked instead.
    ASSERT_EQ(weRefuse, refuses([&] { at::empty(sizes); }));
    if (weRefuse)
      return;
    self_.theirs.resize_(sizes);
    ASSERT_EQ(describe(self_.ours), describe(self_.theirs));
    const std::string zeros(self_.ours.storage().nbytes() - before, '\0');
    setBytes(self_.ours, zeros, before);
    setBytes(self_.theirs, zeros, before);
  }

  void copyFrom(const Twins &source) {
    SCOPED_TRACE("copy_ from " + describe(source.ours));
    // Where libtorch cannot tell whether there is an overlap, it goes ahead and leaves whatever
    // comes out. So its verdict is taken from one try, and its values from a second.
    const std::string before = bytesOf(self_.theirs);
    const bool theyRefuse = refuses([&] { self_.theirs.copy_(source.theirs); });
    setBytes(self_.theirs, before);
    const bool weRefuse = refuses([&] { self_.ours.copy_(source.ours); });
    ++(weRefuse ? refused : accepted);

    const bool ontoItself = !weRefuse && self_.ours.numel() > 0 &&
                            self_.ours.const_data_ptr() == source.ours.const_data_ptr() &&
                            bytesOf(self_.ours) == before;
    if (ontoItself && (theyRefuse || repeatsAnElement(self_.ours)))
      return;
    ASSERT_EQ(weRefuse, theyRefuse || repeatsAnElement(self_.ours));
    if (!weRefuse)
      self_.theirs.copy_(source.theirs.clone());
  }

  std::mt19937 random_;
  std::vector<Twins> pool_;
  Twins self_;
};

class Parity : public testing::Test {
  // Casting a complex number to a real one would print a warning.
  struct : c10::WarningHandler {
    void process(const c10::Warning &) override {}
  } silence_;
  c10::WarningUtils::WarningHandlerGuard guard_{&silence_};
};

TEST_F(Parity, RandomChains) {
  const char *requested = std::getenv("TENSORLIFT_PARITY_SEEDS");
  const int seeds = requested ? std::stoi(requested) : 1000;
  int accepted = 0, refused = 0;
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(str("seed ", seed));
    Chain chain(seed);
    for (int step = 0; step < 30 && !HasFailure(); ++step)
      chain.step();
    accepted += chain.accepted;
    refused += chain.refused;
  }
  EXPECT_GT(accepted, 15 * seeds);
  EXPECT_GT(refused, 3 * seeds);
}

TEST_F(Parity, CastsRoundAndWrapAlike) {
  std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed)
  for (const ScalarType from : allScalarTypes()) {
    for (const ScalarType to : allScalarTypes()) {
      // From floating point to an integer, only values in range are defined.
      const bool bounded = !isIntegralType(from, true) && isIntegralType(to, false);
      const int bits =
          bounded ? std::min(8 * static_cast<int>(elementSize(to)) - 2, from == kHalf ? 15 : 62)
                  : 140;
      const Tensor seed = empty({1000}, isIntegralType(from, true) ? kLong : kDouble);
      for (int64_t i = 0; i < seed.numel(); ++i) {
        const double fraction =
            std::uniform_real_distribution(isSignedType(to) ? -1.0 : 0.0, 1.0)(random);
        if (seed.scalar_type() == kLong)
          seed[i] = static_cast<int64_t>(random()) >> (i % 64);
        else
          seed[i] = std::ldexp(fraction, std::uniform_int_distribution(-bits, bits)(random));
      }
      Twins twins(seed.to(from));
      twins.ours = twins.ours.to(to);
      twins.theirs = twins.theirs.to(at::ScalarType(to));
      EXPECT_TRUE(bytesOf(twins.ours) == bytesOf(twins.theirs)) << from << " to " << to;
    }
  }
}

TEST_F(Parity, FillRefusesTheSameValues) {
  const auto compare = [](auto value) {
    for (const ScalarType type : allScalarTypes()) {
      SCOPED_TRACE(str("fill_(", value, ") of ", type));
      const Twins twins(zeros({2}, type));
      EXPECT_EQ(refuses([&] { twins.ours.fill_(value); }),
                refuses([&] { twins.theirs.fill_(value); }));
      twins.expectSame();
    }
  };
  for (const int bits : {0, 7, 8, 15, 16, 31, 32, 62})
    for (const int64_t value : {(1L << bits) - 1, 1L << bits, (1L << bits) + 1})
      for (const int sign : {1, -1})
        compare(sign * value);
  for (const double value : {0.5, 1.0, 127.5, 128.0, 128.5, 129.0, 255.5, 256.0, 65504.0, 65505.0,
                             0x1p31, 0x1p63, 0x1p64, 1e39, HUGE_VAL})
    for (const int sign : {1, -1})
      compare(sign * value);
}

} // namespace
} // namespace tensorlift::test
