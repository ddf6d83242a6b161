extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<6> call) {
    const i16 *x0 = (const i16 *)call.word[0];  // x
    i16 *y0 = (i16 *)call.word[1];  // lo
    i16 *y1 = (i16 *)call.word[2];  // hi
    i64 n0, point1, n2, step7, step14;
    i32 t5, acc6, t12, acc13;
    n0 = call.word[3];
    n2 = call.word[4];
    point1 = td_team();
    while (point1 < n0) {
        // lo[j] = min_i x[i,j]
        if (((i32)n2) > 0) {
            acc6 = 2147483647;
            step7 = 0LL;
            while (step7 < n2) {
                acc6 = td_min(acc6, (i32)x0[step7 * call.word[5] + point1]);
                step7 = td_add(step7, 1LL);
            }
            t5 = acc6;
        }
        else {
            t5 = 32767;
        }
        y0[point1] = (i16)((i64)t5);
        // hi[j] = max_i x[i,j]
        if (((i32)n2) > 0) {
            acc13 = (i32)18446744071562067968ULL;
            step14 = 0LL;
            while (step14 < n2) {
                acc13 = td_max(acc13, (i32)x0[step14 * call.word[5] + point1]);
                step14 = td_add(step14, 1LL);
            }
            t12 = acc13;
        }
        else {
            t12 = -32768;
        }
        y1[point1] = (i16)((i64)t12);
        point1 = td_add(point1, td_teams());
    }
}
