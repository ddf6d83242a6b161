"""The interpreter's handlers for one instruction set: `HANDLERS` has the address of each by its name."""

cdef extern from "generated_handlers.h":
    ctypedef struct td_named_handler:
        const char *name
        void *address
    const td_named_handler *td_handlers  # the last has no name


cdef dict by_name():
    cdef const td_named_handler *each = td_handlers
    found = {}
    while each.name:
        found[each.name.decode("ascii")] = <size_t>each.address
        each += 1
    return found


HANDLERS = by_name()
