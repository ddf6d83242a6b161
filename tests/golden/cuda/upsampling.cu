extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<6> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // x
    f32 *y0 = (f32 *)call.word[1];  // y
    i64 n1, count2, point3, t4, index5;
    n1 = call.word[2];
    count2 = td_mul(n1, call.word[3]);
    point3 = td_team();
    while (point3 < count2) {
        t4 = point3 / n1;
        index5 = td_sub(point3, td_mul(t4, n1));
        // y[i<2*shape(x,0), j<2*shape(x,1)] = x[i//2, j//2]
        y0[t4 * call.word[4] + index5] = x0[td_shr(t4, 1LL) * call.word[5] + td_shr(index5, 1LL)];
        point3 = td_add(point3, td_teams());
    }
}
