#error "<torch/script.h> needs PyTorch. Install it, or name one with --torch"
