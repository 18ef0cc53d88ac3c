/* Pairs that share a fragment, or fragments of the same text, make a class. Classes are then taken
 * by the lines that they save, as long as each has a copy that earlier ones do not show. */
#include "compare/fragments/fragments.h"

#include "base/forest.h"
#include "base/radix.h"
#include "compare/fragments/files.h"
#include "compare/fragments/likeness.h"
#include "compare/fragments/pairs.h"
#include "represent/source/errand.h"

/* What joining takes for each fragment, and how large its source is taken to be. */
enum { BYTES_A_FRAGMENT = 64, TOKENS_A_SOURCE = 256 };

typedef struct {
    uint32_t first, count; /* Among the copies. */
    uint32_t saved, tokens;
    uint64_t fingerprint; /* The least of its copies', to break ties by content. */
    bool varies;          /* Its copies are not all exact. */
} candidate;

typedef struct {
    const shelf *shelf;
    const findings *found;
    const stage *pairs;
    bool explain;
} classing;

typedef struct {
    LIST(stretch) copies;
    LIST(candidate) classes;
} candidates;

static void join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = forest_root(parents, a);
    b = forest_root(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
}

/* For each fragment, the first of its class above its own place; in rising order. */
static uint64_t *order_by_class(const fragment *all, size_t count) {
    g_autofree uint32_t *parents = forest_new(count);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (uint32_t i = 0; i < count; i++) {
        const fragment *twin = g_hash_table_lookup(seen, &all[i]);
        if (twin) join(parents, twin - all, i);
        if (!twin) g_hash_table_add(seen, (void *)&all[i]);
        join(parents, i & ~1U, i);
    }
    uint64_t *order = g_new(uint64_t, 2 * count + 1);
    for (uint32_t i = 0; i < count; i++) order[i] = (uint64_t)forest_root(parents, i) << 32 | i;
    sort_by_top_bits(order, order + count, count, 32);
    return order;
}

static int by_place(const void *a, const void *b) {
    return stretch_order(((const fragment *)a)->where, ((const fragment *)b)->where);
}

/* Of copies that overlap, the first stays. */
static void add_candidate(candidates *to, const fragment *members, size_t count) {
    candidate c = {.first = to->copies.count, .fingerprint = UINT64_MAX};
    stretch last = {0};
    uint32_t longest = 0;
    for (const fragment *m = members; m < members + count; m++) {
        if (stretches_overlap(m->where, last)) continue;
        *list_push(&to->copies) = last = m->where;
        c.varies |= c.count++ && m->fingerprint != c.fingerprint;
        c.tokens += stretch_length(last);
        c.saved += MIN(longest, m->lines);
        longest = MAX(longest, m->lines);
        c.fingerprint = MIN(c.fingerprint, m->fingerprint);
    }
    if (c.count > 1) *list_push(&to->classes) = c;
}

static int by_worth(const void *a, const void *b) {
    const candidate *x = a, *y = b;
    return ORDER(y->saved, x->saved)
               ?: ORDER(y->tokens, x->tokens) ?: ORDER(x->fingerprint, y->fingerprint);
}

static candidates list_candidates(const stage *pairs) {
    LIST(fragment) all = {0}, members = {0};
    list_reserve(&all, total_count(pairs, PART_OF_PAIRS));
    list_append_parts(&all, pairs, PART_OF_PAIRS);
    g_autofree uint64_t *order = order_by_class(all.at, all.count);
    candidates found = {0};
    for (size_t i = 0; i < all.count; i++) {
        *list_push(&members) = all.at[(uint32_t)order[i]];
        if (i + 1 < all.count && order[i + 1] >> 32 == order[i] >> 32) continue;
        list_sort(&members, by_place);
        add_candidate(&found, members.at, members.count);
        members.count = 0;
    }
    list_sort(&found.classes, by_worth);
    g_free(all.at);
    g_free(members.at);
    return found;
}

/* For each token of each source that has a candidate, the size of the longest reported copy that
 * holds it; or 0. */
typedef uint8_t **cover;

/* Grows by 4 when a length doubles. */
static uint8_t size_of(stretch s) {
    uint64_t length = MIN(stretch_length(s), UINT16_MAX);
    return g_bit_storage(length * length * length * length) + 4;
}

static void cover_with(cover shown, stretch s, uint8_t size) {
    uint8_t *sizes = shown[s.source];
    for (uint32_t i = s.first; sizes && i < s.end; i++) sizes[i] = MAX(sizes[i], size);
}

/* Whether much of a copy lies in no finding or, if `outranks`, in none of half its length. */
static bool is_news(cover shown, uint32_t least_tokens, stretch s, bool outranks) {
    const uint8_t *sizes = shown[s.source];
    uint8_t small = outranks ? size_of(s) - 4 : 0;
    uint32_t unseen = 0;
    for (uint32_t i = s.first, in_a_row = 0; i < s.end; i++) {
        in_a_row = sizes[i] <= small ? in_a_row + 1 : 0;
        if (in_a_row >= least_tokens) return true;
        unseen += in_a_row > 0;
    }
    return 2 * unseen >= stretch_length(s);
}

static cover cover_functions(const classing *job, const candidates *all) {
    cover shown = g_new0(uint8_t *, job->shelf->count);
    for (size_t i = 0; i < all->copies.count; i++) {
        uint32_t in = all->copies.at[i].source;
        if (!shown[in]) shown[in] = g_malloc0(job->shelf->cards[in].count);
    }
    for (size_t i = 0; i < job->found->copies.count; i++)
        cover_with(shown, job->found->copies.at[i].where, UINT8_MAX);
    return shown;
}

/* The summary has the copies that were taken, and the part what was left out. */
static void take_candidates(void *context, const errand *e) {
    const classing *job = context;
    candidates all = list_candidates(job->pairs);
    cover shown = cover_functions(job, &all);
    copy_list taken = {0};
    quiet_list quiet = {0};
    for (size_t n = 0; n < all.classes.count; n++) {
        const candidate *c = &all.classes.at[n];
        const stretch *copies = all.copies.at + c->first;
        /* Files that repeat themselves can also be exact copies of each other. */
        bool outranks = !c->varies && copies[0].source != copies[c->count - 1].source;
        bool news = false;
        for (size_t i = 0; i < c->count && !news; i++)
            news = is_news(shown, job->shelf->least_tokens, copies[i], outranks);
        for (size_t i = 0; i < c->count; i++) {
            if (news) cover_with(shown, copies[i], size_of(copies[i]));
            if (news) *list_push(&taken) = (found_copy){copies[i], .is_first = !i};
            if (!news && job->explain)
                *list_push(&quiet) = (found_quiet){copies[i], AKIN_QUIET_OVERLAP};
        }
    }
    summarise_list(e->out, &taken);
    add_list(e->out, &quiet);
    for (size_t i = 0; i < job->shelf->count; i++) g_free(shown[i]);
    g_free(shown);
    g_free(all.copies.at);
    g_free(all.classes.at);
}

static bool add_fragments(findings *found, const shelf *from, bool explain) {
    g_autoptr(stage) pairs = pairs_find(found, from, explain);
    if (!pairs) return false;
    size_t count = total_count(pairs, PART_OF_PAIRS), first = found->copies.count;
    size_t covered = from->count * sizeof(void *) + MIN(from->tokens, count * TOKENS_A_SOURCE);
    errand_plan plan = {"joining", 1, &(classing){from, found, pairs, explain}, take_candidates,
                        .task_bytes = MAX(count * BYTES_A_FRAGMENT, covered)};
    g_autoptr(stage) taken = errands_run(&plan, from);
    if (!taken || !list_append_summaries(&found->copies, taken, from)) return false;
    add_classes(found, first);
    if (!explain) return true;
    size_t quiet = total_count(pairs, PART_OF_QUIET) + count;
    if (!work_reserve(from->options, 2 * quiet * sizeof(found_quiet))) return false;
    list_append_parts(&found->quiet, pairs, PART_OF_QUIET);
    list_append_parts(&found->quiet, taken, 0);
    /* Parts that were read outside a task are needed again by a run that resumes. */
    stage_free(g_steal_pointer(&pairs));
    stage_free(g_steal_pointer(&taken));
    return work_reserve(from->options, 0);
}

static void label_copies(void *unlabelled, const errand *e) {
    const found_copy *copies = unlabelled, *first = copies + e->first;
    while (!first->is_first) first--;
    copy_list labelled = {0};
    for (const found_copy *c = copies + e->first; c < copies + e->end; c++) {
        if (c->is_first) first = c;
        *list_push(&labelled) = copy_of(e->sources, first->where, c->where);
    }
    summarise_list(e->out, &labelled);
}

bool fragments_find(findings *found, const shelf *from, bool explain) {
    size_t first = found->copies.count;
    if (!add_fragments(found, from, explain) || !files_join(found, from)) return false;
    size_t count = found->copies.count - first;
    if (!count) return true;
    g_autoptr(stage) labelled = errands_run(
        &(errand_plan){NULL, count, found->copies.at + first, .each = label_copies}, from);
    found->copies.count = first;
    work_release(from->options, count * sizeof(found_copy));
    return labelled && list_append_summaries(&found->copies, labelled, from);
}
