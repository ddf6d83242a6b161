extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<10> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 1)) return;
    bool failed = false;
    char *memory = td_team_memory(call.word[1], call.word[2]);
    const f32 *x0 = (const f32 *)call.word[3];  // x
    const i64 *x1 = (const i64 *)call.word[4];  // y
    f32 *y0 = (f32 *)call.word[5];  // out
    f32 *tile0 = (f32 *)(memory + call.word[6]);  // t0
    i64 n0, point1, n2, steps4, step5, k6, k11, steps18, step19, end20, k21, k38, t49;
    f32 acc3, v7, v8, v9, v10, all13, acc14, total15, t17, v22, v23, v24, v25, t31, t34, t37, t43, t44, all45, t48;
    n0 = call.word[7];
    n2 = call.word[8];
    point1 = td_team();
    while (point1 < n0) {
        // t0, for out[b] = logsumexp_v(x[b,v]) - x[b, y[b]]
        acc3 = (f32)-TD_INF;
        steps4 = (td_add(n2, 3LL)) / 4LL;
        step5 = td_thread();
        while (step5 < steps4) {
            k6 = td_mul(step5, 4LL);
            if ((td_sub(n2, k6)) >= 4LL) {
                td_load_four(&x0[point1 * call.word[9] + k6], v7, v8, v9, v10);
                acc3 = td_max(acc3, v7);
                acc3 = td_max(acc3, v8);
                acc3 = td_max(acc3, v9);
                acc3 = td_max(acc3, v10);
            }
            else {
                for (k11 = k6; k11 < n2; k11++) {
                    acc3 = td_max(acc3, x0[point1 * call.word[9] + k11]);
                }
            }
            step5 = td_add(step5, td_threads());
        }
        all13 = td_team_max(acc3);
        if (td_thread() == 0LL) {
            tile0[0LL] = all13;
        }
        td_sync();
        // out[b] = logsumexp_v(x[b,v]) - x[b, y[b]]
        acc14 = 0.0f;
        total15 = 0.0f;
        t17 = td_clamp(tile0[0LL], -3.4028234663852886e+38f, 3.4028234663852886e+38f);
        steps18 = (td_add(n2, 3LL)) / 4LL;
        step19 = td_thread();
        while (step19 < steps18) {
            end20 = td_min(td_add(step19, td_mul(td_threads(), 32LL)), steps18);
            while (step19 < end20) {
                k21 = td_mul(step19, 4LL);
                if ((td_sub(n2, k21)) >= 4LL) {
                    td_load_four(&x0[point1 * call.word[9] + k21], v22, v23, v24, v25);
                    t31 = td_exp(td_min(0.0f, v23 - t17));
                    t34 = td_exp(td_min(0.0f, v24 - t17));
                    t37 = td_exp(td_min(0.0f, v25 - t17));
                    acc14 = acc14 + td_exp(td_min(0.0f, v22 - t17));
                    acc14 = acc14 + t31;
                    acc14 = acc14 + t34;
                    acc14 = acc14 + t37;
                }
                else {
                    for (k38 = k21; k38 < n2; k38++) {
                        acc14 = acc14 + td_exp(td_min(0.0f, x0[point1 * call.word[9] + k38] - t17));
                    }
                }
                step19 = td_add(step19, td_threads());
            }
            t43 = total15 + acc14;
            t44 = (total15 - t43) + acc14;
            acc14 = td_isfinite(t44) ? t44 : 0.0f;
            total15 = t43;
        }
        all45 = td_team_add(acc14 + total15);
        if (td_thread() == 0LL) {
            t48 = td_log(all45) + tile0[0LL];
            t49 = x1[point1];
            if (((u64)t49) >= ((u64)n2)) {
                td_fail(fault, 1, 0, t49);
                failed = true;
                goto meet0;
            }
            y0[point1] = t48 - x0[point1 * call.word[9] + t49];
        }
        meet0: if (td_any(failed)) return;
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
