/* The part of selection.h that depends on TD_BITS, the width of the values. It is included once for each.
   With 32 bits, there must be fewer than 2**31 values. */

#if TD_BITS == 32
#define KEY i32
#define HALF u32
#define ENTRY u64
#define KEYS vi32
#define NAMED(name) td_##name##_32
#define TYPED(name) td_##name##_vi32
#define LOWEST INT32_MIN
#define HIGHEST INT32_MAX
#define INFINITE 0x7f800000
#define LANE_BITS(mask) td_bits_of_vi32(mask)
#else
#define KEY i64
#define HALF u64
#define ENTRY td_u128
#define KEYS vi64
#define NAMED(name) td_##name##_64
#define TYPED(name) td_##name##_vi64
#define LOWEST INT64_MIN
#define HIGHEST INT64_MAX
#define INFINITE 0x7ff0000000000000
#define LANE_BITS(mask) (td_bits_of_vi32((vi32)(mask)) & 0x5555)
#endif

#define LANES TD_LANES(KEY)
#define ENTRIES(s) ((ENTRY *)((i64 *)(s) + TD_SELECTION_WORDS))
#define ENTRY_OF(key, tag) ((ENTRY)(HALF)((key) ^ LOWEST) << TD_BITS | (HALF)(tag))
#define KEY_OF(entry) ((KEY)((ENTRY)(entry) >> TD_BITS) ^ LOWEST)
#define FLIP(kind) (((kind) & TD_DESCENDING ? (KEY)-1 : 0) ^ ((kind) & TD_OF_UNSIGNED ? LOWEST : 0))

TD_INLINE KEYS NAMED(loaded)(const KEY *at) {
    KEYS found;
    __builtin_memcpy(&found, at, sizeof found);
    return found;
}

/* Sorting */

#if TD_BITS == 32
#define SHORT_RUN (4 * TD_LANES(u64))

/* Each entry's place is the number of those below it. It reads up to TD_SLACK entries past the end. */
TD_INLINE void NAMED(sort_short_run)(ENTRY *entries, i64 count) {
    vu64 all[4], below[4];
    TD_UNROLL for (int v = 0; v < 4; v++) all[v] = ((td_entries *)entries)[v], below[v] = (vu64){0};
    for (i64 n = 0; n < count; n++)
        TD_UNROLL for (int v = 0; v < 4; v++) below[v] = td_select_vu64(all[v] > entries[n], below[v] + 1, below[v]);
    u64 old[SHORT_RUN], places[SHORT_RUN];
    TD_UNROLL for (int v = 0; v < 4; v++) ((td_entries *)old)[v] = all[v], ((td_entries *)places)[v] = below[v];
    for (i64 n = 0; n < count; n++) entries[places[n]] = old[n];
}
#else
#define SHORT_RUN 12

TD_INLINE void NAMED(sort_short_run)(ENTRY *entries, i64 count) {
    ENTRY old[SHORT_RUN];
    __builtin_memcpy(old, entries, count * sizeof(ENTRY));
    for (i64 n = 0; n < count; n++) {
        int place = 0;
        for (i64 other = 0; other < count; other++) place += old[other] < old[n];
        entries[place] = old[n];
    }
}
#endif

/* Moves the entries that are below the pivot to the front, and gives their number. */
#if TD_BITS == 32 && defined(TD_AVX512)
/* Stores a vector of entries at both ends of the gap, with those below the pivot first and the others last. */
TD_INLINE void NAMED(deal)(vu64 all, ENTRY pivot, ENTRY **front, ENTRY **back) {
    u16 low = TD_ASM(u16, "=Yk", "vpcmpuq $1, %2, %1, %0", "v"(all), "v"(td_splat_vu64(pivot)));
    vu64 dealt = TD_ASM(vu64, "=v", "vpcompressq %2, %0%{%3%}", "0"(all), "v"(all), "Yk"((u16)~low));
    dealt = td_permute_vu64(dealt, 7 - td_iota_vi64());
    dealt = TD_ASM(vu64, "=v", "vpcompressq %2, %0%{%3%}", "0"(dealt), "v"(all), "Yk"(low));
    *(td_entries *)*front = *(td_entries *)(*back - 8) = dealt;
    *front += __builtin_popcount(low), *back -= 8 - __builtin_popcount(low);
}

/* Entries from both ends are set aside to open two gaps. The next are always read from beside the smaller gap. */
TD_INLINE i64 NAMED(partition)(ENTRY *entries, i64 count, ENTRY pivot) {
    ENTRY aside[4 * TD_SLACK], *front = entries, *back = entries + count;
    i64 head = count < 3 * TD_SLACK ? count : TD_SLACK + count % TD_SLACK, tail = head < count ? TD_SLACK : 0;
    for (i64 n = 0; n < head; n += 8) *(td_entries *)(aside + n) = td_held_vu64(*(td_entries *)(entries + n));
    for (i64 n = 0; n < tail; n += 8) *(td_entries *)(aside + head + n) = td_held_vu64(*(td_entries *)(back - tail + n));
    for (ENTRY *left = entries + head, *right = back - tail; left < right;) {
        int is_left = left - front <= back - right;
        vu64 block[TD_SLACK / 8];
        TD_UNROLL for (int v = 0; v < TD_SLACK / 8; v++) block[v] = ((td_entries *)(is_left ? left : right - TD_SLACK))[v];
        left += is_left * TD_SLACK, right -= !is_left * TD_SLACK;
        TD_UNROLL for (int v = 0; v < TD_SLACK / 8; v++) NAMED(deal)(block[v], pivot, &front, &back);
    }
    i64 n = 0;
    for (; n < (head + tail) % 8; n++) {
        *front = back[-1] = aside[n];
        front += aside[n] < pivot, back -= aside[n] >= pivot;
    }
    for (; n < head + tail; n += 8) NAMED(deal)(*(td_entries *)(aside + n), pivot, &front, &back);
    return front - entries;
}
#else
/* Lomuto's, without a branch. */
TD_INLINE i64 NAMED(partition)(ENTRY *entries, i64 count, ENTRY pivot) {
    i64 below = 0;
    for (i64 n = 0; n < count; n++) {
        ENTRY entry = entries[n];
        entries[n] = entries[below];
        entries[below] = entry;
        below += entry < pivot;
    }
    return below;
}
#endif

/* It leaves entries on both sides. After a poor pivot it halves their range of values, so no input takes more than
   two rounds for each bit of an entry beyond those that good pivots need. */
TD_INLINE ENTRY NAMED(pivot)(const ENTRY *entries, i64 count, int is_lopsided) {
    if (is_lopsided) {
        ENTRY least = entries[0], greatest = least;
        for (i64 n = 1; n < count; n++) {
            least = entries[n] < least ? entries[n] : least;
            greatest = entries[n] > greatest ? entries[n] : greatest;
        }
        return greatest - (greatest - least) / 2;
    }
    i64 step = count / 4;
    ENTRY a = entries[step], b = entries[2 * step], c = entries[3 * step];
    ENTRY low = a < b ? a : b, high = a < b ? b : a;
    return c < low ? low : c > high ? high : c;
}

/* A quicksort of only the waiting runs that reach into the places from `first` to `stop`. It gives up after about
   `budget` entries, and leaves the rest waiting. */
TD_OUTLINE void NAMED(sort_runs)(td_selection *s, ENTRY *entries, i64 first, i64 stop, i64 budget) {
    while (s->runs && budget > 0) {
        td_run run = s->waiting[--s->runs];
        ENTRY *own = entries + run.start;
        i64 count = run.stop - run.start;
        budget -= count;
        if (count <= SHORT_RUN) {
            NAMED(sort_short_run)(own, count);
            continue;
        }
        i64 below = NAMED(partition)(own, count, NAMED(pivot)(own, count, run.is_lopsided));
        i64 middle = run.start + below;
        int is_lopsided = !run.is_lopsided && td_min_i64(below, count - below) < count / 16;
        td_run halves[2] = {{run.start, middle, is_lopsided}, {middle, run.stop, is_lopsided}};
        for (int turn = 0, longer = 2 * below < count; turn < 2; turn++) {
            td_run half = halves[longer ^ turn];
            s->waiting[s->runs] = half;
            s->runs += half.start < stop && first < half.stop;
        }
    }
}

/* Puts the entry of that place there, after all those that come before it. */
TD_INLINE ENTRY NAMED(put_in_place)(td_selection *s, ENTRY *entries, i64 count, i64 place) {
    s->waiting[0] = (td_run){0, count, 0};
    s->runs = 1;
    NAMED(sort_runs)(s, entries, place, place + 1, INT64_MAX);
    s->runs = -1;
    return entries[place];
}

/* Taking values */

TD_INLINE void NAMED(count_entry)(td_selection *s, ENTRY entry) {
    s->counts[(entry - (ENTRY)s->low) >> s->shift]++;
    if (TD_RARELY(entry < (ENTRY)s->least)) s->least = entry;
    if (TD_RARELY(entry > (ENTRY)s->greatest)) s->greatest = entry;
}

TD_OUTLINE void NAMED(make_room)(td_selection *s) {
    ENTRY *entries = ENTRIES(s), width = (ENTRY)s->high - (ENTRY)s->low;
    if (s->stop <= s->held / 2) {
        s->high = NAMED(put_in_place)(s, entries, s->held, s->stop - 1);
        s->held = s->stop;
        s->is_crowded = 1;
        return;
    }
    for (s->shift = 0; width >> s->shift >> TD_BUCKET_BITS;) s->shift++;
    __builtin_memset(s->counts, 0, sizeof s->counts);
    s->least = s->greatest = entries[0];
    for (i64 n = 0; n < s->held; n++) NAMED(count_entry)(s, entries[n]);
}

/* Of a chunk's keys, split into groups, at least `stop` are as good as the best key of that many groups. */
TD_INLINE void NAMED(bound_by_groups)(td_selection *s, const KEY *keys, i64 count) {
    i64 groups = (2 * s->stop + LANES - 1) / LANES * LANES;
    if (groups > TD_MOST_GROUPS || count < 8 * groups) return;
    ENTRY bests[TD_MOST_GROUPS + TD_SLACK];
    for (i64 group = 0; group < groups; group += LANES) {
        KEYS best = TYPED(splat)(HIGHEST);
        for (i64 n = group; n + LANES <= count; n += groups) best = TYPED(min)(best, NAMED(loaded)(keys + n));
        for (int l = 0; l < LANES; l++) bests[group + l] = ENTRY_OF(best[l], group + l);
    }
    ENTRY bound = NAMED(put_in_place)(s, bests, groups, s->stop - 1) | (HALF)-1;
    if (bound < (ENTRY)s->high) s->high = bound;
}

/* `values` has room for three chunks: the values, a nonzero for each that passes a filter, and their keys. */
TD_OUTLINE void NAMED(offer)(void *state, void *values, i64 count) {
    td_selection *s = state;
    KEY *bits = values, *is_taken = bits + TD_CHUNK, *keys = is_taken + TD_CHUNK;
    int is_filtered = s->kind & TD_FILTERED, is_float = s->kind & TD_OF_FLOATS;
    KEY flip = FLIP(s->kind), largest = is_float ? INFINITE : HIGHEST, sign = is_float ? -1 : 0;
    for (i64 n = 0; n < count; n += LANES) {
        KEYS value = NAMED(loaded)(bits + n), negative = value >> (TD_BITS - 1) & sign;
        KEYS key = ((value ^ (negative & HIGHEST)) - negative) ^ flip;
        key = TYPED(select)((value & HIGHEST) > largest, TYPED(splat)(LOWEST), key);
        if (is_filtered) key = TYPED(select)(NAMED(loaded)(is_taken + n) == 0, TYPED(splat)(HIGHEST), key);
        __builtin_memcpy(keys + n, &key, sizeof key);
    }

    ENTRY *entries = ENTRIES(s), low = s->low;
    i64 room = s->stop < s->capacity / 2 ? td_max_i64(2 * s->stop, TD_LEAST_ROOM) : s->capacity, seen = s->seen;
    if (s->is_crowded && !low && s->stop < TD_MOST_GROUPS) NAMED(bound_by_groups)(s, keys, count);
    s->is_crowded = 0;
    s->seen += count;
#define ENTRY_AT(n) ENTRY_OF(keys[n], 2 * (seen + (n)) + (bits[n] < 0))

    if (!low && (ENTRY)s->high == (ENTRY)-1 && s->shift < 0 && s->held + count <= room) {
        i64 held = s->held;
        for (i64 n = 0; n < count; n++) {
            entries[held] = ENTRY_AT(n);
            held += !is_filtered || is_taken[n];
        }
        s->held = held;
        return;
    }
    for (i64 n = 0; n < count;) {
        /* A later entry with the last one's key comes after it, so a run of equal values is skipped in vectors. */
        ENTRY high = s->high;
        int is_past = (HALF)high < (HALF)(2 * (seen + n));
        if (is_past && KEY_OF(high) == LOWEST) return;
        KEYS least = TYPED(splat)(KEY_OF(low)), greatest = TYPED(splat)(KEY_OF(high) - is_past);
        for (; n < count && high == (ENTRY)s->high; n += LANES) {
            KEYS key = NAMED(loaded)(keys + n);
            for (u32 lanes = LANE_BITS((key >= least) & (key <= greatest)); lanes; lanes &= lanes - 1) {
                i64 at = n + __builtin_ctz(lanes) / (TD_BITS / 32);
                if (at >= count || (is_filtered && !is_taken[at])) continue;
                ENTRY entry = ENTRY_AT(at);
                if (entry < low || entry > (ENTRY)s->high) continue;
                if (s->shift < 0 && s->held == room) NAMED(make_room)(s);
                if (s->shift >= 0) NAMED(count_entry)(s, entry);
                else entries[s->held++] = entry;
            }
        }
    }
#undef ENTRY_AT
}

/* Makes the bucket with the wanted place the window. Gives whether there is one. */
TD_INLINE int NAMED(narrow_window)(td_selection *s) {
    i64 bucket = 0, before = 0;
    while (bucket < 1 << TD_BUCKET_BITS && before + s->counts[bucket] <= s->first) before += s->counts[bucket++];
    int is_found = bucket < 1 << TD_BUCKET_BITS;
    ENTRY low = (ENTRY)s->low + ((ENTRY)bucket << s->shift), width = ((ENTRY)1 << s->shift) - 1;
    s->high = (ENTRY)s->greatest - low < width ? (ENTRY)s->greatest : low + width;
    s->low = (ENTRY)s->least > low ? (ENTRY)s->least : low;
    s->skipped += before, s->first -= before, s->stop -= before;
    td_begin_pass(s);
    return is_found;
}

/* Call it after a pass, and again for as long as it gives TD_STILL_SORTING. */
TD_OUTLINE i64 NAMED(end_pass)(void *state) {
    td_selection *s = state;
    if (s->shift >= 0) return NAMED(narrow_window)(s) ? TD_OFFER_AGAIN : TD_SELECTED;
    if (s->runs < 0) {
        s->waiting[0] = (td_run){0, s->held, 0};
        s->runs = s->first < s->held;
    }
    NAMED(sort_runs)(s, ENTRIES(s), s->first, s->stop, TD_SORTED_AT_ONCE);
    return s->runs ? TD_STILL_SORTING : TD_SELECTED;
}

/* Results, for a place that was wanted */

/* The serial number of its value, or -1 past the last place. */
TD_INLINE i64 NAMED(selected_serial)(void *state, i64 place) {
    td_selection *s = state;
    return (u64)(place - s->skipped) < (u64)s->held ? (i64)((HALF)ENTRIES(s)[place - s->skipped] / 2) : -1;
}

TD_INLINE KEY NAMED(selected_bits)(void *state, i64 place) {
    td_selection *s = state;
    if ((u64)(place - s->skipped) >= (u64)s->held) return 0;
    ENTRY entry = ENTRIES(s)[place - s->skipped];
    KEY key = KEY_OF(entry), value = key ^ FLIP(s->kind);
    if (!(s->kind & TD_OF_FLOATS)) return value;
    KEY magnitude = key == LOWEST ? INFINITE | INFINITE >> 1 : value < 0 ? -value : value;
    return magnitude | (entry & 1 ? LOWEST : 0);
}

#undef KEY
#undef HALF
#undef ENTRY
#undef KEYS
#undef NAMED
#undef TYPED
#undef LOWEST
#undef HIGHEST
#undef INFINITE
#undef LANE_BITS
#undef LANES
#undef SHORT_RUN
#undef ENTRIES
#undef ENTRY_OF
#undef KEY_OF
#undef FLIP
