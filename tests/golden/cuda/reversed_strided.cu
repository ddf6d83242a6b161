extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<5> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // x
    f32 *y0 = (f32 *)call.word[1];  // y
    i64 n0, point1;
    f32 t2;
    f64 scalar4;
    n0 = call.word[2];
    scalar4 = td_bits<f64>(call.word[3]);
    point1 = td_team();
    while (point1 < n0) {
        // y[i] = x[i] if x[i] > 0 else a * x[i]
        t2 = x0[point1 * call.word[4]];
        y0[point1] = (t2 > 0.0f) ? t2 : (td_to<f32>(scalar4) * t2);
        point1 = td_add(point1, td_teams());
    }
}
