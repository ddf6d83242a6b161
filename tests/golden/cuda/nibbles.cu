extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<8> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // x
    const u8 *x1 = (const u8 *)call.word[1];  // w
    const f32 *x2 = (const f32 *)call.word[2];  // sc
    f32 *y0 = (f32 *)call.word[3];  // y
    i64 n0, point1, n2, step5, end6;
    f32 acc3, total4, t20, t21, all22;
    n0 = call.word[4];
    n2 = call.word[5];
    point1 = td_team();
    while (point1 < n0) {
        // y[o] = sum_e x[e] * ((w[o,e//2] >> 4*(e%2) & 15) - 8) * sc[o,e//32]
        acc3 = 0.0f;
        total4 = 0.0f;
        step5 = td_thread();
        while (step5 < n2) {
            end6 = td_min(td_add(step5, td_mul(td_threads(), 128LL)), n2);
            while (step5 < end6) {
                acc3 = td_fma(x0[step5] * td_to<f32>(td_sub(td_shr((i32)x1[point1 * call.word[6] + td_shr(step5, 1LL)], td_mul(4, ((i32)step5) & 1)) & 15, 8)), x2[point1 * call.word[7] + td_shr(step5, 5LL)], acc3);
                step5 = td_add(step5, td_threads());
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
