"""Expressions.cpp must observe the same on the stable back end as on PyTorch's own headers."""

import ctypes
import os
import re
import subprocess
import sys
import unittest

import libraries
import torch


def observe(library):
    function = libraries.load(library, keep_gil=False).observe
    function.restype = ctypes.c_char_p
    return f"{torch.__version__}\n{function().decode()}"


class Expressions(unittest.TestCase):
    def test_both_agree(self):
        # The reference runs only on the release that it was built for.
        command = [os.environ["BUILD_PYTHON"], "-B", __file__, "--reference"]
        release, *expected = subprocess.check_output(command, text=True).splitlines()
        _, *actual = observe("stable_expressions").splitlines()
        self.assertEqual(len(actual), len(expected))
        self.assertGreater(len(actual), 5000)

        if release != torch.__version__:
            # The classes of errors change between releases.
            expected, actual = (
                [re.sub(r"\w+Error$", "refused", line) for line in lines]
                for lines in (expected, actual)
            )
        pairs = zip(expected, actual, strict=True)
        differences = [f"ATen:   {a}\nstable: {b}" for a, b in pairs if a != b]
        if release != torch.__version__:
            # Releases differ a little in what they accept, and in how they round.
            print("\n".join(differences[:20]))
            self.assertLess(len(differences), len(actual) / 100)
        elif differences:
            self.fail(f"{len(differences)} differ:\n" + "\n".join(differences[:20]))


if __name__ == "__main__":
    if "--reference" in sys.argv:
        print(observe("aten_expressions"), end="")
    else:
        unittest.main()
