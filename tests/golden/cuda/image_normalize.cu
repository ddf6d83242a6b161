extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<11> call) {
    const u8 *x0 = (const u8 *)call.word[0];  // img
    const f32 *x1 = (const f32 *)call.word[1];  // mu
    const f32 *x2 = (const f32 *)call.word[2];  // sd
    f32 *y0 = (f32 *)call.word[3];  // out
    i64 n1, count2, point3, t4, index5, t6, index7;
    f32 t9;
    n1 = call.word[4];
    count2 = td_mul(n1, td_mul(3LL, call.word[5]));
    point3 = td_team();
    while (point3 < count2) {
        t4 = point3 / n1;
        index5 = td_sub(point3, td_mul(t4, n1));
        t6 = t4 / 3LL;
        index7 = td_sub(t4, td_mul(t6, 3LL));
        // out[n,c,i,j] = (img[n,i,j,c] / 255 - mu[c]) / sd[c]
        t9 = td_to<f32>((i32)x0[t6 * call.word[6] + 0LL * call.word[7] + index5 * 3 + index7]);
        y0[t6 * call.word[8] + index7 * call.word[9] + 0LL * call.word[10] + index5] = (td_fma(t9, 0.0039215087890625f, t9 * 5.983839201917363e-08f) - x1[index7]) / x2[index7];
        point3 = td_add(point3, td_teams());
    }
}
