extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<6> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // x
    f32 *y0 = (f32 *)call.word[1];  // out
    i64 n0, n1, steps2, count3, point4, t5, k7, t12, t18, k47, t48, t53;
    f32 v8, v9, v10, v11, v13, v14, v15, v16, v19, v20, v21, v22, t36, t61;
    n0 = call.word[2];
    n1 = call.word[3];
    // out[i,j] = x[i,j+1] + x[i+2,j+1] + x[i+1,j] + x[i+1,j+2] - 4*x[i+1,j+1]
    steps2 = (td_add(n1, 3LL)) / 4LL;
    count3 = td_mul(steps2, n0);
    point4 = td_team();
    while (point4 < count3) {
        t5 = point4 / steps2;
        k7 = td_mul(td_sub(point4, td_mul(t5, steps2)), 4LL);
        if ((td_sub(n1, k7)) >= 4LL) {
            t12 = td_add(t5, 1LL);
            td_load_four(&x0[t12 * call.word[4] + k7], v8, v9, v10, v11);
            t18 = td_add(k7, 1LL);
            td_load_four(&x0[(td_add(t5, 2LL)) * call.word[4] + t18], v13, v14, v15, v16);
            td_load_four(&x0[t5 * call.word[4] + t18], v19, v20, v21, v22);
            t36 = x0[t12 * call.word[4] + (td_add(k7, 4LL))];
            td_store_four(&y0[t5 * call.word[5] + k7], (((v19 + v13) + v8) + v10) - (4.0f * v9), (((v20 + v14) + v9) + v11) - (4.0f * v10), (((v21 + v15) + v10) + t36) - (4.0f * v11), (((v22 + v16) + v11) + x0[t12 * call.word[4] + (td_add(k7, 5LL))]) - (4.0f * t36));
        }
        else {
            for (k47 = k7; k47 < n1; k47++) {
                t48 = td_add(k47, 1LL);
                t53 = td_add(t5, 1LL);
                t61 = (((x0[t5 * call.word[4] + t48] + x0[(td_add(t5, 2LL)) * call.word[4] + t48]) + x0[t53 * call.word[4] + k47]) + x0[t53 * call.word[4] + (td_add(k47, 2LL))]) - (4.0f * x0[t53 * call.word[4] + t48]);
                y0[t5 * call.word[5] + k47] = t61;
            }
        }
        point4 = td_add(point4, td_teams());
    }
}
