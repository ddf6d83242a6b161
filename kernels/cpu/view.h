/* Makes a typed memoryview from a td_array, with no GIL, buffer protocol or reference count.
   Declare it once for each memoryview type:

       cdef extern from "view.h" nogil:
           const f32[:, ::1] view_0 "TD_VIEW"(const td_array *) noexcept
*/
#ifndef TD_VIEW_H
#define TD_VIEW_H

#include "call.h"

/* No loop and no test of the rank, so that the C compiler keeps the fields in registers and drops the unused. */
#define TD_AXES(axes) {(axes)[0], (axes)[1], (axes)[2], (axes)[3], (axes)[4], (axes)[5], (axes)[6], (axes)[7]}

/* A macro, because Cython declares its struct after the includes. Cython counts no references to None. */
#define TD_VIEW(array)                                                       \
    ((__Pyx_memviewslice){.memview = (void *)Py_None, .data = (array)->data, \
                          .shape = TD_AXES((array)->shape), .strides = TD_AXES((array)->strides)})

#endif
