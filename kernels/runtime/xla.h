/* As much of XLA's C interface (xla/ffi/api/c_api.h) as a handler needs. It is declared here so that tdsl
   builds without JAX; tests/interop/jax/test_assumptions.py compares it with the installed header. */
#ifndef TD_XLA_H
#define TD_XLA_H

#include <fenv.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { TD_XLA_METADATA = 1, TD_XLA_BUFFER = 1, TD_XLA_STRING = 4 };
enum { TD_XLA_INVALID_ARGUMENT = 3, TD_XLA_NOT_FOUND = 5, TD_XLA_RESOURCE_EXHAUSTED = 8 };
enum { TD_XLA_S32 = 4, TD_XLA_S64 = 5, TD_XLA_U64 = 9, TD_XLA_F32 = 11, TD_XLA_F64 = 12, TD_XLA_C64 = 15, TD_XLA_C128 = 18 };

#define TD_XLA_HEAD \
    size_t struct_size; \
    struct td_xla_extension *extension_start

typedef struct {
    TD_XLA_HEAD;
    int major_version, minor_version;
} td_xla_version;

typedef struct {
    size_t struct_size;
    td_xla_version api_version;
    uint32_t traits;
} td_xla_metadata;

typedef struct td_xla_extension {
    size_t struct_size;
    int type;
    struct td_xla_extension *next;
    td_xla_metadata *metadata; /* only if that is its type */
} td_xla_extension;

typedef struct {
    TD_XLA_HEAD;
    const char *message;
    int errc;
} td_xla_new_error;

typedef struct {
    TD_XLA_HEAD;
    td_xla_version api_version;
    const void *internal_api;
    void *(*create_error)(td_xla_new_error *);
} td_xla_api;

typedef struct {
    TD_XLA_HEAD;
    int dtype;
    char *data;
    int64_t rank;
    int64_t *dims;
} td_xla_buffer;

typedef struct {
    TD_XLA_HEAD;
    int64_t size;
    int *types;
    td_xla_buffer **buffers;
} td_xla_buffers;

typedef struct {
    const char *ptr;
    size_t len;
} td_xla_text;

typedef struct {
    TD_XLA_HEAD;
    int64_t size;
    int *types;
    td_xla_text **names;
    void **attrs;
} td_xla_attributes;

typedef struct {
    TD_XLA_HEAD;
    const td_xla_api *api;
    void *ctx;
    int stage;
    td_xla_buffers args, rets;
    td_xla_attributes attrs;
} td_xla_frame;

/* XLA calls a handler once to ask which version it was written for. Gives whether this was that call. */
static inline int td_xla_tell_version(const td_xla_frame *frame, int minor_version) {
    if (!frame->extension_start || frame->extension_start->type != TD_XLA_METADATA) return 0;
    frame->extension_start->metadata->api_version = (td_xla_version){sizeof(td_xla_version), NULL, 0, minor_version};
    frame->extension_start->metadata->traits = 0;
    return 1;
}

/* For a handler to return. The message is copied. */
static inline void *td_xla_error(const td_xla_frame *frame, int code, const char *message) {
    td_xla_new_error error = {offsetof(td_xla_new_error, errc) + sizeof(int), NULL, message, code};
    return frame->api->create_error(&error);
}

/* XLA's threads flush subnormals, which a kernel must keep. On x86, <fenv.h> would take longer than a small kernel. */
#ifdef __x86_64__
typedef unsigned td_float_mode;

static inline void td_set_float_mode(const td_float_mode *mode) { __builtin_ia32_ldmxcsr(*mode); }

static inline void td_reset_float_mode(td_float_mode *before) {
    *before = __builtin_ia32_stmxcsr();
    __builtin_ia32_ldmxcsr(0x1f80);
}
#else
typedef fenv_t td_float_mode;

static inline void td_set_float_mode(const td_float_mode *mode) { fesetenv(mode); }

static inline void td_reset_float_mode(td_float_mode *before) {
    fegetenv(before);
    fesetenv(FE_DFL_ENV);
}
#endif

/* The plans, by their keys. XLA's threads read the table without a lock, so it only grows. */

enum { TD_XLA_KEY_BYTES = 32, TD_XLA_CHAINS = 1021 };

typedef struct td_xla_link {
    char key[TD_XLA_KEY_BYTES];
    void *plan;
    struct td_xla_link *next;
} td_xla_link;

static inline _Atomic(td_xla_link *) *td_xla_chain(const char *key) {
    static _Atomic(td_xla_link *) chains[TD_XLA_CHAINS];
    uint64_t start;
    memcpy(&start, key, sizeof start);
    return &chains[start % TD_XLA_CHAINS];
}

/* It hides any earlier plan with that key. Gives 0 if there is no memory. */
static inline int td_xla_add(const char *key, void *plan) {
    td_xla_link *link = malloc(sizeof *link);
    if (!link) return 0;
    memcpy(link->key, key, TD_XLA_KEY_BYTES);
    link->plan = plan;
    link->next = atomic_load(td_xla_chain(key));
    while (!atomic_compare_exchange_weak(td_xla_chain(key), &link->next, link)) {}
    return 1;
}

/* The plan whose key is the call's one attribute, or NULL. */
static inline void *td_xla_find(const td_xla_frame *frame) {
    if (frame->attrs.size != 1 || frame->attrs.types[0] != TD_XLA_STRING) return NULL;
    const td_xla_text *key = frame->attrs.attrs[0];
    if (key->len != TD_XLA_KEY_BYTES) return NULL;
    td_xla_link *link = atomic_load(td_xla_chain(key->ptr));
    while (link && memcmp(link->key, key->ptr, TD_XLA_KEY_BYTES)) link = link->next;
    return link ? link->plan : NULL;
}

#endif
