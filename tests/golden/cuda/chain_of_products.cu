extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<10> call) {
    const f32 *x1 = (const f32 *)call.word[0];  // b
    const f32 *x2 = (const f32 *)call.word[1];  // v
    f32 *temp0 = (f32 *)call.word[2];  // t0
    i64 n0, point1, n2, steps5, step6, end7, k8, k17;
    f32 acc3, total4, v9, v10, v11, v12, v13, v14, v15, v16, t20, t21, all22;
    n0 = call.word[3];
    n2 = call.word[4];
    point1 = td_team();
    while (point1 < n0) {
        // t0, for y[i] = sum_{j,k} a[i,j]*b[j,k]*v[k]
        acc3 = 0.0f;
        total4 = 0.0f;
        steps5 = (td_add(n2, 3LL)) / 4LL;
        step6 = td_thread();
        while (step6 < steps5) {
            end7 = td_min(td_add(step6, td_mul(td_threads(), 32LL)), steps5);
            while (step6 < end7) {
                k8 = td_mul(step6, 4LL);
                if ((td_sub(n2, k8)) >= 4LL) {
                    td_load_four(&x2[k8], v9, v10, v11, v12);
                    td_load_four(&x1[point1 * call.word[5] + k8], v13, v14, v15, v16);
                    acc3 = td_fma(v13, v9, acc3);
                    acc3 = td_fma(v14, v10, acc3);
                    acc3 = td_fma(v15, v11, acc3);
                    acc3 = td_fma(v16, v12, acc3);
                }
                else {
                    for (k17 = k8; k17 < n2; k17++) {
                        acc3 = td_fma(x1[point1 * call.word[5] + k17], x2[k17], acc3);
                    }
                }
                step6 = td_add(step6, td_threads());
            }
            t20 = total4 + acc3;
            t21 = (total4 - t20) + acc3;
            acc3 = td_isfinite(t21) ? t21 : 0.0f;
            total4 = t20;
        }
        all22 = td_team_add(acc3 + total4);
        if (td_thread() == 0LL) {
            temp0[point1] = all22;
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel1(td_call<10> call) {
    const f32 *x0 = (const f32 *)call.word[6];  // a
    f32 *y0 = (f32 *)call.word[7];  // y
    f32 *temp0 = (f32 *)call.word[2];  // t0
    i64 n0, point1, n2, steps5, step6, end7, k8, k17;
    f32 acc3, total4, v9, v10, v11, v12, v13, v14, v15, v16, t20, t21, all22;
    n0 = call.word[8];
    n2 = call.word[3];
    point1 = td_team();
    while (point1 < n0) {
        // y[i] = sum_{j,k} a[i,j]*b[j,k]*v[k]
        acc3 = 0.0f;
        total4 = 0.0f;
        steps5 = (td_add(n2, 3LL)) / 4LL;
        step6 = td_thread();
        while (step6 < steps5) {
            end7 = td_min(td_add(step6, td_mul(td_threads(), 32LL)), steps5);
            while (step6 < end7) {
                k8 = td_mul(step6, 4LL);
                if ((td_sub(n2, k8)) >= 4LL) {
                    td_load_four(&temp0[k8], v9, v10, v11, v12);
                    td_load_four(&x0[point1 * call.word[9] + k8], v13, v14, v15, v16);
                    acc3 = td_fma(v13, v9, acc3);
                    acc3 = td_fma(v14, v10, acc3);
                    acc3 = td_fma(v15, v11, acc3);
                    acc3 = td_fma(v16, v12, acc3);
                }
                else {
                    for (k17 = k8; k17 < n2; k17++) {
                        acc3 = td_fma(x0[point1 * call.word[9] + k17], temp0[k17], acc3);
                    }
                }
                step6 = td_add(step6, td_threads());
            }
            t20 = total4 + acc3;
            t21 = (total4 - t20) + acc3;
            acc3 = td_isfinite(t21) ? t21 : 0.0f;
            total4 = t20;
        }
        all22 = td_team_add(acc3 + total4);
        if (td_thread() == 0LL) {
            y0[point1] = all22;
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
