extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<11> call) {
    td_fault *fault = (td_fault *)call.word[0];
    if (td_failed_before(fault, 1)) return;
    const f32 *x0 = (const f32 *)call.word[1];  // table
    const i64 *x1 = (const i64 *)call.word[2];  // ids
    f32 *y0 = (f32 *)call.word[3];  // out
    i64 n0, n3, n4, steps5, count6, point7, t8, k10, step22, end23, t28, n29, k46, step49, end50, t51;
    f32 t2, acc11, acc12, acc13, acc14, total15, total16, total17, total18, v24, v25, v26, v27, t30, t31, t32, t33, t34,
        t35, t36, t37, acc47, total48, t53, t54;
    n0 = call.word[4];
    n3 = call.word[5];
    n4 = call.word[6];
    n29 = call.word[7];
    // out[b,e] = mean_s table[ids[b,s], e]
    t2 = td_to<f32>((i32)n0);
    steps5 = (td_add(n4, 3LL)) / 4LL;
    count6 = td_mul(steps5, n3);
    point7 = td_team();
    while (point7 < count6) {
        t8 = point7 / steps5;
        k10 = td_mul(td_sub(point7, td_mul(t8, steps5)), 4LL);
        if ((td_sub(n4, k10)) >= 4LL) {
            acc11 = 0.0f;
            acc12 = 0.0f;
            acc13 = 0.0f;
            acc14 = 0.0f;
            total15 = 0.0f;
            total16 = 0.0f;
            total17 = 0.0f;
            total18 = 0.0f;
            step22 = 0LL;
            while (step22 < n0) {
                end23 = td_min(td_add(step22, td_mul(1LL, 128LL)), n0);
                while (step22 < end23) {
                    t28 = x1[t8 * call.word[8] + step22];
                    if (((u64)t28) >= ((u64)n29)) {
                        td_fail(fault, 1, 0, t28);
                        return;
                    }
                    td_load_four(&x0[t28 * call.word[9] + k10], v24, v25, v26, v27);
                    acc11 = acc11 + v24;
                    acc12 = acc12 + v25;
                    acc13 = acc13 + v26;
                    acc14 = acc14 + v27;
                    step22 = td_add(step22, 1LL);
                }
                t30 = total15 + acc11;
                t31 = (total15 - t30) + acc11;
                acc11 = td_isfinite(t31) ? t31 : 0.0f;
                total15 = t30;
                t32 = total16 + acc12;
                t33 = (total16 - t32) + acc12;
                acc12 = td_isfinite(t33) ? t33 : 0.0f;
                total16 = t32;
                t34 = total17 + acc13;
                t35 = (total17 - t34) + acc13;
                acc13 = td_isfinite(t35) ? t35 : 0.0f;
                total17 = t34;
                t36 = total18 + acc14;
                t37 = (total18 - t36) + acc14;
                acc14 = td_isfinite(t37) ? t37 : 0.0f;
                total18 = t36;
            }
            td_store_four(&y0[t8 * call.word[10] + k10], (acc11 + total15) / t2, (acc12 + total16) / t2, (acc13 + total17) / t2, (acc14 + total18) / t2);
        }
        else {
            for (k46 = k10; k46 < n4; k46++) {
                acc47 = 0.0f;
                total48 = 0.0f;
                step49 = 0LL;
                while (step49 < n0) {
                    end50 = td_min(td_add(step49, td_mul(1LL, 128LL)), n0);
                    while (step49 < end50) {
                        t51 = x1[t8 * call.word[8] + step49];
                        if (((u64)t51) >= ((u64)n29)) {
                            td_fail(fault, 1, 0, t51);
                            return;
                        }
                        acc47 = acc47 + x0[t51 * call.word[9] + k46];
                        step49 = td_add(step49, 1LL);
                    }
                    t53 = total48 + acc47;
                    t54 = (total48 - t53) + acc47;
                    acc47 = td_isfinite(t54) ? t54 : 0.0f;
                    total48 = t53;
                }
                y0[t8 * call.word[10] + k46] = (acc47 + total48) / t2;
            }
        }
        point7 = td_add(point7, td_teams());
    }
}
