extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<14> call) {
    char *memory = td_team_memory(0, call.word[0]);
    const u8 *x0 = (const u8 *)call.word[1];  // q
    const u8 *x1 = (const u8 *)call.word[2];  // d
    i64 *y0 = (i64 *)call.word[3];  // out
    i32 *tile0 = (i32 *)(memory + call.word[4]);  // a panel of q
    i32 *tile1 = (i32 *)(memory + call.word[5]);  // a panel of d
    i64 n1, count2, point3, t4, index5, corner6, corner7, own8, own9, layer10, n11, first28, count29, point30, t31,
        index32, n34, count37, point38, t39, index40, n42, t87, t88, t92, t94, t98, t100, t104, t106, t111, t112, t117,
        t119, t124, t126, t131, t133, t138, t139, t144, t146, t151, t153, t158, t160, t165, t166, t171, t173, t178,
        t180, t185, t187;
    i32 acc12, acc13, acc14, acc15, acc16, acc17, acc18, acc19, acc20, acc21, acc22, acc23, acc24, acc25, acc26, acc27,
        v47, v48, v49, v50, v51, v52, v53, v54, t58, t60, t62, t64, t66, t68, t70, t72, t74, t76, t78, t80, t82, t84,
        t86;
    n1 = call.word[6];
    n11 = call.word[7];
    n34 = call.word[8];
    n42 = call.word[9];
    count2 = td_mul(n1, call.word[10]);
    point3 = td_team();
    while (point3 < count2) {
        t4 = point3 / n1;
        index5 = td_sub(point3, td_mul(t4, n1));
        // out[i,n] = sum_k popcount(q[i,k] ^ d[n,k])
        corner6 = td_mul(t4, 64LL);
        corner7 = td_mul(index5, 64LL);
        own8 = td_mul(td_thread() / 16LL, 4LL);
        own9 = td_mul(td_thread() % 16LL, 4LL);
        acc12 = 0;
        acc13 = 0;
        acc14 = 0;
        acc15 = 0;
        acc16 = 0;
        acc17 = 0;
        acc18 = 0;
        acc19 = 0;
        acc20 = 0;
        acc21 = 0;
        acc22 = 0;
        acc23 = 0;
        acc24 = 0;
        acc25 = 0;
        acc26 = 0;
        acc27 = 0;
        first28 = 0LL;
        while (first28 < n11) {
            count29 = td_mul(16LL, 64LL);
            point30 = td_thread();
            while (point30 < count29) {
                t31 = point30 / 16LL;
                index32 = td_sub(point30, td_mul(t31, 16LL));
                tile0[index32 * 68 + t31] = (i32)x0[td_min(td_add(corner6, t31), td_sub(n34, 1LL)) * call.word[11] + td_min(td_add(first28, index32), td_sub(n11, 1LL))];
                point30 = td_add(point30, 256LL);
            }
            count37 = td_mul(16LL, 64LL);
            point38 = td_thread();
            while (point38 < count37) {
                t39 = point38 / 16LL;
                index40 = td_sub(point38, td_mul(t39, 16LL));
                tile1[index40 * 68 + t39] = (i32)x1[td_min(td_add(corner7, t39), td_sub(n42, 1LL)) * call.word[12] + td_min(td_add(first28, index40), td_sub(n11, 1LL))];
                point38 = td_add(point38, 256LL);
            }
            td_sync();
            for (layer10 = 0LL; layer10 < td_min(td_sub(n11, first28), 16LL); layer10++) {
                td_load_four(&tile1[layer10 * 68 + own9], v47, v48, v49, v50);
                td_load_four(&tile0[layer10 * 68 + own8], v51, v52, v53, v54);
                t58 = td_popcount(v51 ^ v48);
                t60 = td_popcount(v51 ^ v49);
                t62 = td_popcount(v51 ^ v50);
                t64 = td_popcount(v52 ^ v47);
                t66 = td_popcount(v52 ^ v48);
                t68 = td_popcount(v52 ^ v49);
                t70 = td_popcount(v52 ^ v50);
                t72 = td_popcount(v53 ^ v47);
                t74 = td_popcount(v53 ^ v48);
                t76 = td_popcount(v53 ^ v49);
                t78 = td_popcount(v53 ^ v50);
                t80 = td_popcount(v54 ^ v47);
                t82 = td_popcount(v54 ^ v48);
                t84 = td_popcount(v54 ^ v49);
                t86 = td_popcount(v54 ^ v50);
                acc12 = td_add(acc12, td_popcount(v51 ^ v47));
                acc13 = td_add(acc13, t58);
                acc14 = td_add(acc14, t60);
                acc15 = td_add(acc15, t62);
                acc16 = td_add(acc16, t64);
                acc17 = td_add(acc17, t66);
                acc18 = td_add(acc18, t68);
                acc19 = td_add(acc19, t70);
                acc20 = td_add(acc20, t72);
                acc21 = td_add(acc21, t74);
                acc22 = td_add(acc22, t76);
                acc23 = td_add(acc23, t78);
                acc24 = td_add(acc24, t80);
                acc25 = td_add(acc25, t82);
                acc26 = td_add(acc26, t84);
                acc27 = td_add(acc27, t86);
            }
            td_sync();
            first28 = td_add(first28, 16LL);
        }
        t87 = td_add(corner6, own8);
        t88 = td_add(corner7, own9);
        if ((t87 < n34) && (t88 < n42)) {
            y0[t87 * call.word[13] + t88] = (i64)acc12;
        }
        t92 = td_add(corner6, own8);
        t94 = td_add(td_add(corner7, own9), 1LL);
        if ((t92 < n34) && (t94 < n42)) {
            y0[t92 * call.word[13] + t94] = (i64)acc13;
        }
        t98 = td_add(corner6, own8);
        t100 = td_add(td_add(corner7, own9), 2LL);
        if ((t98 < n34) && (t100 < n42)) {
            y0[t98 * call.word[13] + t100] = (i64)acc14;
        }
        t104 = td_add(corner6, own8);
        t106 = td_add(td_add(corner7, own9), 3LL);
        if ((t104 < n34) && (t106 < n42)) {
            y0[t104 * call.word[13] + t106] = (i64)acc15;
        }
        t111 = td_add(td_add(corner6, own8), 1LL);
        t112 = td_add(corner7, own9);
        if ((t111 < n34) && (t112 < n42)) {
            y0[t111 * call.word[13] + t112] = (i64)acc16;
        }
        t117 = td_add(td_add(corner6, own8), 1LL);
        t119 = td_add(td_add(corner7, own9), 1LL);
        if ((t117 < n34) && (t119 < n42)) {
            y0[t117 * call.word[13] + t119] = (i64)acc17;
        }
        t124 = td_add(td_add(corner6, own8), 1LL);
        t126 = td_add(td_add(corner7, own9), 2LL);
        if ((t124 < n34) && (t126 < n42)) {
            y0[t124 * call.word[13] + t126] = (i64)acc18;
        }
        t131 = td_add(td_add(corner6, own8), 1LL);
        t133 = td_add(td_add(corner7, own9), 3LL);
        if ((t131 < n34) && (t133 < n42)) {
            y0[t131 * call.word[13] + t133] = (i64)acc19;
        }
        t138 = td_add(td_add(corner6, own8), 2LL);
        t139 = td_add(corner7, own9);
        if ((t138 < n34) && (t139 < n42)) {
            y0[t138 * call.word[13] + t139] = (i64)acc20;
        }
        t144 = td_add(td_add(corner6, own8), 2LL);
        t146 = td_add(td_add(corner7, own9), 1LL);
        if ((t144 < n34) && (t146 < n42)) {
            y0[t144 * call.word[13] + t146] = (i64)acc21;
        }
        t151 = td_add(td_add(corner6, own8), 2LL);
        t153 = td_add(td_add(corner7, own9), 2LL);
        if ((t151 < n34) && (t153 < n42)) {
            y0[t151 * call.word[13] + t153] = (i64)acc22;
        }
        t158 = td_add(td_add(corner6, own8), 2LL);
        t160 = td_add(td_add(corner7, own9), 3LL);
        if ((t158 < n34) && (t160 < n42)) {
            y0[t158 * call.word[13] + t160] = (i64)acc23;
        }
        t165 = td_add(td_add(corner6, own8), 3LL);
        t166 = td_add(corner7, own9);
        if ((t165 < n34) && (t166 < n42)) {
            y0[t165 * call.word[13] + t166] = (i64)acc24;
        }
        t171 = td_add(td_add(corner6, own8), 3LL);
        t173 = td_add(td_add(corner7, own9), 1LL);
        if ((t171 < n34) && (t173 < n42)) {
            y0[t171 * call.word[13] + t173] = (i64)acc25;
        }
        t178 = td_add(td_add(corner6, own8), 3LL);
        t180 = td_add(td_add(corner7, own9), 2LL);
        if ((t178 < n34) && (t180 < n42)) {
            y0[t178 * call.word[13] + t180] = (i64)acc26;
        }
        t185 = td_add(td_add(corner6, own8), 3LL);
        t187 = td_add(td_add(corner7, own9), 3LL);
        if ((t185 < n34) && (t187 < n42)) {
            y0[t185 * call.word[13] + t187] = (i64)acc27;
        }
        point3 = td_add(point3, td_teams());
    }
}
