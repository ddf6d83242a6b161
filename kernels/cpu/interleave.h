/* Asks GCC to mix independent instructions, which on x86 it otherwise leaves in the order written.
   Unrolled polynomials then overlap, where each would wait for itself. Clang does so unasked.
   Before version 12 the pragma would also drop the flags of the command line. */
#if __GNUC__ >= 12 && !defined(__clang__)
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif
