extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<12> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // a
    const f32 *x1 = (const f32 *)call.word[1];  // x
    f32 *y0 = (f32 *)call.word[2];  // h
    i64 n1, count2, point3, t4, index5, n6, k7, t8;
    f32 t12;
    n1 = call.word[3];
    n6 = call.word[4];
    count2 = td_mul(n1, call.word[5]);
    point3 = td_team();
    while (point3 < count2) {
        t4 = point3 / n1;
        index5 = td_sub(point3, td_mul(t4, n1));
        // h[b,t,d] = a[b,t,d] * pad(h[b,t-1,d]) + x[b,t,d]
        for (k7 = 0LL; k7 < n6; k7++) {
            t8 = td_sub(k7, 1LL);
            if ((t8 >= 0LL) & (t8 < n6)) {
                t12 = y0[t4 * call.word[6] + t8 * call.word[7] + index5];
            }
            else {
                t12 = 0.0f;
            }
            y0[t4 * call.word[6] + k7 * call.word[7] + index5] = td_fma(x0[t4 * call.word[8] + k7 * call.word[9] + index5], t12, x1[t4 * call.word[10] + k7 * call.word[11] + index5]);
        }
        point3 = td_add(point3, td_teams());
    }
}
