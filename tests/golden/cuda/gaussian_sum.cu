extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<6> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // x
    const f32 *x1 = (const f32 *)call.word[1];  // y
    const f32 *x2 = (const f32 *)call.word[2];  // w
    f32 *y0 = (f32 *)call.word[3];  // out
    i64 n0, point1, n2, step8, end9;
    f32 acc3, total4, t5, t6, t7, t11, t13, t22, t23, all24;
    n0 = call.word[4];
    n2 = call.word[5];
    point1 = td_team();
    while (point1 < n0) {
        // out[i] = sum_j exp(-sum_k (x[i,k] - y[j,k])**2) * w[j]
        acc3 = 0.0f;
        total4 = 0.0f;
        t5 = x0[point1 * 3 + 2LL];
        t6 = x0[point1 * 3 + 1LL];
        t7 = x0[point1 * 3 + 0LL];
        step8 = td_thread();
        while (step8 < n2) {
            end9 = td_min(td_add(step8, td_mul(td_threads(), 128LL)), n2);
            while (step8 < end9) {
                t11 = t5 - x1[step8 * 3 + 2LL];
                t13 = t6 - x1[step8 * 3 + 1LL];
                acc3 = td_fma(td_exp(-td_fma(t11, t11, td_fma(t13, t13, td_square(t7 - x1[step8 * 3 + 0LL])))), x2[step8], acc3);
                step8 = td_add(step8, td_threads());
            }
            t22 = total4 + acc3;
            t23 = (total4 - t22) + acc3;
            acc3 = td_isfinite(t23) ? t23 : 0.0f;
            total4 = t22;
        }
        all24 = td_team_add(acc3 + total4);
        if (td_thread() == 0LL) {
            y0[point1] = all24;
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
