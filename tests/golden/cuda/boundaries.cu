extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<3> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // x
    f32 *y0 = (f32 *)call.word[1];  // y
    i64 n0, point1, t2, t6, t8, t12, t13, t15;
    n0 = call.word[2];
    point1 = td_team();
    while (point1 < n0) {
        // y[i] = x[i] + x[wrap(i+1)] - x[reflect(i-2)]
        t2 = td_add(point1, 1LL);
        if ((t2 >= 0LL) & (t2 < n0)) {
            t6 = t2;
        }
        else {
            t6 = td_mod(t2, n0);
        }
        t8 = td_sub(point1, 2LL);
        if ((t8 >= 0LL) & (t8 < n0)) {
            t12 = t8;
        }
        else {
            t13 = td_mul(2LL, n0);
            t15 = td_mod(t8, td_sub(t13, 2LL));
            t12 = td_min(t15, td_sub(td_sub(t13, t15), 2LL));
        }
        y0[point1] = (x0[point1] + x0[t6]) - x0[t12];
        point1 = td_add(point1, td_teams());
    }
}
