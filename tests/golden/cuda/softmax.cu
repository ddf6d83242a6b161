extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<12> call) {
    char *memory = td_team_memory(call.word[0], call.word[1]);
    const f32 *x0 = (const f32 *)call.word[2];  // x
    f32 *y0 = (f32 *)call.word[3];  // out
    f32 *tile0 = (f32 *)(memory + call.word[4]);  // t0
    f32 *tile1 = (f32 *)(memory + call.word[5]);  // p
    f32 *tile2 = (f32 *)(memory + call.word[6]);  // t1
    f32 *tile3 = (f32 *)(memory + call.word[7]);  // a row of x
    i64 n0, point1, n2, steps3, point4, k5, k10, steps13, step14, k15, k20, steps23, point24, k25, k39, steps46, step47,
        end48, k49, k54, steps59, point60, k61, k71;
    f32 v6, v7, v8, v9, acc12, v16, v17, v18, v19, all22, v26, v27, v28, v29, t30, acc44, total45, v50, v51, v52, v53,
        t56, t57, all58, v62, v63, v64, v65, t66;
    n0 = call.word[8];
    n2 = call.word[9];
    point1 = td_team();
    while (point1 < n0) {
        // a row of x
        steps3 = (td_add(n2, 3LL)) / 4LL;
        point4 = td_thread();
        while (point4 < steps3) {
            k5 = td_mul(point4, 4LL);
            if ((td_sub(n2, k5)) >= 4LL) {
                td_load_four(&x0[point1 * call.word[10] + k5], v6, v7, v8, v9);
                td_store_four(&tile3[k5], v6, v7, v8, v9);
            }
            else {
                for (k10 = k5; k10 < n2; k10++) {
                    tile3[k10] = x0[point1 * call.word[10] + k10];
                }
            }
            point4 = td_add(point4, td_threads());
        }
        td_sync();
        // t0, for p[b,i] = exp(x[b,i] - max_j x[b,j])
        acc12 = (f32)-TD_INF;
        steps13 = (td_add(n2, 3LL)) / 4LL;
        step14 = td_thread();
        while (step14 < steps13) {
            k15 = td_mul(step14, 4LL);
            if ((td_sub(n2, k15)) >= 4LL) {
                td_load_four(&tile3[k15], v16, v17, v18, v19);
                acc12 = td_max(acc12, v16);
                acc12 = td_max(acc12, v17);
                acc12 = td_max(acc12, v18);
                acc12 = td_max(acc12, v19);
            }
            else {
                for (k20 = k15; k20 < n2; k20++) {
                    acc12 = td_max(acc12, tile3[k20]);
                }
            }
            step14 = td_add(step14, td_threads());
        }
        all22 = td_team_max(acc12);
        if (td_thread() == 0LL) {
            tile0[0LL] = all22;
        }
        td_sync();
        // p[b,i] = exp(x[b,i] - max_j x[b,j])
        steps23 = (td_add(n2, 3LL)) / 4LL;
        point24 = td_thread();
        while (point24 < steps23) {
            k25 = td_mul(point24, 4LL);
            if ((td_sub(n2, k25)) >= 4LL) {
                td_load_four(&tile3[k25], v26, v27, v28, v29);
                t30 = tile0[0LL];
                td_store_four(&tile1[k25], td_exp(v26 - t30), td_exp(v27 - t30), td_exp(v28 - t30), td_exp(v29 - t30));
            }
            else {
                for (k39 = k25; k39 < n2; k39++) {
                    tile1[k39] = td_exp(tile3[k39] - tile0[0LL]);
                }
            }
            point24 = td_add(point24, td_threads());
        }
        td_sync();
        // t1, for out[b,i] = p[b,i] / sum_j p[b,j]
        acc44 = 0.0f;
        total45 = 0.0f;
        steps46 = (td_add(n2, 3LL)) / 4LL;
        step47 = td_thread();
        while (step47 < steps46) {
            end48 = td_min(td_add(step47, td_mul(td_threads(), 32LL)), steps46);
            while (step47 < end48) {
                k49 = td_mul(step47, 4LL);
                if ((td_sub(n2, k49)) >= 4LL) {
                    td_load_four(&tile1[k49], v50, v51, v52, v53);
                    acc44 = acc44 + v50;
                    acc44 = acc44 + v51;
                    acc44 = acc44 + v52;
                    acc44 = acc44 + v53;
                }
                else {
                    for (k54 = k49; k54 < n2; k54++) {
                        acc44 = acc44 + tile1[k54];
                    }
                }
                step47 = td_add(step47, td_threads());
            }
            t56 = total45 + acc44;
            t57 = (total45 - t56) + acc44;
            acc44 = td_isfinite(t57) ? t57 : 0.0f;
            total45 = t56;
        }
        all58 = td_team_add(acc44 + total45);
        if (td_thread() == 0LL) {
            tile2[0LL] = all58;
        }
        td_sync();
        // out[b,i] = p[b,i] / sum_j p[b,j]
        steps59 = (td_add(n2, 3LL)) / 4LL;
        point60 = td_thread();
        while (point60 < steps59) {
            k61 = td_mul(point60, 4LL);
            if ((td_sub(n2, k61)) >= 4LL) {
                td_load_four(&tile1[k61], v62, v63, v64, v65);
                t66 = tile2[0LL];
                td_store_four(&y0[point1 * call.word[11] + k61], v62 / t66, v63 / t66, v64 / t66, v65 / t66);
            }
            else {
                for (k71 = k61; k71 < n2; k71++) {
                    y0[point1 * call.word[11] + k71] = tile1[k71] / tile2[0LL];
                }
            }
            point60 = td_add(point60, td_threads());
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
