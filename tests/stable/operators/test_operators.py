"""Calls every generated function of every public operator, and PyTorch's own, with seeded inputs.

Values, dtypes, strides, gradients, changed arguments and refusals must be the same.
"""

import collections
import ctypes
import os
import re
import unittest
import warnings
from pathlib import Path

import libraries
import torch
import torchgen
from inputs import LARGE, Inputs

SEEDS = int(os.environ.get("SEEDS", "4"))

# Their results hold whatever was in memory.
UNINITIALISED = re.compile(r"empty|resize|::set")
# PyTorch trusts the arguments of these, and crashes or reads out of bounds on made-up ones.
UNCHECKED = re.compile(r"backward|_cell|fbgemm|mkldnn")
# A Scalar decides how much memory or time they take.
SIZED_BY_SCALAR = re.compile(r"range|polynomial")

library = libraries.load("stable_callers")
library.listCallers.restype = library.runCaller.restype = ctypes.py_object
library.runCaller.argtypes = [ctypes.c_int, ctypes.py_object]

CALLERS = collections.defaultdict(list)
for index, (name, function) in enumerate(library.listCallers()):
    CALLERS[name].append((index, function))


def describe(value, with_elements):
    if isinstance(value, list | tuple):
        return [describe(each, with_elements) for each in value]
    if not isinstance(value, torch.Tensor):
        return None if isinstance(value, torch.Generator) else value
    facts = [value.dtype, value.layout, value.shape, value.requires_grad, value._version]
    facts.append(type(value.grad_fn).__name__)
    if value.layout == torch.strided:
        facts += [value.stride(), value.storage_offset()]
        if with_elements:
            plain = value.detach().clone()
            facts.append(str((plain.int_repr() if plain.is_quantized else plain).tolist()))
    return facts


def gradients(result, leaves):
    results = result if isinstance(result, list | tuple) else [result]
    outputs = [each for each in results if isinstance(each, torch.Tensor) and each.requires_grad]
    try:
        seeds = [torch.ones_like(output) for output in outputs]
        return torch.autograd.grad(outputs, leaves, seeds, allow_unused=True) if outputs else []
    except (RuntimeError, ValueError, IndexError):
        return "no derivative"


def outcome(schema, seed, call):
    """What comes of a call, or the class of its error."""
    inputs = Inputs(f"{schema.name}.{schema.overload_name} {seed}")
    arguments = [inputs.argument(argument) for argument in schema.arguments]
    if SIZED_BY_SCALAR.search(schema.name):
        arguments = [7 if each is LARGE else each for each in arguments]
    torch.default_generator.manual_seed(seed)
    try:
        result = call(arguments)
    except (RuntimeError, ValueError, IndexError, TypeError) as error:
        # The dispatcher drops the class, and a call that only has effects cannot be repeated.
        is_repeated = schema.is_mutable or schema.returns
        classes = (IndexError, ValueError, TypeError, NotImplementedError) if is_repeated else ()
        return "refused", [kind.__name__ for kind in classes if isinstance(error, kind)]
    if isinstance(result, torch.dtype):
        # torch.ops returns the number of a dtype.
        result = torch.ops.prim.dtype(torch.empty(0, dtype=result))
    with_elements = not UNINITIALISED.search(schema.name)
    facts = describe([result, arguments], with_elements)
    return "accepted", facts, describe(gradients(result, inputs.leaves), with_elements)


def reference(overload):
    def call(arguments):
        pairs = list(zip(overload._schema.arguments, arguments, strict=True))
        positional = [value for argument, value in pairs if not argument.kwarg_only]
        return overload(
            *positional, **{each.name: value for each, value in pairs if each.kwarg_only}
        )

    return call


def find(name):
    base, _, overload = name.partition(".")
    return getattr(getattr(torch.ops.aten, base, None), overload or "default", None)


class Operators(unittest.TestCase):
    def test_nearly_all_can_be_called(self):
        schemas = Path(torchgen.__file__).parent / "packaged/ATen/native/native_functions.yaml"
        public = re.findall(
            r"^- func: ([a-z][\w.]*)\((?!.*Dimname)", schemas.read_text(), re.MULTILINE
        )
        missing = [name for name in public if name not in CALLERS]
        print(f"{len(public) - len(missing)} of {len(public)} public operators are generated")
        self.assertLessEqual(len(missing), 0.05 * len(public), missing)

    def test_each_agrees_with_pytorch(self):
        warnings.simplefilter("ignore")
        counts, accepted, differences = collections.Counter(), set(), []
        swept = [name for name in CALLERS if find(name) is not None and not UNCHECKED.search(name)]
        for name in swept:
            overload, callers = find(name), CALLERS[name]
            is_random = torch.Tag.nondeterministic_seeded in overload.tags
            count = max(SEEDS, len(callers))
            for seed in range(4 * count):
                # The later seeds only look for an input that the operator accepts.
                if seed >= count and name in accepted:
                    break
                index, function = callers[seed % len(callers)]
                expected = outcome(overload._schema, seed, reference(overload))
                if seed >= count and expected[0] == "refused":
                    continue
                actual = outcome(overload._schema, seed, lambda a, i=index: library.runCaller(i, a))
                counts[expected[0]] += 1
                if expected[0] == "accepted":
                    accepted.add(name)
                elif is_random:
                    expected, actual = expected[0], actual[0]
                if actual != expected:
                    differences.append(f"{function}, {name}, seed {seed}\n {expected}\n {actual}")

        print(f"{dict(counts)}; {len(accepted)} of {len(swept)} operators accepted some input")
        self.assertFalse(len(differences), "\n".join(each[:900] for each in differences[:40]))
        self.assertGreater(len(accepted), 0.75 * len(swept))


if __name__ == "__main__":
    unittest.main()
