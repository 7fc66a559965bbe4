"""TORCH_LIBRARY on the stable ABI."""

import ctypes
import importlib.util
import unittest

import test_bindings
import torch
from torch.fx.experimental.proxy_tensor import make_fx

torch.ops.load_library(importlib.util.find_spec("stable_operators").origin)
ops = torch.ops.stable_test
torch.library.define("stable_test::defined_in_python", "(Tensor x, float scale) -> Tensor")
torch.library.define("stable_test::wrong_in_python", "(Tensor x, int y) -> Tensor")


def bytes_in_use():
    class Counts(ctypes.Structure):
        _fields_ = (("counts", ctypes.c_size_t * 10),)

    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Counts
    return mallinfo().counts[7]


class Operators(test_bindings.Case):
    def test_a_trace_sees_what_a_composite_kernel_allocates(self):
        graph = make_fx(lambda x: ops.copy(x))(torch.ones(1))
        results = [graph(torch.full((1,), value)) for value in (3.0, 4.0)]
        self.assertEqual([each.item() for each in results], [3, 4])

    def test_values_come_back_as_they_went(self):
        for function, values in [
            (ops.integer, [-1, 2**31 - 1]),
            (ops.real, [0.5]),
            (ops.strings, [[], ["a", "", "b\0c"]]),
            (ops.flags, [[True, False, True]]),
            (ops.optional, [None, 0.0, 0.1]),
            (ops.device, [torch.device("cpu"), torch.device("cuda:1")]),
            (ops.bools, [[], [True, False]]),
            (ops.integers, [[-(2**63), 2**63 - 1]]),
            (ops.reals, [[0.1, float("inf")]]),
            (ops.matrix, [[[1], [], [2, 3]]]),
            (ops.gaps, [[None, 0]]),
            (ops.optional_flag, [None, False]),
            (ops.optional_string, [None, "", "\u00e9"]),
            (ops.optional_device, [None, torch.device("cpu"), torch.device("meta")]),
            (ops.optional_scalar, [None, False, 0, 2j]),
            (ops.scalars, [[True, 2**53 + 1, 0.5]]),
        ]:
            for value in values:
                self.assertEqual(repr(function(value)), repr(value))
        self.assertEqual(ops.narrow(0.5, -1, 1), (0.5, -1, True))
        self.assertIsNone(ops.undefined())
        self.assertEqual([ops.symbolic([1, 2], None), ops.symbolic([1], -3)], [2, -3])
        self.assertEqual(ops.element_sizes([torch.uint8], torch.half), 3)

    def test_tensors_keep_their_identity(self):
        x = torch.nn.Parameter(torch.ones(2))
        self.assertIs(ops.tensor(x), x)
        self.assertEqual([id(each) for each in ops.optionals([None, x])], [id(None), id(x)])

    def test_borrowed_parameters(self):
        self.assertEqual(ops.describe([2, 3]), "[2, 3] - a, (b 0 0 -3")
        described = ops.describe(4, [1], None, [torch.ones(1)] * 2, [0.5], 7)
        self.assertEqual(described, "[4, 4] [1] - 2 0.5 7")

    def test_scalars_and_generators(self):
        big = 2**53 + 1
        scaled, by, rest = ops.scale(torch.tensor(1), big)
        self.assertEqual((scaled.item(), by, rest), (big, big, ["Long", "", ""]))

        x = torch.ones(1, requires_grad=True)
        random = torch.Generator().manual_seed(5)
        scaled, _, rest = ops.scale(x, type=torch.half, dims=[1], random=random)
        self.assertEqual(rest, ["Half", "[1]", "5"])
        self.assertEqual(torch.autograd.grad(scaled, x)[0].item(), 2)
        self.assertRaisesRegex(TypeError, "not a number", ops.scale, x, True)

    def test_a_symbolic_scalar_is_fixed_to_its_value(self):
        from torch._dynamo.source import ConstantSource
        from torch.fx.experimental.symbolic_shapes import ShapeEnv

        shapes = ShapeEnv()
        three = shapes.create_symintnode(shapes.create_symbol(3, ConstantSource("n")), hint=3)
        self.assertEqual(ops.scale(torch.tensor(2), three)[0].item(), 6)

    def test_tuples(self):
        self.assertEqual(ops.pairs(None, []), (0, []))
        self.assertEqual(ops.pairs((torch.ones(2), 3), [("a", 0.5)]), (5, [("a", 0.5)]))

    def test_enumerations(self):
        made = ops.make(torch.bfloat16, torch.strided, torch.channels_last)
        self.assertEqual((made.dtype, made.stride()), (torch.bfloat16, (24, 1, 8, 2)))

    def test_inferred_schemas(self):
        self.assertEqual(
            str(ops.narrow.default._schema),
            "stable_test::narrow(float _0, int _1, int _2) -> (float _0, int _1, bool _2)",
        )

    def test_mutable_arguments(self):
        out = torch.empty(0)
        self.assertIs(ops.double.out(torch.ones(2), out=out), out)
        self.assertEqual(out.tolist(), [2, 2])
        self.assertIsNone(ops.clear(None))
        ops.clear(out)
        self.assertEqual(out.tolist(), [0, 0])

    def test_torchscript_keeps_a_call_without_results(self):
        source = "def f(x):\n  torch.ops.stable_test.zero(x)\n  return x\n"
        unit = torch.jit.CompilationUnit(source)
        for _ in range(3):
            self.assertEqual(unit.f(torch.ones(1)).item(), 0)

    def test_dispatch_keys(self):
        self.assertEqual(ops.where(torch.ones(1)), "cpu")
        self.assertEqual(ops.where(torch.ones(1, device="meta")), "meta")

    @unittest.skipIf(torch.__version__ < (2, 12), "the stable ABI has no tags")
    def test_tags(self):
        self.assertIn(torch.Tag.pt2_compliant_tag, ops.where.default.tags)

    def test_a_lambda_keeps_its_state(self):
        self.assertEqual([ops.next(), ops.next()], [1, 2])

    def test_register_operators_and_autograd(self):
        x = torch.ones(2, requires_grad=True)
        torch.ops.stable_old.negate(x).sum().backward()
        self.assertEqual(x.grad.tolist(), [-1, -1])
        self.assertEqual(torch.ops.stable_old.count([4, 5]), 2)

    def test_a_schema_from_python(self):
        self.assertEqual(ops.defined_in_python(torch.ones(1), 0.5).item(), 0.5)
        self.assertEqual(ops.call_by_name(torch.ones(1)).item(), 3)

    def test_a_function_must_match_its_schema(self):
        for call in [
            lambda: ops.wrong_parameter(1),
            lambda: ops.wrong_result(1),
            lambda: ops.wrong_in_python(torch.ones(1), 1),
            ops.call_wrongly,
        ] * 2:
            self.assertRaisesRegex(RuntimeError, "does not match the C\\+\\+ function", call)

    def test_a_call_by_name_refuses_results_that_the_shim_would_confuse(self):
        self.assertRaisesRegex(NotImplementedError, "these types", ops.call_for_mixed_results)

    def test_errors(self):
        self.assert_errors_keep_their_classes(lambda kind: ops.fail(torch.ones(1), kind))

    def test_nothing_leaks(self):
        x = torch.ones(1)

        def calls():
            for _ in range(1000):
                # Before 2.14.1, PyTorch itself leaks a string that an operator returns.
                if torch.__version__ >= (2, 14, 1):
                    ops.describe([2, 3], [1], "name" * 20, [x, x], [0.5], 7)
                ops.optional(0.5)
                ops.scale(x, 3, dims=[1])
                ops.optionals([x, None])
                self.assertRaises(IndexError, ops.fail, x, "index")

        calls()
        before = bytes_in_use()
        calls()
        self.assertLess(bytes_in_use() - before, 8000)
        self.assertEqual(x._use_count(), 1)
