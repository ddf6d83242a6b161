extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<18> call) {
    char *memory = td_team_memory(call.word[0], call.word[1]);
    const f32 *x0 = (const f32 *)call.word[2];  // x
    const f32 *x1 = (const f32 *)call.word[3];  // d_out
    f32 *y0 = (f32 *)call.word[4];  // d_x
    f32 *tile0 = (f32 *)(memory + call.word[5]);  // t
    f32 *tile1 = (f32 *)(memory + call.word[6]);  // p
    f32 *tile2 = (f32 *)(memory + call.word[7]);  // t_1
    f32 *tile3 = (f32 *)(memory + call.word[8]);  // g
    f32 *tile4 = (f32 *)(memory + call.word[9]);  // d_p
    f32 *tile5 = (f32 *)(memory + call.word[10]);  // g_2
    f32 *tile6 = (f32 *)(memory + call.word[11]);  // a row of x
    f32 *tile7 = (f32 *)(memory + call.word[12]);  // a row of d_out
    i64 n0, point1, n2, steps3, point4, k5, k10, steps12, point13, k14, k19, steps22, step23, k24, k29, steps32,
        point33, k34, k48, steps55, step56, end57, k58, k63, steps70, step71, end72, k73, k86, steps97, point98, k99,
        k114, steps122, step123, end124, k125, k138, steps147, step148, end149, k150, k172, steps184, point185, k186,
        k225;
    f32 v6, v7, v8, v9, v15, v16, v17, v18, acc21, v25, v26, v27, v28, all31, v35, v36, v37, v38, t39, acc53, total54,
        v59, v60, v61, v62, t65, t66, all67, acc68, total69, v74, v75, v76, v77, v78, v79, v80, v81, t83, t84, t85, t90,
        t91, all92, t93, v100, v101, v102, v103, t104, t106, acc120, total121, v126, v127, v128, v129, v130, v131, v132,
        v133, t135, t136, t137, t142, t143, all144, acc145, total146, v151, v152, v153, v154, t155, t163, t167, t171,
        t173, t179, t180, all181, v187, v188, v189, v190, v191, v192, v193, v194, v195, v196, v197, v198, t200, t204,
        t229;
    n0 = call.word[13];
    n2 = call.word[14];
    point1 = td_team();
    while (point1 < n0) {
        // a row of d_out
        steps3 = (td_add(n2, 3LL)) / 4LL;
        point4 = td_thread();
        while (point4 < steps3) {
            k5 = td_mul(point4, 4LL);
            if ((td_sub(n2, k5)) >= 4LL) {
                td_load_four(&x1[point1 * call.word[15] + k5], v6, v7, v8, v9);
                td_store_four(&tile7[k5], v6, v7, v8, v9);
            }
            else {
                for (k10 = k5; k10 < n2; k10++) {
                    tile7[k10] = x1[point1 * call.word[15] + k10];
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
                td_load_four(&x0[point1 * call.word[16] + k14], v15, v16, v17, v18);
                td_store_four(&tile6[k14], v15, v16, v17, v18);
            }
            else {
                for (k19 = k14; k19 < n2; k19++) {
                    tile6[k19] = x0[point1 * call.word[16] + k19];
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
                td_load_four(&tile6[k24], v25, v26, v27, v28);
                acc21 = td_max(acc21, v25);
                acc21 = td_max(acc21, v26);
                acc21 = td_max(acc21, v27);
                acc21 = td_max(acc21, v28);
            }
            else {
                for (k29 = k24; k29 < n2; k29++) {
                    acc21 = td_max(acc21, tile6[k29]);
                }
            }
            step23 = td_add(step23, td_threads());
        }
        all31 = td_team_max(acc21);
        if (td_thread() == 0LL) {
            tile0[0LL] = all31;
        }
        td_sync();
        // p[b,i] = exp(x[b,i] - t[b])
        steps32 = (td_add(n2, 3LL)) / 4LL;
        point33 = td_thread();
        while (point33 < steps32) {
            k34 = td_mul(point33, 4LL);
            if ((td_sub(n2, k34)) >= 4LL) {
                td_load_four(&tile6[k34], v35, v36, v37, v38);
                t39 = tile0[0LL];
                td_store_four(&tile1[k34], td_exp(v35 - t39), td_exp(v36 - t39), td_exp(v37 - t39), td_exp(v38 - t39));
            }
            else {
                for (k48 = k34; k48 < n2; k48++) {
                    tile1[k48] = td_exp(tile6[k48] - tile0[0LL]);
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
                    td_load_four(&tile7[k73], v78, v79, v80, v81);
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
                        acc68 = acc68 + td_xmuly(tile7[k86], tile1[k86]);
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
        // d_p[b,i] = xdivy(d_out[b,i], t_1[b]) + g[b]
        steps97 = (td_add(n2, 3LL)) / 4LL;
        point98 = td_thread();
        while (point98 < steps97) {
            k99 = td_mul(point98, 4LL);
            if ((td_sub(n2, k99)) >= 4LL) {
                td_load_four(&tile7[k99], v100, v101, v102, v103);
                t104 = tile2[0LL];
                t106 = tile3[0LL];
                td_store_four(&tile4[k99], td_xdivy(v100, t104) + t106, td_xdivy(v101, t104) + t106, td_xdivy(v102, t104) + t106, td_xdivy(v103, t104) + t106);
            }
            else {
                for (k114 = k99; k114 < n2; k114++) {
                    tile4[k114] = td_xdivy(tile7[k114], tile2[0LL]) + tile3[0LL];
                }
            }
            point98 = td_add(point98, td_threads());
        }
        td_sync();
        // g_2[b] = xdivy(g_1[b], ties[b])
        acc120 = 0.0f;
        total121 = 0.0f;
        steps122 = (td_add(n2, 3LL)) / 4LL;
        step123 = td_thread();
        while (step123 < steps122) {
            end124 = td_min(td_add(step123, td_mul(td_threads(), 32LL)), steps122);
            while (step123 < end124) {
                k125 = td_mul(step123, 4LL);
                if ((td_sub(n2, k125)) >= 4LL) {
                    td_load_four(&tile1[k125], v126, v127, v128, v129);
                    td_load_four(&tile4[k125], v130, v131, v132, v133);
                    t135 = td_xmuly(v131, v127);
                    t136 = td_xmuly(v132, v128);
                    t137 = td_xmuly(v133, v129);
                    acc120 = acc120 + td_xmuly(v130, v126);
                    acc120 = acc120 + t135;
                    acc120 = acc120 + t136;
                    acc120 = acc120 + t137;
                }
                else {
                    for (k138 = k125; k138 < n2; k138++) {
                        acc120 = acc120 + td_xmuly(tile4[k138], tile1[k138]);
                    }
                }
                step123 = td_add(step123, td_threads());
            }
            t142 = total121 + acc120;
            t143 = (total121 - t142) + acc120;
            acc120 = td_isfinite(t143) ? t143 : 0.0f;
            total121 = t142;
        }
        all144 = td_team_add(acc120 + total121);
        acc145 = 0.0f;
        total146 = 0.0f;
        steps147 = (td_add(n2, 3LL)) / 4LL;
        step148 = td_thread();
        while (step148 < steps147) {
            end149 = td_min(td_add(step148, td_mul(td_threads(), 32LL)), steps147);
            while (step148 < end149) {
                k150 = td_mul(step148, 4LL);
                if ((td_sub(n2, k150)) >= 4LL) {
                    td_load_four(&tile6[k150], v151, v152, v153, v154);
                    t155 = tile0[0LL];
                    t163 = ((v152 == t155) | td_isnan(v152)) ? 1.0f : 0.0f;
                    t167 = ((v153 == t155) | td_isnan(v153)) ? 1.0f : 0.0f;
                    t171 = ((v154 == t155) | td_isnan(v154)) ? 1.0f : 0.0f;
                    acc145 = acc145 + (((v151 == t155) | td_isnan(v151)) ? 1.0f : 0.0f);
                    acc145 = acc145 + t163;
                    acc145 = acc145 + t167;
                    acc145 = acc145 + t171;
                }
                else {
                    for (k172 = k150; k172 < n2; k172++) {
                        t173 = tile6[k172];
                        acc145 = acc145 + (((t173 == tile0[0LL]) | td_isnan(t173)) ? 1.0f : 0.0f);
                    }
                }
                step148 = td_add(step148, td_threads());
            }
            t179 = total146 + acc145;
            t180 = (total146 - t179) + acc145;
            acc145 = td_isfinite(t180) ? t180 : 0.0f;
            total146 = t179;
        }
        all181 = td_team_add(acc145 + total146);
        if (td_thread() == 0LL) {
            tile5[0LL] = td_xdivy(-all144, all181);
        }
        td_sync();
        // d_x[b,i] = xmuly(d_p[b,i], p[b,i]) + (g_2[b] if (x[b,i] == t[b]) | isnan(x[b,i]) else 0.0)
        steps184 = (td_add(n2, 3LL)) / 4LL;
        point185 = td_thread();
        while (point185 < steps184) {
            k186 = td_mul(point185, 4LL);
            if ((td_sub(n2, k186)) >= 4LL) {
                td_load_four(&tile6[k186], v187, v188, v189, v190);
                td_load_four(&tile1[k186], v191, v192, v193, v194);
                td_load_four(&tile4[k186], v195, v196, v197, v198);
                t200 = tile0[0LL];
                t204 = tile5[0LL];
                td_store_four(&y0[point1 * call.word[17] + k186], td_xmuly(v195, v191) + (((v187 == t200) | td_isnan(v187)) ? t204 : 0.0f), td_xmuly(v196, v192) + (((v188 == t200) | td_isnan(v188)) ? t204 : 0.0f), td_xmuly(v197, v193) + (((v189 == t200) | td_isnan(v189)) ? t204 : 0.0f), td_xmuly(v198, v194) + (((v190 == t200) | td_isnan(v190)) ? t204 : 0.0f));
            }
            else {
                for (k225 = k186; k225 < n2; k225++) {
                    t229 = tile6[k225];
                    y0[point1 * call.word[17] + k225] = td_xmuly(tile4[k225], tile1[k225]) + (((t229 == tile0[0LL]) | td_isnan(t229)) ? tile5[0LL] : 0.0f);
                }
            }
            point185 = td_add(point185, td_threads());
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
