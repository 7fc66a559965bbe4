#!/usr/bin/env bash
# Runs the runtime's tests under ASan with UBSan, and then under TSan, with the toolchain in .env/.
# Usage: tests/runtime/sanitize.sh [BUILD_FOLDER]
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
export PATH="$root/.env/bin:$PATH"

# Arguments: the name of the sanitizer's library, and the checks to turn on.
run() {
  local build="$folder/$1"
  cmake -S "$root" --preset dev -B "$build" -DTENSORLIFT_BUILD_CODEMOD=OFF \
    -DCMAKE_CXX_FLAGS_RELEASE="-O1 -gline-tables-only" \
    -DCMAKE_CXX_FLAGS="-fsanitize=$2 -fno-sanitize-recover=all"
  cmake --build "$build"
  ctest --test-dir "$build" --output-on-failure -R '^runtime\.' -E '^runtime\.(python|streams)'

  # The interpreter is not instrumented, so it needs the library loaded first, and it does not free
  # everything at exit.
  local tests=(python)
  ! compgen -G "$build/tests/runtime/cuda_extension.*" >/dev/null || tests+=(cuda)
  for name in "${tests[@]}"; do
    LD_PRELOAD="$(clang++ -print-file-name="libclang_rt.$1-$(uname -m).so") $root/.env/lib/libstdc++.so" \
      ASAN_OPTIONS=detect_leaks=0 PYTHONPATH="$build/tests/runtime" \
      python -m unittest discover "$root/tests/runtime/$name"
  done
}

folder=${1:-$root/build-sanitize}
run asan address,undefined
run tsan thread
