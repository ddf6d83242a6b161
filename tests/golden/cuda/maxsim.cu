extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<10> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // q
    const f32 *x1 = (const f32 *)call.word[1];  // d
    f32 *y0 = (f32 *)call.word[2];  // out
    i64 n0, point1, n2, step5, end6, n7, step9, n10, steps13, step14, end15, k16, k25;
    f32 acc3, total4, acc8, acc11, total12, v17, v18, v19, v20, v21, v22, v23, v24, t28, t29, t31, t32, all33;
    n0 = call.word[3];
    n2 = call.word[4];
    n7 = call.word[5];
    n10 = call.word[6];
    point1 = td_team();
    while (point1 < n0) {
        // out[n] = sum_i max_j(sum_k q[i,k]*d[n,j,k])
        acc3 = 0.0f;
        total4 = 0.0f;
        step5 = td_thread();
        while (step5 < n2) {
            end6 = td_min(td_add(step5, td_mul(td_threads(), 128LL)), n2);
            while (step5 < end6) {
                acc8 = (f32)-TD_INF;
                step9 = 0LL;
                while (step9 < n7) {
                    acc11 = 0.0f;
                    total12 = 0.0f;
                    steps13 = (td_add(n10, 3LL)) / 4LL;
                    step14 = 0LL;
                    while (step14 < steps13) {
                        end15 = td_min(td_add(step14, td_mul(1LL, 32LL)), steps13);
                        while (step14 < end15) {
                            k16 = td_mul(step14, 4LL);
                            if ((td_sub(n10, k16)) >= 4LL) {
                                td_load_four(&x1[point1 * call.word[7] + step9 * call.word[8] + k16], v17, v18, v19, v20);
                                td_load_four(&x0[step5 * call.word[9] + k16], v21, v22, v23, v24);
                                acc11 = td_fma(v21, v17, acc11);
                                acc11 = td_fma(v22, v18, acc11);
                                acc11 = td_fma(v23, v19, acc11);
                                acc11 = td_fma(v24, v20, acc11);
                            }
                            else {
                                for (k25 = k16; k25 < n10; k25++) {
                                    acc11 = td_fma(x0[step5 * call.word[9] + k25], x1[point1 * call.word[7] + step9 * call.word[8] + k25], acc11);
                                }
                            }
                            step14 = td_add(step14, 1LL);
                        }
                        t28 = total12 + acc11;
                        t29 = (total12 - t28) + acc11;
                        acc11 = td_isfinite(t29) ? t29 : 0.0f;
                        total12 = t28;
                    }
                    acc8 = td_max(acc8, acc11 + total12);
                    step9 = td_add(step9, 1LL);
                }
                acc3 = acc3 + acc8;
                step5 = td_add(step5, td_threads());
            }
            t31 = total4 + acc3;
            t32 = (total4 - t31) + acc3;
            acc3 = td_isfinite(t32) ? t32 : 0.0f;
            total4 = t31;
        }
        all33 = td_team_add(acc3 + total4);
        if (td_thread() == 0LL) {
            y0[point1] = all33;
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
