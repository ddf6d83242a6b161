extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<4> call) {
    const c64 *x0 = (const c64 *)call.word[0];  // z
    const f32 *x1 = (const f32 *)call.word[1];  // t
    c64 *y0 = (c64 *)call.word[2];  // y
    i64 n0, steps1, point2, k3, k33;
    c64 v4, v5, v6, v7, t15, t34;
    f32 v8, v9, v10, v11;
    n0 = call.word[3];
    // y[i] = z[i] * exp(complex(0, t[i])) / (z[i] + 1)
    steps1 = (td_add(n0, 3LL)) / 4LL;
    point2 = td_team();
    while (point2 < steps1) {
        k3 = td_mul(point2, 4LL);
        if ((td_sub(n0, k3)) >= 4LL) {
            td_load_four(&x0[k3], v4, v5, v6, v7);
            td_load_four(&x1[k3], v8, v9, v10, v11);
            t15 = td_complex(1.0f, 0.0f);
            td_store_four(&y0[k3], td_div(td_mul(v4, td_exp(td_complex(0.0f, v8))), v4 + t15), td_div(td_mul(v5, td_exp(td_complex(0.0f, v9))), v5 + t15), td_div(td_mul(v6, td_exp(td_complex(0.0f, v10))), v6 + t15), td_div(td_mul(v7, td_exp(td_complex(0.0f, v11))), v7 + t15));
        }
        else {
            for (k33 = k3; k33 < n0; k33++) {
                t34 = x0[k33];
                y0[k33] = td_div(td_mul(t34, td_exp(td_complex(0.0f, x1[k33]))), t34 + td_complex(1.0f, 0.0f));
            }
        }
        point2 = td_add(point2, td_teams());
    }
}
