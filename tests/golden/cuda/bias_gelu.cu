extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<7> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // x
    const f32 *x1 = (const f32 *)call.word[1];  // c
    f32 *y0 = (f32 *)call.word[2];  // out
    i64 n0, n1, steps2, count3, point4, t5, k7, k40;
    f32 v8, v9, v10, v11, v12, v13, v14, v15, t16, t22, t28, t34, t43;
    n0 = call.word[3];
    n1 = call.word[4];
    // out[b,e] = 0.5 * z[b,e] * (1 + erf(z[b,e] * 0.7071067811865476))
    steps2 = (td_add(n1, 3LL)) / 4LL;
    count3 = td_mul(steps2, n0);
    point4 = td_team();
    while (point4 < count3) {
        t5 = point4 / steps2;
        k7 = td_mul(td_sub(point4, td_mul(t5, steps2)), 4LL);
        if ((td_sub(n1, k7)) >= 4LL) {
            td_load_four(&x1[k7], v8, v9, v10, v11);
            td_load_four(&x0[t5 * call.word[5] + k7], v12, v13, v14, v15);
            t16 = v12 + v8;
            t22 = v13 + v9;
            t28 = v14 + v10;
            t34 = v15 + v11;
            td_store_four(&y0[t5 * call.word[6] + k7], (0.5f * t16) * (1.0f + td_erf(t16 * 0.7071067690849304f)), (0.5f * t22) * (1.0f + td_erf(t22 * 0.7071067690849304f)), (0.5f * t28) * (1.0f + td_erf(t28 * 0.7071067690849304f)), (0.5f * t34) * (1.0f + td_erf(t34 * 0.7071067690849304f)));
        }
        else {
            for (k40 = k7; k40 < n1; k40++) {
                t43 = x0[t5 * call.word[5] + k40] + x1[k40];
                y0[t5 * call.word[6] + k40] = (0.5f * t43) * (1.0f + td_erf(t43 * 0.7071067690849304f));
            }
        }
        point4 = td_add(point4, td_teams());
    }
}
