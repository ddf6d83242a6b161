extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<6> call) {
    const f64 *x1 = (const f64 *)call.word[0];  // m
    f64 *temp0 = (f64 *)call.word[1];  // t0
    f64 *temp1 = (f64 *)call.word[2];  // t1
    i64 n0, point1;
    n0 = call.word[3];
    point1 = td_team();
    while (point1 < n0) {
        // t0, for out[i,c] = sum_j d[i,j,c] * m[j] / (sum_k d[i,j,k]**2 + 0.01)**1.5
        temp0[point1] = td_abs(x1[point1]);
        // t1, for out[i,c] = sum_j d[i,j,c] * m[j] / (sum_k d[i,j,k]**2 + 0.01)**1.5
        temp1[point1] = x1[point1] * 9007199254740992.0;
        point1 = td_add(point1, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel1(td_call<6> call) {
    const f64 *x0 = (const f64 *)call.word[4];  // p
    const f64 *x1 = (const f64 *)call.word[0];  // m
    f64 *y0 = (f64 *)call.word[5];  // out
    f64 *temp0 = (f64 *)call.word[1];  // t0
    f64 *temp1 = (f64 *)call.word[2];  // t1
    i64 n0, count1, point2, t3, index4, step10;
    f64 acc5, t6, t7, t8, t9, t15, t17, t23, t29, all39;
    bool t32;
    n0 = call.word[3];
    count1 = td_mul(3LL, n0);
    point2 = td_team();
    while (point2 < count1) {
        t3 = point2 / 3LL;
        index4 = td_sub(point2, td_mul(t3, 3LL));
        // out[i,c] = sum_j d[i,j,c] * m[j] / (sum_k d[i,j,k]**2 + 0.01)**1.5
        acc5 = 0.0;
        t6 = x0[t3 * 3 + index4];
        t7 = x0[t3 * 3 + 2LL];
        t8 = x0[t3 * 3 + 1LL];
        t9 = x0[t3 * 3 + 0LL];
        step10 = td_thread();
        while (step10 < n0) {
            t15 = x0[step10 * 3 + 2LL] - t7;
            t17 = x0[step10 * 3 + 1LL] - t8;
            t23 = td_fma(t15, t15, td_fma(t17, t17, td_square(x0[step10 * 3 + 0LL] - t9))) + 0.01;
            t29 = ((t23 == (f64)-TD_INF) ? (f64)TD_INF : td_abs(td_sqrt(t23))) * td_abs(t23);
            t32 = temp0[step10] < (td_abs(t29) * 1.7976931348623157e+308);
            acc5 = td_fma((x0[step10 * 3 + index4] - t6) * (t32 ? 1.0 : temp1[step10]), (t32 ? x1[step10] : 1.1102230246251565e-16) / t29, acc5);
            step10 = td_add(step10, td_threads());
        }
        all39 = td_team_add(acc5);
        if (td_thread() == 0LL) {
            y0[t3 * 3 + index4] = all39;
        }
        td_sync();
        point2 = td_add(point2, td_teams());
    }
}
