#pragma once

// Baseline x86-64 has no instruction that counts bits. A function with this mark is compiled with
// and without it, and the loader picks one. Clang 19 fails to link the constructors that it calls.
#if defined(__x86_64__) && !defined(__clang__)
#define LYCEUM_COUNTS_BITS __attribute__((target_clones("popcnt", "default")))
#else
#define LYCEUM_COUNTS_BITS
#endif
