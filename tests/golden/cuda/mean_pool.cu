extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<15> call) {
    char *memory = td_team_memory(call.word[0], call.word[1]);
    const f32 *x0 = (const f32 *)call.word[2];  // h
    const i64 *x1 = (const i64 *)call.word[3];  // m
    f32 *y0 = (f32 *)call.word[4];  // out
    f32 *tile0 = (f32 *)(memory + call.word[5]);  // t0
    f32 *tile1 = (f32 *)(memory + call.word[6]);  // t1
    i64 *tile2 = (i64 *)(memory + call.word[7]);  // a row of m
    i64 n0, point1, n2, steps3, point4, k5, v6, v7, v8, v9, k10, steps12, point13, k14, v15, v16, v17, v18, k23, acc26,
        steps27, step28, k29, v30, v31, v32, v33, k34, all36, n38, steps39, point40, k41, step53, end54, k77, step80,
        end81;
    f32 acc42, acc43, acc44, acc45, total46, total47, total48, total49, v55, v56, v57, v58, t59, t60, t61, t62, t63,
        t64, t65, t66, t67, t72, acc78, total79, t84, t85;
    n0 = call.word[8];
    n2 = call.word[9];
    n38 = call.word[10];
    point1 = td_team();
    while (point1 < n0) {
        // a row of m
        steps3 = (td_add(n2, 3LL)) / 4LL;
        point4 = td_thread();
        while (point4 < steps3) {
            k5 = td_mul(point4, 4LL);
            if ((td_sub(n2, k5)) >= 4LL) {
                td_load_four(&x1[point1 * call.word[11] + k5], v6, v7, v8, v9);
                td_store_four(&tile2[k5], v6, v7, v8, v9);
            }
            else {
                for (k10 = k5; k10 < n2; k10++) {
                    tile2[k10] = x1[point1 * call.word[11] + k10];
                }
            }
            point4 = td_add(point4, td_threads());
        }
        td_sync();
        // t0, for out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]
        steps12 = (td_add(n2, 3LL)) / 4LL;
        point13 = td_thread();
        while (point13 < steps12) {
            k14 = td_mul(point13, 4LL);
            if ((td_sub(n2, k14)) >= 4LL) {
                td_load_four(&tile2[k14], v15, v16, v17, v18);
                td_store_four(&tile0[k14], td_to<f32>(v15), td_to<f32>(v16), td_to<f32>(v17), td_to<f32>(v18));
            }
            else {
                for (k23 = k14; k23 < n2; k23++) {
                    tile0[k23] = td_to<f32>(tile2[k23]);
                }
            }
            point13 = td_add(point13, td_threads());
        }
        td_sync();
        // t1, for out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]
        acc26 = 0LL;
        steps27 = (td_add(n2, 3LL)) / 4LL;
        step28 = td_thread();
        while (step28 < steps27) {
            k29 = td_mul(step28, 4LL);
            if ((td_sub(n2, k29)) >= 4LL) {
                td_load_four(&tile2[k29], v30, v31, v32, v33);
                acc26 = td_add(acc26, v30);
                acc26 = td_add(acc26, v31);
                acc26 = td_add(acc26, v32);
                acc26 = td_add(acc26, v33);
            }
            else {
                for (k34 = k29; k34 < n2; k34++) {
                    acc26 = td_add(acc26, tile2[k34]);
                }
            }
            step28 = td_add(step28, td_threads());
        }
        all36 = td_team_add(acc26);
        if (td_thread() == 0LL) {
            tile1[0LL] = td_to<f32>(all36);
        }
        td_sync();
        // out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]
        steps39 = (td_add(n38, 3LL)) / 4LL;
        point40 = td_thread();
        while (point40 < steps39) {
            k41 = td_mul(point40, 4LL);
            if ((td_sub(n38, k41)) >= 4LL) {
                acc42 = 0.0f;
                acc43 = 0.0f;
                acc44 = 0.0f;
                acc45 = 0.0f;
                total46 = 0.0f;
                total47 = 0.0f;
                total48 = 0.0f;
                total49 = 0.0f;
                step53 = 0LL;
                while (step53 < n2) {
                    end54 = td_min(td_add(step53, td_mul(1LL, 128LL)), n2);
                    while (step53 < end54) {
                        td_load_four(&x0[point1 * call.word[12] + step53 * call.word[13] + k41], v55, v56, v57, v58);
                        t59 = tile0[step53];
                        acc42 = td_fma(v55, t59, acc42);
                        acc43 = td_fma(v56, t59, acc43);
                        acc44 = td_fma(v57, t59, acc44);
                        acc45 = td_fma(v58, t59, acc45);
                        step53 = td_add(step53, 1LL);
                    }
                    t60 = total46 + acc42;
                    t61 = (total46 - t60) + acc42;
                    acc42 = td_isfinite(t61) ? t61 : 0.0f;
                    total46 = t60;
                    t62 = total47 + acc43;
                    t63 = (total47 - t62) + acc43;
                    acc43 = td_isfinite(t63) ? t63 : 0.0f;
                    total47 = t62;
                    t64 = total48 + acc44;
                    t65 = (total48 - t64) + acc44;
                    acc44 = td_isfinite(t65) ? t65 : 0.0f;
                    total48 = t64;
                    t66 = total49 + acc45;
                    t67 = (total49 - t66) + acc45;
                    acc45 = td_isfinite(t67) ? t67 : 0.0f;
                    total49 = t66;
                }
                t72 = tile1[0LL];
                td_store_four(&y0[point1 * call.word[14] + k41], (acc42 + total46) / t72, (acc43 + total47) / t72, (acc44 + total48) / t72, (acc45 + total49) / t72);
            }
            else {
                for (k77 = k41; k77 < n38; k77++) {
                    acc78 = 0.0f;
                    total79 = 0.0f;
                    step80 = 0LL;
                    while (step80 < n2) {
                        end81 = td_min(td_add(step80, td_mul(1LL, 128LL)), n2);
                        while (step80 < end81) {
                            acc78 = td_fma(x0[point1 * call.word[12] + step80 * call.word[13] + k77], tile0[step80], acc78);
                            step80 = td_add(step80, 1LL);
                        }
                        t84 = total79 + acc78;
                        t85 = (total79 - t84) + acc78;
                        acc78 = td_isfinite(t85) ? t85 : 0.0f;
                        total79 = t84;
                    }
                    y0[point1 * call.word[14] + k77] = (acc78 + total79) / tile1[0LL];
                }
            }
            point40 = td_add(point40, td_threads());
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
