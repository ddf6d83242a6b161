extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<14> call) {
    char *memory = td_team_memory(call.word[0], call.word[1]);
    const f16 *x0 = (const f16 *)call.word[2];  // x
    const f16 *x1 = (const f16 *)call.word[3];  // r
    const f16 *x2 = (const f16 *)call.word[4];  // g
    f16 *y0 = (f16 *)call.word[5];  // out
    f32 *tile0 = (f32 *)(memory + call.word[6]);  // t0
    f32 *tile1 = (f32 *)(memory + call.word[7]);  // a row of x
    f32 *tile2 = (f32 *)(memory + call.word[8]);  // a row of r
    i64 n0, point1, n2, steps3, point4, k5, k14, steps16, point17, k18, k27, steps31, step32, end33, k34, k47, steps59,
        point60, k61, k91;
    f16 v6, v7, v8, v9, v19, v20, v21, v22, v62, v63, v64, v65;
    f32 acc29, total30, v35, v36, v37, v38, v39, v40, v41, v42, t43, t44, t45, t46, t50, t51, t52, all53, t66, t67, t68,
        t69, v70, v71, v72, v73, v74, v75, v76, v77, t79;
    n0 = call.word[9];
    n2 = call.word[10];
    point1 = td_team();
    while (point1 < n0) {
        // a row of r
        steps3 = (td_add(n2, 3LL)) / 4LL;
        point4 = td_thread();
        while (point4 < steps3) {
            k5 = td_mul(point4, 4LL);
            if ((td_sub(n2, k5)) >= 4LL) {
                td_load_four(&x1[point1 * call.word[11] + k5], v6, v7, v8, v9);
                td_store_four(&tile2[k5], td_to<f32>(v6), td_to<f32>(v7), td_to<f32>(v8), td_to<f32>(v9));
            }
            else {
                for (k14 = k5; k14 < n2; k14++) {
                    tile2[k14] = td_to<f32>(x1[point1 * call.word[11] + k14]);
                }
            }
            point4 = td_add(point4, td_threads());
        }
        td_sync();
        // a row of x
        steps16 = (td_add(n2, 3LL)) / 4LL;
        point17 = td_thread();
        while (point17 < steps16) {
            k18 = td_mul(point17, 4LL);
            if ((td_sub(n2, k18)) >= 4LL) {
                td_load_four(&x0[point1 * call.word[12] + k18], v19, v20, v21, v22);
                td_store_four(&tile1[k18], td_to<f32>(v19), td_to<f32>(v20), td_to<f32>(v21), td_to<f32>(v22));
            }
            else {
                for (k27 = k18; k27 < n2; k27++) {
                    tile1[k27] = td_to<f32>(x0[point1 * call.word[12] + k27]);
                }
            }
            point17 = td_add(point17, td_threads());
        }
        td_sync();
        // t0, for out[b,e] = z[b,e] * rsqrt(mean_e z[b,e]**2 + 1e-6) * g[e]
        acc29 = 0.0f;
        total30 = 0.0f;
        steps31 = (td_add(n2, 3LL)) / 4LL;
        step32 = td_thread();
        while (step32 < steps31) {
            end33 = td_min(td_add(step32, td_mul(td_threads(), 32LL)), steps31);
            while (step32 < end33) {
                k34 = td_mul(step32, 4LL);
                if ((td_sub(n2, k34)) >= 4LL) {
                    td_load_four(&tile2[k34], v35, v36, v37, v38);
                    td_load_four(&tile1[k34], v39, v40, v41, v42);
                    t43 = v39 + v35;
                    t44 = v40 + v36;
                    t45 = v41 + v37;
                    t46 = v42 + v38;
                    acc29 = td_fma(t43, t43, acc29);
                    acc29 = td_fma(t44, t44, acc29);
                    acc29 = td_fma(t45, t45, acc29);
                    acc29 = td_fma(t46, t46, acc29);
                }
                else {
                    for (k47 = k34; k47 < n2; k47++) {
                        t50 = tile1[k47] + tile2[k47];
                        acc29 = td_fma(t50, t50, acc29);
                    }
                }
                step32 = td_add(step32, td_threads());
            }
            t51 = total30 + acc29;
            t52 = (total30 - t51) + acc29;
            acc29 = td_isfinite(t52) ? t52 : 0.0f;
            total30 = t51;
        }
        all53 = td_team_add(acc29 + total30);
        if (td_thread() == 0LL) {
            tile0[0LL] = td_rsqrt((all53 / td_to<f32>((i32)n2)) + 9.999999974752427e-07f);
        }
        td_sync();
        // out[b,e] = z[b,e] * rsqrt(mean_e z[b,e]**2 + 1e-6) * g[e]
        steps59 = (td_add(n2, 3LL)) / 4LL;
        point60 = td_thread();
        while (point60 < steps59) {
            k61 = td_mul(point60, 4LL);
            if ((td_sub(n2, k61)) >= 4LL) {
                td_load_four(&x2[k61], v62, v63, v64, v65);
                t66 = td_to<f32>(v62);
                t67 = td_to<f32>(v63);
                t68 = td_to<f32>(v64);
                t69 = td_to<f32>(v65);
                td_load_four(&tile2[k61], v70, v71, v72, v73);
                td_load_four(&tile1[k61], v74, v75, v76, v77);
                t79 = tile0[0LL];
                td_store_four(&y0[point1 * call.word[13] + k61], td_to<f16>(((v74 + v70) * t79) * t66), td_to<f16>(((v75 + v71) * t79) * t67), td_to<f16>(((v76 + v72) * t79) * t68), td_to<f16>(((v77 + v73) * t79) * t69));
            }
            else {
                for (k91 = k61; k91 < n2; k91++) {
                    y0[point1 * call.word[13] + k91] = td_to<f16>(((tile1[k91] + tile2[k91]) * tile0[0LL]) * td_to<f32>(x2[k91]));
                }
            }
            point60 = td_add(point60, td_threads());
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
