// Clang's CUDA wrapper includes this, and a toolkit without cuRAND lacks it.
#pragma once
