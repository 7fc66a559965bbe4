#!/usr/bin/env bash
# Builds and runs every test that needs a GPU. It needs nvcc, g++, CMake and PyTorch, and no network.
# Usage: [PYTHON=python3] [BUILD=build-gpu] [SANITIZE=memcheck] tests/gpu/run.sh [CMAKE_OPTION...]
# Status: 0 if all passed on a GPU, 1 if one failed, 2 if the build failed, 3 if there is no GPU.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=${BUILD:-$here/../../build-gpu}

stop() {
  printf '\n%s\n' "$2" >&2
  exit "$1"
}

python=$(command -v "${PYTHON:-python3}") || stop 2 "There is no ${PYTHON:-python3}; set PYTHON."

# Code for this very GPU needs no driver as new as nvcc. CMake refuses `native` without a GPU.
if nvidia-smi -L >/dev/null 2>&1; then
  export CUDAARCHS=${CUDAARCHS:-native}
fi

{
  cmake -S "$here" -B "$build" -DCMAKE_BUILD_TYPE=Release -DPython_EXECUTABLE="$python" "$@" &&
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
} || stop 2 "The build failed, so no test has run."

failed=
run() {
  printf '\n== %s\n' "${*: -1}"
  "$@" || failed+=" $(basename "${*: -1}")"
  local tool
  for tool in ${SANITIZE:-}; do
    # The tests of refused calls make CUDA return errors.
    compute-sanitizer --tool "$tool" --report-api-errors no --error-exitcode 1 "$@" ||
      failed+=" $(basename "${*: -1}") ($tool)"
  done
}
run "$build/runtime_cuda_tests"
run "$build/compat_thc_tests"
export PYTHONPATH="$build${PYTHONPATH:+:$PYTHONPATH}"
run "$python" "$here/test_pytorch.py"
if [ -e "$build/libstable_kernels.so" ]; then
  run "$python" "$here/test_stable.py" "$build/libstable_kernels.so"
else
  printf '\nSkipping the stable back end, which needs PyYAML and a CUDA build of PyTorch 2.10 or later.\n'
fi

echo
[ -z "$failed" ] || stop 1 "Tests failed in:$failed"
"$build/list_gpus" ||
  stop 3 "No GPU was found. Everything was built and the CPU tests passed, but no CUDA code has run."
"$python" -c 'import sys, torch; sys.exit(not torch.cuda.is_available())' ||
  stop 3 "The C++ tests passed on the GPU. This PyTorch finds no GPU, so the example's kernel has not run."
echo "All GPU tests passed."
