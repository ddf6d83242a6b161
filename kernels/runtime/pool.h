/* The thread pool. It knows nothing of Python.

   A call has one seat for each thread that may work on it; the caller takes seat 0. Each seat starts
   on a contiguous share of a task's chunks, the same on every call, and then takes from the far end of
   the others' shares. A worker that is busy or slow to wake is never waited for: its share is taken. */
#ifndef TD_POOL_H
#define TD_POOL_H

#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "bytecode.h"

enum {
    TD_MOST_THREADS = 4096,
    TD_MOST_CHUNKS = INT32_MAX,
    TD_LINE = 128, /* two cache lines, because CPUs fetch them in pairs */
    TD_SPIN_NS = 100000,
    TD_POLL_NS = 40000000,
    TD_STACK_BYTES = 8 << 20,
};

#ifdef CLOCK_MONOTONIC_COARSE
#define TD_CHEAP_CLOCK CLOCK_MONOTONIC_COARSE
#else
#define TD_CHEAP_CLOCK CLOCK_MONOTONIC
#endif

/* A task in its two forms, which give the same bits. A chunk is interpreted only while `compiled` is NULL. */
typedef struct {
    _Atomic(td_task) compiled;
    td_bytecode bytecode;
} td_routine;

static inline void td_set_compiled(td_routine *routine, td_task compiled) { atomic_store(&routine->compiled, compiled); }
static inline int td_is_compiled(td_routine *routine) { return atomic_load(&routine->compiled) != NULL; }

typedef struct td_seat {
    _Alignas(TD_LINE) td_work work; /* first, so that a td_work * is a td_seat * */
    struct td_call *call;
    char *frame;           /* for the interpreter */
    int64_t chunk;         /* the one running now */
    int64_t faulted_chunk; /* the one that `fault` came from */
    td_fault fault;
    _Atomic uint64_t share; /* the unclaimed chunks: first << 32 | end */
} td_seat;

/* Asked now and then, on the caller's thread; non-zero stops the call. */
typedef int (*td_interrupted)(void *context);

typedef struct td_call {
    td_seat *seats;
    td_interrupted interrupted; /* or NULL */
    void *context;
    int64_t next_poll;
    td_fault fault;

    /* The task running now. */
    td_routine *task;
    int64_t chunks;
    int seat_count;
    fenv_t float_mode;
    _Atomic int64_t cutoff; /* chunks from here on are not wanted: the lowest that faulted, or -1 to stop all */
} td_call;

/* The mailbox holds 0, a seat on offer, or that seat + TD_TAKEN. */
enum { TD_TAKEN = 1 };

typedef struct {
    _Alignas(TD_LINE) _Atomic uintptr_t mailbox;
    _Atomic int sleepers;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} td_worker;

static struct {
    td_worker *workers[TD_MOST_THREADS];
    _Atomic int count;
    _Atomic int growing;
} td_pool;

static inline int64_t td_now(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline struct timespec td_next_poll(void) {
    int64_t wake = td_now(CLOCK_REALTIME) + TD_POLL_NS;
    return (struct timespec){wake / 1000000000, wake % 1000000000};
}

static inline void td_relax(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ __volatile__("yield");
#endif
}

/* Stopping */

static void td_cut(td_call *call, int64_t chunk) {
    int64_t cutoff = atomic_load(&call->cutoff);
    while (chunk < cutoff && !atomic_compare_exchange_weak(&call->cutoff, &cutoff, chunk)) {}
}

static void td_poll(td_call *call) {
    if (!call->interrupted) return;
    int64_t now = td_now(TD_CHEAP_CLOCK);
    if (now < call->next_poll) return;
    int is_first = !call->next_poll; /* a short call never asks */
    call->next_poll = now + TD_POLL_NS;
    if (!is_first && call->interrupted(call->context)) {
        call->interrupted = NULL;
        td_cut(call, -1);
    }
}

/* For the caller to ask between tasks, where a loop may run none for a long time. */
static inline int td_is_interrupted(td_call *call) {
    if (!call->interrupted) return 0;
    td_poll(call);
    return !call->interrupted;
}

static int td_worker_should_stop(td_work *work) {
    td_seat *seat = (td_seat *)work;
    return seat->chunk >= atomic_load_explicit(&seat->call->cutoff, memory_order_relaxed);
}

static int td_caller_should_stop(td_work *work) {
    td_poll(((td_seat *)work)->call);
    return td_worker_should_stop(work);
}

/* Chunks */

static inline int td_run_routine(td_routine *task, td_seat *seat, int64_t chunk) {
    td_task compiled = atomic_load_explicit(&task->compiled, memory_order_acquire);
    return compiled ? compiled(&seat->work, chunk) : td_interpret(&task->bytecode, &seat->work, chunk, seat->frame);
}

/* Gives whether the chunk was wanted, and finished. */
static int td_run_chunk(td_seat *seat, int64_t chunk) {
    seat->chunk = chunk;
    if (seat->work.should_stop(&seat->work)) return 0;
    int status = td_run_routine(seat->call->task, seat, chunk);
    if (status == TD_FAULTED && chunk < seat->faulted_chunk) {
        seat->faulted_chunk = chunk;
        seat->fault = seat->work.fault;
        td_cut(seat->call, chunk);
    }
    return status == TD_DONE;
}

/* Takes a share's first chunk for its owner, or its last for another thread. Gives -1 if none is wanted. */
static int64_t td_claim(td_seat *owner, int for_owner) {
    uint64_t share = atomic_load_explicit(&owner->share, memory_order_relaxed);
    for (;;) {
        int64_t first = share >> 32, end = (uint32_t)share;
        int64_t cutoff = atomic_load_explicit(&owner->call->cutoff, memory_order_relaxed);
        if (cutoff < end) end = cutoff;
        if (first >= end) return -1;
        uint64_t rest = for_owner ? (first + 1) << 32 | end : first << 32 | (end - 1);
        if (atomic_compare_exchange_weak(&owner->share, &share, rest)) return for_owner ? first : end - 1;
    }
}

static void td_work_at(td_seat *seat) {
    td_call *call = seat->call;
    for (int step = 0; step < call->seat_count; step++) {
        td_seat *owner = &call->seats[(seat - call->seats + step) % call->seat_count];
        for (int64_t chunk; (chunk = td_claim(owner, owner == seat)) >= 0;) td_run_chunk(seat, chunk);
    }
}

/* Workers */

static void td_wake(td_worker *worker) {
    if (!atomic_load(&worker->sleepers)) return;
    pthread_mutex_lock(&worker->mutex);
    pthread_mutex_unlock(&worker->mutex); /* whoever was about to sleep now does */
    pthread_cond_broadcast(&worker->changed);
}

/* Spins, then sleeps, while the mailbox holds `mail`. A caller passes its call, to go on polling. */
static void td_wait_while(td_worker *worker, uintptr_t mail, td_call *call) {
    int64_t until = 0;
    for (unsigned spins = 1; atomic_load(&worker->mailbox) == mail; spins++) {
        td_relax();
        if (spins % 32) continue;
        int64_t now = td_now(CLOCK_MONOTONIC);
        if (!until) until = now + TD_SPIN_NS;
        if (now > until) break;
    }
    while (atomic_load(&worker->mailbox) == mail) {
        pthread_mutex_lock(&worker->mutex);
        atomic_fetch_add(&worker->sleepers, 1);
        if (atomic_load(&worker->mailbox) == mail) {
            if (call) {
                struct timespec deadline = td_next_poll();
                pthread_cond_timedwait(&worker->changed, &worker->mutex, &deadline);
            } else {
                pthread_cond_wait(&worker->changed, &worker->mutex);
            }
        }
        atomic_fetch_sub(&worker->sleepers, 1);
        pthread_mutex_unlock(&worker->mutex);
        if (call) td_poll(call);
    }
}

static void *td_serve(void *argument) {
    td_worker *worker = argument;
    for (;;) {
        td_wait_while(worker, 0, NULL);
        uintptr_t offer = atomic_load(&worker->mailbox);
        if (!offer || !atomic_compare_exchange_strong(&worker->mailbox, &offer, offer + TD_TAKEN)) continue;
        td_seat *seat = (td_seat *)offer;
        fesetenv(&seat->call->float_mode);
        td_work_at(seat);
        atomic_store(&worker->mailbox, 0); /* the call's memory may be gone from here on */
        td_wake(worker);
    }
    return NULL;
}

/* Gives non-zero if it failed. */
static int td_start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, TD_STACK_BYTES);
    sigset_t blocked, before; /* signals sent to the process belong to its own threads */
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    int failed = pthread_create(thread, &attributes, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return failed;
}

static td_worker *td_start_worker(void) {
    td_worker *worker = aligned_alloc(TD_LINE, sizeof *worker);
    if (!worker) return NULL;
    atomic_init(&worker->mailbox, 0);
    atomic_init(&worker->sleepers, 0);
    pthread_mutex_init(&worker->mutex, NULL);
    pthread_cond_init(&worker->changed, NULL);
    pthread_t thread;
    if (td_start_thread(&thread, td_serve, worker)) {
        free(worker);
        return NULL;
    }
    pthread_detach(thread);
    return worker;
}

/* Gives how many of the wanted workers exist: fewer while another caller starts them, or if the system refuses. */
static int td_hire(int wanted) {
    int count = atomic_load(&td_pool.count);
    if (count < wanted && !atomic_exchange(&td_pool.growing, 1)) {
        count = atomic_load(&td_pool.count);
        while (count < wanted && (td_pool.workers[count] = td_start_worker())) atomic_store(&td_pool.count, ++count);
        atomic_store(&td_pool.growing, 0);
    }
    return count < wanted ? count : wanted;
}

/* A forked child has none of its parent's threads. */
static void td_forget_workers(void) {
    atomic_store(&td_pool.count, 0);
    atomic_store(&td_pool.growing, 0);
}

static void td_run_threaded(td_call *call, int64_t chunks) {
    fegetenv(&call->float_mode);
    for (int64_t i = 0; i < call->seat_count; i++) {
        int64_t first = chunks * i / call->seat_count, end = chunks * (i + 1) / call->seat_count;
        atomic_store_explicit(&call->seats[i].share, first << 32 | end, memory_order_relaxed);
    }
    int workers = td_hire(call->seat_count - 1);
    for (int i = 0; i < workers; i++) {
        uintptr_t idle = 0;
        if (atomic_compare_exchange_strong(&td_pool.workers[i]->mailbox, &idle, (uintptr_t)&call->seats[i + 1]))
            td_wake(td_pool.workers[i]);
    }
    td_work_at(call->seats);
    for (int i = 0; i < workers; i++) {
        uintptr_t seat = (uintptr_t)&call->seats[i + 1], offer = seat;
        if (!atomic_compare_exchange_strong(&td_pool.workers[i]->mailbox, &offer, 0))
            td_wait_while(td_pool.workers[i], seat + TD_TAKEN, call);
    }
}

/* What the runtime calls */

static void td_pool_init(void) { pthread_atfork(NULL, NULL, td_forget_workers); }

static inline void td_begin(td_call *call, td_seat *seats) {
    call->seats = seats;
    call->interrupted = NULL;
    call->chunks = call->seat_count = 0;
}

static inline void td_watch(td_call *call, td_interrupted interrupted, void *context) {
    call->interrupted = interrupted;
    call->context = context;
    call->next_poll = 0;
}

static inline void td_furnish(td_call *call, int seat, const td_array *arrays, const td_scalar *scalars,
                              const int64_t *sizes, char *frame) {
    td_work work = {arrays, scalars, sizes, {0, 0}, seat ? td_worker_should_stop : td_caller_should_stop};
    call->seats[seat].work = work;
    call->seats[seat].call = call;
    call->seats[seat].frame = frame;
    call->seats[seat].faulted_chunk = INT64_MAX;
}

static void td_start_task(td_call *call, td_routine *task, int64_t chunks, int threads) {
    call->task = task;
    call->chunks = chunks;
    call->seat_count = chunks < threads ? (int)chunks : threads;
    atomic_store_explicit(&call->cutoff, chunks, memory_order_relaxed);
}

static int td_finish_task(td_call *call) {
    int64_t cutoff = atomic_load_explicit(&call->cutoff, memory_order_relaxed);
    if (cutoff == call->chunks) return TD_DONE;
    for (int i = 0; i < call->seat_count; i++) {
        if (call->seats[i].faulted_chunk != cutoff) continue;
        call->fault = call->seats[i].fault;
        return TD_FAULTED;
    }
    return TD_STOPPED;
}

/* Runs a task on at most `threads` furnished seats. After TD_FAULTED, `call->fault` is the lowest chunk's. */
static int td_run(td_call *call, td_routine *task, int64_t chunks, int threads) {
    td_start_task(call, task, chunks, threads);
    if (call->seat_count > 1) {
        td_run_threaded(call, chunks);
    } else {
        for (int64_t chunk = 0; chunk < chunks && td_run_chunk(call->seats, chunk); chunk++) {}
    }
    return td_finish_task(call);
}

/* As td_run on one thread, noting how long each chunk takes. */
static inline int td_run_timed(td_call *call, td_routine *task, int64_t chunks, int64_t *nanoseconds) {
    td_start_task(call, task, chunks, 1);
    int64_t before = td_now(CLOCK_MONOTONIC);
    for (int64_t chunk = 0; chunk < chunks && td_run_chunk(call->seats, chunk); chunk++) {
        nanoseconds[chunk] = td_now(CLOCK_MONOTONIC) - before;
        before += nanoseconds[chunk];
    }
    return td_finish_task(call);
}

#endif
