/* Serves calls of the probes over a pipe, so that an emulated build is tested like a native one.
   Each buffer lies against a page that faults: its end does, or its start. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "simd.h"

#if defined(I) || defined(complex) || defined(T) || defined(V)
#error "simd.h left a short macro defined"
#endif

typedef void probe(const void *a, const void *b, const void *c, void *out, int count, int step);
#define PROBE(name) static void name(const void *a, const void *b, const void *c, void *out, int count, int step)
#define AT(type, p) (*(type *)((char *)(p) + (size_t)i * sizeof(type)))
#include "probes.inc"

enum { ROOM = 1 << 24, GUARD = 1 << 16 };

int main(void) {
    char *rooms[4], *buffers[4];
    for (int k = 0; k < 4; k++) {
        rooms[k] = (char *)mmap(0, ROOM + 2 * GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0) + GUARD;
        if (mprotect(rooms[k], ROOM, PROT_READ | PROT_WRITE)) return 1;
    }
    struct { int probe, count, step, at_end, sizes[4]; } call;
    while (fread(&call, sizeof call, 1, stdin)) {
        for (int k = 0; k < 4; k++) buffers[k] = rooms[k] + (call.at_end ? ROOM - call.sizes[k] : 0);
        for (int k = 0; k < 3; k++)
            if (call.sizes[k] && !fread(buffers[k], call.sizes[k], 1, stdin)) return 1;
        memset(buffers[3], 0xAA, call.sizes[3]);
        probes[call.probe](buffers[0], buffers[1], buffers[2], buffers[3], call.count, call.step);
        fwrite(buffers[3], call.sizes[3], 1, stdout);
        fflush(stdout);
    }
    return 0;
}
