extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<16> call) {
    char *memory = td_team_memory(call.word[0], call.word[1]);
    const f32 *x0 = (const f32 *)call.word[2];  // x
    const f32 *x1 = (const f32 *)call.word[3];  // d_out
    f32 *y0 = (f32 *)call.word[4];  // d_x
    f32 *tile0 = (f32 *)(memory + call.word[5]);  // t
    f32 *tile1 = (f32 *)(memory + call.word[6]);  // p
    f32 *tile2 = (f32 *)(memory + call.word[7]);  // t_1
    f32 *tile3 = (f32 *)(memory + call.word[8]);  // g
    f32 *tile4 = (f32 *)(memory + call.word[9]);  // a row of x
    f32 *tile5 = (f32 *)(memory + call.word[10]);  // a row of d_out
    i64 n0, point1, n2, steps3, point4, k5, k10, steps12, point13, k14, k19, steps22, step23, k24, k29, steps32,
        point33, k34, k48, steps55, step56, end57, k58, k63, steps70, step71, end72, k73, k86, steps97, point98, k99,
        k122;
    f32 v6, v7, v8, v9, v15, v16, v17, v18, acc21, v25, v26, v27, v28, all31, v35, v36, v37, v38, t39, acc53, total54,
        v59, v60, v61, v62, t65, t66, all67, acc68, total69, v74, v75, v76, v77, v78, v79, v80, v81, t83, t84, t85, t90,
        t91, all92, t93, v100, v101, v102, v103, v104, v105, v106, v107, t108, t110;
    n0 = call.word[11];
    n2 = call.word[12];
    point1 = td_team();
    while (point1 < n0) {
        // a row of d_out
        steps3 = (td_add(n2, 3LL)) / 4LL;
        point4 = td_thread();
        while (point4 < steps3) {
            k5 = td_mul(point4, 4LL);
            if ((td_sub(n2, k5)) >= 4LL) {
                td_load_four(&x1[point1 * call.word[13] + k5], v6, v7, v8, v9);
                td_store_four(&tile5[k5], v6, v7, v8, v9);
            }
            else {
                for (k10 = k5; k10 < n2; k10++) {
                    tile5[k10] = x1[point1 * call.word[13] + k10];
                }
            }
            point4 = td_add(point4, td_threads());
        }
        td_sync();
        // a row of x
        steps12 = (td_add(n2, 3LL)) / 4LL;
        point13 = td_thread();
        while (point13 < steps12) {
            k14 = td_mul(point13, 4LL);
            if ((td_sub(n2, k14)) >= 4LL) {
                td_load_four(&x0[point1 * call.word[14] + k14], v15, v16, v17, v18);
                td_store_four(&tile4[k14], v15, v16, v17, v18);
            }
            else {
                for (k19 = k14; k19 < n2; k19++) {
                    tile4[k19] = x0[point1 * call.word[14] + k19];
                }
            }
            point13 = td_add(point13, td_threads());
        }
        td_sync();
        // t[b] = max_j(x[b,j])
        acc21 = (f32)-TD_INF;
        steps22 = (td_add(n2, 3LL)) / 4LL;
        step23 = td_thread();
        while (step23 < steps22) {
            k24 = td_mul(step23, 4LL);
            if ((td_sub(n2, k24)) >= 4LL) {
                td_load_four(&tile4[k24], v25, v26, v27, v28);
                acc21 = td_max(acc21, v25);
                acc21 = td_max(acc21, v26);
                acc21 = td_max(acc21, v27);
                acc21 = td_max(acc21, v28);
            }
            else {
                for (k29 = k24; k29 < n2; k29++) {
                    acc21 = td_max(acc21, tile4[k29]);
                }
            }
            step23 = td_add(step23, td_threads());
        }
        all31 = td_team_max(acc21);
        if (td_thread() == 0LL) {
            tile0[0LL] = all31;
        }
        td_sync();
        // p[b,i] = exp(x[b,i] - stop_gradient(t[b]))
        steps32 = (td_add(n2, 3LL)) / 4LL;
        point33 = td_thread();
        while (point33 < steps32) {
            k34 = td_mul(point33, 4LL);
            if ((td_sub(n2, k34)) >= 4LL) {
                td_load_four(&tile4[k34], v35, v36, v37, v38);
                t39 = tile0[0LL];
                td_store_four(&tile1[k34], td_exp(v35 - t39), td_exp(v36 - t39), td_exp(v37 - t39), td_exp(v38 - t39));
            }
            else {
                for (k48 = k34; k48 < n2; k48++) {
                    tile1[k48] = td_exp(tile4[k48] - tile0[0LL]);
                }
            }
            point33 = td_add(point33, td_threads());
        }
        td_sync();
        // t_1[b] = sum_j(p[b,j])
        acc53 = 0.0f;
        total54 = 0.0f;
        steps55 = (td_add(n2, 3LL)) / 4LL;
        step56 = td_thread();
        while (step56 < steps55) {
            end57 = td_min(td_add(step56, td_mul(td_threads(), 32LL)), steps55);
            while (step56 < end57) {
                k58 = td_mul(step56, 4LL);
                if ((td_sub(n2, k58)) >= 4LL) {
                    td_load_four(&tile1[k58], v59, v60, v61, v62);
                    acc53 = acc53 + v59;
                    acc53 = acc53 + v60;
                    acc53 = acc53 + v61;
                    acc53 = acc53 + v62;
                }
                else {
                    for (k63 = k58; k63 < n2; k63++) {
                        acc53 = acc53 + tile1[k63];
                    }
                }
                step56 = td_add(step56, td_threads());
            }
            t65 = total54 + acc53;
            t66 = (total54 - t65) + acc53;
            acc53 = td_isfinite(t66) ? t66 : 0.0f;
            total54 = t65;
        }
        all67 = td_team_add(acc53 + total54);
        if (td_thread() == 0LL) {
            tile2[0LL] = all67;
        }
        td_sync();
        // g[b] = xdivy(-xdivy(sum_i(xmuly(d_out[b,i], p[b,i])), t_1[b]), t_1[b])
        acc68 = 0.0f;
        total69 = 0.0f;
        steps70 = (td_add(n2, 3LL)) / 4LL;
        step71 = td_thread();
        while (step71 < steps70) {
            end72 = td_min(td_add(step71, td_mul(td_threads(), 32LL)), steps70);
            while (step71 < end72) {
                k73 = td_mul(step71, 4LL);
                if ((td_sub(n2, k73)) >= 4LL) {
                    td_load_four(&tile1[k73], v74, v75, v76, v77);
                    td_load_four(&tile5[k73], v78, v79, v80, v81);
                    t83 = td_xmuly(v79, v75);
                    t84 = td_xmuly(v80, v76);
                    t85 = td_xmuly(v81, v77);
                    acc68 = acc68 + td_xmuly(v78, v74);
                    acc68 = acc68 + t83;
                    acc68 = acc68 + t84;
                    acc68 = acc68 + t85;
                }
                else {
                    for (k86 = k73; k86 < n2; k86++) {
                        acc68 = acc68 + td_xmuly(tile5[k86], tile1[k86]);
                    }
                }
                step71 = td_add(step71, td_threads());
            }
            t90 = total69 + acc68;
            t91 = (total69 - t90) + acc68;
            acc68 = td_isfinite(t91) ? t91 : 0.0f;
            total69 = t90;
        }
        all92 = td_team_add(acc68 + total69);
        if (td_thread() == 0LL) {
            t93 = tile2[0LL];
            tile3[0LL] = td_xdivy(-td_xdivy(all92, t93), t93);
        }
        td_sync();
        // d_x[b,i] = xmuly(d_p[b,i], p[b,i])
        steps97 = (td_add(n2, 3LL)) / 4LL;
        point98 = td_thread();
        while (point98 < steps97) {
            k99 = td_mul(point98, 4LL);
            if ((td_sub(n2, k99)) >= 4LL) {
                td_load_four(&tile1[k99], v100, v101, v102, v103);
                td_load_four(&tile5[k99], v104, v105, v106, v107);
                t108 = tile2[0LL];
                t110 = tile3[0LL];
                td_store_four(&y0[point1 * call.word[15] + k99], td_xmuly(td_xdivy(v104, t108) + t110, v100), td_xmuly(td_xdivy(v105, t108) + t110, v101), td_xmuly(td_xdivy(v106, t108) + t110, v102), td_xmuly(td_xdivy(v107, t108) + t110, v103));
            }
            else {
                for (k122 = k99; k122 < n2; k122++) {
                    y0[point1 * call.word[15] + k122] = td_xmuly(td_xdivy(tile5[k122], tile2[0LL]) + tile3[0LL], tile1[k122]);
                }
            }
            point98 = td_add(point98, td_threads());
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
