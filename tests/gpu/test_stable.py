"""StableKernels.cu, built on the stable back end, against PyTorch. Its argument is the library."""

import subprocess
import sys
import unittest

import torch
from test_pytorch import needs_gpu, queue_delay

LIBRARY = sys.argv[1]
REAL = [torch.float16, torch.bfloat16, torch.float32, torch.float64]
INTEGRAL = [torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64]
ops = torch.ops.stable_kernels


@needs_gpu
class Kernels(unittest.TestCase):
    def test_atomics(self):
        for dtype in REAL + INTEGRAL:
            with self.subTest(dtype):
                x = torch.ones(10, 16, dtype=dtype, device="cuda")
                x[3, 2], x[7, 4], x[0, 1] = 3, 5, 9
                self.assertEqual(ops.reduce(x[:, ::2].t()).tolist(), [87, 15, 5, 1])

    def test_half_and_complex_numbers(self):
        half = torch.tensor(0.5, dtype=torch.float16, device="cuda")
        brain = half.new_empty((), dtype=torch.bfloat16)
        z = torch.tensor([1j, 1], device="cuda")
        ops.convert(half, brain, z)
        self.assertEqual(brain, half.float().exp().bfloat16())
        self.assertEqual(z[0].item(), complex(brain.item(), 1))
        torch.testing.assert_close(z[1], 1 + 2 * z[0].exp().conj() * (z[0] ** 2).abs())

    def test_cub_and_thrust(self):
        x = torch.arange(50_000, dtype=torch.int32, device="cuda") * 7919 % 1000
        sums, order, ascending = ops.scan_and_sort(x)
        self.assertTrue(torch.equal(sums, x.cumsum(0)))
        self.assertTrue(torch.equal(order, x.argsort(descending=True, stable=True)))
        self.assertTrue(torch.equal(ascending, x.sort().values))

    def test_sampling_and_block_reductions(self):
        def sample(row, xs, **options):
            grid = torch.stack([xs, torch.zeros_like(xs)], -1)[None, None]
            image = torch.tensor([[[row]]], device="cuda")
            return torch.nn.functional.grid_sample(image, grid, **options).flatten()

        xs = torch.linspace(-4.01, 3.9, 96, device="cuda", requires_grad=True)
        for code, padding in (1, "border"), (2, "reflection"):
            for aligns in False, True:
                out = ops.locate(xs.detach(), code, aligns)
                at = sample([0.0, 1, 2, 3], xs, padding_mode=padding, align_corners=aligns)
                expected = [at, at, *torch.autograd.grad(at.sum(), xs)]
                torch.testing.assert_close(out[:3], torch.stack(expected))
        between = (xs - xs.floor() + 1) / 1.5 - 1
        cubic = sample([0.0, 1, 4, 9], between, mode="bicubic", align_corners=True)
        torch.testing.assert_close(out[3], cubic, atol=1e-4, rtol=0)
        torch.testing.assert_close(out[4:, 0], torch.stack([xs.sum(), xs.max()]), atol=1e-3, rtol=0)

    def test_recorded_memory_waits_for_its_stream(self):
        default, side = torch.cuda.default_stream(), torch.cuda.Stream()
        for owner, user in (default, side), (side, default):
            torch.cuda.synchronize()
            torch.cuda.empty_cache()
            with owner:
                x = torch.empty(1 << 24, device="cuda")
                address = x.data_ptr()
                with user:
                    ops.record_current_stream(x)
                    queue_delay()
                del x
                self.assertNotEqual(torch.empty(1 << 24, device="cuda").data_ptr(), address)

    def test_factories(self):
        for dtype in [*REAL, *INTEGRAL, torch.complex64]:
            like = torch.full((4,), 9, dtype=dtype, device="cuda")
            self.assertEqual(
                [(each.dtype, each.device, each.tolist()) for each in ops.factories(like)],
                [(dtype, like.device, [value] * 4) for value in range(10)],
            )

    def test_the_extension_can_be_the_first_to_use_the_gpu(self):
        script = f"import torch; torch.ops.load_library({LIBRARY!r}); torch.ops.stable_kernels."
        for call in ("allocate_tensor(8)", "factories(torch.ones(4))", "facts()"):
            subprocess.run([sys.executable, "-c", script + call], check=True)


@needs_gpu
class Streams(unittest.TestCase):
    def test_the_device_and_the_stream_are_pytorchs(self):
        count = torch.cuda.get_device_properties(0).multi_processor_count
        for stream in (torch.cuda.default_stream(), torch.cuda.Stream()):
            with torch.cuda.stream(stream):
                expected = [0, torch.cuda.device_count(), count, stream.cuda_stream]
                self.assertEqual(ops.facts(), expected)

    def test_work_is_ordered_on_the_current_stream(self):
        for call, expected in (
            (ops.negate, -3),
            (ops.negate_on_another_stream, -3),
            (lambda x: x.copy_(ops.square(x)), 18),
        ):
            with self.subTest(call), torch.cuda.stream(side := torch.cuda.Stream()):
                # The first launch loads the kernel, which may wait for the whole GPU.
                call(x := torch.zeros(2, 2, device="cuda"))
                queue_delay()
                call(x.fill_(3))
                self.assertEqual(x.tolist(), [[expected] * 2] * 2)
                self.assertEqual(torch.cuda.current_stream(), side)

    def test_a_graph_can_capture_the_calls(self):
        x = torch.ones(2, 2, device="cuda")
        with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
            ops.negate_on_another_stream(x)
            y = ops.reduce(x)
        x.fill_(2)
        graph.replay()
        self.assertEqual(y.tolist(), [-7, 16, 1, -2])


@needs_gpu
class Errors(unittest.TestCase):
    def test_a_refused_launch_throws_once(self):
        with self.assertRaisesRegex(RuntimeError, "invalid"):
            ops.negate(torch.ones(1, 5000, device="cuda"))
        ops.negate(x := torch.ones(1, 1, device="cuda"))
        self.assertEqual(x.item(), -1)

    def test_running_out_of_memory_has_its_own_class(self):
        for allocate in (ops.allocate_tensor, ops.allocate_memory):
            with self.subTest(allocate), self.assertRaises(torch.OutOfMemoryError):
                allocate(2**45)

    def test_memory_goes_back_to_the_pool(self):
        torch.cuda.reset_peak_memory_stats()
        before = torch.cuda.memory_allocated()
        for allocate in (ops.allocate_tensor, ops.allocate_memory):
            allocate(2**20)
        self.assertEqual(torch.cuda.max_memory_allocated(), before + 2**20)
        self.assertEqual(torch.cuda.memory_allocated(), before)


if __name__ == "__main__":
    torch.ops.load_library(LIBRARY)
    unittest.main(argv=sys.argv[:1], verbosity=2)
