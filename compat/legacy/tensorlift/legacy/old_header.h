// Every header under an old path starts with this, once for each use. Its own #warning says what
// replaces it: no other diagnostic is heard from a system folder, and that one takes no macro.

#if defined(TENSORLIFT_NO_LEGACY) || defined(TENSORLIFT_LEGACY_ERRORS)
#error "this header is legacy; `tensorlift check` names its replacement"
#endif

#ifndef __cplusplus
#error "old headers need C++; for the C API of TH, run the build under `tensorlift exec`"
#endif
