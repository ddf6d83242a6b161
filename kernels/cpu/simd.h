/* Everything that a generated kernel computes with, on scalars and on vectors of TD_VECTOR_BYTES.

   An operation is td_<op>_<type>, and gives the same bits on a scalar as in any lane of a vector.
   That needs -ffp-contract=off, and integers need -fwrapv. */
#ifndef TD_SIMD_H
#define TD_SIMD_H

#include "complex_math.h"
#include "selection.h"
#include "simd_bytes.h"
#include "simd_complex.h"
#include "simd_complex_math.h"
#include "simd_convert.h"
#include "simd_float.h"
#include "simd_fold.h"
#include "simd_gather.h"
#include "simd_integer.h"
#include "simd_lanes.h"
#include "simd_math.h"
#include "simd_memory.h"
#include "simd_narrow.h"
#include "simd_polygamma.h"
#include "simd_random.h"
#include "simd_shuffle.h"
#include "simd_small.h"
#include "simd_strided.h"

#endif
