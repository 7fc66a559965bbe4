"""The caster's handling of streams and GPUs, as the fake CUDA runtime logs it."""

import ctypes
import sys
import unittest
from unittest import mock

import cuda_extension as ext

fake_cuda = ctypes.CDLL(ext.__file__)
fake_cuda.fakeCudaTakeLog.restype = ctypes.c_char_p


def log():
    return fake_cuda.fakeCudaTakeLog().decode().splitlines()


class ProtocolArray:
    """Has only `__dlpack__`, and records the streams that it is asked to make its data safe on."""

    def __init__(self, gpu=0):
        self.gpu = gpu
        self.streams = []

    def __dlpack_device__(self):
        return (2, self.gpu)

    def __dlpack__(self, *, stream, max_version):
        self.streams.append(stream)
        return ext.fake_capsule(self.gpu)


class ExchangeArray(ProtocolArray):
    """Tells that it works on stream 0x50."""

    __dlpack_c_exchange_api__ = ext.fake_api


def from_dlpack(offer):
    """What the caster finds for a `ProtocolArray`: a consumer that works on stream 0x70."""
    return offer.__dlpack__(stream=0x70, max_version=(1, 0))


class Streams(unittest.TestCase):
    def setUp(self):
        ext.set_fake_stream(0x50)
        fake_cuda.fakeCudaReset()
        ext.clear([ProtocolArray()])
        log()

    def test_a_call_runs_on_the_producers_stream_and_does_not_block(self):
        array = ExchangeArray()
        ext.like(array)
        self.assertEqual(log(), ["allocate on 0:50", "fill on 0:50", "free on 0:50"])
        self.assertEqual(array.streams, [])

    def test_the_stream_is_restored_after_an_error(self):
        with self.assertRaisesRegex(RuntimeError, "failed"):
            ext.clear_and_fail(ExchangeArray())
        self.assertEqual(ext.stream_during(ProtocolArray()), 0)

    def test_a_result_is_freed_after_its_consumers_work(self):
        result = ext.like(ProtocolArray())
        self.assertEqual(
            log(), ["allocate on 0:0", "fill on 0:0", "0:70 waits for 0:0", "synchronize 0:0"]
        )
        del result
        self.assertEqual(log(), ["0:0 waits for 0:70", "free on 0:0"])

    def test_so_is_one_that_was_allocated_on_a_side_stream(self):
        ext.like_on(ExchangeArray(), 0x60)
        self.assertEqual(log(), ["allocate on 0:60", "0:60 waits for 0:50", "free on 0:60"])

    def test_a_caller_whose_stream_is_unknown_gets_finished_work(self):
        ext.clear([ProtocolArray()])
        self.assertEqual(log(), ["fill on 0:0", "synchronize 0:0"])

    def test_also_after_an_error(self):
        with self.assertRaisesRegex(RuntimeError, "failed"):
            ext.clear_and_fail(ProtocolArray())
        self.assertEqual(log(), ["fill on 0:0", "synchronize 0:0"])

    def test_also_if_it_is_not_the_first(self):
        exchange, protocol = ExchangeArray(), ProtocolArray()
        ext.clear([exchange, protocol])
        self.assertEqual(log(), ["fill on 0:50", "fill on 0:50", "synchronize 0:50"])
        self.assertEqual((exchange.streams, protocol.streams), ([], [0x50]))

    def test_a_later_argument_is_ordered_before_the_chosen_stream(self):
        exchange, protocol = ExchangeArray(), ProtocolArray()
        ext.clear([protocol, exchange])
        self.assertEqual(log(), ["fill on 0:0", "fill on 0:0", "synchronize 0:0"])
        self.assertEqual((exchange.streams, protocol.streams), ([1], [1]))

    def test_the_caller_waits_for_a_stream_that_the_call_made_current(self):
        ext.clear_on(ExchangeArray(), 0x60)
        self.assertEqual(log(), ["fill on 0:60", "0:50 waits for 0:60"])

    def test_a_kernel_that_fails_during_the_wait_is_reported(self):
        fake_cuda.fakeCudaFailKernel()
        with mock.patch.object(sys, "unraisablehook") as hook:
            ext.clear([ProtocolArray()])
        self.assertIn("cudaStreamSynchronize", str(hook.call_args.args[0].exc_value))

    def test_each_gpu_is_waited_for(self):
        ext.clear([ProtocolArray(0), ProtocolArray(1)])
        self.assertEqual(log()[-2:], ["synchronize 0:0", "synchronize 1:0"])

    def test_an_unused_gpu_gets_no_context(self):
        fake_cuda.fakeCudaReset()
        ext.clear([ProtocolArray(1)])
        self.assertEqual(log(), ["context on 1", "fill on 1:0", "synchronize 1:0"])


if __name__ == "__main__":
    unittest.main()
