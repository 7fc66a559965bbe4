#!/usr/bin/env bash
# Runs the compat tests on other PyTorch releases. Each argument is what --torch takes: a Python
# interpreter or a libtorch folder. Run ./dev build first.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$here/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
[ $# -gt 0 ] || {
  echo "usage: $0 PYTHON..." >&2
  exit 2
}

# GoogleTest alone, without the PyTorch that lies beside it in .env/.
ln -s "$root"/.env/include/{gtest,gmock} "$root"/.env/lib/lib{gtest,gmock,gmock_main,stdc++}.so* "$work"

for torch in "$@"; do
  echo "== $torch"
  flags=$("$root/build/bin/tensorlift" cflags --torch "$torch" --legacy-warnings=off)
  libraries=$("$root/build/bin/tensorlift" libs --torch "$torch")
  declare -a cflags="($flags)" libs="($libraries)"
  "${CXX:-c++}" "${cflags[@]}" -isystem "$work" "$here"/*Test.cpp -o "$work/tests" \
    -L"$work" -Wl,-rpath,"$work" -lgmock_main -lgmock -lgtest "${libs[@]}"
  "$work/tests" --gtest_brief=1
  if command -v nvcc >/dev/null; then
    "${CXX:-c++}" "${cflags[@]}" -fsyntax-only "$here/ThcHeaders.cpp"
  fi
done
