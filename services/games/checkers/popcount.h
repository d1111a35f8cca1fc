#pragma once

// Baseline x86-64 has no instruction that counts bits. A function with this mark is compiled with
// and without it, and the loader picks one.
#ifdef __x86_64__
#define LYCEUM_COUNTS_BITS __attribute__((target_clones("popcnt", "default")))
#else
#define LYCEUM_COUNTS_BITS
#endif
