extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<5> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 1)) return;
    f32 *y0 = (f32 *)call.word[1];  // y
    i64 steps0, point1, k2, k3;
    // y[at[i] < 50] max= x[i]
    steps0 = (td_add(50LL, 3LL)) / 4LL;
    point1 = td_team();
    while (point1 < steps0) {
        k2 = td_mul(point1, 4LL);
        if ((td_sub(50LL, k2)) >= 4LL) {
            td_store_four(&y0[k2], (f32)-TD_INF, (f32)-TD_INF, (f32)-TD_INF, (f32)-TD_INF);
        }
        else {
            for (k3 = k2; k3 < 50LL; k3++) {
                y0[k3] = (f32)-TD_INF;
            }
        }
        point1 = td_add(point1, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel1(td_call<5> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 2)) return;
    const i32 *x0 = (const i32 *)call.word[2];  // at
    const f32 *x1 = (const f32 *)call.word[3];  // x
    f32 *y0 = (f32 *)call.word[1];  // y
    i64 n0, point1, t4;
    f32 t2;
    n0 = call.word[4];
    point1 = td_team();
    while (point1 < n0) {
        // y[at[i] < 50] max= x[i]
        t2 = x1[point1];
        t4 = (i64)x0[point1];
        if (((u64)t4) >= 50ULL) {
            td_fail(fault, 2, 0, t4);
            return;
        }
        td_atomic_max(&y0[t4], t2);
        point1 = td_add(point1, td_teams());
    }
}
