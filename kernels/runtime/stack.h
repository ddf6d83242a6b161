/* Runs a call on a thread of its own, when its caller's stack is too small for the values that a large kernel spills. */
#ifndef TD_STACK_H
#define TD_STACK_H

#include <sys/resource.h>
#ifdef __linux__
#include <sys/auxv.h>
#endif

#include "pool.h"

enum { TD_SPARE_STACK_BYTES = 16 << 10 }; /* for the pool, the C library and signal handlers */

/* The lowest address of the stack that holds `here`, or `here` itself if the system does not tell. */
static uintptr_t td_stack_bottom(uintptr_t here) {
#if defined(__linux__)
    /* The first thread's stack grows on demand, and musl reports only the part in use. AT_RANDOM lies at its top. */
    struct rlimit limit;
    uintptr_t top = getauxval(AT_RANDOM);
    if (!getrlimit(RLIMIT_STACK, &limit)) {
        size_t size = limit.rlim_cur < TD_STACK_BYTES ? limit.rlim_cur : TD_STACK_BYTES;
        if (top > here && top - here < size / 2) return top - size / 2; /* arguments may fill some of the rest */
    }
    pthread_attr_t attributes;
    void *bottom = (void *)here;
    size_t size;
    if (pthread_getattr_np(pthread_self(), &attributes)) return here;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    return (uintptr_t)bottom;
#elif defined(__APPLE__)
    return (uintptr_t)pthread_get_stackaddr_np(pthread_self()) - pthread_get_stacksize_np(pthread_self());
#else
    return here > TD_STACK_BYTES / 16 ? here - TD_STACK_BYTES / 16 : 0; /* the BSDs give at least twice this */
#endif
}

static inline int td_stack_has_room(size_t bytes) {
    static _Thread_local uintptr_t bottom;
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    if (!bottom) bottom = td_stack_bottom(here);
    return here > bottom + bytes + TD_SPARE_STACK_BYTES;
}

typedef int (*td_body)(void *argument, td_call *call);

typedef struct {
    td_body body;
    void *argument;
    td_call *call;
    int status, finished;
    _Atomic int stop;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} td_helper;

static int td_helper_should_stop(void *helper) { return atomic_load(&((td_helper *)helper)->stop); }

static void *td_help(void *argument) {
    td_helper *helper = argument;
    helper->status = helper->body(helper->argument, helper->call);
    pthread_mutex_lock(&helper->mutex);
    helper->finished = 1;
    pthread_cond_signal(&helper->changed);
    pthread_mutex_unlock(&helper->mutex);
    return NULL;
}

/* Gives the body's status, or -1 if no thread can be started. The caller goes on looking for interrupts meanwhile. */
static int td_run_on_large_stack(td_body body, void *argument, td_call *call) {
    td_helper helper = {body, argument, call, 0, 0, 0, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    td_interrupted interrupted = call->interrupted;
    void *context = call->context;
    td_watch(call, td_helper_should_stop, &helper);
    pthread_t thread;
    if (td_start_thread(&thread, td_help, &helper)) return -1;
    for (int finished = !interrupted; !finished;) {
        struct timespec deadline = td_next_poll();
        pthread_mutex_lock(&helper.mutex);
        if (!helper.finished) pthread_cond_timedwait(&helper.changed, &helper.mutex, &deadline);
        finished = helper.finished;
        pthread_mutex_unlock(&helper.mutex);
        if (!finished && interrupted(context)) helper.stop = finished = 1;
    }
    pthread_join(thread, NULL);
    return helper.stop ? TD_STOPPED : helper.status;
}

#endif
