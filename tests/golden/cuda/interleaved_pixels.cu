extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<6> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // x
    u8 *y0 = (u8 *)call.word[1];  // y
    i64 count1, point2, t3, index4;
    count1 = td_mul(3LL, call.word[2]);
    point2 = td_team();
    while (point2 < count1) {
        t3 = point2 / 3LL;
        index4 = td_sub(point2, td_mul(t3, 3LL));
        // y[i,j,c] = uint8(255 * x[c,i,j])
        y0[0LL * call.word[3] + t3 * 3 + index4] = (u8)td_clamp(td_to<i32>(255.0f * x0[index4 * call.word[4] + 0LL * call.word[5] + t3]), 0, 255);
        point2 = td_add(point2, td_teams());
    }
}
