/* Several callers use the pool at once, with faults, interruptions and pauses in which the workers fall asleep. */
#include <assert.h>
#include <stdio.h>
#include <unistd.h>

#include "pool.h"

enum { CALLERS = 4, CALLS = 1500, SEATS = 7, CHUNKS = 97 };

/* Plain writes: the sanitizer objects unless the pool orders them between tasks, and with the caller. */
static int add_chunk(td_work *work, int64_t chunk) {
    if (chunk >= work->sizes[0]) {
        work->fault = (td_fault){1, chunk};
        return TD_FAULTED;
    }
    ((int64_t *)work->arrays[0].data)[(chunk + work->sizes[1]) % CHUNKS] += 1;
    return TD_DONE;
}

static int endless(td_work *work, int64_t chunk) {
    while (!work->should_stop(work)) usleep(100);
    return TD_STOPPED;
}

static td_routine adding = {add_chunk}, unending = {endless};

static int interrupt(void *context) { return 1; }

static void *call_often(void *unused) {
    for (int round = 0; round < CALLS; round++) {
        int threads = 1 + round % SEATS;
        int64_t counts[CHUNKS] = {0}, sizes[2] = {CHUNKS, 0};
        td_array array = {(char *)counts};
        td_seat seats[SEATS];
        td_call call;
        td_begin(&call, seats);
        for (int seat = 0; seat < threads; seat++) td_furnish(&call, seat, &array, NULL, sizes, NULL);
        for (sizes[1] = 0; sizes[1] < 90; sizes[1] += 30) assert(td_run(&call, &adding, CHUNKS, threads) == TD_DONE);
        for (int chunk = 0; chunk < CHUNKS; chunk++) assert(counts[chunk] == 3);
        if (round % 100 == 0) {
            td_watch(&call, interrupt, NULL);
            assert(td_run(&call, &unending, CHUNKS, threads) == TD_STOPPED);
            usleep(1000);
        } else {
            sizes[0] = round % CHUNKS;
            assert(td_run(&call, &adding, CHUNKS, threads) == TD_FAULTED && call.fault.value == sizes[0]);
        }
    }
    return NULL;
}

int main(void) {
    pthread_t callers[CALLERS];
    td_pool_init();
    for (int i = 0; i < CALLERS; i++) pthread_create(&callers[i], NULL, call_often, NULL);
    for (int i = 0; i < CALLERS; i++) pthread_join(callers[i], NULL);
    puts("all calls agreed");
}
