extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<11> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // a
    const f32 *x1 = (const f32 *)call.word[1];  // b
    f32 *temp0 = (f32 *)call.word[2];  // d
    i64 n0, point1, n2, k3, t6, n10, k11, t14;
    f32 t4, t12, t18, t22;
    bool t5, t9, t15, t16;
    n0 = call.word[3];
    n2 = call.word[4];
    n10 = call.word[5];
    point1 = td_team();
    while (point1 < n0) {
        // d[p,i,j] = abs(a[p,i] - b[p,j]) + (0 if i == 0 and j == 0 else min(pad(d[p,i-1,j], inf), pad(d[p,i,j-1], inf), pad(d[p,i-1,j-1], inf)))
        for (k3 = 0LL; k3 < n2; k3++) {
            t4 = x0[point1 * call.word[6] + k3];
            t5 = k3 == 0LL;
            t6 = td_sub(k3, 1LL);
            t9 = (t6 >= 0LL) & (t6 < n2);
            for (k11 = 0LL; k11 < n10; k11++) {
                if (t9) {
                    t12 = temp0[t6 * call.word[7] + k11 * call.word[8] + point1];
                }
                else {
                    t12 = (f32)TD_INF;
                }
                t14 = td_sub(k11, 1LL);
                t15 = t14 >= 0LL;
                t16 = t14 < n10;
                if (t15 & t16) {
                    t18 = temp0[k3 * call.word[7] + t14 * call.word[8] + point1];
                }
                else {
                    t18 = (f32)TD_INF;
                }
                if ((t9 & t15) & t16) {
                    t22 = temp0[t6 * call.word[7] + t14 * call.word[8] + point1];
                }
                else {
                    t22 = (f32)TD_INF;
                }
                temp0[k3 * call.word[7] + k11 * call.word[8] + point1] = td_abs(t4 - x1[point1 * call.word[9] + k11]) + ((t5 ? (k11 == 0LL) : false) ? 0.0f : td_min(td_min(t12, t18), t22));
            }
        }
        point1 = td_add(point1, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel1(td_call<11> call) {
    f32 *y0 = (f32 *)call.word[10];  // out
    f32 *temp0 = (f32 *)call.word[2];  // d
    i64 n0, t1, n2, t3, n4, steps5, point6, k7, k12;
    f32 v8, v9, v10, v11;
    n0 = call.word[4];
    n2 = call.word[5];
    n4 = call.word[3];
    // out[p] = d[p,-1,-1]
    t1 = td_sub(n0, 1LL);
    t3 = td_sub(n2, 1LL);
    steps5 = (td_add(n4, 3LL)) / 4LL;
    point6 = td_team();
    while (point6 < steps5) {
        k7 = td_mul(point6, 4LL);
        if ((td_sub(n4, k7)) >= 4LL) {
            td_load_four(&temp0[t1 * call.word[7] + t3 * call.word[8] + k7], v8, v9, v10, v11);
            td_store_four(&y0[k7], v8, v9, v10, v11);
        }
        else {
            for (k12 = k7; k12 < n4; k12++) {
                y0[k12] = temp0[t1 * call.word[7] + t3 * call.word[8] + k12];
            }
        }
        point6 = td_add(point6, td_teams());
    }
}
