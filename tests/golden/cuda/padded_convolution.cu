extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<14> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // x
    f32 *temp0 = (f32 *)call.word[1];  // t0
    i64 n1, count2, point3, t4, index5, t6, n8;
    f32 t11;
    n1 = call.word[2];
    n8 = call.word[3];
    count2 = td_mul(n1, call.word[4]);
    point3 = td_team();
    while (point3 < count2) {
        t4 = point3 / n1;
        index5 = td_sub(point3, td_mul(t4, n1));
        // t0, for y[o,i<shape(x,1)] = sum_{c,k} pad(x[c,i+k-2])*w[o,c,k]
        t6 = td_sub(index5, 2LL);
        if ((t6 >= 0LL) & (t6 < n8)) {
            t11 = x0[t4 * call.word[5] + t6];
        }
        else {
            t11 = 0.0f;
        }
        temp0[t4 * call.word[6] + index5] = t11;
        point3 = td_add(point3, td_teams());
    }
}

extern "C" __global__ void __launch_bounds__(512) kernel1(td_call<14> call) {
    const f32 *x1 = (const f32 *)call.word[7];  // w
    f32 *y0 = (f32 *)call.word[8];  // y
    f32 *temp0 = (f32 *)call.word[1];  // t0
    i64 n0, n1, steps2, count3, point4, t5, k7, n8, step17, n18, step19, end20, k39, step42, step43, end44;
    f32 acc9, acc10, acc11, acc12, total13, total14, total15, total16, v21, v22, v23, v24, t26, t27, t28, t29, t30, t31,
        t32, t33, t34, acc40, total41, t48, t49;
    n0 = call.word[9];
    n1 = call.word[3];
    n8 = call.word[4];
    n18 = call.word[10];
    // y[o,i<shape(x,1)] = sum_{c,k} pad(x[c,i+k-2])*w[o,c,k]
    steps2 = (td_add(n1, 3LL)) / 4LL;
    count3 = td_mul(steps2, n0);
    point4 = td_team();
    while (point4 < count3) {
        t5 = point4 / steps2;
        k7 = td_mul(td_sub(point4, td_mul(t5, steps2)), 4LL);
        if ((td_sub(n1, k7)) >= 4LL) {
            acc9 = 0.0f;
            acc10 = 0.0f;
            acc11 = 0.0f;
            acc12 = 0.0f;
            total13 = 0.0f;
            total14 = 0.0f;
            total15 = 0.0f;
            total16 = 0.0f;
            step17 = 0LL;
            while (step17 < n8) {
                step19 = 0LL;
                while (step19 < n18) {
                    end20 = td_min(td_add(step19, td_mul(1LL, 128LL)), n18);
                    while (step19 < end20) {
                        td_load_four(&temp0[step17 * call.word[6] + (td_add(k7, step19))], v21, v22, v23, v24);
                        t26 = x1[t5 * call.word[11] + step17 * call.word[12] + step19];
                        acc9 = td_fma(v21, t26, acc9);
                        acc10 = td_fma(v22, t26, acc10);
                        acc11 = td_fma(v23, t26, acc11);
                        acc12 = td_fma(v24, t26, acc12);
                        step19 = td_add(step19, 1LL);
                    }
                    t27 = total13 + acc9;
                    t28 = (total13 - t27) + acc9;
                    acc9 = td_isfinite(t28) ? t28 : 0.0f;
                    total13 = t27;
                    t29 = total14 + acc10;
                    t30 = (total14 - t29) + acc10;
                    acc10 = td_isfinite(t30) ? t30 : 0.0f;
                    total14 = t29;
                    t31 = total15 + acc11;
                    t32 = (total15 - t31) + acc11;
                    acc11 = td_isfinite(t32) ? t32 : 0.0f;
                    total15 = t31;
                    t33 = total16 + acc12;
                    t34 = (total16 - t33) + acc12;
                    acc12 = td_isfinite(t34) ? t34 : 0.0f;
                    total16 = t33;
                }
                step17 = td_add(step17, 1LL);
            }
            td_store_four(&y0[t5 * call.word[13] + k7], acc9 + total13, acc10 + total14, acc11 + total15, acc12 + total16);
        }
        else {
            for (k39 = k7; k39 < n1; k39++) {
                acc40 = 0.0f;
                total41 = 0.0f;
                step42 = 0LL;
                while (step42 < n8) {
                    step43 = 0LL;
                    while (step43 < n18) {
                        end44 = td_min(td_add(step43, td_mul(1LL, 128LL)), n18);
                        while (step43 < end44) {
                            acc40 = td_fma(temp0[step42 * call.word[6] + (td_add(k39, step43))], x1[t5 * call.word[11] + step42 * call.word[12] + step43], acc40);
                            step43 = td_add(step43, 1LL);
                        }
                        t48 = total41 + acc40;
                        t49 = (total41 - t48) + acc40;
                        acc40 = td_isfinite(t49) ? t49 : 0.0f;
                        total41 = t48;
                    }
                    step42 = td_add(step42, 1LL);
                }
                y0[t5 * call.word[13] + k39] = acc40 + total41;
            }
        }
        point4 = td_add(point4, td_teams());
    }
}
