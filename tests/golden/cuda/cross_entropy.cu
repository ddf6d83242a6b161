extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<7> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 1)) return;
    bool failed = false;
    const f32 *x0 = (const f32 *)call.word[1];  // x
    const i64 *x1 = (const i64 *)call.word[2];  // y
    f32 *y0 = (f32 *)call.word[3];  // out
    i64 n0, point1, n2, steps4, step5, k6, k11, steps17, step18, end19, k20, k37, t47;
    f32 acc3, v7, v8, v9, v10, all13, acc14, total15, t16, v21, v22, v23, v24, t30, t33, t36, t42, t43, all44, t46;
    n0 = call.word[4];
    n2 = call.word[5];
    point1 = td_team();
    while (point1 < n0) {
        // out[b] = logsumexp_v(x[b,v]) - x[b, y[b]]
        acc3 = (f32)-TD_INF;
        steps4 = (td_add(n2, 3LL)) / 4LL;
        step5 = td_thread();
        while (step5 < steps4) {
            k6 = td_mul(step5, 4LL);
            if ((td_sub(n2, k6)) >= 4LL) {
                td_load_four(&x0[point1 * call.word[6] + k6], v7, v8, v9, v10);
                acc3 = td_max(acc3, v7);
                acc3 = td_max(acc3, v8);
                acc3 = td_max(acc3, v9);
                acc3 = td_max(acc3, v10);
            }
            else {
                for (k11 = k6; k11 < n2; k11++) {
                    acc3 = td_max(acc3, x0[point1 * call.word[6] + k11]);
                }
            }
            step5 = td_add(step5, td_threads());
        }
        all13 = td_team_max(acc3);
        acc14 = 0.0f;
        total15 = 0.0f;
        t16 = td_clamp(all13, -3.4028234663852886e+38f, 3.4028234663852886e+38f);
        steps17 = (td_add(n2, 3LL)) / 4LL;
        step18 = td_thread();
        while (step18 < steps17) {
            end19 = td_min(td_add(step18, td_mul(td_threads(), 32LL)), steps17);
            while (step18 < end19) {
                k20 = td_mul(step18, 4LL);
                if ((td_sub(n2, k20)) >= 4LL) {
                    td_load_four(&x0[point1 * call.word[6] + k20], v21, v22, v23, v24);
                    t30 = td_exp(td_min(0.0f, v22 - t16));
                    t33 = td_exp(td_min(0.0f, v23 - t16));
                    t36 = td_exp(td_min(0.0f, v24 - t16));
                    acc14 = acc14 + td_exp(td_min(0.0f, v21 - t16));
                    acc14 = acc14 + t30;
                    acc14 = acc14 + t33;
                    acc14 = acc14 + t36;
                }
                else {
                    for (k37 = k20; k37 < n2; k37++) {
                        acc14 = acc14 + td_exp(td_min(0.0f, x0[point1 * call.word[6] + k37] - t16));
                    }
                }
                step18 = td_add(step18, td_threads());
            }
            t42 = total15 + acc14;
            t43 = (total15 - t42) + acc14;
            acc14 = td_isfinite(t43) ? t43 : 0.0f;
            total15 = t42;
        }
        all44 = td_team_add(acc14 + total15);
        if (td_thread() == 0LL) {
            t46 = td_log(all44) + all13;
            t47 = x1[point1];
            if (((u64)t47) >= ((u64)n2)) {
                td_fail(fault, 1, 0, t47);
                failed = true;
                goto meet0;
            }
            y0[point1] = t46 - x0[point1 * call.word[6] + t47];
        }
        meet0: if (td_any(failed)) return;
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
