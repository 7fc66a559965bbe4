"""pybind11 and parallel loops on the stable ABI."""

import io
import subprocess
import sys
import textwrap
import unittest
import weakref
from concurrent.futures import ThreadPoolExecutor

import torch
from torch.fx.experimental.proxy_tensor import make_fx

import stable_bindings as bound  # isort: skip

ERRORS = {
    "index": IndexError,
    "value": ValueError,
    "type": TypeError,
    "kernel": NotImplementedError,
    "other": RuntimeError,
}


class Case(unittest.TestCase):
    def assert_errors_keep_their_classes(self, fail):
        for kind, expected in ERRORS.items():
            with self.subTest(kind), self.assertRaises(Exception) as caught:
                fail(kind)
            self.assertIs(type(caught.exception), expected)
            self.assertEqual(str(caught.exception), f"bad {kind}")


class Casters(Case):
    def test_an_error_has_its_class_before_any_tensor_is_passed(self):
        # This is the first test by name, and so the module's first call.
        self.assert_errors_keep_their_classes(bound.fail)

    def test_code_can_handle_objects_itself(self):
        torch.testing.assert_close(bound.convert(torch.ones(2), torch.int8), -torch.ones(2).char())
        self.assertRaisesRegex(ValueError, "not a tensor", bound.convert, 1, torch.int8)
        self.assertRaises(TypeError, bound.convert, torch.ones(2), "int8")

    def test_python_loads_a_pickle(self):
        tensor = torch.rand(3, 2).t()
        torch.testing.assert_close(torch.load(io.BytesIO(bound.pickle(tensor))), tensor)

    def test_tensors_keep_their_identity(self):
        class Subclass(torch.Tensor):
            pass

        leaf = torch.nn.Parameter(torch.ones(2))
        for tensor in torch.ones(2), leaf, leaf * 2, torch.ones(1).as_subclass(Subclass):
            counts = sys.getrefcount(tensor), tensor._use_count()
            self.assertIs(bound.tensor(tensor), tensor)
            self.assertIs(bound.optional(tensor), tensor)
            self.assertIs(bound.tensors((None, tensor))[1], tensor)
            self.assertEqual((sys.getrefcount(tensor), tensor._use_count()), counts)

    def test_none(self):
        self.assertIsNone(bound.optional())
        self.assertEqual(bound.undefined(), (None, 1))
        self.assertIsNone(bound.optional_sizes(None))
        self.assertRaises(TypeError, bound.tensor, None)

    def test_gradients_flow_without_the_gil(self):
        x = torch.nn.Parameter(torch.ones(2))
        bound.affine(x, 3).sum().backward()
        self.assertEqual(x.grad.tolist(), [3, 3])

    def test_values_come_back_as_they_went(self):
        for function, values in [
            (bound.scalar, [True, 2**53 + 1, -1, 0.5, 1 + 2j]),
            (bound.dtype, [torch.bfloat16, torch.bool, torch.float8_e4m3fn]),
            (bound.device, [torch.device("cpu"), torch.device("cuda:1"), torch.device("meta")]),
            (bound.layout, [torch.strided, torch.sparse_coo]),
            (bound.memory_format, [torch.channels_last]),
            (bound.complex, [1 + 2j]),
            (bound.sizes, [[], [2, -1]]),
            (bound.optional_sizes, [list(range(100))]),
        ]:
            for value in values:
                self.assertEqual(repr(function(value)), repr(value))
            self.assertRaises(TypeError, function, object())
        self.assertEqual(bound.sizes(torch.ones(2, 3).shape), [2, 3])

    def test_overloads(self):
        self.assertEqual([bound.overloaded(1), bound.overloaded(torch.ones(2))], ["int", "tensor"])

    def test_changes_reach_the_caller(self):
        x = torch.ones(2)
        bound.resize(x, [3, 4])
        self.assertEqual(x.shape, (3, 4))
        version = x._version
        bound.touch(x)
        self.assertEqual(x._version, version + 1)

    def test_an_object_keeps_its_tensor_alive(self):
        holder = bound.Holder()
        holder.tensor = torch.nn.Parameter(torch.ones(2))
        self.assertIsInstance(holder.tensor, torch.nn.Parameter)
        watch = weakref.ref(holder.tensor)
        del holder
        self.assertIsNone(watch())


class Functions(Case):
    def test_functional(self):
        functional = torch.nn.functional
        x = torch.arange(6.0).view(2, 3)
        expected = functional.pad(x, (1, 2), value=7), functional.pad(x, (1, 0), "reflect")
        torch.testing.assert_close(bound.pad(x), expected)
        torch.testing.assert_close(bound.normalize(x), functional.normalize(x.softmax(0), p=3))

    def test_modules(self):
        functional = torch.nn.functional
        x = torch.arange(-2.0, 4.0).view(2, 3)
        activated = functional.gelu(functional.softplus(functional.leaky_relu(x)))
        expected = torch.fft.rfftn(x, dim=0, norm="ortho"), x.sigmoid(), activated.sigmoid().log()
        torch.testing.assert_close(bound.modules(x), expected)

    def test_a_singular_matrix(self):
        self.assertRaises(torch.linalg.LinAlgError, bound.invert, torch.zeros(2, 2))

    def test_the_default_device_of_python_does_not_apply(self):
        with torch.device("meta"):
            self.assertEqual(bound.arange().tolist(), [1, 3])

    def test_a_trace_sees_each_new_tensor(self):
        for mode in "real", "fake":
            self.assertEqual(bound.copy(torch.ones(2)).tolist(), [1, 2])
            graph = make_fx(lambda x: bound.copy(x), tracing_mode=mode)(torch.ones(2))
            results = [graph(torch.full((2,), value)) for value in (3.0, 4.0)]
            self.assertEqual([each.tolist() for each in results], [[3, 6], [4, 8]])

    def test_a_list_of_sizes_is_no_other_sequence(self):
        self.assertRaises(TypeError, bound.sizes, range(2))

    def test_gpus(self):
        self.assertEqual(bound.gpus(), torch.cuda.device_count())


class Interpreters(Case):
    def output_of(self, script):
        script = "import os, torch, stable_bindings as bound\n" + textwrap.dedent(script)
        return subprocess.check_output([sys.executable, "-c", script], text=True)

    def test_a_call_while_python_shuts_down_works_or_throws(self):
        script = """
            class Late:
                def __del__(self, bound=bound, write=os.write, x=torch.ones(2)):
                    write(1, b"%d " % bound.tensor(x).numel())
                    try:
                        bound.pickle(x)
                    except RuntimeError:
                        pass
                    write(1, b"done")

            bound.tensor(torch.ones(2))
            late = Late()
        """
        self.assertEqual(self.output_of(script), "2 done")

    @unittest.skipIf(sys.version_info < (3, 13), "needs the module _interpreters")
    def test_a_second_interpreter_does_not_hide_who_holds_the_gil(self):
        script = """
            import _interpreters
            _interpreters.destroy(_interpreters.create())
            print(bound.affine(torch.ones(()), 2).item())
        """
        self.assertEqual(self.output_of(script), "3.0\n")


class Loops(Case):
    def setUp(self):
        bound.set_num_threads(3)

    def test_each_thread_can_call_through_python(self):
        for threads in 1, 3:
            bound.set_num_threads(threads)
            rows = torch.zeros(9, 2, dtype=torch.int64)
            self.assertEqual(bound.increment_rows(rows), threads)
            self.assertEqual(rows.tolist(), [[1, 1]] * 9)

    def test_openmp(self):
        rows = torch.ones(6, 2)
        bound.double_rows(rows)
        self.assertEqual(rows.tolist(), [[2, 2]] * 6)

    def test_two_threads_of_python_want_one_lock(self):
        for lock in "mutex", "shared_mutex", "critical", "static", "call_once":
            function = getattr(bound, f"with_{lock}")
            with ThreadPoolExecutor(2) as pool:
                self.assertEqual(list(pool.map(function, torch.ones(2))), [2, 2])

    def test_a_static_initialiser_joins_a_thread(self):
        self.assertTrue(bound.has_run_while_loading)

    def test_an_operator_that_writes_keeps_the_class_of_its_error(self):
        with self.assertRaisesRegex(IndexError, "Dimension out of range"):
            bound.squeeze_in_loop(torch.ones(2, 2))

    def test_reduce(self):
        for count in 0, 2, 3, 1000:
            self.assertEqual(bound.sum_below(count), sum(range(count)))

    def test_errors_leave_a_worker(self):
        self.assert_errors_keep_their_classes(bound.fail_in_loop)
