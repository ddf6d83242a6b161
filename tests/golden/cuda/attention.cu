extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<23> call) {
    char *memory = td_team_memory(call.word[0], call.word[1]);
    const f32 *x0 = (const f32 *)call.word[2];  // q
    const f32 *x1 = (const f32 *)call.word[3];  // k
    const f32 *x2 = (const f32 *)call.word[4];  // v
    f32 *y0 = (f32 *)call.word[5];  // out
    f32 *tile0 = (f32 *)(memory + call.word[6]);  // s
    f32 *tile1 = (f32 *)(memory + call.word[7]);  // t0
    f32 *tile2 = (f32 *)(memory + call.word[8]);  // p
    f32 *tile3 = (f32 *)(memory + call.word[9]);  // t1
    i64 n1, count2, point3, t4, index5, n6, point7, n8, steps11, step12, end13, k14, k23, steps31, step32, k33, k38,
        steps41, point42, k43, k57, steps64, step65, end66, k67, k72, n77, steps78, point79, k80, step92, end93, k116,
        step119, end120;
    f32 acc9, total10, v15, v16, v17, v18, v19, v20, v21, v22, t26, t27, acc30, v34, v35, v36, v37, all40, v44, v45,
        v46, v47, t48, acc62, total63, v68, v69, v70, v71, t74, t75, all76, acc81, acc82, acc83, acc84, total85,
        total86, total87, total88, v94, v95, v96, v97, t98, t99, t100, t101, t102, t103, t104, t105, t106, t111, acc117,
        total118, t123, t124;
    n1 = call.word[10];
    n6 = call.word[11];
    n8 = call.word[12];
    n77 = call.word[13];
    count2 = td_mul(n1, call.word[14]);
    point3 = td_team();
    while (point3 < count2) {
        t4 = point3 / n1;
        index5 = td_sub(point3, td_mul(t4, n1));
        // s[h,i,j] = sum_d q[h,i,d]*k[h,j,d] / 8
        point7 = td_thread();
        while (point7 < n6) {
            acc9 = 0.0f;
            total10 = 0.0f;
            steps11 = (td_add(n8, 3LL)) / 4LL;
            step12 = 0LL;
            while (step12 < steps11) {
                end13 = td_min(td_add(step12, td_mul(1LL, 32LL)), steps11);
                while (step12 < end13) {
                    k14 = td_mul(step12, 4LL);
                    if ((td_sub(n8, k14)) >= 4LL) {
                        td_load_four(&x1[t4 * call.word[15] + point7 * call.word[16] + k14], v15, v16, v17, v18);
                        td_load_four(&x0[t4 * call.word[17] + index5 * call.word[18] + k14], v19, v20, v21, v22);
                        acc9 = td_fma(v19, v15, acc9);
                        acc9 = td_fma(v20, v16, acc9);
                        acc9 = td_fma(v21, v17, acc9);
                        acc9 = td_fma(v22, v18, acc9);
                    }
                    else {
                        for (k23 = k14; k23 < n8; k23++) {
                            acc9 = td_fma(x0[t4 * call.word[17] + index5 * call.word[18] + k23], x1[t4 * call.word[15] + point7 * call.word[16] + k23], acc9);
                        }
                    }
                    step12 = td_add(step12, 1LL);
                }
                t26 = total10 + acc9;
                t27 = (total10 - t26) + acc9;
                acc9 = td_isfinite(t27) ? t27 : 0.0f;
                total10 = t26;
            }
            tile0[point7] = (acc9 + total10) * 0.125f;
            point7 = td_add(point7, td_threads());
        }
        td_sync();
        // t0, for p[h,i,j] = exp(s[h,i,j] - max_j s[h,i,j])
        acc30 = (f32)-TD_INF;
        steps31 = (td_add(n6, 3LL)) / 4LL;
        step32 = td_thread();
        while (step32 < steps31) {
            k33 = td_mul(step32, 4LL);
            if ((td_sub(n6, k33)) >= 4LL) {
                td_load_four(&tile0[k33], v34, v35, v36, v37);
                acc30 = td_max(acc30, v34);
                acc30 = td_max(acc30, v35);
                acc30 = td_max(acc30, v36);
                acc30 = td_max(acc30, v37);
            }
            else {
                for (k38 = k33; k38 < n6; k38++) {
                    acc30 = td_max(acc30, tile0[k38]);
                }
            }
            step32 = td_add(step32, td_threads());
        }
        all40 = td_team_max(acc30);
        if (td_thread() == 0LL) {
            tile1[0LL] = all40;
        }
        td_sync();
        // p[h,i,j] = exp(s[h,i,j] - max_j s[h,i,j])
        steps41 = (td_add(n6, 3LL)) / 4LL;
        point42 = td_thread();
        while (point42 < steps41) {
            k43 = td_mul(point42, 4LL);
            if ((td_sub(n6, k43)) >= 4LL) {
                td_load_four(&tile0[k43], v44, v45, v46, v47);
                t48 = tile1[0LL];
                td_store_four(&tile2[k43], td_exp(v44 - t48), td_exp(v45 - t48), td_exp(v46 - t48), td_exp(v47 - t48));
            }
            else {
                for (k57 = k43; k57 < n6; k57++) {
                    tile2[k57] = td_exp(tile0[k57] - tile1[0LL]);
                }
            }
            point42 = td_add(point42, td_threads());
        }
        td_sync();
        // t1, for out[h,i,d] = sum_j p[h,i,j]*v[h,j,d] / sum_j p[h,i,j]
        acc62 = 0.0f;
        total63 = 0.0f;
        steps64 = (td_add(n6, 3LL)) / 4LL;
        step65 = td_thread();
        while (step65 < steps64) {
            end66 = td_min(td_add(step65, td_mul(td_threads(), 32LL)), steps64);
            while (step65 < end66) {
                k67 = td_mul(step65, 4LL);
                if ((td_sub(n6, k67)) >= 4LL) {
                    td_load_four(&tile2[k67], v68, v69, v70, v71);
                    acc62 = acc62 + v68;
                    acc62 = acc62 + v69;
                    acc62 = acc62 + v70;
                    acc62 = acc62 + v71;
                }
                else {
                    for (k72 = k67; k72 < n6; k72++) {
                        acc62 = acc62 + tile2[k72];
                    }
                }
                step65 = td_add(step65, td_threads());
            }
            t74 = total63 + acc62;
            t75 = (total63 - t74) + acc62;
            acc62 = td_isfinite(t75) ? t75 : 0.0f;
            total63 = t74;
        }
        all76 = td_team_add(acc62 + total63);
        if (td_thread() == 0LL) {
            tile3[0LL] = all76;
        }
        td_sync();
        // out[h,i,d] = sum_j p[h,i,j]*v[h,j,d] / sum_j p[h,i,j]
        steps78 = (td_add(n77, 3LL)) / 4LL;
        point79 = td_thread();
        while (point79 < steps78) {
            k80 = td_mul(point79, 4LL);
            if ((td_sub(n77, k80)) >= 4LL) {
                acc81 = 0.0f;
                acc82 = 0.0f;
                acc83 = 0.0f;
                acc84 = 0.0f;
                total85 = 0.0f;
                total86 = 0.0f;
                total87 = 0.0f;
                total88 = 0.0f;
                step92 = 0LL;
                while (step92 < n6) {
                    end93 = td_min(td_add(step92, td_mul(1LL, 128LL)), n6);
                    while (step92 < end93) {
                        td_load_four(&x2[t4 * call.word[19] + step92 * call.word[20] + k80], v94, v95, v96, v97);
                        t98 = tile2[step92];
                        acc81 = td_fma(t98, v94, acc81);
                        acc82 = td_fma(t98, v95, acc82);
                        acc83 = td_fma(t98, v96, acc83);
                        acc84 = td_fma(t98, v97, acc84);
                        step92 = td_add(step92, 1LL);
                    }
                    t99 = total85 + acc81;
                    t100 = (total85 - t99) + acc81;
                    acc81 = td_isfinite(t100) ? t100 : 0.0f;
                    total85 = t99;
                    t101 = total86 + acc82;
                    t102 = (total86 - t101) + acc82;
                    acc82 = td_isfinite(t102) ? t102 : 0.0f;
                    total86 = t101;
                    t103 = total87 + acc83;
                    t104 = (total87 - t103) + acc83;
                    acc83 = td_isfinite(t104) ? t104 : 0.0f;
                    total87 = t103;
                    t105 = total88 + acc84;
                    t106 = (total88 - t105) + acc84;
                    acc84 = td_isfinite(t106) ? t106 : 0.0f;
                    total88 = t105;
                }
                t111 = tile3[0LL];
                td_store_four(&y0[t4 * call.word[21] + index5 * call.word[22] + k80], (acc81 + total85) / t111, (acc82 + total86) / t111, (acc83 + total87) / t111, (acc84 + total88) / t111);
            }
            else {
                for (k116 = k80; k116 < n77; k116++) {
                    acc117 = 0.0f;
                    total118 = 0.0f;
                    step119 = 0LL;
                    while (step119 < n6) {
                        end120 = td_min(td_add(step119, td_mul(1LL, 128LL)), n6);
                        while (step119 < end120) {
                            acc117 = td_fma(tile2[step119], x2[t4 * call.word[19] + step119 * call.word[20] + k116], acc117);
                            step119 = td_add(step119, 1LL);
                        }
                        t123 = total118 + acc117;
                        t124 = (total118 - t123) + acc117;
                        acc117 = td_isfinite(t124) ? t124 : 0.0f;
                        total118 = t123;
                    }
                    y0[t4 * call.word[21] + index5 * call.word[22] + k116] = (acc117 + total118) / tile3[0LL];
                }
            }
            point79 = td_add(point79, td_threads());
        }
        td_sync();
        point3 = td_add(point3, td_teams());
    }
}
