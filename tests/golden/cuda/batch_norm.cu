extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<18> call) {
    char *memory = td_team_memory(call.word[0], call.word[1]);
    const f32 *x0 = (const f32 *)call.word[2];  // x
    const f32 *x1 = (const f32 *)call.word[3];  // g
    const f32 *x2 = (const f32 *)call.word[4];  // b
    f32 *y0 = (f32 *)call.word[5];  // out
    f32 *tile0 = (f32 *)(memory + call.word[6]);  // mu
    f32 *tile1 = (f32 *)(memory + call.word[7]);  // v
    i64 n0, point1, n2, step5, n6, steps7, step8, end9, k10, k15, n20, step26, steps27, step28, end29, k30, k40,
        steps55, count56, point57, t58, k60, k82;
    f32 acc3, total4, v11, v12, v13, v14, t17, t18, all19, acc24, total25, v31, v32, v33, v34, t35, t36, t37, t38, t39,
        t43, t44, t45, all46, t52, t53, t54, v61, v62, v63, v64, t65;
    n0 = call.word[8];
    n2 = call.word[9];
    n6 = call.word[10];
    n20 = call.word[11];
    point1 = td_team();
    while (point1 < n0) {
        // mu[c] = mean_{n,i,j} x[n,c,i,j]
        acc3 = 0.0f;
        total4 = 0.0f;
        step5 = 0LL;
        while (step5 < n2) {
            steps7 = (td_add(n6, 3LL)) / 4LL;
            step8 = td_thread();
            while (step8 < steps7) {
                end9 = td_min(td_add(step8, td_mul(td_threads(), 32LL)), steps7);
                while (step8 < end9) {
                    k10 = td_mul(step8, 4LL);
                    if ((td_sub(n6, k10)) >= 4LL) {
                        td_load_four(&x0[step5 * call.word[12] + point1 * call.word[13] + 0LL * call.word[14] + k10], v11, v12, v13, v14);
                        acc3 = acc3 + v11;
                        acc3 = acc3 + v12;
                        acc3 = acc3 + v13;
                        acc3 = acc3 + v14;
                    }
                    else {
                        for (k15 = k10; k15 < n6; k15++) {
                            acc3 = acc3 + x0[step5 * call.word[12] + point1 * call.word[13] + 0LL * call.word[14] + k15];
                        }
                    }
                    step8 = td_add(step8, td_threads());
                }
                t17 = total4 + acc3;
                t18 = (total4 - t17) + acc3;
                acc3 = td_isfinite(t18) ? t18 : 0.0f;
                total4 = t17;
            }
            step5 = td_add(step5, 1LL);
        }
        all19 = td_team_add(acc3 + total4);
        if (td_thread() == 0LL) {
            tile0[0LL] = all19 / td_to<f32>((i32)n20);
        }
        td_sync();
        // v[c] = mean_{n,i,j} (x[n,c,i,j] - mu[c])**2
        acc24 = 0.0f;
        total25 = 0.0f;
        step26 = 0LL;
        while (step26 < n2) {
            steps27 = (td_add(n6, 3LL)) / 4LL;
            step28 = td_thread();
            while (step28 < steps27) {
                end29 = td_min(td_add(step28, td_mul(td_threads(), 32LL)), steps27);
                while (step28 < end29) {
                    k30 = td_mul(step28, 4LL);
                    if ((td_sub(n6, k30)) >= 4LL) {
                        td_load_four(&x0[step26 * call.word[12] + point1 * call.word[13] + 0LL * call.word[14] + k30], v31, v32, v33, v34);
                        t35 = tile0[0LL];
                        t36 = v31 - t35;
                        t37 = v32 - t35;
                        t38 = v33 - t35;
                        t39 = v34 - t35;
                        acc24 = td_fma(t36, t36, acc24);
                        acc24 = td_fma(t37, t37, acc24);
                        acc24 = td_fma(t38, t38, acc24);
                        acc24 = td_fma(t39, t39, acc24);
                    }
                    else {
                        for (k40 = k30; k40 < n6; k40++) {
                            t43 = x0[step26 * call.word[12] + point1 * call.word[13] + 0LL * call.word[14] + k40] - tile0[0LL];
                            acc24 = td_fma(t43, t43, acc24);
                        }
                    }
                    step28 = td_add(step28, td_threads());
                }
                t44 = total25 + acc24;
                t45 = (total25 - t44) + acc24;
                acc24 = td_isfinite(t45) ? t45 : 0.0f;
                total25 = t44;
            }
            step26 = td_add(step26, 1LL);
        }
        all46 = td_team_add(acc24 + total25);
        if (td_thread() == 0LL) {
            tile1[0LL] = all46 / td_to<f32>((i32)n20);
        }
        td_sync();
        // out[n,c,i,j] = relu((x[n,c,i,j] - mu[c]) * rsqrt(v[c] + 1e-5) * g[c] + b[c])
        t52 = td_rsqrt(tile1[0LL] + 9.999999747378752e-06f);
        t53 = x1[point1];
        t54 = x2[point1];
        steps55 = (td_add(n6, 3LL)) / 4LL;
        count56 = td_mul(steps55, n2);
        point57 = td_thread();
        while (point57 < count56) {
            t58 = point57 / steps55;
            k60 = td_mul(td_sub(point57, td_mul(t58, steps55)), 4LL);
            if ((td_sub(n6, k60)) >= 4LL) {
                td_load_four(&x0[t58 * call.word[12] + point1 * call.word[13] + 0LL * call.word[14] + k60], v61, v62, v63, v64);
                t65 = tile0[0LL];
                td_store_four(&y0[t58 * call.word[15] + point1 * call.word[16] + 0LL * call.word[17] + k60], td_relu(td_fma((v61 - t65) * t52, t53, t54)), td_relu(td_fma((v62 - t65) * t52, t53, t54)), td_relu(td_fma((v63 - t65) * t52, t53, t54)), td_relu(td_fma((v64 - t65) * t52, t53, t54)));
            }
            else {
                for (k82 = k60; k82 < n6; k82++) {
                    y0[t58 * call.word[15] + point1 * call.word[16] + 0LL * call.word[17] + k82] = td_relu(td_fma((x0[t58 * call.word[12] + point1 * call.word[13] + 0LL * call.word[14] + k82] - tile0[0LL]) * t52, t53, t54));
                }
            }
            point57 = td_add(point57, td_threads());
        }
        td_sync();
        point1 = td_add(point1, td_teams());
    }
}
