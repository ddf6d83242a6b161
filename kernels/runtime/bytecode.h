/* A task in the form that the interpreter runs. tdsl/backends/cpu/emit/bytecode.py writes it.

   Values live in a frame, one for each thread: variables and intermediate results lie above its address, and
   constants below. An integer or a flag of any width is kept there as 64 bits. */
#ifndef TD_BYTECODE_H
#define TD_BYTECODE_H

#include <string.h>

#include "call.h"

/* A handler does its instruction's work and gives the next instruction, or runs that too. NULL ends the task. */
typedef struct td_instruction {
    const struct td_instruction *(*handler)(const struct td_instruction *self, char *frame);
    int32_t operands[6]; /* offsets into the frame, the result's first; or how many instructions to jump */
} td_instruction;

/* The start of every frame. */
typedef struct {
    int64_t work; /* the address of a td_work */
    int64_t chunk;
    int64_t status;
} td_frame;

typedef struct {
    const td_instruction *instructions;
    const char *constants;
    size_t constant_bytes;
} td_bytecode;

static inline int td_interpret(const td_bytecode *task, td_work *work, int64_t chunk, char *frame) {
    memcpy(frame - task->constant_bytes, task->constants, task->constant_bytes);
    *(td_frame *)frame = (td_frame){(intptr_t)work, chunk, TD_DONE};
    for (const td_instruction *next = task->instructions; next;) next = next->handler(next, frame);
    return (int)((td_frame *)frame)->status;
}

#endif
