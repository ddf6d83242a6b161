/* How the interpreter's handlers are written. tdsl/backends/cpu/building/handlers.py makes one for each function of the headers;
   only those that steer are written here. */
#ifndef TD_HANDLERS_H
#define TD_HANDLERS_H

#include "bytecode.h"
#include "operators.h"

#define TD_OPERAND(T, n) (*(T *)(frame + self->operands[n]))
/* An address is the sum of two operands, so that the part which a loop does not change is computed before it. */
#define TD_ADDRESS(n) ((void *)(uintptr_t)(TD_OPERAND(u64, n) + TD_OPERAND(u64, n + 1)))

/* Each starts a cache line, since most are short enough to be fetched as one. */
#define TD_RUN(name) \
    static __attribute__((aligned(64))) const td_instruction *td_run_##name(const td_instruction *self, char *frame)

#define TD_STEERING(name, next) TD_RUN(name) { return next; }

/* Unrolled code repeats an operation, and a loop is cheaper than an indirect jump. The last line is a tail call where
   the compiler makes one. Elsewhere the stack grows, but only up to the next steering handler, and bytecode has one
   every few dozen instructions. */
#define TD_HANDLER(name, work)                         \
    TD_RUN(name) {                                     \
        do work;                                       \
        while ((++self)->handler == td_run_##name);    \
        return self->handler(self, frame);             \
    }

#define TD_JUMP(name, condition) TD_STEERING(name, self + ((condition) ? self->operands[0] : 1))

TD_JUMP(jump, 1)
TD_JUMP(jump_if, TD_OPERAND(i64, 1))
TD_JUMP(jump_unless, !TD_OPERAND(i64, 1))
TD_JUMP(jump_if_less, TD_OPERAND(i64, 1) < TD_OPERAND(i64, 2))
TD_JUMP(jump_unless_less, TD_OPERAND(i64, 1) >= TD_OPERAND(i64, 2))
TD_STEERING(finish, (((td_frame *)frame)->status = TD_OPERAND(i64, 0), NULL))

typedef struct {
    const char *name;
    void *address;
} td_named_handler;

#define TD_NAMED(name) {#name, (void *)td_run_##name},
#define TD_STEERING_HANDLERS                                              \
    TD_NAMED(jump) TD_NAMED(jump_if) TD_NAMED(jump_unless)                \
    TD_NAMED(jump_if_less) TD_NAMED(jump_unless_less) TD_NAMED(finish)

#endif
