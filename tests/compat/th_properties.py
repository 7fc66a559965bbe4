"""Compares TH's restored C API with a plain reference of what TH did, on seeded random programs.

Run it under `tensorlift exec`, in an empty folder. With --cuda it tests THC.
"""

# ruff: noqa: B905
import itertools
import math
import random
import sys
from pathlib import Path

from torch.utils.ffi import create_extension

CUDA = "--cuda" in sys.argv
TYPES = ["Byte", "Char", "Short", "Int", "Long", "Float", "Double"]
# The result and the parameters: a tensor, an integer, a number, or nothing.
SIGNATURES = {
    "new": "t",
    "newClone newContiguous newWithTensor": "tt",
    "newWithSize2d": "tii",
    "newSelect newTranspose": "ttii",
    "newNarrow newUnfold": "ttiii",
    "nDimension storageOffset nElement isContiguous": "it",
    "size stride": "iti",
    "isSameSizeAs isSetTo": "itt",
    "free retain zero": "-t",
    "resize1d": "-ti",
    "resize2d": "-tii",
    "resize3d": "-tiii",
    "resizeAs set squeeze copy": "-tt",
    "squeeze1d unsqueeze1d": "-tti",
    "select transpose": "-ttii",
    "narrow unfold": "-ttiii",
    "get1d": "nti",
    "get2d": "ntii",
    "set2d": "-tiin",
    "fill": "-tn",
    "add div": "-ttn",
    "cadd": "-ttnt",
    "cmax": "-ttt",
    "sumall maxall": "nt",
    "dot": "ntt",
    "addmm": "-tntntt",
}


def build():
    """Exposes the functions themselves, with tensors as opaque pointers."""
    spell = {"t": "void *", "i": "long ", "n": "double ", "-": "void "}
    functions = {}
    for kind in TYPES:
        prefix = "TH" + kind if not CUDA else "THCuda" + kind.replace("Float", "")
        state = ["state"] * CUDA
        for names, (result, *kinds) in SIGNATURES.items():
            parameters = ", ".join(f"{spell[k]}a{i}" for i, k in enumerate(kinds)) or "void"
            arguments = ", ".join(state + [f"a{i}" for i in range(len(kinds))])
            for name in names.split():
                call = f"{prefix}Tensor_{name}({arguments});"
                functions[f"{spell[result]}{kind}_{name}({parameters})"] = (
                    call if result == "-" else "return " + call
                )
        get = f"{prefix}Storage_get({', '.join(state + [f'(({prefix}Tensor *)t)->storage', 'i'])})"
        functions[f"double {kind}_stored(void *t, long i)"] = f"return {get};"
        for field in ("size", "stride"):
            functions[f"long {kind}_{field}Field(void *t, long d)"] = (
                f"return (({prefix}Tensor *)t)->{field}[d];"
            )
    Path("api.h").write_text("".join(f"{head};\n" for head in functions))
    start = "#include <THC/THC.h>\nextern THCState *state;\n" if CUDA else "#include <TH/TH.h>\n"
    Path("api.c").write_text(start + "".join(f"{h} {{ {b} }}\n" for h, b in functions.items()))
    create_extension("api", "api.h", ["api.c"], False, CUDA, extra_compile_args=["-O0"]).build()
    sys.path.insert(0, ".")
    return __import__("api")


class Refused(Exception):
    """TH raised an error."""


class Undefined(Exception):
    """The program would read what nothing has written, or write one element twice."""


def need(condition):
    if not condition:
        raise Refused


class Reference:
    """A tensor as TH documented it. None in the storage is an element that was never set."""

    def __init__(self):
        self.storage, self.offset, self.sizes, self.strides = None, 0, [], []

    def places(self):
        indices = itertools.product(*map(range, self.sizes)) if self.sizes else []
        return [self.offset + sum(i * s for i, s in zip(at, self.strides)) for at in indices]

    def values(self):
        values = [self.storage[place] for place in self.places()]
        if None in values:
            raise Undefined
        return values

    def write(self, values):
        if len({*self.places()}) != len(values) or any(not 0 <= v < 100 for v in values):
            raise Undefined
        for place, value in zip(self.places(), values):
            self.storage[place] = value

    def resize(self, *sizes):
        sizes = list(itertools.takewhile(lambda n: n > 0, sizes))
        if sizes == self.sizes:
            return
        self.sizes, self.strides = sizes, [math.prod(sizes[d + 1 :]) for d in range(len(sizes))]
        if sizes:
            self.storage = [] if self.storage is None else self.storage
            self.storage += [None] * (self.offset + math.prod(sizes) - len(self.storage))

    resize1d = resize2d = resize3d = resize

    def resizeAs(self, u):
        self.resize(*u.sizes)

    def set(self, u):
        self.storage, self.offset = u.storage, u.offset
        self.sizes, self.strides = [*u.sizes], [*u.strides]

    def narrow(self, u, d, first, n):
        need(first >= 0 and n > 0 and first + n <= u.size(d))
        self.set(u)
        self.offset += first * self.strides[d]
        self.sizes[d] = n

    def select(self, u, d, i):
        need(len(u.sizes) > 1)
        self.narrow(u, d, i, 1)
        del self.sizes[d], self.strides[d]

    def transpose(self, u, d, e):
        swapped = u.size(e), u.size(d), u.stride(e), u.stride(d)
        self.set(u)
        self.sizes[d], self.sizes[e], self.strides[d], self.strides[e] = swapped

    def unfold(self, u, d, n, step):
        need(n <= u.size(d) and step > 0)
        if n <= 0 or len(u.sizes) > 3:
            raise Undefined
        self.set(u)
        self.sizes.append(n)
        self.strides.append(self.strides[d])
        self.sizes[d] = (self.sizes[d] - n) // step + 1
        self.strides[d] *= step

    def squeeze(self, u):
        kept = [(n, s) for n, s in zip(u.sizes, u.strides) if n != 1] or [(1, 1)] * bool(u.sizes)
        self.set(u)
        self.sizes, self.strides = [n for n, _ in kept], [s for _, s in kept]

    def squeeze1d(self, u, d):
        goes = u.size(d) == 1 and len(u.sizes) > 1
        self.set(u)
        if goes:
            del self.sizes[d], self.strides[d]

    def unsqueeze1d(self, u, d):
        need(u.sizes and 0 <= d <= len(u.sizes))
        self.set(u)
        self.strides.insert(d, self.sizes[d] * self.strides[d] if d < len(self.sizes) else 1)
        self.sizes.insert(d, 1)

    def size(self, d):
        need(0 <= d < len(self.sizes))
        return self.sizes[d]

    def stride(self, d):
        self.size(d)
        return self.strides[d]

    def nElement(self):
        return len(self.places())

    def isContiguous(self):
        return self.places() == list(range(self.offset, self.offset + self.nElement()))

    def isSameSizeAs(self, u):
        return self.sizes == u.sizes

    def place(self, *at):
        need(len(at) == len(self.sizes) and all(0 <= i < n for i, n in zip(at, self.sizes)))
        return self.offset + sum(i * s for i, s in zip(at, self.strides))

    def get1d(self, *at):
        if (value := self.storage and self.storage[self.place(*at)]) is None and self.sizes:
            raise Undefined
        self.place(*at)
        return value

    get2d = get1d

    def set2d(self, i, j, value):
        place = self.place(i, j)
        self.storage[place] = value

    def fill(self, value):
        self.write([value] * self.nElement())

    def zero(self):
        self.fill(0)

    def pairs(self, u):
        need(self.nElement() == u.nElement())
        return list(zip(self.values(), u.values()))

    def copy(self, u):
        need(self.nElement() == u.nElement())
        self.write(u.values())

    def assign(self, like, values):
        self.resizeAs(like)
        self.write(values)

    def add(self, t, value):
        self.assign(t, [x + value for x in t.values()])

    def cadd(self, t, value, u):
        self.assign(t, [x + value * y for x, y in t.pairs(u)])

    def cmax(self, t, u):
        self.assign(t, [max(x, y) for x, y in t.pairs(u)])

    def sumall(self):
        return sum(self.values())

    def maxall(self):
        need(self.sizes)
        return max(self.values())

    def dot(self, u):
        return sum(x * y for x, y in self.pairs(u))

    def newClone(self):
        clone = Reference()
        clone.assign(self, self.values())
        return clone

    def newContiguous(self):
        return self if self.isContiguous() else self.newClone()

    def new(self, view, *arguments):
        result = Reference()
        view(result, self, *arguments)
        return result

    def newWithTensor(self):
        return self.new(Reference.set)

    def newSelect(self, *arguments):
        return self.new(Reference.select, *arguments)

    def newNarrow(self, *arguments):
        return self.new(Reference.narrow, *arguments)

    def newTranspose(self, *arguments):
        return self.new(Reference.transpose, *arguments)

    def newUnfold(self, *arguments):
        return self.new(Reference.unfold, *arguments)


class Library:
    def __init__(self, module, kind):
        self.module, self.kind = module, kind

    def __getattr__(self, name):
        return getattr(self.module, f"{self.kind}_{name}")


def compare(th, actual, expected):
    rank = range(th.nDimension(actual))
    assert [th.sizeField(actual, d) for d in rank] == expected.sizes
    assert [th.strideField(actual, d) for d in rank] == expected.strides
    assert not rank or th.storageOffset(actual) == expected.offset
    for place in expected.places():
        assert expected.storage[place] in (None, th.stored(actual, place))


def run_program(th, rng, ran):
    steps = [
        (n, s) for names, s in SIGNATURES.items() for n in names.split() if hasattr(Reference, n)
    ]
    pool = [(th.new(), Reference()) for _ in range(3)]
    for actual, expected in pool[1:]:
        sizes = [rng.randint(1, 3) for _ in range(3)]
        th.resize2d(actual, *sizes[:2])
        expected.resize(*sizes[:2])
        for at in itertools.product(*map(range, sizes[:2])):
            th.set2d(actual, *at, value := rng.randint(0, 9))
            expected.set2d(*at, value)
    for _ in range(25):
        name, (result, *kinds) = rng.choice([step for step in steps if step[0] != "new"])
        numbers = [-1, 0, 0, 0, 1, 1, 1, 2, 2, 3]
        given = [
            rng.choice(pool) if k == "t" else [rng.choice(numbers[k == "n" :])] * 2 for k in kinds
        ]
        function, arguments = getattr(th, name), [actual for actual, _ in given]
        try:
            wanted = getattr(Reference, name)(*(expected for _, expected in given))
        except Undefined:
            break
        except Refused:
            try:
                function(*arguments)
            except (RuntimeError, IndexError):
                continue
            raise AssertionError(f"{name} should have failed") from None
        got = function(*arguments)
        ran.add(name)
        if result == "t":
            pool.append((got, wanted))
        elif result != "-":
            assert got == wanted, (name, got, wanted)
        for actual, expected in pool:
            compare(th, actual, expected)
    for actual, _ in pool:
        th.free(actual)
    return {name for name, _ in steps} - {"new"}


def check_arithmetic(th):
    """Where the order of the arguments or the rounding differs from ATen's."""
    a, r = th.newWithSize2d(1, 1), th.new()
    th.fill(a, 7)
    th.div(r, a, 2)
    assert th.sumall(r) == (3.5 if th.kind in ("Float", "Double") else 3)
    if not CUDA or th.kind in ("Float", "Double"):
        th.addmm(r, 3, a, 2, a, a)
        assert th.sumall(r) == 3 * 7 + 2 * 7 * 7
    th.retain(a)
    th.free(a)
    assert th.get2d(a, 0, 0) == 7
    th.free(a)
    th.free(r)


module = build()
for kind in TYPES:
    th, ran = Library(module, kind), set()
    check_arithmetic(th)
    for seed in range(150):
        try:
            names = run_program(th, random.Random(f"{kind} {seed}"), ran)
        except AssertionError as error:
            raise AssertionError(f"{kind}, seed {seed}") from error
    assert ran == names, names - ran
print(f"{len(TYPES)} element types agree on {len(names)} functions")
