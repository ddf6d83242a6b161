extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<5> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // x
    f32 *temp0 = (f32 *)call.word[1];  // t0
    i64 n0, point1, t2, n4, t5, steps8, step9, end10, k11, k16;
    f32 acc6, total7, v12, v13, v14, v15, t18, t19, all20;
    n0 = call.word[2];
    n4 = call.word[3];
    point1 = td_team();
    while (point1 < n0) {
        // t0, for y = sum_i x[i]
        t2 = td_mul(8192LL, point1);
        t5 = td_min(td_add(t2, 8192LL), n4);
        acc6 = 0.0f;
        total7 = 0.0f;
        steps8 = (td_add(td_count(t2, t5), 3LL)) / 4LL;
        step9 = td_thread();
        while (step9 < steps8) {
            end10 = td_min(td_add(step9, td_mul(td_threads(), 32LL)), steps8);
            while (step9 < end10) {
                k11 = td_add(td_mul(step9, 4LL), t2);
                if ((td_sub(t5, k11)) >= 4LL) {
                    td_load_four(&x0[k11], v12, v13, v14, v15);
                    acc6 = acc6 + v12;
                    acc6 = acc6 + v13;
                    acc6 = acc6 + v14;
                    acc6 = acc6 + v15;
                }
                else {
                    for (k16 = k11; k16 < t5; k16++) {
                        acc6 = acc6 + x0[k16];
                    }
                }
                step9 = td_add(step9, td_threads());
            }
            t18 = total7 + acc6;
            t19 = (total7 - t18) + acc6;
            acc6 = td_isfinite(t19) ? t19 : 0.0f;
            total7 = t18;
        }
        all20 = td_team_add(acc6 + total7);
        if (td_thread() == 0LL) {
            temp0[point1] = all20;
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel1(td_call<5> call) {
    f32 *y0 = (f32 *)call.word[4];  // y
    f32 *temp0 = (f32 *)call.word[1];  // t0
    i64 point0, n1, steps3, step4, k5, k14;
    f64 acc2, t11, t12, t13, all17;
    f32 v6, v7, v8, v9;
    n1 = call.word[2];
    point0 = td_team();
    while (point0 < 1LL) {
        // y = sum_i x[i]
        acc2 = 0.0;
        steps3 = (td_add(n1, 3LL)) / 4LL;
        step4 = td_thread();
        while (step4 < steps3) {
            k5 = td_mul(step4, 4LL);
            if ((td_sub(n1, k5)) >= 4LL) {
                td_load_four(&temp0[k5], v6, v7, v8, v9);
                t11 = td_to<f64>(v7);
                t12 = td_to<f64>(v8);
                t13 = td_to<f64>(v9);
                acc2 = acc2 + td_to<f64>(v6);
                acc2 = acc2 + t11;
                acc2 = acc2 + t12;
                acc2 = acc2 + t13;
            }
            else {
                for (k14 = k5; k14 < n1; k14++) {
                    acc2 = acc2 + td_to<f64>(temp0[k14]);
                }
            }
            step4 = td_add(step4, td_threads());
        }
        all17 = td_team_add(acc2);
        if (td_thread() == 0LL) {
            y0[0LL] = td_to<f32>(all17);
        }
        td_sync();
        point0 = td_add(point0, td_teams());
    }
}
