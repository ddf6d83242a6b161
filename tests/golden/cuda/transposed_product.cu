extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<14> call) {
    char *memory = td_team_memory(0, call.word[0]);
    const f32 *x0 = (const f32 *)call.word[1];  // a
    const f32 *x1 = (const f32 *)call.word[2];  // b
    f32 *y0 = (f32 *)call.word[3];  // c
    f32 *tile0 = (f32 *)(memory + call.word[4]);  // a panel of a
    f32 *tile1 = (f32 *)(memory + call.word[5]);  // a panel of b
    i64 n1, count2, point3, t4, index5, corner6, corner7, own8, own9, layer10, n11, first44, count45, point46, t47,
        index48, n50, count53, point54, t55, index56, n58, t119, t120, t123, t125, t128, t130, t133, t135, t139, t140,
        t144, t146, t150, t152, t156, t158, t162, t163, t167, t169, t173, t175, t179, t181, t185, t186, t190, t192,
        t196, t198, t202, t204;
    f32 acc12, acc13, acc14, acc15, acc16, acc17, acc18, acc19, acc20, acc21, acc22, acc23, acc24, acc25, acc26, acc27,
        total28, total29, total30, total31, total32, total33, total34, total35, total36, total37, total38, total39,
        total40, total41, total42, total43, v63, v64, v65, v66, v67, v68, v69, v70, t71, t72, t73, t74, t75, t76, t77,
        t78, t79, t80, t81, t82, t83, t84, t85, t86, t87, t88, t89, t90, t91, t92, t93, t94, t95, t96, t97, t98, t99,
        t100, t101, t102, t103, t104, t105, t106, t107, t108, t109, t110, t111, t112, t113, t114, t115, t116, t117,
        t118;
    n1 = call.word[6];
    n11 = call.word[7];
    n50 = call.word[8];
    n58 = call.word[9];
    count2 = td_mul(n1, call.word[10]);
    point3 = td_team();
    while (point3 < count2) {
        t4 = point3 / n1;
        index5 = td_sub(point3, td_mul(t4, n1));
        // c[i,j] = sum_k a[i,k]*b[k,j]
        corner6 = td_mul(t4, 64LL);
        corner7 = td_mul(index5, 64LL);
        own8 = td_mul(td_thread() / 16LL, 4LL);
        own9 = td_mul(td_thread() % 16LL, 4LL);
        acc12 = 0.0f;
        acc13 = 0.0f;
        acc14 = 0.0f;
        acc15 = 0.0f;
        acc16 = 0.0f;
        acc17 = 0.0f;
        acc18 = 0.0f;
        acc19 = 0.0f;
        acc20 = 0.0f;
        acc21 = 0.0f;
        acc22 = 0.0f;
        acc23 = 0.0f;
        acc24 = 0.0f;
        acc25 = 0.0f;
        acc26 = 0.0f;
        acc27 = 0.0f;
        total28 = 0.0f;
        total29 = 0.0f;
        total30 = 0.0f;
        total31 = 0.0f;
        total32 = 0.0f;
        total33 = 0.0f;
        total34 = 0.0f;
        total35 = 0.0f;
        total36 = 0.0f;
        total37 = 0.0f;
        total38 = 0.0f;
        total39 = 0.0f;
        total40 = 0.0f;
        total41 = 0.0f;
        total42 = 0.0f;
        total43 = 0.0f;
        first44 = 0LL;
        while (first44 < n11) {
            count45 = td_mul(64LL, 16LL);
            point46 = td_thread();
            while (point46 < count45) {
                t47 = point46 / 64LL;
                index48 = td_sub(point46, td_mul(t47, 64LL));
                tile0[t47 * 68 + index48] = x0[td_min(td_add(corner6, index48), td_sub(n50, 1LL)) + td_min(td_add(first44, t47), td_sub(n11, 1LL)) * call.word[11]];
                point46 = td_add(point46, 256LL);
            }
            count53 = td_mul(64LL, 16LL);
            point54 = td_thread();
            while (point54 < count53) {
                t55 = point54 / 64LL;
                index56 = td_sub(point54, td_mul(t55, 64LL));
                tile1[t55 * 68 + index56] = x1[td_min(td_add(first44, t55), td_sub(n11, 1LL)) * call.word[12] + td_min(td_add(corner7, index56), td_sub(n58, 1LL))];
                point54 = td_add(point54, 256LL);
            }
            td_sync();
            for (layer10 = 0LL; layer10 < td_min(td_sub(n11, first44), 16LL); layer10++) {
                td_load_four(&tile1[layer10 * 68 + own9], v63, v64, v65, v66);
                td_load_four(&tile0[layer10 * 68 + own8], v67, v68, v69, v70);
                acc12 = td_fma(v67, v63, acc12);
                acc13 = td_fma(v67, v64, acc13);
                acc14 = td_fma(v67, v65, acc14);
                acc15 = td_fma(v67, v66, acc15);
                acc16 = td_fma(v68, v63, acc16);
                acc17 = td_fma(v68, v64, acc17);
                acc18 = td_fma(v68, v65, acc18);
                acc19 = td_fma(v68, v66, acc19);
                acc20 = td_fma(v69, v63, acc20);
                acc21 = td_fma(v69, v64, acc21);
                acc22 = td_fma(v69, v65, acc22);
                acc23 = td_fma(v69, v66, acc23);
                acc24 = td_fma(v70, v63, acc24);
                acc25 = td_fma(v70, v64, acc25);
                acc26 = td_fma(v70, v65, acc26);
                acc27 = td_fma(v70, v66, acc27);
            }
            td_sync();
            if ((first44 % 128LL) == 0LL) {
                t71 = total28 + acc12;
                t72 = (total28 - t71) + acc12;
                acc12 = td_isfinite(t72) ? t72 : 0.0f;
                total28 = t71;
                t73 = total29 + acc13;
                t74 = (total29 - t73) + acc13;
                acc13 = td_isfinite(t74) ? t74 : 0.0f;
                total29 = t73;
                t75 = total30 + acc14;
                t76 = (total30 - t75) + acc14;
                acc14 = td_isfinite(t76) ? t76 : 0.0f;
                total30 = t75;
                t77 = total31 + acc15;
                t78 = (total31 - t77) + acc15;
                acc15 = td_isfinite(t78) ? t78 : 0.0f;
                total31 = t77;
                t79 = total32 + acc16;
                t80 = (total32 - t79) + acc16;
                acc16 = td_isfinite(t80) ? t80 : 0.0f;
                total32 = t79;
                t81 = total33 + acc17;
                t82 = (total33 - t81) + acc17;
                acc17 = td_isfinite(t82) ? t82 : 0.0f;
                total33 = t81;
                t83 = total34 + acc18;
                t84 = (total34 - t83) + acc18;
                acc18 = td_isfinite(t84) ? t84 : 0.0f;
                total34 = t83;
                t85 = total35 + acc19;
                t86 = (total35 - t85) + acc19;
                acc19 = td_isfinite(t86) ? t86 : 0.0f;
                total35 = t85;
                t87 = total36 + acc20;
                t88 = (total36 - t87) + acc20;
                acc20 = td_isfinite(t88) ? t88 : 0.0f;
                total36 = t87;
                t89 = total37 + acc21;
                t90 = (total37 - t89) + acc21;
                acc21 = td_isfinite(t90) ? t90 : 0.0f;
                total37 = t89;
                t91 = total38 + acc22;
                t92 = (total38 - t91) + acc22;
                acc22 = td_isfinite(t92) ? t92 : 0.0f;
                total38 = t91;
                t93 = total39 + acc23;
                t94 = (total39 - t93) + acc23;
                acc23 = td_isfinite(t94) ? t94 : 0.0f;
                total39 = t93;
                t95 = total40 + acc24;
                t96 = (total40 - t95) + acc24;
                acc24 = td_isfinite(t96) ? t96 : 0.0f;
                total40 = t95;
                t97 = total41 + acc25;
                t98 = (total41 - t97) + acc25;
                acc25 = td_isfinite(t98) ? t98 : 0.0f;
                total41 = t97;
                t99 = total42 + acc26;
                t100 = (total42 - t99) + acc26;
                acc26 = td_isfinite(t100) ? t100 : 0.0f;
                total42 = t99;
                t101 = total43 + acc27;
                t102 = (total43 - t101) + acc27;
                acc27 = td_isfinite(t102) ? t102 : 0.0f;
                total43 = t101;
            }
            first44 = td_add(first44, 16LL);
        }
        t103 = acc12 + total28;
        t104 = acc13 + total29;
        t105 = acc14 + total30;
        t106 = acc15 + total31;
        t107 = acc16 + total32;
        t108 = acc17 + total33;
        t109 = acc18 + total34;
        t110 = acc19 + total35;
        t111 = acc20 + total36;
        t112 = acc21 + total37;
        t113 = acc22 + total38;
        t114 = acc23 + total39;
        t115 = acc24 + total40;
        t116 = acc25 + total41;
        t117 = acc26 + total42;
        t118 = acc27 + total43;
        t119 = td_add(corner6, own8);
        t120 = td_add(corner7, own9);
        if ((t119 < n50) && (t120 < n58)) {
            y0[t119 * call.word[13] + t120] = t103;
        }
        t123 = td_add(corner6, own8);
        t125 = td_add(td_add(corner7, own9), 1LL);
        if ((t123 < n50) && (t125 < n58)) {
            y0[t123 * call.word[13] + t125] = t104;
        }
        t128 = td_add(corner6, own8);
        t130 = td_add(td_add(corner7, own9), 2LL);
        if ((t128 < n50) && (t130 < n58)) {
            y0[t128 * call.word[13] + t130] = t105;
        }
        t133 = td_add(corner6, own8);
        t135 = td_add(td_add(corner7, own9), 3LL);
        if ((t133 < n50) && (t135 < n58)) {
            y0[t133 * call.word[13] + t135] = t106;
        }
        t139 = td_add(td_add(corner6, own8), 1LL);
        t140 = td_add(corner7, own9);
        if ((t139 < n50) && (t140 < n58)) {
            y0[t139 * call.word[13] + t140] = t107;
        }
        t144 = td_add(td_add(corner6, own8), 1LL);
        t146 = td_add(td_add(corner7, own9), 1LL);
        if ((t144 < n50) && (t146 < n58)) {
            y0[t144 * call.word[13] + t146] = t108;
        }
        t150 = td_add(td_add(corner6, own8), 1LL);
        t152 = td_add(td_add(corner7, own9), 2LL);
        if ((t150 < n50) && (t152 < n58)) {
            y0[t150 * call.word[13] + t152] = t109;
        }
        t156 = td_add(td_add(corner6, own8), 1LL);
        t158 = td_add(td_add(corner7, own9), 3LL);
        if ((t156 < n50) && (t158 < n58)) {
            y0[t156 * call.word[13] + t158] = t110;
        }
        t162 = td_add(td_add(corner6, own8), 2LL);
        t163 = td_add(corner7, own9);
        if ((t162 < n50) && (t163 < n58)) {
            y0[t162 * call.word[13] + t163] = t111;
        }
        t167 = td_add(td_add(corner6, own8), 2LL);
        t169 = td_add(td_add(corner7, own9), 1LL);
        if ((t167 < n50) && (t169 < n58)) {
            y0[t167 * call.word[13] + t169] = t112;
        }
        t173 = td_add(td_add(corner6, own8), 2LL);
        t175 = td_add(td_add(corner7, own9), 2LL);
        if ((t173 < n50) && (t175 < n58)) {
            y0[t173 * call.word[13] + t175] = t113;
        }
        t179 = td_add(td_add(corner6, own8), 2LL);
        t181 = td_add(td_add(corner7, own9), 3LL);
        if ((t179 < n50) && (t181 < n58)) {
            y0[t179 * call.word[13] + t181] = t114;
        }
        t185 = td_add(td_add(corner6, own8), 3LL);
        t186 = td_add(corner7, own9);
        if ((t185 < n50) && (t186 < n58)) {
            y0[t185 * call.word[13] + t186] = t115;
        }
        t190 = td_add(td_add(corner6, own8), 3LL);
        t192 = td_add(td_add(corner7, own9), 1LL);
        if ((t190 < n50) && (t192 < n58)) {
            y0[t190 * call.word[13] + t192] = t116;
        }
        t196 = td_add(td_add(corner6, own8), 3LL);
        t198 = td_add(td_add(corner7, own9), 2LL);
        if ((t196 < n50) && (t198 < n58)) {
            y0[t196 * call.word[13] + t198] = t117;
        }
        t202 = td_add(td_add(corner6, own8), 3LL);
        t204 = td_add(td_add(corner7, own9), 3LL);
        if ((t202 < n50) && (t204 < n58)) {
            y0[t202 * call.word[13] + t204] = t118;
        }
        point3 = td_add(point3, td_teams());
    }
}
