import torch
from torch.utils.ffi import create_extension

sources = ["src/pool.c"]
headers = ["src/pool.h"]
extra_objects = []
with_cuda = torch.cuda.is_available()

if with_cuda:
    sources += ["src/pool_cuda.c"]
    headers += ["src/pool_cuda.h"]
    extra_objects += ["src/pool_kernel.cu.o"]

ffi = create_extension(
    "_ext.pool",
    headers=headers,
    sources=sources,
    relative_to=__file__,
    with_cuda=with_cuda,
    extra_objects=extra_objects,
    extra_compile_args=["-std=c99"],
)

if __name__ == "__main__":
    ffi.build()
