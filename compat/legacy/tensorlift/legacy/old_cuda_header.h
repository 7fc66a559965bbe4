// Every header that CUDA has dropped starts with this, once for each use. Unlike PyTorch's old
// headers, these may be read as C.

#if defined(TENSORLIFT_NO_LEGACY) || defined(TENSORLIFT_LEGACY_ERRORS)
#error "this header is legacy; `tensorlift check` names its replacement"
#endif
