"""Compares TH's loops, in a generic file, with PyTorch's own indexing on seeded random views.

Run it under `tensorlift exec`, in an empty folder.
"""

import itertools
import random
import sys
import unittest
from pathlib import Path

import torch
from torch.utils.ffi import create_extension

TYPES = {
    "Byte": torch.uint8,
    "Char": torch.int8,
    "Short": torch.int16,
    "Int": torch.int32,
    "Long": torch.int64,
    "Float": torch.float32,
    "Double": torch.float64,
}
# Each takes the tensors a, b and c, and the number n.
BODIES = {
    "number": "TH_TENSOR_APPLY(real, a, if (++n % 3 == 0) continue; *a_data = n;)",
    "stop": """TH_TENSOR_APPLY(real, a,
        if (n-- == 0) { TH_TENSOR_APPLY_hasFinished = 1; break; } *a_data = 1;)""",
    "fillRuns": """TH_TENSOR_APPLY(real, a,
        for (int64_t i = 0; i < a_size; ++i) a_data[i * a_stride] = n++;
        a_data += a_size * a_stride; break;)""",
    "copy": "TH_TENSOR_APPLY2(real, a, real, b, *a_data = *b_data;)",
    "copyRuns": """TH_TENSOR_APPLY2(real, a, real, b,
        n = THMin(a_size - a_i, b_size - b_i);
        for (int i = 0; i < n; ++i) a_data[i * a_stride] = b_data[i * b_stride];
        a_i += n; b_i += n; a_data += n * a_stride; b_data += n * b_stride; break;)""",
    "add": "TH_TENSOR_APPLY3(real, a, real, b, real, c, *a_data = *b_data + *c_data;)",
    "numberSlices": """int next = 0; TH_TENSOR_DIM_APPLY(real, a, n,
        for (int64_t i = 0; i < a_size; ++i) a_data[i * a_stride] = next++;)""",
    "lastIndex": "TH_TENSOR_DIM_APPLY(real, a, n, *a_data = TH_TENSOR_DIM_APPLY_counter[1];)",
    "sum": """TH_TENSOR_DIM_APPLY2(real, a, real, b, n, accreal sum = 0;
        for (int64_t i = 0; i < b_size; ++i) sum += b_data[i * b_stride];
        *a_data = sum;)""",
    "ends": "TH_TENSOR_DIM_APPLY3(real, a, real, b, real, c, n, ENDS)",
    "checkedEnds": """TH_TENSOR_DIM_APPLY3(real, a, real, b, real, c, n,
        TH_TENSOR_DIM_APPLY3_SIZE_EQ_EXCEPT_DIM, ENDS)""",
    "uncheckedEnds": "TH_TENSOR_DIM_APPLY3(real, a, real, b, real, c, n, NO_CHECK, ENDS)",
    "limit": "THTensor_(zero)(a); THTensor_fastSet2d(a, 1, n, THInf);",
    "kind": """
#if defined(TH_REAL_IS_FLOAT) || defined(TH_REAL_IS_DOUBLE)
        THError(TH_CONCAT_STRING_3(Real, /, accreal));
#endif
        """,
}
SOURCE = """#include <TH/TH.h>
#define NO_CHECK(a, b, c, along)
#define ENDS real x = b_data[(b_size - 1) * b_stride], y = *c_data; *a_data = x + y;
#include "generic.c"
#include "THGenerateAllTypes.h"
#if defined(real) || defined(Real) || defined(TH_GENERIC_FILE) || defined(TH_REAL_IS_LONG)
#error "a type is left over"
#endif
"""
raises = unittest.TestCase().assertRaisesRegex


def build():
    def head(name, tensor):
        return f"void {name}({tensor} *a, {tensor} *b, {tensor} *c, int n)"

    Path("loops.c").write_text(SOURCE)
    Path("generic.c").write_text(
        '#ifndef TH_GENERIC_FILE\n#define TH_GENERIC_FILE "generic.c"\n#else\n'
        + "".join(
            f"{head(f'TH_CONCAT_2({name}, Real)', 'THTensor')} {{ {body} }}\n"
            for name, body in BODIES.items()
        )
        + "#endif\n"
    )
    Path("loops.h").write_text(
        "".join(f"{head(name + kind, f'TH{kind}Tensor')};\n" for name in BODIES for kind in TYPES)
    )
    flags = ["-O0", "-Wall", "-Werror", "-Wno-misleading-indentation"]
    create_extension(
        "loops", "loops.h", ["loops.c"], False, include_dirs=["."], extra_compile_args=flags
    ).build()
    sys.path.insert(0, ".")
    return __import__("loops")


def random_view(shape, dtype):
    """Has its dimensions in any order, with or without gaps."""
    order = list(range(len(shape)))
    if random.random() < 0.5:
        random.shuffle(order)
    strides, end = [0] * len(shape), 1
    for d in reversed(order):
        strides[d] = end * random.choice([1, 1, 2])
        end = strides[d] * shape[d]
    return torch.randint(9, (end + 2,), dtype=dtype).as_strided(shape, strides, 2)


def check_views(call, dtype):
    def expect(name, a, b, c, n, write):
        """`write` does to a copy what the function does, which leaves the gaps alone."""
        whole = a.as_strided([a.untyped_storage().nbytes() // a.itemsize], [1], 0)
        expected = whole.clone()
        write(expected.as_strided(a.shape, a.stride(), a.storage_offset()))
        call(name, a, b, c, n)
        assert whole.equal(expected), (name, a.shape, a.stride(), b.shape, b.stride(), n)

    shape = [random.randint(1, 3) for _ in range(random.randint(1, 4))]
    a = random_view(shape, dtype)
    b = random_view(random.sample(shape, len(shape)), dtype)
    c = random_view([a.numel()], dtype)
    index = torch.arange(a.numel()).view(shape)
    expect("number", a, a, a, 0, lambda t: t.copy_(t.where((index + 1) % 3 == 0, index + 1)))
    expect("stop", a, a, a, 4, lambda t: t.masked_fill_(index < 4, 1))
    expect("copy", a, b, b, 0, lambda t: t.copy_(b.reshape(shape)))
    expect("fillRuns", a, a, a, 0, lambda t: t.copy_(index))
    expect("copyRuns", a, b, b, 0, lambda t: t.copy_(b.reshape(shape)))
    expect("add", a, b, c, 0, lambda t: t.copy_(b.reshape(shape) + c.reshape(shape)))

    d = random.randrange(len(shape))
    b, c = (random_view([*shape[:d], n, *shape[d + 1 :]], dtype) for n in (4, 1))
    order = [*(e for e in reversed(range(len(shape))) if e != d), d]
    expect("numberSlices", a, a, a, d, lambda t: (p := t.permute(order)).copy_(index.view(p.shape)))
    expect("sum", a, b, b, d, lambda t: t.select(d, 0).copy_(b.sum(d)))
    for name in ("ends", "checkedEnds", "uncheckedEnds"):
        a.zero_()
        expect(name, a, b, c, d, lambda t: t.narrow(d, 0, 1).copy_(b.narrow(d, 3, 1) + c))


def check_edges(call, dtype):
    empty, row, matrix, wide = (torch.ones(s, dtype=dtype) for s in (0, 3, (2, 3), (2, 4)))
    for name in ("number", "copy", "add"):
        call(name, empty, empty, empty, 0)
    for name, b, c in [("copy", row, row), ("copy", empty, row), ("add", matrix, wide)]:
        with raises(RuntimeError, r"expected a \[2 x 3\] and . \[.*same number of elements"):
            call(name, matrix, b, c, 0)
    for a, n in [(empty, 0), (row, 1), (row, -1)]:
        with raises(RuntimeError, "invalid dimension"):
            call("numberSlices", a, a, a, n)
    with raises(RuntimeError, "same number of dimensions"):
        call("sum", matrix, row, row, 0)
    for name, b in [("sum", wide), ("ends", matrix), ("checkedEnds", matrix)]:
        with raises(RuntimeError, r"\[2 x 4\] to have the same size"):
            call(name, matrix, b, wide, 0)
    call("uncheckedEnds", matrix, wide, wide, 0)
    assert matrix.tolist() == [[2, 2, 2], [1, 1, 1]]
    call("lastIndex", matrix, row, row, 0)
    assert matrix[0].tolist() == [0, 1, 2]
    call("limit", matrix, row, row, 2)
    largest = (torch.finfo if dtype.is_floating_point else torch.iinfo)(dtype).max
    assert matrix.tolist() == [[0, 0, 0], [0, 0, largest]]
    if dtype.is_floating_point:
        with raises(RuntimeError, "^(Float|Double)/double$"):
            call("kind", row, row, row, 0)
    else:
        call("kind", row, row, row, 0)


def main():
    loops = build()
    random.seed(0)
    torch.manual_seed(0)
    for (kind, dtype), check in itertools.product(
        TYPES.items(), [check_edges] + [check_views] * 60
    ):
        check(lambda name, *values, kind=kind: getattr(loops, name + kind)(*values), dtype)
    print(f"{len(TYPES)} element types agree on {len(BODIES)} loops")


main()
