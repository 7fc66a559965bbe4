#!/bin/sh
set -e
nvcc -c -o src/pool_kernel.cu.o src/pool_kernel.cu -DTHREADS=128 -x cu -Xcompiler -fPIC
python build.py
