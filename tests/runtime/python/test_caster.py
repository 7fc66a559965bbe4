"""The pybind11 caster against real PyTorch and NumPy."""

import gc
import subprocess
import sys
import unittest
import weakref
from pathlib import Path
from unittest import mock

import caster_extension as ext
import numpy as np
import torch

DTYPES = {
    "bool": "Bool",
    "uint8": "Byte",
    "int8": "Char",
    "int16": "Short",
    "int32": "Int",
    "int64": "Long",
    "uint16": "UInt16",
    "uint32": "UInt32",
    "uint64": "UInt64",
    "float16": "Half",
    "float32": "Float",
    "float64": "Double",
    "complex64": "ComplexFloat",
    "complex128": "ComplexDouble",
}


class Sharing(unittest.TestCase):
    def test_torch_round_trip_shares_memory(self):
        for name, ours in {**DTYPES, "bfloat16": "BFloat16"}.items():
            with self.subTest(name):
                tensor = torch.arange(12).to(getattr(torch, name)).view(3, 4).t()[1:]
                back = ext.identity(tensor)
                self.assertIs(type(back), torch.Tensor)
                self.assertEqual(ext.dtype(tensor), ours)
                self.assertEqual(back.dtype, tensor.dtype)
                self.assertEqual(back.data_ptr(), tensor.data_ptr())
                self.assertEqual(back.stride(), tensor.stride())
                self.assertEqual(ext.clone(tensor).tolist(), tensor.tolist())

    def test_numpy_round_trip_shares_memory(self):
        for name, ours in DTYPES.items():
            with self.subTest(name):
                array = np.arange(12).astype(name).reshape(3, 4)[::-1, 1::2]
                back = ext.identity(array)
                self.assertIs(type(back), np.ndarray)
                self.assertEqual(ext.dtype(array), ours)
                self.assertEqual(back.__array_interface__, array.__array_interface__)
                np.testing.assert_array_equal(ext.clone(array), array, strict=True)

    def test_writes_reach_the_caller(self):
        for library in (torch, np):
            array = library.zeros((2, 2))
            ext.fill(array[:, 1], 7)
            ext.select(array, 0)[0] = 3
            self.assertEqual(array.tolist(), [[3, 7], [0, 7]])

    def test_empty_scalar_and_broadcast(self):
        for library in (torch, np):
            self.assertEqual(ext.identity(library.zeros((0, 3))).shape, (0, 3))
            self.assertEqual(ext.identity(library.ones(())).tolist(), 1)
            repeated = library.broadcast_to(library.arange(2), (2, 2))
            self.assertEqual(ext.clone(repeated).tolist(), [[0, 1], [0, 1]])

    def test_read_only_stays_read_only(self):
        array = np.zeros(2)
        array.flags.writeable = False
        with self.assertRaisesRegex(RuntimeError, "read-only"):
            ext.fill(array, 1)
        self.assertFalse(ext.identity(array).flags.writeable)
        self.assertTrue(ext.clone(array).flags.writeable)

    def test_a_result_keeps_its_source_alive_and_no_longer(self):
        array = np.arange(3)
        source, result = weakref.ref(array), ext.identity(array)
        del array
        gc.collect()
        self.assertEqual(result.tolist(), [0, 1, 2])
        del result
        self.assertIsNone(source())

    def test_our_memory_is_freed_once(self):
        for library in (torch, np):
            freed = mock.Mock()
            view = ext.tracked(library.zeros(1), freed)[:]
            freed.assert_not_called()
            del view
            freed.assert_called_once()

    @unittest.skipUnless(hasattr(torch.Tensor, "__dlpack_c_exchange_api__"), "an older PyTorch")
    def test_the_exchange_api_is_preferred(self):
        with mock.patch.object(torch.Tensor, "__dlpack__", side_effect=AssertionError):
            self.assertEqual(ext.identity(torch.ones(1)).item(), 1)

    def test_casting_outside_a_bound_function(self):
        self.assertEqual(ext.cast_outside_a_call, 3)

    def test_a_producer_from_before_versions(self):
        class Old:
            __module__ = "a_library_without_from_dlpack"

            def __dlpack__(self, stream=None):
                return np.arange(2).__dlpack__()

            def __dlpack_device__(self):
                return (1, 0)

        self.assertEqual(ext.clone(Old()).tolist(), [0, 1])


class Kinds(unittest.TestCase):
    def test_the_first_argument_decides(self):
        pair = [np.zeros(1), torch.ones(1)]
        self.assertEqual([type(x) for x in ext.reverse(pair)], [np.ndarray] * 2)
        self.assertEqual([type(x) for x in ext.reverse(pair[::-1])], [torch.Tensor] * 2)

    def test_subclasses_belong_to_their_library(self):
        class Mine(np.ndarray):
            pass

        self.assertIs(type(ext.clone(np.zeros(1).view(Mine))), np.ndarray)
        self.assertIs(type(ext.clone(torch.nn.Parameter(torch.ones(1), False))), torch.Tensor)

    def test_a_nested_call_has_its_own_kind(self):
        inner, outer = ext.after(np.zeros(1), lambda: ext.clone(torch.ones(1)))
        self.assertEqual((type(inner), type(outer)), (torch.Tensor, np.ndarray))

    def test_without_arguments_torch_is_used_only_if_imported(self):
        self.assertIs(type(ext.ones(2)), torch.Tensor)
        self.assertIsNone(ext.undefined())
        script = "import caster_extension as e; print(type(e.ones(2)).__name__)"
        self.assertEqual(subprocess.check_output([sys.executable, "-c", script]), b"ndarray\n")

    def test_the_extension_does_not_link_pytorch(self):
        self.assertNotIn(b"libtorch", Path(ext.__file__).read_bytes())


class Refusals(unittest.TestCase):
    def test_what_is_not_an_array(self):
        for value in ([1.0], None, torch.Tensor):
            with self.assertRaisesRegex(TypeError, "incompatible function arguments"):
                ext.identity(value)

    def test_lazy_views_would_have_wrong_values(self):
        conjugate = torch.tensor([1j]).conj()
        with self.assertRaisesRegex(BufferError, "resolve_conj"):
            ext.clone(conjugate)
        with self.assertRaisesRegex(BufferError, "resolve_neg"):
            ext.clone(conjugate.imag)
        self.assertEqual(ext.overloaded(conjugate), "object")
        self.assertEqual(ext.overloaded(conjugate.resolve_conj()), "tensor")

    def test_what_dlpack_cannot_describe(self):
        for array in (torch.eye(2).to_sparse(), torch.ones(1, device="meta"), np.zeros(1, ">f4")):
            with self.assertRaises((BufferError, RuntimeError, ValueError)):
                ext.clone(array)

    def test_what_torch_cannot_hold(self):
        with self.assertRaisesRegex(BufferError, r"negative strides \[-1\]"):
            ext.reverse([torch.ones(1), np.zeros(2)[::-1]])
        with self.assertRaisesRegex(BufferError, "read-only"):
            ext.reverse([torch.ones(1), np.frombuffer(bytes(8))])

    def test_errors_keep_their_type(self):
        with self.assertRaisesRegex(IndexError, "index 5"):
            ext.select(np.zeros(2), 5)
        with self.assertRaisesRegex(ValueError, "negative size -1"):
            ext.ones(-1)
