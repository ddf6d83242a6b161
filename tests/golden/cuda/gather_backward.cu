extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<15> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 1)) return;
    const f32 *x2 = (const f32 *)call.word[1];  // d_out
    f32 *temp0 = (f32 *)call.word[2];  // g
    i64 n0, n3, n4, steps5, count6, point7, t8, k10, k19;
    f32 t2, v11, v12, v13, v14;
    n0 = call.word[3];
    n3 = call.word[4];
    n4 = call.word[5];
    // g[b,e] = d_out[b,e] / float32(shape(ids,1))
    t2 = td_to<f32>((i32)n0);
    steps5 = (td_add(n4, 3LL)) / 4LL;
    count6 = td_mul(steps5, n3);
    point7 = td_team();
    while (point7 < count6) {
        t8 = point7 / steps5;
        k10 = td_mul(td_sub(point7, td_mul(t8, steps5)), 4LL);
        if ((td_sub(n4, k10)) >= 4LL) {
            td_load_four(&x2[t8 * call.word[6] + k10], v11, v12, v13, v14);
            td_store_four(&temp0[t8 * call.word[7] + k10], v11 / t2, v12 / t2, v13 / t2, v14 / t2);
        }
        else {
            for (k19 = k10; k19 < n4; k19++) {
                temp0[t8 * call.word[7] + k19] = x2[t8 * call.word[6] + k19] / t2;
            }
        }
        point7 = td_add(point7, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel1(td_call<15> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 2)) return;
    f64 *temp1 = (f64 *)call.word[8];  // d_table
    f64 t0;
    i64 n1, n2, steps3, count4, point5, t6, k8, k9;
    n1 = call.word[9];
    n2 = call.word[5];
    // d_table[ids[b,s],e] += g[b,e]
    t0 = td_to<f64>(0.0f);
    steps3 = (td_add(n2, 3LL)) / 4LL;
    count4 = td_mul(steps3, n1);
    point5 = td_team();
    while (point5 < count4) {
        t6 = point5 / steps3;
        k8 = td_mul(td_sub(point5, td_mul(t6, steps3)), 4LL);
        if ((td_sub(n2, k8)) >= 4LL) {
            td_store_four(&temp1[t6 * call.word[10] + k8], t0, t0, t0, t0);
        }
        else {
            for (k9 = k8; k9 < n2; k9++) {
                temp1[t6 * call.word[10] + k9] = t0;
            }
        }
        point5 = td_add(point5, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel2(td_call<15> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 3)) return;
    const i64 *x1 = (const i64 *)call.word[11];  // ids
    f32 *temp0 = (f32 *)call.word[2];  // g
    f64 *temp1 = (f64 *)call.word[8];  // d_table
    i64 n1, n2, count3, point4, t5, index6, t7, index8, t11, n12;
    f64 t10;
    n1 = call.word[3];
    n2 = call.word[5];
    n12 = call.word[9];
    count3 = td_mul(n2, td_mul(n1, call.word[4]));
    point4 = td_team();
    while (point4 < count3) {
        t5 = point4 / n2;
        index6 = td_sub(point4, td_mul(t5, n2));
        t7 = t5 / n1;
        index8 = td_sub(t5, td_mul(t7, n1));
        // d_table[ids[b,s],e] += g[b,e]
        t10 = td_to<f64>(temp0[t7 * call.word[7] + index6]);
        t11 = x1[t7 * call.word[12] + index8];
        if (((u64)t11) >= ((u64)n12)) {
            td_fail(fault, 3, 0, t11);
            return;
        }
        td_atomic_add(&temp1[t11 * call.word[10] + index6], t10);
        point4 = td_add(point4, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel3(td_call<15> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 4)) return;
    f32 *y0 = (f32 *)call.word[13];  // d_table
    f64 *temp1 = (f64 *)call.word[8];  // d_table
    i64 n0, n1, steps2, count3, point4, t5, k7, k16;
    f64 v8, v9, v10, v11;
    n0 = call.word[9];
    n1 = call.word[5];
    // d_table[ids[b,s],e] += g[b,e]
    steps2 = (td_add(n1, 3LL)) / 4LL;
    count3 = td_mul(steps2, n0);
    point4 = td_team();
    while (point4 < count3) {
        t5 = point4 / steps2;
        k7 = td_mul(td_sub(point4, td_mul(t5, steps2)), 4LL);
        if ((td_sub(n1, k7)) >= 4LL) {
            td_load_four(&temp1[t5 * call.word[10] + k7], v8, v9, v10, v11);
            td_store_four(&y0[t5 * call.word[14] + k7], td_to<f32>(v8), td_to<f32>(v9), td_to<f32>(v10), td_to<f32>(v11));
        }
        else {
            for (k16 = k7; k16 < n1; k16++) {
                y0[t5 * call.word[14] + k16] = td_to<f32>(temp1[t5 * call.word[10] + k16]);
            }
        }
        point4 = td_add(point4, td_teams());
    }
}
