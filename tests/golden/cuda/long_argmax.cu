extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<5> call) {
    const f64 *x0 = (const f64 *)call.word[0];  // x
    f64 *temp0 = (f64 *)call.word[1];  // t0
    i64 n0, point1, t2, n4, t5, steps7, step8, k9, k14;
    f64 acc6, v10, v11, v12, v13, all16;
    n0 = call.word[2];
    n4 = call.word[3];
    point1 = td_team();
    while (point1 < n0) {
        // t0, for y = argmax_i x[i]
        t2 = td_mul(8192LL, point1);
        t5 = td_min(td_add(t2, 8192LL), n4);
        acc6 = (f64)-TD_INF;
        steps7 = (td_add(td_count(t2, t5), 3LL)) / 4LL;
        step8 = td_thread();
        while (step8 < steps7) {
            k9 = td_add(td_mul(step8, 4LL), t2);
            if ((td_sub(t5, k9)) >= 4LL) {
                td_load_four(&x0[k9], v10, v11, v12, v13);
                acc6 = td_max(acc6, v10);
                acc6 = td_max(acc6, v11);
                acc6 = td_max(acc6, v12);
                acc6 = td_max(acc6, v13);
            }
            else {
                for (k14 = k9; k14 < t5; k14++) {
                    acc6 = td_max(acc6, x0[k14]);
                }
            }
            step8 = td_add(step8, td_threads());
        }
        all16 = td_team_max(acc6);
        if (td_thread() == 0LL) {
            temp0[point1] = all16;
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel1(td_call<5> call) {
    const f64 *x0 = (const f64 *)call.word[0];  // x
    i64 *y0 = (i64 *)call.word[4];  // y
    f64 *temp0 = (f64 *)call.word[1];  // t0
    i64 point0, n1, at4, steps5, step6, k7, t12, t13, t14, k19, all23, t24, n26, t27, at30, steps31, step32, k33, t38,
        t39, t40, k45, all49;
    f64 acc2, v8, v9, v10, v11, t20, all22, acc28, v34, v35, v36, v37, t46, all48;
    bool t15, t16, t17, t18, t21, t41, t42, t43, t44, t47;
    n1 = call.word[2];
    n26 = call.word[3];
    point0 = td_team();
    while (point0 < 1LL) {
        // y = argmax_i x[i]
        acc2 = (f64)-TD_INF;
        at4 = (0LL < n1) ? 0LL : (-1LL);
        steps5 = (td_add(n1, 3LL)) / 4LL;
        step6 = td_thread();
        while (step6 < steps5) {
            k7 = td_mul(step6, 4LL);
            if ((td_sub(n1, k7)) >= 4LL) {
                td_load_four(&temp0[k7], v8, v9, v10, v11);
                t12 = td_add(k7, 1LL);
                t13 = td_add(k7, 2LL);
                t14 = td_add(k7, 3LL);
                t15 = (!(v8 <= acc2)) & (acc2 == acc2);
                at4 = t15 ? k7 : at4;
                acc2 = t15 ? v8 : acc2;
                t16 = (!(v9 <= acc2)) & (acc2 == acc2);
                at4 = t16 ? t12 : at4;
                acc2 = t16 ? v9 : acc2;
                t17 = (!(v10 <= acc2)) & (acc2 == acc2);
                at4 = t17 ? t13 : at4;
                acc2 = t17 ? v10 : acc2;
                t18 = (!(v11 <= acc2)) & (acc2 == acc2);
                at4 = t18 ? t14 : at4;
                acc2 = t18 ? v11 : acc2;
            }
            else {
                for (k19 = k7; k19 < n1; k19++) {
                    t20 = temp0[k19];
                    t21 = (!(t20 <= acc2)) & (acc2 == acc2);
                    at4 = t21 ? k19 : at4;
                    acc2 = t21 ? t20 : acc2;
                }
            }
            step6 = td_add(step6, td_threads());
        }
        all22 = td_team_max(acc2);
        all23 = td_team_min(((acc2 == all22) | (acc2 != acc2)) ? at4 : 9223372036854775807LL);
        t24 = td_mul(8192LL, all23);
        t27 = td_min(td_add(t24, 8192LL), n26);
        acc28 = (f64)-TD_INF;
        at30 = (t24 < t27) ? t24 : (-1LL);
        steps31 = (td_add(td_count(t24, t27), 3LL)) / 4LL;
        step32 = td_thread();
        while (step32 < steps31) {
            k33 = td_add(td_mul(step32, 4LL), t24);
            if ((td_sub(t27, k33)) >= 4LL) {
                td_load_four(&x0[k33], v34, v35, v36, v37);
                t38 = td_add(k33, 1LL);
                t39 = td_add(k33, 2LL);
                t40 = td_add(k33, 3LL);
                t41 = (!(v34 <= acc28)) & (acc28 == acc28);
                at30 = t41 ? k33 : at30;
                acc28 = t41 ? v34 : acc28;
                t42 = (!(v35 <= acc28)) & (acc28 == acc28);
                at30 = t42 ? t38 : at30;
                acc28 = t42 ? v35 : acc28;
                t43 = (!(v36 <= acc28)) & (acc28 == acc28);
                at30 = t43 ? t39 : at30;
                acc28 = t43 ? v36 : acc28;
                t44 = (!(v37 <= acc28)) & (acc28 == acc28);
                at30 = t44 ? t40 : at30;
                acc28 = t44 ? v37 : acc28;
            }
            else {
                for (k45 = k33; k45 < t27; k45++) {
                    t46 = x0[k45];
                    t47 = (!(t46 <= acc28)) & (acc28 == acc28);
                    at30 = t47 ? k45 : at30;
                    acc28 = t47 ? t46 : acc28;
                }
            }
            step32 = td_add(step32, td_threads());
        }
        all48 = td_team_max(acc28);
        all49 = td_team_min(((acc28 == all48) | (acc28 != acc28)) ? at30 : 9223372036854775807LL);
        if (td_thread() == 0LL) {
            y0[0LL] = all49;
        }
        td_sync();
        point0 = td_add(point0, td_teams());
    }
}
