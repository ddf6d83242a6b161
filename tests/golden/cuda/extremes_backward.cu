extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<14> call) {
    char *memory = td_team_memory(call.word[0], call.word[1]);
    const f32 *x0 = (const f32 *)call.word[2];  // x
    const f32 *x1 = (const f32 *)call.word[3];  // d_y
    f32 *y0 = (f32 *)call.word[4];  // d_x
    f32 *tile0 = (f32 *)(memory + call.word[5]);  // t
    f32 *tile1 = (f32 *)(memory + call.word[6]);  // g
    f32 *tile2 = (f32 *)(memory + call.word[7]);  // zeros
    f32 *tile3 = (f32 *)(memory + call.word[8]);  // nonzero
    f32 *tile4 = (f32 *)(memory + call.word[9]);  // a row of x
    i64 n0, point1, n2, steps3, point4, k5, k10, steps13, step14, k15, k20, steps25, step26, end27, k28, k50, steps64,
        step65, end66, k67, k80, steps88, step89, k90, k103, steps111, point112, k113, k165;
    f32 v6, v7, v8, v9, acc12, v16, v17, v18, v19, all22, acc23, total24, v29, v30, v31, v32, t33, t41, t45, t49, t51,
        t57, t58, all59, acc62, total63, v68, v69, v70, v71, t75, t77, t79, t84, t85, all86, acc87, v91, v92, v93, v94,
        t98, t100, t102, t104, all107, t110, v114, v115, v116, v117, t118, t122, t124, t166, t180;
    bool t125, t136, t147, t158, t174;
    n0 = call.word[10];
    n2 = call.word[11];
    point1 = td_team();
    while (point1 < n0) {
        // a row of x
        steps3 = (td_add(n2, 3LL)) / 4LL;
        point4 = td_thread();
        while (point4 < steps3) {
            k5 = td_mul(point4, 4LL);
            if ((td_sub(n2, k5)) >= 4LL) {
                td_load_four(&x0[point1 * call.word[12] + k5], v6, v7, v8, v9);
                td_store_four(&tile4[k5], v6, v7, v8, v9);
            }
            else {
                for (k10 = k5; k10 < n2; k10++) {
                    tile4[k10] = x0[point1 * call.word[12] + k10];
                }
            }
            point4 = td_add(point4, td_threads());
        }
        td_sync();
        // t[i] = max_j(x[i,j])
        acc12 = (f32)-TD_INF;
        steps13 = (td_add(n2, 3LL)) / 4LL;
        step14 = td_thread();
        while (step14 < steps13) {
            k15 = td_mul(step14, 4LL);
            if ((td_sub(n2, k15)) >= 4LL) {
                td_load_four(&tile4[k15], v16, v17, v18, v19);
                acc12 = td_max(acc12, v16);
                acc12 = td_max(acc12, v17);
                acc12 = td_max(acc12, v18);
                acc12 = td_max(acc12, v19);
            }
            else {
                for (k20 = k15; k20 < n2; k20++) {
                    acc12 = td_max(acc12, tile4[k20]);
                }
            }
            step14 = td_add(step14, td_threads());
        }
        all22 = td_team_max(acc12);
        if (td_thread() == 0LL) {
            tile0[0LL] = all22;
        }
        td_sync();
        // g[i] = xdivy(d_y[i], ties[i])
        acc23 = 0.0f;
        total24 = 0.0f;
        steps25 = (td_add(n2, 3LL)) / 4LL;
        step26 = td_thread();
        while (step26 < steps25) {
            end27 = td_min(td_add(step26, td_mul(td_threads(), 32LL)), steps25);
            while (step26 < end27) {
                k28 = td_mul(step26, 4LL);
                if ((td_sub(n2, k28)) >= 4LL) {
                    td_load_four(&tile4[k28], v29, v30, v31, v32);
                    t33 = tile0[0LL];
                    t41 = ((v30 == t33) | td_isnan(v30)) ? 1.0f : 0.0f;
                    t45 = ((v31 == t33) | td_isnan(v31)) ? 1.0f : 0.0f;
                    t49 = ((v32 == t33) | td_isnan(v32)) ? 1.0f : 0.0f;
                    acc23 = acc23 + (((v29 == t33) | td_isnan(v29)) ? 1.0f : 0.0f);
                    acc23 = acc23 + t41;
                    acc23 = acc23 + t45;
                    acc23 = acc23 + t49;
                }
                else {
                    for (k50 = k28; k50 < n2; k50++) {
                        t51 = tile4[k50];
                        acc23 = acc23 + (((t51 == tile0[0LL]) | td_isnan(t51)) ? 1.0f : 0.0f);
                    }
                }
                step26 = td_add(step26, td_threads());
            }
            t57 = total24 + acc23;
            t58 = (total24 - t57) + acc23;
            acc23 = td_isfinite(t58) ? t58 : 0.0f;
            total24 = t57;
        }
        all59 = td_team_add(acc23 + total24);
        if (td_thread() == 0LL) {
            tile1[0LL] = td_xdivy(x1[point1], all59);
        }
        td_sync();
        // zeros[i] = sum_j(1.0 if x[i,j] == 0.0 else 0.0)
        acc62 = 0.0f;
        total63 = 0.0f;
        steps64 = (td_add(n2, 3LL)) / 4LL;
        step65 = td_thread();
        while (step65 < steps64) {
            end66 = td_min(td_add(step65, td_mul(td_threads(), 32LL)), steps64);
            while (step65 < end66) {
                k67 = td_mul(step65, 4LL);
                if ((td_sub(n2, k67)) >= 4LL) {
                    td_load_four(&tile4[k67], v68, v69, v70, v71);
                    t75 = (v69 == 0.0f) ? 1.0f : 0.0f;
                    t77 = (v70 == 0.0f) ? 1.0f : 0.0f;
                    t79 = (v71 == 0.0f) ? 1.0f : 0.0f;
                    acc62 = acc62 + ((v68 == 0.0f) ? 1.0f : 0.0f);
                    acc62 = acc62 + t75;
                    acc62 = acc62 + t77;
                    acc62 = acc62 + t79;
                }
                else {
                    for (k80 = k67; k80 < n2; k80++) {
                        acc62 = acc62 + ((tile4[k80] == 0.0f) ? 1.0f : 0.0f);
                    }
                }
                step65 = td_add(step65, td_threads());
            }
            t84 = total63 + acc62;
            t85 = (total63 - t84) + acc62;
            acc62 = td_isfinite(t85) ? t85 : 0.0f;
            total63 = t84;
        }
        all86 = td_team_add(acc62 + total63);
        if (td_thread() == 0LL) {
            tile2[0LL] = all86;
        }
        td_sync();
        // nonzero[i] = prod_j(1.0 if x[i,j] == 0.0 else x[i,j])
        acc87 = 1.0f;
        steps88 = (td_add(n2, 3LL)) / 4LL;
        step89 = td_thread();
        while (step89 < steps88) {
            k90 = td_mul(step89, 4LL);
            if ((td_sub(n2, k90)) >= 4LL) {
                td_load_four(&tile4[k90], v91, v92, v93, v94);
                t98 = (v92 == 0.0f) ? 1.0f : v92;
                t100 = (v93 == 0.0f) ? 1.0f : v93;
                t102 = (v94 == 0.0f) ? 1.0f : v94;
                acc87 = acc87 * ((v91 == 0.0f) ? 1.0f : v91);
                acc87 = acc87 * t98;
                acc87 = acc87 * t100;
                acc87 = acc87 * t102;
            }
            else {
                for (k103 = k90; k103 < n2; k103++) {
                    t104 = tile4[k103];
                    acc87 = acc87 * ((t104 == 0.0f) ? 1.0f : t104);
                }
            }
            step89 = td_add(step89, td_threads());
        }
        all107 = td_team_mul(acc87);
        if (td_thread() == 0LL) {
            tile3[0LL] = all107;
        }
        td_sync();
        // d_x[i,j] = (g[i] if (x[i,j] == t[i]) | isnan(x[i,j]) else 0.0) + (xdivy(xmuly(d_y[i], nonzero[i]), 1.0 if x[i,j] == 0.0 else x[i,j]) if zeros[i] == (1.0 if x[i,j] == 0.0 else 0.0) else 0.0)
        t110 = td_xmuly(x1[point1], tile3[0LL]);
        steps111 = (td_add(n2, 3LL)) / 4LL;
        point112 = td_thread();
        while (point112 < steps111) {
            k113 = td_mul(point112, 4LL);
            if ((td_sub(n2, k113)) >= 4LL) {
                td_load_four(&tile4[k113], v114, v115, v116, v117);
                t118 = tile0[0LL];
                t122 = tile1[0LL];
                t124 = tile2[0LL];
                t125 = v114 == 0.0f;
                t136 = v115 == 0.0f;
                t147 = v116 == 0.0f;
                t158 = v117 == 0.0f;
                td_store_four(&y0[point1 * call.word[13] + k113], (((v114 == t118) | td_isnan(v114)) ? t122 : 0.0f) + ((t124 == (t125 ? 1.0f : 0.0f)) ? td_xdivy(t110, t125 ? 1.0f : v114) : 0.0f), (((v115 == t118) | td_isnan(v115)) ? t122 : 0.0f) + ((t124 == (t136 ? 1.0f : 0.0f)) ? td_xdivy(t110, t136 ? 1.0f : v115) : 0.0f), (((v116 == t118) | td_isnan(v116)) ? t122 : 0.0f) + ((t124 == (t147 ? 1.0f : 0.0f)) ? td_xdivy(t110, t147 ? 1.0f : v116) : 0.0f), (((v117 == t118) | td_isnan(v117)) ? t122 : 0.0f) + ((t124 == (t158 ? 1.0f : 0.0f)) ? td_xdivy(t110, t158 ? 1.0f : v117) : 0.0f));
            }
            else {
                for (k165 = k113; k165 < n2; k165++) {
                    t166 = tile4[k165];
                    t174 = t166 == 0.0f;
                    t180 = (((t166 == tile0[0LL]) | td_isnan(t166)) ? tile1[0LL] : 0.0f) + ((tile2[0LL] == (t174 ? 1.0f : 0.0f)) ? td_xdivy(t110, t174 ? 1.0f : t166) : 0.0f);
                    y0[point1 * call.word[13] + k165] = t180;
                }
            }
            point112 = td_add(point112, td_threads());
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
