extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<4> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 1)) return;
    i64 *y0 = (i64 *)call.word[1];  // h
    i64 steps0, point1, k2, k3;
    // h[x[i] < 256] += 1
    steps0 = (td_add(256LL, 3LL)) / 4LL;
    point1 = td_team();
    while (point1 < steps0) {
        k2 = td_mul(point1, 4LL);
        if ((td_sub(256LL, k2)) >= 4LL) {
            td_store_four(&y0[k2], 0LL, 0LL, 0LL, 0LL);
        }
        else {
            for (k3 = k2; k3 < 256LL; k3++) {
                y0[k3] = 0LL;
            }
        }
        point1 = td_add(point1, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel1(td_call<4> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 2)) return;
    const u8 *x0 = (const u8 *)call.word[2];  // x
    i64 *y0 = (i64 *)call.word[1];  // h
    i64 n0, point1, t3;
    n0 = call.word[3];
    point1 = td_team();
    while (point1 < n0) {
        // h[x[i] < 256] += 1
        t3 = (i64)((i32)x0[point1]);
        if (((u64)t3) >= 256ULL) {
            td_fail(fault, 2, 0, t3);
            return;
        }
        td_atomic_add(&y0[t3], 1LL);
        point1 = td_add(point1, td_teams());
    }
}
