extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<10> call) {
    const i8 *x0 = (const i8 *)call.word[0];  // q
    const i8 *x1 = (const i8 *)call.word[1];  // d
    const f32 *x2 = (const f32 *)call.word[2];  // scale
    f32 *y0 = (f32 *)call.word[3];  // out
    i64 n1, count2, point3, t4, index5, n6, steps8, step9, k10, k31;
    i32 acc7, t15, t16, t17, t18, t28, t29, t30, all35;
    i8 v11, v12, v13, v14, v19, v20, v21, v22;
    n1 = call.word[4];
    n6 = call.word[5];
    count2 = td_mul(n1, call.word[6]);
    point3 = td_team();
    while (point3 < count2) {
        t4 = point3 / n1;
        index5 = td_sub(point3, td_mul(t4, n1));
        // out[i,n] = sum_k(q[i,k] * d[n,k]) * scale[n]
        acc7 = 0;
        steps8 = (td_add(n6, 3LL)) / 4LL;
        step9 = td_thread();
        while (step9 < steps8) {
            k10 = td_mul(step9, 4LL);
            if ((td_sub(n6, k10)) >= 4LL) {
                td_load_four(&x1[index5 * call.word[7] + k10], v11, v12, v13, v14);
                t15 = (i32)v11;
                t16 = (i32)v12;
                t17 = (i32)v13;
                t18 = (i32)v14;
                td_load_four(&x0[t4 * call.word[8] + k10], v19, v20, v21, v22);
                t28 = td_mul((i32)v20, t16);
                t29 = td_mul((i32)v21, t17);
                t30 = td_mul((i32)v22, t18);
                acc7 = td_add(acc7, td_mul((i32)v19, t15));
                acc7 = td_add(acc7, t28);
                acc7 = td_add(acc7, t29);
                acc7 = td_add(acc7, t30);
            }
            else {
                for (k31 = k10; k31 < n6; k31++) {
                    acc7 = td_add(acc7, td_mul((i32)x0[t4 * call.word[8] + k31], (i32)x1[index5 * call.word[7] + k31]));
                }
            }
            step9 = td_add(step9, td_threads());
        }
        all35 = td_team_add(acc7);
        if (td_thread() == 0LL) {
            y0[t4 * call.word[9] + index5] = td_to<f32>(all35) * x2[index5];
        }
        td_sync();
        point3 = td_add(point3, td_teams());
    }
}
