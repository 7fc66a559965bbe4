"""Gradients, version counters and shapes: the result is ATen's, or the call is refused."""

import gc
import subprocess
import sys
import threading
import unittest
import weakref
from unittest import mock

import caster_extension as ext
import numpy as np
import torch
from torch.autograd import forward_ad
from torch.autograd.function import once_differentiable

REQUIRES_GRAD = "requires grad while grad mode is on"
MODIFIED = "modified by an inplace operation"
RESIZED = "cannot change a tensor that Python holds too"
CHANGED = "Python has changed the shape or the memory"


def weights():
    return torch.ones(2, requires_grad=True)


def loss_that_saves(tensor):
    return (torch.ones_like(tensor, requires_grad=True) * tensor).sum()


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return ext.twice(x)

    @staticmethod
    @once_differentiable
    def backward(ctx, grad):
        return ext.twice(grad)

    @staticmethod
    def jvp(ctx, tangent):
        return ext.twice(tangent)


class Gradients(unittest.TestCase):
    def test_each_way_in_is_refused(self):
        w = weights()
        for name, call in {
            "leaf": lambda: ext.clone(w),
            "parameter": lambda: ext.clone(torch.nn.Parameter(torch.ones(1))),
            "result": lambda: ext.clone(w * 2),
            "view": lambda: ext.clone(w[1:]),
            "write": lambda: ext.fill(w, 0),
            "list": lambda: ext.reverse([torch.ones(1), w]),
            "after NumPy": lambda: ext.reverse([np.ones(1), w]),
            "optional": lambda: ext.is_given(w),
            "callback": lambda: ext.result_of(lambda: w),
            "overload for numbers": lambda: ext.number_or_tensor(w[0]),
        }.items():
            with self.subTest(name), self.assertRaisesRegex(RuntimeError, REQUIRES_GRAD):
                call()
        self.assertEqual(w.tolist(), [1, 1])

    def test_without_grad_mode_or_detached_it_is_accepted(self):
        w = weights()
        for mode in (torch.no_grad, torch.inference_mode):
            with mode():
                self.assertEqual(ext.twice(w).tolist(), [2, 2])
        self.assertEqual(ext.twice(w.detach()).tolist(), [2, 2])
        self.assertFalse(ext.is_given(None))

    def test_a_function_has_the_right_gradient(self):
        w = weights()
        # exp saves its result, which `twice` reads through a pointer that could write.
        (Double.apply((w - 1).exp()).sum() + w.sum()).backward()
        self.assertEqual(w.grad.tolist(), [3, 3])

    def test_a_function_can_work_in_place(self):
        class Clear(torch.autograd.Function):
            @staticmethod
            def forward(ctx, x):
                ext.fill(x, 0)
                ctx.mark_dirty(x)
                ctx.save_for_backward(x)
                return ext.identity(x)

            @staticmethod
            def backward(ctx, grad):
                return grad * ctx.saved_tensors[0]

        w = weights()
        (Clear.apply(w * 2).sum() + w.sum()).backward()
        self.assertEqual(w.grad.tolist(), [1, 1])

    def test_a_second_derivative_is_refused(self):
        class Naive(Double):
            @staticmethod
            def backward(ctx, grad):
                return ext.twice(grad)

        w = weights()
        with self.assertRaisesRegex(RuntimeError, "once_differentiable"):
            torch.autograd.grad(Naive.apply(w).square().sum(), w, create_graph=True)

    def test_a_tangent_is_refused_outside_a_function(self):
        with forward_ad.dual_level():
            dual = forward_ad.make_dual(torch.ones(1), torch.ones(1))
            with torch.no_grad(), self.assertRaisesRegex(RuntimeError, "forward-mode tangent"):
                ext.twice(dual)
            self.assertEqual(forward_ad.unpack_dual(Double.apply(dual)).tangent.item(), 2)
            self.assertEqual(ext.twice(torch.ones(1)).item(), 2)

    def test_function_transforms_are_refused(self):
        x = torch.ones(1)
        with self.assertRaisesRegex(RuntimeError, REQUIRES_GRAD):
            torch.func.grad(lambda x: ext.twice(x).sum())(x)
        with self.assertRaisesRegex(RuntimeError, "forward-mode tangent"):
            torch.func.jvp(ext.twice, (x,), (x,))

    def test_cxx_sees_what_requires_grad(self):
        with torch.no_grad():
            for x in (weights(), torch.ones(2)):
                expected = [t.requires_grad for t in (x, x[0], x.detach(), x.clone())]
                self.assertEqual(ext.requires_grad_of_self_view_detached_clone(x), expected)
                self.assertEqual(ext.select(x, 0).requires_grad, expected[1])
                self.assertFalse(ext.detach(x).requires_grad)


class Versions(unittest.TestCase):
    def assert_spoils(self, tensor, write):
        loss = loss_that_saves(tensor)
        write()
        with self.assertRaisesRegex(RuntimeError, MODIFIED):
            loss.backward()

    def test_each_write_in_place_is_seen(self):
        x = torch.ones(2, 2)
        for name, write in {
            "without the GIL": lambda: ext.fill(x, 0),
            "copy": lambda: ext.copy(x, torch.ones(2)),
            "view in Python": lambda: ext.fill(x[1], 0),
            "view in C++": lambda: ext.assign_row(x, 1, 0),
            "other thread": lambda: ext.clear_on_a_thread(x),
            "before an error": lambda: self.assertRaises(IndexError, ext.clear_and_fail, x),
        }.items():
            with self.subTest(name):
                self.assert_spoils(x, write)

    def test_a_call_from_another_python_thread_is_seen(self):
        x, versions = torch.ones(2), []
        thread = threading.Thread(target=lambda: (ext.fill(x, 0), versions.append(x._version)))
        thread.start()
        thread.join()
        self.assertEqual(versions, [1])

    def test_reads_and_refused_writes_are_not(self):
        x = torch.ones(2)
        ext.twice(x)
        ext.copy(torch.ones(2), x)
        with self.assertRaisesRegex(ValueError, "do not broadcast"):
            ext.copy(x, torch.ones(3))
        self.assertEqual(x._version, 0)

    def test_as_in_aten_a_write_through_a_pointer_is_not(self):
        x = torch.ones(2)
        ext.clear_by_pointer_and_accessor(x)
        self.assertEqual((x.tolist(), x._version), ([0, 0], 0))

    def test_a_pytorch_without_increment_version(self):
        x = torch.ones(2)
        with mock.patch.object(torch.autograd.graph, "increment_version", None):
            self.assert_spoils(x, lambda: ext.fill(x, 3))
        self.assertEqual(x.tolist(), [3, 3])

    def test_an_inference_tensor_can_be_written(self):
        with torch.inference_mode():
            x = torch.ones(1)
            ext.fill(x, 2)
            self.assertEqual((x.item(), ext.Keeper(x, clone=True).get().item()), (2, 2))

    def test_a_returned_view_shares_the_counter(self):
        x = torch.arange(8.0).view(2, 4)[1]
        self.assertIs(ext.identity(x), x)
        for name, view, expected in [
            ("select", ext.select(x, 1), x[1]),
            ("detach", ext.detach(x), x),
            ("narrower type", ext.view_as_dtype_of(x, x.byte()), x.view(torch.uint8)),
            ("wider type", ext.view_as_dtype_of(x, x.cfloat()), x.view(torch.cfloat)),
        ]:
            with self.subTest(name):
                self.assertTrue(view.is_set_to(expected) and view.dtype == expected.dtype)
                self.assert_spoils(x, view.zero_)

    def test_a_view_can_have_each_dtype(self):
        x = torch.zeros(2, dtype=torch.cfloat)
        for dtype in (torch.bool, torch.int8, torch.uint16, torch.half, torch.bfloat16):
            self.assertEqual(ext.view_as_dtype_of(x, torch.empty(0, dtype=dtype)).dtype, dtype)
        with self.assertRaisesRegex(BufferError, "from byte 4"):
            ext.view_as_dtype_of(torch.zeros(3)[1:], x)

    def test_results_on_the_same_memory_share_a_counter(self):
        whole, part = ext.new_and_view(torch.ones(2))
        self.assert_spoils(whole, part.zero_)
        self.assertEqual(whole.tolist(), [0, 1])

    def test_a_write_to_a_result_that_cxx_still_holds_is_seen(self):
        keeper = ext.Keeper(torch.ones(2), clone=True)
        self.assert_spoils(keeper.get(), keeper.clear)
        self.assert_spoils(keeper.get(), keeper.clear_without_gil)
        self.assert_spoils(keeper.get(), keeper.get().zero_)

    def test_a_write_to_an_argument_of_an_earlier_call_is_seen(self):
        x = torch.ones(2)
        keeper = ext.Keeper(x)
        self.assert_spoils(x, keeper.clear)
        self.assert_spoils(x, keeper.clear_without_gil)


class Shapes(unittest.TestCase):
    def test_an_argument_keeps_its_shape(self):
        for library in (torch, np):
            for before in (0, 2, 5):
                out = library.ones(before)
                with self.assertRaisesRegex(RuntimeError, rf"{RESIZED} \(sizes \[{before}\]"):
                    ext.resize(out, [3])
                self.assertEqual(out.tolist(), [1] * before)

    def test_and_its_strides_and_memory(self):
        x = torch.ones(1, 2, 2, 2)
        for change in (lambda: ext.resize(x, [8]), lambda: ext.make_channels_last(x)):
            with self.assertRaisesRegex(RuntimeError, f"resize_ {RESIZED}"):
                change()
        with self.assertRaisesRegex(RuntimeError, f"set_ {RESIZED}"):
            ext.set(x, torch.zeros_like(x))

    def test_what_changes_nothing_for_the_caller_is_allowed(self):
        x = torch.arange(3)
        self.assertIs(ext.resize(x, [3]), x)
        self.assertEqual(ext.resize_alias(x, [2]).tolist(), [0, 1])
        self.assertEqual(x.shape, (3,))
        ext.make_channels_last(torch.ones(1, 2, 2, 2).to(memory_format=torch.channels_last))

    def test_a_result_keeps_its_shape_while_it_lives(self):
        keeper = ext.Keeper(torch.ones(2), clone=True)
        result = keeper.get()
        with self.assertRaisesRegex(RuntimeError, RESIZED):
            keeper.resize(1)
        del result
        keeper.resize(1)
        self.assertEqual(keeper.get().shape, (1,))

    def test_a_returned_view_follows_its_base_to_new_memory(self):
        x = torch.zeros(2)
        view = ext.select(x, 1)
        x.resize_(1000).fill_(7)
        self.assertEqual(view.item(), 7)

    def test_a_callback_cannot_resize_an_argument_unnoticed(self):
        with self.assertRaisesRegex(RuntimeError, CHANGED):
            ext.clone_after(torch.ones(2), lambda x: x.resize_(1000))
        self.assertEqual(ext.clone_after(torch.ones(1), lambda x: x.add_(1)).item(), 2)


class KeptArguments(unittest.TestCase):
    def test_a_change_in_python_is_refused_at_the_next_use(self):
        for name, change in {
            "grow": lambda x: x.resize_(1000),
            "shrink": lambda x: x.resize_(1),
            "transpose": lambda x: x.t_(),
            "other memory": lambda x: setattr(x, "data", torch.ones(2, 2)),
        }.items():
            x = torch.ones(2, 2)
            keeper = ext.Keeper(x)
            self.assertEqual(keeper.clone().tolist(), x.tolist())
            change(x)
            with self.subTest(name), self.assertRaisesRegex(RuntimeError, CHANGED):
                keeper.clone()

    def test_grad_mode_is_that_of_the_later_call(self):
        with torch.no_grad():
            keeper = ext.Keeper(weights())
            self.assertEqual(keeper.clone().tolist(), [1, 1])
        with self.assertRaisesRegex(RuntimeError, REQUIRES_GRAD):
            keeper.clone()

    def test_an_argument_is_released_also_without_the_gil(self):
        x = torch.ones(1)
        keeper, alive = ext.Keeper(x), weakref.ref(x)
        del x
        keeper.reset_without_gil()
        gc.collect()
        self.assertIsNone(alive())

    def test_one_can_outlive_the_interpreter(self):
        script = "import torch, caster_extension as e; e.keep_forever(torch.ones(1))"
        self.assertEqual(subprocess.call([sys.executable, "-c", script]), 0)
