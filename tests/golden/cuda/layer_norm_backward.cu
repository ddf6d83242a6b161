extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<19> call) {
    char *memory = td_team_memory(call.word[0], call.word[1]);
    const f32 *x0 = (const f32 *)call.word[2];  // x
    const f32 *x1 = (const f32 *)call.word[3];  // g
    const f32 *x2 = (const f32 *)call.word[4];  // d_out
    f32 *temp0 = (f32 *)call.word[5];  // mu
    f32 *temp1 = (f32 *)call.word[6];  // t_2
    f32 *temp2 = (f32 *)call.word[7];  // g_2
    f32 *temp3 = (f32 *)call.word[8];  // g_3
    f32 *tile0 = (f32 *)(memory + call.word[9]);  // a row of x
    f32 *tile1 = (f32 *)(memory + call.word[10]);  // a row of d_out
    i64 n0, point1, n2, steps3, point4, k5, k10, steps12, point13, k14, k19, steps23, step24, end25, k26, k31, steps42,
        step43, end44, k45, k54, steps68, step69, end70, k71, k96, steps117, step118, end119, k120, k133, steps143,
        step144, end145, k146, k155;
    f32 v6, v7, v8, v9, v15, v16, v17, v18, acc21, total22, v27, v28, v29, v30, t33, t34, all35, acc39, total40, t41,
        v46, v47, v48, v49, t50, t51, t52, t53, t56, t57, t58, all59, acc65, total66, t67, v72, v73, v74, v75, v76, v77,
        v78, v79, v80, v81, v82, v83, t89, t92, t95, t103, t104, all105, t106, acc115, total116, v121, v122, v123, v124,
        v125, v126, v127, v128, t130, t131, t132, t137, t138, all139, acc140, total141, t142, v147, v148, v149, v150,
        t152, t153, t154, t158, t159, all160;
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
                td_load_four(&x2[point1 * call.word[13] + k5], v6, v7, v8, v9);
                td_store_four(&tile1[k5], v6, v7, v8, v9);
            }
            else {
                for (k10 = k5; k10 < n2; k10++) {
                    tile1[k10] = x2[point1 * call.word[13] + k10];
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
                td_store_four(&tile0[k14], v15, v16, v17, v18);
            }
            else {
                for (k19 = k14; k19 < n2; k19++) {
                    tile0[k19] = x0[point1 * call.word[14] + k19];
                }
            }
            point13 = td_add(point13, td_threads());
        }
        td_sync();
        // mu[b] = t[b] / float32(shape(x,1))
        acc21 = 0.0f;
        total22 = 0.0f;
        steps23 = (td_add(n2, 3LL)) / 4LL;
        step24 = td_thread();
        while (step24 < steps23) {
            end25 = td_min(td_add(step24, td_mul(td_threads(), 32LL)), steps23);
            while (step24 < end25) {
                k26 = td_mul(step24, 4LL);
                if ((td_sub(n2, k26)) >= 4LL) {
                    td_load_four(&tile0[k26], v27, v28, v29, v30);
                    acc21 = acc21 + v27;
                    acc21 = acc21 + v28;
                    acc21 = acc21 + v29;
                    acc21 = acc21 + v30;
                }
                else {
                    for (k31 = k26; k31 < n2; k31++) {
                        acc21 = acc21 + tile0[k31];
                    }
                }
                step24 = td_add(step24, td_threads());
            }
            t33 = total22 + acc21;
            t34 = (total22 - t33) + acc21;
            acc21 = td_isfinite(t34) ? t34 : 0.0f;
            total22 = t33;
        }
        all35 = td_team_add(acc21 + total22);
        if (td_thread() == 0LL) {
            temp0[point1] = all35 / td_to<f32>((i32)n2);
        }
        td_sync();
        // t_2[b] = sqrt(v[b] + 1e-05)
        acc39 = 0.0f;
        total40 = 0.0f;
        t41 = temp0[point1];
        steps42 = (td_add(n2, 3LL)) / 4LL;
        step43 = td_thread();
        while (step43 < steps42) {
            end44 = td_min(td_add(step43, td_mul(td_threads(), 32LL)), steps42);
            while (step43 < end44) {
                k45 = td_mul(step43, 4LL);
                if ((td_sub(n2, k45)) >= 4LL) {
                    td_load_four(&tile0[k45], v46, v47, v48, v49);
                    t50 = v46 - t41;
                    t51 = v47 - t41;
                    t52 = v48 - t41;
                    t53 = v49 - t41;
                    acc39 = td_fma(t50, t50, acc39);
                    acc39 = td_fma(t51, t51, acc39);
                    acc39 = td_fma(t52, t52, acc39);
                    acc39 = td_fma(t53, t53, acc39);
                }
                else {
                    for (k54 = k45; k54 < n2; k54++) {
                        t56 = tile0[k54] - t41;
                        acc39 = td_fma(t56, t56, acc39);
                    }
                }
                step43 = td_add(step43, td_threads());
            }
            t57 = total40 + acc39;
            t58 = (total40 - t57) + acc39;
            acc39 = td_isfinite(t58) ? t58 : 0.0f;
            total40 = t57;
        }
        all59 = td_team_add(acc39 + total40);
        if (td_thread() == 0LL) {
            temp1[point1] = td_sqrt((all59 / td_to<f32>((i32)n2)) + 9.999999747378752e-06f);
        }
        td_sync();
        // g_2[b] = d_v[b] / float32(shape(x,1))
        acc65 = 0.0f;
        total66 = 0.0f;
        t67 = temp0[point1];
        steps68 = (td_add(n2, 3LL)) / 4LL;
        step69 = td_thread();
        while (step69 < steps68) {
            end70 = td_min(td_add(step69, td_mul(td_threads(), 32LL)), steps68);
            while (step69 < end70) {
                k71 = td_mul(step69, 4LL);
                if ((td_sub(n2, k71)) >= 4LL) {
                    td_load_four(&tile0[k71], v72, v73, v74, v75);
                    td_load_four(&x1[k71], v76, v77, v78, v79);
                    td_load_four(&tile1[k71], v80, v81, v82, v83);
                    t89 = td_xmuly(td_xmuly(v81, v77), v73 - t67);
                    t92 = td_xmuly(td_xmuly(v82, v78), v74 - t67);
                    t95 = td_xmuly(td_xmuly(v83, v79), v75 - t67);
                    acc65 = acc65 + td_xmuly(td_xmuly(v80, v76), v72 - t67);
                    acc65 = acc65 + t89;
                    acc65 = acc65 + t92;
                    acc65 = acc65 + t95;
                }
                else {
                    for (k96 = k71; k96 < n2; k96++) {
                        acc65 = acc65 + td_xmuly(td_xmuly(tile1[k96], x1[k96]), tile0[k96] - t67);
                    }
                }
                step69 = td_add(step69, td_threads());
            }
            t103 = total66 + acc65;
            t104 = (total66 - t103) + acc65;
            acc65 = td_isfinite(t104) ? t104 : 0.0f;
            total66 = t103;
        }
        all105 = td_team_add(acc65 + total66);
        if (td_thread() == 0LL) {
            t106 = temp1[point1];
            temp2[point1] = td_xdivy(td_xdivy(-td_xdivy(all105, t106), t106) * 0.5f, t106) / td_to<f32>((i32)n2);
        }
        td_sync();
        // g_3[b] = d_mu[b] / float32(shape(x,1))
        acc115 = 0.0f;
        total116 = 0.0f;
        steps117 = (td_add(n2, 3LL)) / 4LL;
        step118 = td_thread();
        while (step118 < steps117) {
            end119 = td_min(td_add(step118, td_mul(td_threads(), 32LL)), steps117);
            while (step118 < end119) {
                k120 = td_mul(step118, 4LL);
                if ((td_sub(n2, k120)) >= 4LL) {
                    td_load_four(&x1[k120], v121, v122, v123, v124);
                    td_load_four(&tile1[k120], v125, v126, v127, v128);
                    t130 = td_xmuly(v126, v122);
                    t131 = td_xmuly(v127, v123);
                    t132 = td_xmuly(v128, v124);
                    acc115 = acc115 + td_xmuly(v125, v121);
                    acc115 = acc115 + t130;
                    acc115 = acc115 + t131;
                    acc115 = acc115 + t132;
                }
                else {
                    for (k133 = k120; k133 < n2; k133++) {
                        acc115 = acc115 + td_xmuly(tile1[k133], x1[k133]);
                    }
                }
                step118 = td_add(step118, td_threads());
            }
            t137 = total116 + acc115;
            t138 = (total116 - t137) + acc115;
            acc115 = td_isfinite(t138) ? t138 : 0.0f;
            total116 = t137;
        }
        all139 = td_team_add(acc115 + total116);
        acc140 = 0.0f;
        total141 = 0.0f;
        t142 = temp0[point1];
        steps143 = (td_add(n2, 3LL)) / 4LL;
        step144 = td_thread();
        while (step144 < steps143) {
            end145 = td_min(td_add(step144, td_mul(td_threads(), 32LL)), steps143);
            while (step144 < end145) {
                k146 = td_mul(step144, 4LL);
                if ((td_sub(n2, k146)) >= 4LL) {
                    td_load_four(&tile0[k146], v147, v148, v149, v150);
                    t152 = v148 - t142;
                    t153 = v149 - t142;
                    t154 = v150 - t142;
                    acc140 = td_fma(v147 - t142, 1.0f, acc140);
                    acc140 = td_fma(t152, 1.0f, acc140);
                    acc140 = td_fma(t153, 1.0f, acc140);
                    acc140 = td_fma(t154, 1.0f, acc140);
                }
                else {
                    for (k155 = k146; k155 < n2; k155++) {
                        acc140 = td_fma(tile0[k155] - t142, 1.0f, acc140);
                    }
                }
                step144 = td_add(step144, td_threads());
            }
            t158 = total141 + acc140;
            t159 = (total141 - t158) + acc140;
            acc140 = td_isfinite(t159) ? t159 : 0.0f;
            total141 = t158;
        }
        all160 = td_team_add(acc140 + total141);
        if (td_thread() == 0LL) {
            temp3[point1] = ((-td_xdivy(all139, temp1[point1])) - ((temp2[point1] * 2.0f) * all160)) / td_to<f32>((i32)n2);
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel1(td_call<19> call) {
    const f32 *x0 = (const f32 *)call.word[2];  // x
    const f32 *x1 = (const f32 *)call.word[3];  // g
    const f32 *x2 = (const f32 *)call.word[4];  // d_out
    f32 *y0 = (f32 *)call.word[15];  // d_x
    f32 *y1 = (f32 *)call.word[16];  // d_g
    f32 *y2 = (f32 *)call.word[17];  // d_c
    f32 *temp0 = (f32 *)call.word[5];  // mu
    f32 *temp1 = (f32 *)call.word[6];  // t_2
    f32 *temp2 = (f32 *)call.word[7];  // g_2
    f32 *temp3 = (f32 *)call.word[8];  // g_3
    i64 n0, point1, n3, k4, step19, end20, step33, end34;
    f32 t2, acc17, total18, t28, t29, acc31, total32, t36, t37;
    n0 = call.word[12];
    n3 = call.word[11];
    point1 = td_team();
    while (point1 < n0) {
        // d_x[b,e] = xdivy(xmuly(d_out[b,e], g[e]), t_2[b]) + g_2[b]*(2.0*(x[b,e] - mu[b])) + g_3[b]
        t2 = x1[point1];
        for (k4 = 0LL; k4 < n3; k4++) {
            y0[k4 * call.word[18] + point1] = td_fma(temp2[k4], 2.0f * (x0[k4 * call.word[14] + point1] - temp0[k4]), td_xdivy(td_xmuly(x2[k4 * call.word[13] + point1], t2), temp1[k4])) + temp3[k4];
        }
        // d_g[e] = sum_b(xdivy(xmuly(d_out[b,e], x[b,e] - mu[b]), t_2[b]))
        acc17 = 0.0f;
        total18 = 0.0f;
        step19 = 0LL;
        while (step19 < n3) {
            end20 = td_min(td_add(step19, td_mul(1LL, 128LL)), n3);
            while (step19 < end20) {
                acc17 = acc17 + td_xdivy(td_xmuly(x2[step19 * call.word[13] + point1], x0[step19 * call.word[14] + point1] - temp0[step19]), temp1[step19]);
                step19 = td_add(step19, 1LL);
            }
            t28 = total18 + acc17;
            t29 = (total18 - t28) + acc17;
            acc17 = td_isfinite(t29) ? t29 : 0.0f;
            total18 = t28;
        }
        y1[point1] = acc17 + total18;
        // d_c[e] = sum_b(d_out[b,e])
        acc31 = 0.0f;
        total32 = 0.0f;
        step33 = 0LL;
        while (step33 < n3) {
            end34 = td_min(td_add(step33, td_mul(1LL, 128LL)), n3);
            while (step33 < end34) {
                acc31 = acc31 + x2[step33 * call.word[13] + point1];
                step33 = td_add(step33, 1LL);
            }
            t36 = total32 + acc31;
            t37 = (total32 - t36) + acc31;
            acc31 = td_isfinite(t37) ? t37 : 0.0f;
            total32 = t36;
        }
        y2[point1] = acc31 + total32;
        point1 = td_add(point1, td_teams());
    }
}
