extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<11> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // a
    const f32 *x1 = (const f32 *)call.word[1];  // b
    f32 *temp0 = (f32 *)call.word[2];  // d
    i64 n0, point1, n2, k3, t4, t7, n11, k12, t16;
    f32 t5, t13, t20, t24;
    bool t6, t10, t17, t18;
    n0 = call.word[3];
    n2 = call.word[4];
    n11 = call.word[5];
    point1 = td_team();
    while (point1 < n0) {
        // d[p,i,j] = abs(a[p,i] - b[p,j]) + (0 if i == 0 and j == 0 else min(pad(d[p,i-1,j], inf), pad(d[p,i,j-1], inf), pad(d[p,i-1,j-1], inf)))
        for (k3 = 0LL; k3 < n2; k3++) {
            t4 = k3 & 1LL;
            t5 = x0[point1 * call.word[6] + k3];
            t6 = k3 == 0LL;
            t7 = td_sub(k3, 1LL);
            t10 = (t7 >= 0LL) & (t7 < n2);
            for (k12 = 0LL; k12 < n11; k12++) {
                if (t10) {
                    t13 = temp0[(t7 & 1LL) * call.word[7] + k12 * call.word[8] + point1];
                }
                else {
                    t13 = (f32)TD_INF;
                }
                t16 = td_sub(k12, 1LL);
                t17 = t16 >= 0LL;
                t18 = t16 < n11;
                if (t17 & t18) {
                    t20 = temp0[t4 * call.word[7] + t16 * call.word[8] + point1];
                }
                else {
                    t20 = (f32)TD_INF;
                }
                if ((t10 & t17) & t18) {
                    t24 = temp0[(t7 & 1LL) * call.word[7] + t16 * call.word[8] + point1];
                }
                else {
                    t24 = (f32)TD_INF;
                }
                temp0[t4 * call.word[7] + k12 * call.word[8] + point1] = td_abs(t5 - x1[point1 * call.word[9] + k12]) + ((t6 ? (k12 == 0LL) : false) ? 0.0f : td_min(td_min(t13, t20), t24));
            }
        }
        point1 = td_add(point1, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel1(td_call<11> call) {
    f32 *y0 = (f32 *)call.word[10];  // out
    f32 *temp0 = (f32 *)call.word[2];  // d
    i64 n0, t2, n3, t4, n5, steps6, point7, k8, k13;
    f32 v9, v10, v11, v12;
    n0 = call.word[4];
    n3 = call.word[5];
    n5 = call.word[3];
    // out[p] = d[p,-1,-1]
    t2 = (td_sub(n0, 1LL)) & 1LL;
    t4 = td_sub(n3, 1LL);
    steps6 = (td_add(n5, 3LL)) / 4LL;
    point7 = td_team();
    while (point7 < steps6) {
        k8 = td_mul(point7, 4LL);
        if ((td_sub(n5, k8)) >= 4LL) {
            td_load_four(&temp0[t2 * call.word[7] + t4 * call.word[8] + k8], v9, v10, v11, v12);
            td_store_four(&y0[k8], v9, v10, v11, v12);
        }
        else {
            for (k13 = k8; k13 < n5; k13++) {
                y0[k13] = temp0[t2 * call.word[7] + t4 * call.word[8] + k13];
            }
        }
        point7 = td_add(point7, td_teams());
    }
}
