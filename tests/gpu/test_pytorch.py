"""Extensions on the runtime, with PyTorch's tensors and streams."""

import unittest

import cuda_extension as ext
import leaky
import torch
from torch.autograd.function import once_differentiable

SLOPE = 0.25  # A power of two, so that each product is exact.
needs_gpu = unittest.skipUnless(torch.cuda.is_available(), "PyTorch finds no GPU")


def matrix(rows, columns, dtype=torch.float32):
    return torch.randn(rows, columns, dtype=dtype, generator=torch.Generator().manual_seed(0))


def queue_delay():
    """Holds up the current stream, so that work which is not ordered after it runs too early."""
    torch.cuda._sleep(200_000_000)


class Leaky(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return leaky.leaky(x, SLOPE)

    @staticmethod
    @once_differentiable
    def backward(ctx, grad):
        return torch.where(ctx.saved_tensors[0] > 0, grad, grad * SLOPE)


class ExampleChecks:
    """The ported example. Its CPU code is held to PyTorch, and its kernel to its CPU code."""

    def test_values(self):
        for dtype in (torch.float32, torch.float64):
            for shape in ((1, 1), (3, 1000), (513, 255), (0, 4)):
                x = matrix(*shape, dtype)
                for view in (torch.Tensor.contiguous, torch.Tensor.t, lambda x: x[:, ::2]):
                    with self.subTest(dtype=dtype, shape=shape, view=view):
                        actual = leaky.leaky(view(x.to(self.device)), SLOPE)
                        self.assertEqual(actual.device, torch.device(self.device))
                        self.assertTrue(torch.equal(actual.cpu(), self.reference(view(x), SLOPE)))

    def test_gradient(self):
        x = matrix(4, 5).to(self.device).requires_grad_()
        (actual,) = torch.autograd.grad(Leaky.apply(x).square().sum(), x)
        (expected,) = torch.autograd.grad(torch.nn.LeakyReLU(SLOPE)(x).square().sum(), x)
        self.assertTrue(torch.equal(actual, expected))
        with self.assertRaisesRegex(RuntimeError, "requires grad"):
            leaky.leaky(x, SLOPE)

    def test_a_write_raises_the_version(self):
        x = torch.ones(2, device=self.device)
        ext.clear([x])
        self.assertEqual((x.tolist(), x._version), ([0, 0], 1))


class OnCpu(ExampleChecks, unittest.TestCase):
    device = "cpu"
    reference = staticmethod(torch.nn.functional.leaky_relu)


@needs_gpu
class OnGpu(ExampleChecks, unittest.TestCase):
    device = "cuda:0"
    reference = staticmethod(leaky.leaky)


@needs_gpu
class Streams(unittest.TestCase):
    def test_the_kernel_runs_on_pytorchs_current_stream(self):
        with torch.cuda.stream(side := torch.cuda.Stream()):
            x = torch.zeros(2, 2, device="cuda")
            self.assertEqual(ext.stream_during(x), side.cuda_stream)
            # The first launch loads the kernel, which may wait for the whole GPU.
            leaky.leaky(x.fill_(0), SLOPE)
            queue_delay()
            self.assertEqual(leaky.leaky(x.fill_(-4), SLOPE).tolist(), [[-1, -1], [-1, -1]])

    def test_a_library_with_an_unknown_stream_sees_a_write(self):
        x = torch.ones(2, device="cuda")

        class Foreign:
            __module__ = "a_library_with_only_dlpack"

            def __dlpack_device__(self):
                return x.__dlpack_device__()

            def __dlpack__(self, **options):
                return x.__dlpack__(**options)

        side = torch.cuda.Stream()
        torch.cuda.synchronize()
        queue_delay()
        with torch.cuda.stream(side):
            ext.clear([Foreign()])
            self.assertEqual(x.tolist(), [0, 0])

    @unittest.skipUnless(torch.cuda.device_count() > 1, "needs two GPUs")
    def test_the_kernel_runs_on_the_gpu_of_its_argument(self):
        x = matrix(3, 3)
        actual = leaky.leaky(x.to("cuda:1"), SLOPE)
        self.assertEqual((actual.device.index, torch.cuda.current_device()), (1, 0))
        self.assertTrue(torch.equal(actual.cpu(), leaky.leaky(x, SLOPE)))


if __name__ == "__main__":
    print("PyTorch", torch.__version__, flush=True)
    unittest.main(verbosity=2)
