extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<10> call) {
    char *memory = td_team_memory(call.word[0], call.word[1]);
    const f32 *x0 = (const f32 *)call.word[2];  // x
    f32 *y0 = (f32 *)call.word[3];  // p
    b8 *y1 = (b8 *)call.word[4];  // a
    b8 *y2 = (b8 *)call.word[5];  // b
    f32 *tile0 = (f32 *)(memory + call.word[6]);  // a row of x
    i64 n0, point1, n2, steps3, point4, k5, k10, steps13, step14, k15, k20, steps24, step25, k26, k35, steps40, step41,
        k42, k51;
    f32 v6, v7, v8, v9, acc12, v16, v17, v18, v19, all22, v27, v28, v29, v30, v43, v44, v45, v46;
    bool acc23, t32, t33, t34, all38, acc39, t48, t49, t50, all54, t55;
    n0 = call.word[7];
    n2 = call.word[8];
    point1 = td_team();
    while (point1 < n0) {
        // a row of x
        steps3 = (td_add(n2, 3LL)) / 4LL;
        point4 = td_thread();
        while (point4 < steps3) {
            k5 = td_mul(point4, 4LL);
            if ((td_sub(n2, k5)) >= 4LL) {
                td_load_four(&x0[point1 * call.word[9] + k5], v6, v7, v8, v9);
                td_store_four(&tile0[k5], v6, v7, v8, v9);
            }
            else {
                for (k10 = k5; k10 < n2; k10++) {
                    tile0[k10] = x0[point1 * call.word[9] + k10];
                }
            }
            point4 = td_add(point4, td_threads());
        }
        td_sync();
        // p[i] = prod_j x[i,j]
        acc12 = 1.0f;
        steps13 = (td_add(n2, 3LL)) / 4LL;
        step14 = td_thread();
        while (step14 < steps13) {
            k15 = td_mul(step14, 4LL);
            if ((td_sub(n2, k15)) >= 4LL) {
                td_load_four(&tile0[k15], v16, v17, v18, v19);
                acc12 = acc12 * v16;
                acc12 = acc12 * v17;
                acc12 = acc12 * v18;
                acc12 = acc12 * v19;
            }
            else {
                for (k20 = k15; k20 < n2; k20++) {
                    acc12 = acc12 * tile0[k20];
                }
            }
            step14 = td_add(step14, td_threads());
        }
        all22 = td_team_mul(acc12);
        if (td_thread() == 0LL) {
            y0[point1] = all22;
        }
        td_sync();
        // a[i] = any_j(x[i,j] > 1)
        acc23 = false;
        steps24 = (td_add(n2, 3LL)) / 4LL;
        step25 = td_thread();
        while (step25 < steps24) {
            k26 = td_mul(step25, 4LL);
            if ((td_sub(n2, k26)) >= 4LL) {
                td_load_four(&tile0[k26], v27, v28, v29, v30);
                t32 = v28 > 1.0f;
                t33 = v29 > 1.0f;
                t34 = v30 > 1.0f;
                acc23 = acc23 | (v27 > 1.0f);
                acc23 = acc23 | t32;
                acc23 = acc23 | t33;
                acc23 = acc23 | t34;
            }
            else {
                for (k35 = k26; k35 < n2; k35++) {
                    acc23 = acc23 | (tile0[k35] > 1.0f);
                }
            }
            step25 = td_add(step25, td_threads());
        }
        all38 = td_any(acc23);
        if (td_thread() == 0LL) {
            y1[point1] = all38;
        }
        td_sync();
        // b[i] = all_j(x[i,j] > 0)
        acc39 = true;
        steps40 = (td_add(n2, 3LL)) / 4LL;
        step41 = td_thread();
        while (step41 < steps40) {
            k42 = td_mul(step41, 4LL);
            if ((td_sub(n2, k42)) >= 4LL) {
                td_load_four(&tile0[k42], v43, v44, v45, v46);
                t48 = v44 > 0.0f;
                t49 = v45 > 0.0f;
                t50 = v46 > 0.0f;
                acc39 = acc39 & (v43 > 0.0f);
                acc39 = acc39 & t48;
                acc39 = acc39 & t49;
                acc39 = acc39 & t50;
            }
            else {
                for (k51 = k42; k51 < n2; k51++) {
                    acc39 = acc39 & (tile0[k51] > 0.0f);
                }
            }
            step41 = td_add(step41, td_threads());
        }
        all54 = td_any(!acc39);
        t55 = !all54;
        if (td_thread() == 0LL) {
            y2[point1] = t55;
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
