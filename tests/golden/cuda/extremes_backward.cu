extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<16> call) {
    char *memory = td_team_memory(call.word[0], call.word[1]);
    const f32 *x0 = (const f32 *)call.word[2];  // x
    const f32 *x1 = (const f32 *)call.word[3];  // d_y
    f32 *y0 = (f32 *)call.word[4];  // d_x
    f32 *tile0 = (f32 *)(memory + call.word[5]);  // t
    f32 *tile1 = (f32 *)(memory + call.word[6]);  // g
    f32 *tile2 = (f32 *)(memory + call.word[7]);  // zeros
    f32 *tile3 = (f32 *)(memory + call.word[8]);  // zero_sum
    f32 *tile4 = (f32 *)(memory + call.word[9]);  // zero_squares
    f32 *tile5 = (f32 *)(memory + call.word[10]);  // nonzero
    f32 *tile6 = (f32 *)(memory + call.word[11]);  // a row of x
    i64 n0, point1, n2, steps3, point4, k5, k10, steps13, step14, k15, k20, steps25, step26, end27, k28, k50, steps64,
        step65, end66, k67, k80, steps89, step90, end91, k92, k105, steps114, step115, end116, k117, k134, steps143,
        step144, k145, k158, steps164, point165, k166, k281;
    f32 v6, v7, v8, v9, acc12, v16, v17, v18, v19, all22, acc23, total24, v29, v30, v31, v32, t33, t41, t45, t49, t51,
        t57, t58, all59, acc62, total63, v68, v69, v70, v71, t75, t77, t79, t84, t85, all86, acc87, total88, v93, v94,
        v95, v96, t100, t102, t104, t106, t109, t110, all111, acc112, total113, v118, v119, v120, v121, t127, t130,
        t133, t135, t139, t140, all141, acc142, v146, v147, v148, v149, t153, t155, t157, t159, all162, t163, v167,
        v168, v169, v170, t171, t175, t177, t180, t184, t186, t188, t196, t199, t209, t214, t225, t235, t240, t251,
        t261, t266, t277, t282, t292, t298, t309, t314;
    bool t178, t207, t233, t259, t290;
    n0 = call.word[12];
    n2 = call.word[13];
    point1 = td_team();
    while (point1 < n0) {
        // a row of x
        steps3 = (td_add(n2, 3LL)) / 4LL;
        point4 = td_thread();
        while (point4 < steps3) {
            k5 = td_mul(point4, 4LL);
            if ((td_sub(n2, k5)) >= 4LL) {
                td_load_four(&x0[point1 * call.word[14] + k5], v6, v7, v8, v9);
                td_store_four(&tile6[k5], v6, v7, v8, v9);
            }
            else {
                for (k10 = k5; k10 < n2; k10++) {
                    tile6[k10] = x0[point1 * call.word[14] + k10];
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
                td_load_four(&tile6[k15], v16, v17, v18, v19);
                acc12 = td_max(acc12, v16);
                acc12 = td_max(acc12, v17);
                acc12 = td_max(acc12, v18);
                acc12 = td_max(acc12, v19);
            }
            else {
                for (k20 = k15; k20 < n2; k20++) {
                    acc12 = td_max(acc12, tile6[k20]);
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
                    td_load_four(&tile6[k28], v29, v30, v31, v32);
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
                        t51 = tile6[k50];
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
                    td_load_four(&tile6[k67], v68, v69, v70, v71);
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
                        acc62 = acc62 + ((tile6[k80] == 0.0f) ? 1.0f : 0.0f);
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
        // zero_sum[i] = sum_j(x[i,j] if x[i,j] == 0.0 else 0.0)
        acc87 = 0.0f;
        total88 = 0.0f;
        steps89 = (td_add(n2, 3LL)) / 4LL;
        step90 = td_thread();
        while (step90 < steps89) {
            end91 = td_min(td_add(step90, td_mul(td_threads(), 32LL)), steps89);
            while (step90 < end91) {
                k92 = td_mul(step90, 4LL);
                if ((td_sub(n2, k92)) >= 4LL) {
                    td_load_four(&tile6[k92], v93, v94, v95, v96);
                    t100 = (v94 == 0.0f) ? v94 : 0.0f;
                    t102 = (v95 == 0.0f) ? v95 : 0.0f;
                    t104 = (v96 == 0.0f) ? v96 : 0.0f;
                    acc87 = acc87 + ((v93 == 0.0f) ? v93 : 0.0f);
                    acc87 = acc87 + t100;
                    acc87 = acc87 + t102;
                    acc87 = acc87 + t104;
                }
                else {
                    for (k105 = k92; k105 < n2; k105++) {
                        t106 = tile6[k105];
                        acc87 = acc87 + ((t106 == 0.0f) ? t106 : 0.0f);
                    }
                }
                step90 = td_add(step90, td_threads());
            }
            t109 = total88 + acc87;
            t110 = (total88 - t109) + acc87;
            acc87 = td_isfinite(t110) ? t110 : 0.0f;
            total88 = t109;
        }
        all111 = td_team_add(acc87 + total88);
        if (td_thread() == 0LL) {
            tile3[0LL] = all111;
        }
        td_sync();
        // zero_squares[i] = sum_j(square(x[i,j]) if x[i,j] == 0.0 else 0.0)
        acc112 = 0.0f;
        total113 = 0.0f;
        steps114 = (td_add(n2, 3LL)) / 4LL;
        step115 = td_thread();
        while (step115 < steps114) {
            end116 = td_min(td_add(step115, td_mul(td_threads(), 32LL)), steps114);
            while (step115 < end116) {
                k117 = td_mul(step115, 4LL);
                if ((td_sub(n2, k117)) >= 4LL) {
                    td_load_four(&tile6[k117], v118, v119, v120, v121);
                    t127 = (v119 == 0.0f) ? td_square(v119) : 0.0f;
                    t130 = (v120 == 0.0f) ? td_square(v120) : 0.0f;
                    t133 = (v121 == 0.0f) ? td_square(v121) : 0.0f;
                    acc112 = acc112 + ((v118 == 0.0f) ? td_square(v118) : 0.0f);
                    acc112 = acc112 + t127;
                    acc112 = acc112 + t130;
                    acc112 = acc112 + t133;
                }
                else {
                    for (k134 = k117; k134 < n2; k134++) {
                        t135 = tile6[k134];
                        acc112 = acc112 + ((t135 == 0.0f) ? td_square(t135) : 0.0f);
                    }
                }
                step115 = td_add(step115, td_threads());
            }
            t139 = total113 + acc112;
            t140 = (total113 - t139) + acc112;
            acc112 = td_isfinite(t140) ? t140 : 0.0f;
            total113 = t139;
        }
        all141 = td_team_add(acc112 + total113);
        if (td_thread() == 0LL) {
            tile4[0LL] = all141;
        }
        td_sync();
        // nonzero[i] = prod_j(1.0 if x[i,j] == 0.0 else x[i,j])
        acc142 = 1.0f;
        steps143 = (td_add(n2, 3LL)) / 4LL;
        step144 = td_thread();
        while (step144 < steps143) {
            k145 = td_mul(step144, 4LL);
            if ((td_sub(n2, k145)) >= 4LL) {
                td_load_four(&tile6[k145], v146, v147, v148, v149);
                t153 = (v147 == 0.0f) ? 1.0f : v147;
                t155 = (v148 == 0.0f) ? 1.0f : v148;
                t157 = (v149 == 0.0f) ? 1.0f : v149;
                acc142 = acc142 * ((v146 == 0.0f) ? 1.0f : v146);
                acc142 = acc142 * t153;
                acc142 = acc142 * t155;
                acc142 = acc142 * t157;
            }
            else {
                for (k158 = k145; k158 < n2; k158++) {
                    t159 = tile6[k158];
                    acc142 = acc142 * ((t159 == 0.0f) ? 1.0f : t159);
                }
            }
            step144 = td_add(step144, td_threads());
        }
        all162 = td_team_mul(acc142);
        if (td_thread() == 0LL) {
            tile5[0LL] = all162;
        }
        td_sync();
        // d_x[i,j] = (g[i] if (x[i,j] == t[i]) | isnan(x[i,j]) else 0.0) + (xmuly(d_y[i], t_1[i,j]) if zeros[i] - (1.0 if x[i,j] == 0.0 else 0.0) <= 2.0 else 0.0)
        t163 = x1[point1];
        steps164 = (td_add(n2, 3LL)) / 4LL;
        point165 = td_thread();
        while (point165 < steps164) {
            k166 = td_mul(point165, 4LL);
            if ((td_sub(n2, k166)) >= 4LL) {
                td_load_four(&tile6[k166], v167, v168, v169, v170);
                t171 = tile0[0LL];
                t175 = tile1[0LL];
                t177 = tile2[0LL];
                t178 = v167 == 0.0f;
                t180 = t177 - (t178 ? 1.0f : 0.0f);
                t184 = tile3[0LL];
                t186 = t184 - (t178 ? v167 : 0.0f);
                t188 = tile4[0LL];
                t196 = tile5[0LL];
                t199 = td_xmuly((t180 < 1.0f) ? 1.0f : ((t180 < 2.0f) ? t186 : ((td_square(t186) - (t188 - (t178 ? td_square(v167) : 0.0f))) * 0.5f)), t196) / (t178 ? 1.0f : v167);
                t207 = v168 == 0.0f;
                t209 = t177 - (t207 ? 1.0f : 0.0f);
                t214 = t184 - (t207 ? v168 : 0.0f);
                t225 = td_xmuly((t209 < 1.0f) ? 1.0f : ((t209 < 2.0f) ? t214 : ((td_square(t214) - (t188 - (t207 ? td_square(v168) : 0.0f))) * 0.5f)), t196) / (t207 ? 1.0f : v168);
                t233 = v169 == 0.0f;
                t235 = t177 - (t233 ? 1.0f : 0.0f);
                t240 = t184 - (t233 ? v169 : 0.0f);
                t251 = td_xmuly((t235 < 1.0f) ? 1.0f : ((t235 < 2.0f) ? t240 : ((td_square(t240) - (t188 - (t233 ? td_square(v169) : 0.0f))) * 0.5f)), t196) / (t233 ? 1.0f : v169);
                t259 = v170 == 0.0f;
                t261 = t177 - (t259 ? 1.0f : 0.0f);
                t266 = t184 - (t259 ? v170 : 0.0f);
                t277 = td_xmuly((t261 < 1.0f) ? 1.0f : ((t261 < 2.0f) ? t266 : ((td_square(t266) - (t188 - (t259 ? td_square(v170) : 0.0f))) * 0.5f)), t196) / (t259 ? 1.0f : v170);
                td_store_four(&y0[point1 * call.word[15] + k166], (((v167 == t171) | td_isnan(v167)) ? t175 : 0.0f) + ((t180 <= 2.0f) ? td_xmuly(t163, t199) : 0.0f), (((v168 == t171) | td_isnan(v168)) ? t175 : 0.0f) + ((t209 <= 2.0f) ? td_xmuly(t163, t225) : 0.0f), (((v169 == t171) | td_isnan(v169)) ? t175 : 0.0f) + ((t235 <= 2.0f) ? td_xmuly(t163, t251) : 0.0f), (((v170 == t171) | td_isnan(v170)) ? t175 : 0.0f) + ((t261 <= 2.0f) ? td_xmuly(t163, t277) : 0.0f));
            }
            else {
                for (k281 = k166; k281 < n2; k281++) {
                    t282 = tile6[k281];
                    t290 = t282 == 0.0f;
                    t292 = tile2[0LL] - (t290 ? 1.0f : 0.0f);
                    t298 = tile3[0LL] - (t290 ? t282 : 0.0f);
                    t309 = td_xmuly((t292 < 1.0f) ? 1.0f : ((t292 < 2.0f) ? t298 : ((td_square(t298) - (tile4[0LL] - (t290 ? td_square(t282) : 0.0f))) * 0.5f)), tile5[0LL]);
                    t314 = (((t282 == tile0[0LL]) | td_isnan(t282)) ? tile1[0LL] : 0.0f) + ((t292 <= 2.0f) ? td_xmuly(t163, t309 / (t290 ? 1.0f : t282)) : 0.0f);
                    y0[point1 * call.word[15] + k281] = t314;
                }
            }
            point165 = td_add(point165, td_threads());
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
