extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<13> call) {
    char *memory = td_team_memory(call.word[0], call.word[1]);
    const f32 *x0 = (const f32 *)call.word[2];  // x
    const f32 *x1 = (const f32 *)call.word[3];  // g
    const f32 *x2 = (const f32 *)call.word[4];  // c
    f32 *y0 = (f32 *)call.word[5];  // out
    f32 *tile0 = (f32 *)(memory + call.word[6]);  // mu
    f32 *tile1 = (f32 *)(memory + call.word[7]);  // v
    f32 *tile2 = (f32 *)(memory + call.word[8]);  // a row of x
    i64 n0, point1, n2, steps3, point4, k5, k10, steps14, step15, end16, k17, k22, steps32, step33, end34, k35, k45,
        steps58, point59, k60, k86;
    f32 v6, v7, v8, v9, acc12, total13, v18, v19, v20, v21, t24, t25, all26, acc30, total31, v36, v37, v38, v39, t40,
        t41, t42, t43, t44, t48, t49, t50, all51, t57, v61, v62, v63, v64, v65, v66, v67, v68, v69, v70, v71, v72, t73;
    n0 = call.word[9];
    n2 = call.word[10];
    point1 = td_team();
    while (point1 < n0) {
        // a row of x
        steps3 = (td_add(n2, 3LL)) / 4LL;
        point4 = td_thread();
        while (point4 < steps3) {
            k5 = td_mul(point4, 4LL);
            if ((td_sub(n2, k5)) >= 4LL) {
                td_load_four(&x0[point1 * call.word[11] + k5], v6, v7, v8, v9);
                td_store_four(&tile2[k5], v6, v7, v8, v9);
            }
            else {
                for (k10 = k5; k10 < n2; k10++) {
                    tile2[k10] = x0[point1 * call.word[11] + k10];
                }
            }
            point4 = td_add(point4, td_threads());
        }
        td_sync();
        // mu[b] = mean_e x[b,e]
        acc12 = 0.0f;
        total13 = 0.0f;
        steps14 = (td_add(n2, 3LL)) / 4LL;
        step15 = td_thread();
        while (step15 < steps14) {
            end16 = td_min(td_add(step15, td_mul(td_threads(), 32LL)), steps14);
            while (step15 < end16) {
                k17 = td_mul(step15, 4LL);
                if ((td_sub(n2, k17)) >= 4LL) {
                    td_load_four(&tile2[k17], v18, v19, v20, v21);
                    acc12 = acc12 + v18;
                    acc12 = acc12 + v19;
                    acc12 = acc12 + v20;
                    acc12 = acc12 + v21;
                }
                else {
                    for (k22 = k17; k22 < n2; k22++) {
                        acc12 = acc12 + tile2[k22];
                    }
                }
                step15 = td_add(step15, td_threads());
            }
            t24 = total13 + acc12;
            t25 = (total13 - t24) + acc12;
            acc12 = td_isfinite(t25) ? t25 : 0.0f;
            total13 = t24;
        }
        all26 = td_team_add(acc12 + total13);
        if (td_thread() == 0LL) {
            tile0[0LL] = all26 / td_to<f32>((i32)n2);
        }
        td_sync();
        // v[b] = mean_e (x[b,e] - mu[b])**2
        acc30 = 0.0f;
        total31 = 0.0f;
        steps32 = (td_add(n2, 3LL)) / 4LL;
        step33 = td_thread();
        while (step33 < steps32) {
            end34 = td_min(td_add(step33, td_mul(td_threads(), 32LL)), steps32);
            while (step33 < end34) {
                k35 = td_mul(step33, 4LL);
                if ((td_sub(n2, k35)) >= 4LL) {
                    td_load_four(&tile2[k35], v36, v37, v38, v39);
                    t40 = tile0[0LL];
                    t41 = v36 - t40;
                    t42 = v37 - t40;
                    t43 = v38 - t40;
                    t44 = v39 - t40;
                    acc30 = td_fma(t41, t41, acc30);
                    acc30 = td_fma(t42, t42, acc30);
                    acc30 = td_fma(t43, t43, acc30);
                    acc30 = td_fma(t44, t44, acc30);
                }
                else {
                    for (k45 = k35; k45 < n2; k45++) {
                        t48 = tile2[k45] - tile0[0LL];
                        acc30 = td_fma(t48, t48, acc30);
                    }
                }
                step33 = td_add(step33, td_threads());
            }
            t49 = total31 + acc30;
            t50 = (total31 - t49) + acc30;
            acc30 = td_isfinite(t50) ? t50 : 0.0f;
            total31 = t49;
        }
        all51 = td_team_add(acc30 + total31);
        if (td_thread() == 0LL) {
            tile1[0LL] = all51 / td_to<f32>((i32)n2);
        }
        td_sync();
        // out[b,e] = (x[b,e] - mu[b]) / sqrt(v[b] + 1e-5) * g[e] + c[e]
        t57 = td_sqrt(tile1[0LL] + 9.999999747378752e-06f);
        steps58 = (td_add(n2, 3LL)) / 4LL;
        point59 = td_thread();
        while (point59 < steps58) {
            k60 = td_mul(point59, 4LL);
            if ((td_sub(n2, k60)) >= 4LL) {
                td_load_four(&x2[k60], v61, v62, v63, v64);
                td_load_four(&x1[k60], v65, v66, v67, v68);
                td_load_four(&tile2[k60], v69, v70, v71, v72);
                t73 = tile0[0LL];
                td_store_four(&y0[point1 * call.word[12] + k60], td_fma((v69 - t73) / t57, v65, v61), td_fma((v70 - t73) / t57, v66, v62), td_fma((v71 - t73) / t57, v67, v63), td_fma((v72 - t73) / t57, v68, v64));
            }
            else {
                for (k86 = k60; k86 < n2; k86++) {
                    y0[point1 * call.word[12] + k86] = td_fma((tile2[k86] - tile0[0LL]) / t57, x1[k86], x2[k86]);
                }
            }
            point59 = td_add(point59, td_threads());
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
