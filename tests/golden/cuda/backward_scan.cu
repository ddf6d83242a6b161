extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<3> call) {
    const f64 *x0 = (const f64 *)call.word[0];  // x
    f64 *y0 = (f64 *)call.word[1];  // s
    i64 point0, n1, k2, t3, t9;
    f64 t7;
    n1 = call.word[2];
    point0 = td_team();
    while (point0 < 1LL) {
        // s[i] = x[i] + 0.9 * pad(s[i+1])
        for (k2 = 0LL; k2 < n1; k2++) {
            t3 = td_sub(n1, k2);
            if ((t3 >= 0LL) & (t3 < n1)) {
                t7 = y0[t3];
            }
            else {
                t7 = 0.0;
            }
            t9 = td_sub(t3, 1LL);
            y0[t9] = td_fma(0.9, t7, x0[t9]);
        }
        point0 = td_add(point0, td_teams());
    }
}
