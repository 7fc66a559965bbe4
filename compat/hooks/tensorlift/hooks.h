// This folder goes first on the include path. Each header in it reads the real one of its name, and
// then the old names that used to come with that one.
// A header that CUDA has dropped is here too, and supplies what replaces it if there is no real
// one.
//
// So a file that never includes PyTorch sees no old name, and one that PyTorch still declares is
// left alone. <tensorlift/legacy.h> looks for this file to learn that it can wait.
//
// Some only bring in another header, as the old one did. They do not while TENSORLIFT_ANALYSIS is
// defined, so that `tensorlift check` sees which includes are missing.
#pragma once
