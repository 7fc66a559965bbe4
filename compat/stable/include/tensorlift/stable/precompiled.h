// The compiler wrapper precompiles this empty file, with the headers that it forces into it.
