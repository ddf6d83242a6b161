extern "C" __global__ void __launch_bounds__(512) kernel0(td_call<14> call) {
    const f32 *x0 = (const f32 *)call.word[0];  // x
    const f32 *x1 = (const f32 *)call.word[1];  // w
    f32 *y0 = (f32 *)call.word[2];  // out
    i64 n0, n1, n2, steps3, count4, point5, t6, t8, index9, t10, index11, k12, t29, t38, t47, t72, k125, t126, t127,
        t130, t135;
    f32 v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v30, v31, v32, v33, v34, v35,
        v36, v37, v39, v40, v41, v42, v43, v44, v45, v46, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59,
        v60, v61, v62, v63, v64, v65, v66, v67, v68, v69, v70, v71, v73, v74, v75, v76, v77, v78, v79, v80, v81, v82,
        v83, v84, v85, v86, v87, v88, t97, t106, t115, t124, t150, t153, t156;
    n0 = call.word[3];
    n1 = call.word[4];
    n2 = call.word[5];
    // out[n,i,j,c] = sum_{r,s} x[n,i+r,j+s,c] * w[r,s,c]
    steps3 = (td_add(n2, 3LL)) / 4LL;
    count4 = td_mul(steps3, td_mul(n1, td_mul(n0, 4LL)));
    point5 = td_team();
    while (point5 < count4) {
        t6 = point5 / steps3;
        t8 = t6 / n1;
        index9 = td_sub(t6, td_mul(t8, n1));
        t10 = t8 / n0;
        index11 = td_sub(t8, td_mul(t10, n0));
        k12 = td_mul(td_sub(point5, td_mul(t6, steps3)), 4LL);
        if ((td_sub(n2, k12)) >= 4LL) {
            td_load_four(&x1[0LL * call.word[6] + 0LL * call.word[7] + k12], v13, v14, v15, v16);
            td_load_four(&x0[t10 * call.word[8] + index11 * call.word[9] + index9 * call.word[10] + k12], v17, v18, v19, v20);
            td_load_four(&x1[0LL * call.word[6] + 1LL * call.word[7] + k12], v21, v22, v23, v24);
            t29 = td_add(index9, 1LL);
            td_load_four(&x0[t10 * call.word[8] + index11 * call.word[9] + t29 * call.word[10] + k12], v25, v26, v27, v28);
            td_load_four(&x1[0LL * call.word[6] + 2LL * call.word[7] + k12], v30, v31, v32, v33);
            t38 = td_add(index9, 2LL);
            td_load_four(&x0[t10 * call.word[8] + index11 * call.word[9] + t38 * call.word[10] + k12], v34, v35, v36, v37);
            td_load_four(&x1[1LL * call.word[6] + 0LL * call.word[7] + k12], v39, v40, v41, v42);
            t47 = td_add(index11, 1LL);
            td_load_four(&x0[t10 * call.word[8] + t47 * call.word[9] + index9 * call.word[10] + k12], v43, v44, v45, v46);
            td_load_four(&x1[1LL * call.word[6] + 1LL * call.word[7] + k12], v48, v49, v50, v51);
            td_load_four(&x0[t10 * call.word[8] + t47 * call.word[9] + t29 * call.word[10] + k12], v52, v53, v54, v55);
            td_load_four(&x1[1LL * call.word[6] + 2LL * call.word[7] + k12], v56, v57, v58, v59);
            td_load_four(&x0[t10 * call.word[8] + t47 * call.word[9] + t38 * call.word[10] + k12], v60, v61, v62, v63);
            td_load_four(&x1[2LL * call.word[6] + 0LL * call.word[7] + k12], v64, v65, v66, v67);
            t72 = td_add(index11, 2LL);
            td_load_four(&x0[t10 * call.word[8] + t72 * call.word[9] + index9 * call.word[10] + k12], v68, v69, v70, v71);
            td_load_four(&x1[2LL * call.word[6] + 1LL * call.word[7] + k12], v73, v74, v75, v76);
            td_load_four(&x0[t10 * call.word[8] + t72 * call.word[9] + t29 * call.word[10] + k12], v77, v78, v79, v80);
            td_load_four(&x1[2LL * call.word[6] + 2LL * call.word[7] + k12], v81, v82, v83, v84);
            td_load_four(&x0[t10 * call.word[8] + t72 * call.word[9] + t38 * call.word[10] + k12], v85, v86, v87, v88);
            t97 = td_fma(v85, v81, td_fma(v77, v73, td_fma(v68, v64, td_fma(v60, v56, td_fma(v52, v48, td_fma(v43, v39, td_fma(v34, v30, td_fma(v25, v21, v17 * v13))))))));
            t106 = td_fma(v86, v82, td_fma(v78, v74, td_fma(v69, v65, td_fma(v61, v57, td_fma(v53, v49, td_fma(v44, v40, td_fma(v35, v31, td_fma(v26, v22, v18 * v14))))))));
            t115 = td_fma(v87, v83, td_fma(v79, v75, td_fma(v70, v66, td_fma(v62, v58, td_fma(v54, v50, td_fma(v45, v41, td_fma(v36, v32, td_fma(v27, v23, v19 * v15))))))));
            t124 = td_fma(v88, v84, td_fma(v80, v76, td_fma(v71, v67, td_fma(v63, v59, td_fma(v55, v51, td_fma(v46, v42, td_fma(v37, v33, td_fma(v28, v24, v20 * v16))))))));
            td_store_four(&y0[t10 * call.word[11] + index11 * call.word[12] + index9 * call.word[13] + k12], t97, t106, t115, t124);
        }
        else {
            for (k125 = k12; k125 < n2; k125++) {
                t126 = td_add(index11, 2LL);
                t127 = td_add(index9, 2LL);
                t130 = td_add(index9, 1LL);
                t135 = td_add(index11, 1LL);
                t150 = td_fma(x0[t10 * call.word[8] + index11 * call.word[9] + t127 * call.word[10] + k125], x1[0LL * call.word[6] + 2LL * call.word[7] + k125], td_fma(x0[t10 * call.word[8] + index11 * call.word[9] + t130 * call.word[10] + k125], x1[0LL * call.word[6] + 1LL * call.word[7] + k125], x0[t10 * call.word[8] + index11 * call.word[9] + index9 * call.word[10] + k125] * x1[0LL * call.word[6] + 0LL * call.word[7] + k125]));
                t153 = td_fma(x0[t10 * call.word[8] + t135 * call.word[9] + t127 * call.word[10] + k125], x1[1LL * call.word[6] + 2LL * call.word[7] + k125], td_fma(x0[t10 * call.word[8] + t135 * call.word[9] + t130 * call.word[10] + k125], x1[1LL * call.word[6] + 1LL * call.word[7] + k125], td_fma(x0[t10 * call.word[8] + t135 * call.word[9] + index9 * call.word[10] + k125], x1[1LL * call.word[6] + 0LL * call.word[7] + k125], t150)));
                t156 = td_fma(x0[t10 * call.word[8] + t126 * call.word[9] + t127 * call.word[10] + k125], x1[2LL * call.word[6] + 2LL * call.word[7] + k125], td_fma(x0[t10 * call.word[8] + t126 * call.word[9] + t130 * call.word[10] + k125], x1[2LL * call.word[6] + 1LL * call.word[7] + k125], td_fma(x0[t10 * call.word[8] + t126 * call.word[9] + index9 * call.word[10] + k125], x1[2LL * call.word[6] + 0LL * call.word[7] + k125], t153)));
                y0[t10 * call.word[11] + index11 * call.word[12] + index9 * call.word[13] + k125] = t156;
            }
        }
        point5 = td_add(point5, td_teams());
    }
}
