// Nearly every header of a real PyTorch leads here, and the two must not be mixed.
#error                                                                                             \
    "a header included here needs PyTorch, and this build uses the tensorlift runtime; see --torch"
