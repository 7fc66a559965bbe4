#error "<torch/library.h> needs PyTorch. Install it, or name one with --torch"
