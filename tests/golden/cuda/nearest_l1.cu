extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<8> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // a
    const f32 *x1 = (const f32 *)call.word[1];  // b
    i64 *y0 = (i64 *)call.word[2];  // out
    i64 n0, point1, n2, step6, n7, steps10, step11, end12, k13, k30;
    f32 acc3, acc8, total9, v14, v15, v16, v17, v18, v19, v20, v21, t25, t27, t29, t35, t36, t37, all40;
    i32 at5, all41;
    bool t39;
    n0 = call.word[3];
    n2 = call.word[4];
    n7 = call.word[5];
    point1 = td_team();
    while (point1 < n0) {
        // out[i] = argmin_j(sum_k abs(a[i,k] - b[j,k]))
        acc3 = (f32)TD_INF;
        at5 = (0LL < n2) ? 0 : (-1);
        step6 = td_thread();
        while (step6 < n2) {
            acc8 = 0.0f;
            total9 = 0.0f;
            steps10 = (td_add(n7, 3LL)) / 4LL;
            step11 = 0LL;
            while (step11 < steps10) {
                end12 = td_min(td_add(step11, td_mul(1LL, 32LL)), steps10);
                while (step11 < end12) {
                    k13 = td_mul(step11, 4LL);
                    if ((td_sub(n7, k13)) >= 4LL) {
                        td_load_four(&x1[step6 * call.word[6] + k13], v14, v15, v16, v17);
                        td_load_four(&x0[point1 * call.word[7] + k13], v18, v19, v20, v21);
                        t25 = td_abs(v19 - v15);
                        t27 = td_abs(v20 - v16);
                        t29 = td_abs(v21 - v17);
                        acc8 = td_fma(td_abs(v18 - v14), 1.0f, acc8);
                        acc8 = td_fma(t25, 1.0f, acc8);
                        acc8 = td_fma(t27, 1.0f, acc8);
                        acc8 = td_fma(t29, 1.0f, acc8);
                    }
                    else {
                        for (k30 = k13; k30 < n7; k30++) {
                            acc8 = td_fma(td_abs(x0[point1 * call.word[7] + k30] - x1[step6 * call.word[6] + k30]), 1.0f, acc8);
                        }
                    }
                    step11 = td_add(step11, 1LL);
                }
                t35 = total9 + acc8;
                t36 = (total9 - t35) + acc8;
                acc8 = td_isfinite(t36) ? t36 : 0.0f;
                total9 = t35;
            }
            t37 = acc8 + total9;
            t39 = (!(t37 >= acc3)) & (acc3 == acc3);
            at5 = t39 ? ((i32)step6) : at5;
            acc3 = t39 ? t37 : acc3;
            step6 = td_add(step6, td_threads());
        }
        all40 = td_team_min(acc3);
        all41 = td_team_min(((acc3 == all40) | (acc3 != acc3)) ? at5 : 2147483647);
        if (td_thread() == 0LL) {
            y0[point1] = (i64)all41;
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
