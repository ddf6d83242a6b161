extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<10> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 1)) return;
    f64 *temp0 = (f64 *)call.word[1];  // out
    f64 t0;
    i64 n1, steps2, count3, point4, t5, k7, k8;
    n1 = call.word[2];
    // out[seg[n] < 1024, e] += x[n,e]
    t0 = td_to<f64>(0.0f);
    steps2 = (td_add(n1, 3LL)) / 4LL;
    count3 = td_mul(steps2, 1024LL);
    point4 = td_team();
    while (point4 < count3) {
        t5 = point4 / steps2;
        k7 = td_mul(td_sub(point4, td_mul(t5, steps2)), 4LL);
        if ((td_sub(n1, k7)) >= 4LL) {
            td_store_four(&temp0[t5 * call.word[3] + k7], t0, t0, t0, t0);
        }
        else {
            for (k8 = k7; k8 < n1; k8++) {
                temp0[t5 * call.word[3] + k8] = t0;
            }
        }
        point4 = td_add(point4, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel1(td_call<10> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 2)) return;
    const i64 *x0 = (const i64 *)call.word[4];  // seg
    const f32 *x1 = (const f32 *)call.word[5];  // x
    f64 *temp0 = (f64 *)call.word[1];  // out
    i64 n1, count2, point3, t4, index5, t8;
    f64 t7;
    n1 = call.word[2];
    count2 = td_mul(n1, call.word[6]);
    point3 = td_team();
    while (point3 < count2) {
        t4 = point3 / n1;
        index5 = td_sub(point3, td_mul(t4, n1));
        // out[seg[n] < 1024, e] += x[n,e]
        t7 = td_to<f64>(x1[t4 * call.word[7] + index5]);
        t8 = x0[t4];
        if (((u64)t8) >= 1024ULL) {
            td_fail(fault, 2, 0, t8);
            return;
        }
        td_atomic_add(&temp0[t8 * call.word[3] + index5], t7);
        point3 = td_add(point3, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel2(td_call<10> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 3)) return;
    f32 *y0 = (f32 *)call.word[8];  // out
    f64 *temp0 = (f64 *)call.word[1];  // out
    i64 n0, steps1, count2, point3, t4, k6, k15;
    f64 v7, v8, v9, v10;
    n0 = call.word[2];
    // out[seg[n] < 1024, e] += x[n,e]
    steps1 = (td_add(n0, 3LL)) / 4LL;
    count2 = td_mul(steps1, 1024LL);
    point3 = td_team();
    while (point3 < count2) {
        t4 = point3 / steps1;
        k6 = td_mul(td_sub(point3, td_mul(t4, steps1)), 4LL);
        if ((td_sub(n0, k6)) >= 4LL) {
            td_load_four(&temp0[t4 * call.word[3] + k6], v7, v8, v9, v10);
            td_store_four(&y0[t4 * call.word[9] + k6], td_to<f32>(v7), td_to<f32>(v8), td_to<f32>(v9), td_to<f32>(v10));
        }
        else {
            for (k15 = k6; k15 < n0; k15++) {
                y0[t4 * call.word[9] + k15] = td_to<f32>(temp0[t4 * call.word[3] + k15]);
            }
        }
        point3 = td_add(point3, td_teams());
    }
}
