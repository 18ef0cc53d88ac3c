/* Pairs that share a fragment, or fragments of the same text, make a class. Classes are then taken
 * by the lines that they save, as long as each has a copy that earlier ones do not show. */
#include "duplicates/fragments.h"

#include "base/parallel.h"
#include "duplicates/likeness.h"
#include "duplicates/pairs.h"

#include <stdlib.h>

typedef struct {
    stretch where;
    uint64_t fingerprint;
    uint32_t parent; /* In a forest whose trees are the classes. */
} member;

typedef LIST(member) member_list;

typedef struct {
    uint32_t first, count; /* Among the copies. */
    uint32_t saved, tokens;
    uint64_t fingerprint; /* The least of its copies', to break ties by content. */
    bool varies;          /* Its copies are not all exact. */
} candidate;

typedef struct {
    const source_set *sources;
    member_list members;
    LIST(found_copy) copies;
    LIST(candidate) candidates;
} classing;

uint32_t lines_saved(const source_set *sources, const found_copy *copies, size_t count) {
    uint32_t sum = 0, longest = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t lines = stretch_lines(sources, copies[i].where);
        sum += lines;
        longest = MAX(longest, lines);
    }
    return sum - longest;
}

static uint32_t root_of(member *members, uint32_t i) {
    while (members[i].parent != i) i = members[i].parent = members[members[i].parent].parent;
    return i;
}

static void join(member *members, uint32_t a, uint32_t b) {
    a = root_of(members, a);
    b = root_of(members, b);
    members[MAX(a, b)].parent = MIN(a, b);
}

static void fingerprint_member(void *context, void *scratch, size_t index) {
    (void)scratch;
    classing *job = context;
    member *m = &job->members.at[index];
    m->fingerprint = stretch_fingerprint(job->sources, m->where) +
                     g_str_hash(job->sources->at[m->where.source].lang->about.family);
}

static void join_members(classing *job, const pair_list *pairs, const akin_options *options) {
    member_list *members = &job->members;
    for (uint32_t i = 0; i < 2 * pairs->count; i++)
        *list_push(members) = (member){pairs->at[i / 2].sides[i % 2], .parent = i & ~1U};
    parallel_run(
        &(parallel_loop){.count = members->count, .context = job, .each = fingerprint_member},
        options);
    g_autoptr(GHashTable) first_with = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (member *m = members->at; m < members->at + members->count; m++) {
        member *twin = g_hash_table_lookup(first_with, &m->fingerprint);
        if (twin) join(members->at, twin - members->at, m - members->at);
        if (!twin) g_hash_table_insert(first_with, &m->fingerprint, m);
    }
    for (uint32_t i = 0; i < members->count; i++) members->at[i].parent = root_of(members->at, i);
}

static int by_class_and_place(const void *a, const void *b) {
    const member *x = a, *y = b;
    if (x->parent != y->parent) return x->parent < y->parent ? -1 : 1;
    return stretch_order(x->where, y->where);
}

/* Of copies that overlap, the first stays. */
static void add_candidate(classing *job, const member *members, size_t count) {
    candidate c = {.first = job->copies.count, .fingerprint = UINT64_MAX};
    stretch last = {0};
    for (const member *m = members; m < members + count; m++) {
        if (stretches_overlap(m->where, last)) continue;
        last = m->where;
        *list_push(&job->copies) = (found_copy){.where = last};
        c.varies |= c.count++ && m->fingerprint != c.fingerprint;
        c.tokens += stretch_length(last);
        c.fingerprint = MIN(c.fingerprint, m->fingerprint);
    }
    c.saved = lines_saved(job->sources, job->copies.at + c.first, c.count);
    if (c.count > 1) *list_push(&job->candidates) = c;
}

static int by_worth(const void *a, const void *b) {
    const candidate *x = a, *y = b;
    if (x->saved != y->saved) return x->saved > y->saved ? -1 : 1;
    if (x->tokens != y->tokens) return x->tokens > y->tokens ? -1 : 1;
    return (x->fingerprint > y->fingerprint) - (x->fingerprint < y->fingerprint);
}

static void list_candidates(classing *job) {
    member *members = job->members.at;
    size_t count = job->members.count;
    qsort(members, count, sizeof *members, by_class_and_place);
    for (size_t i = 0, end; i < count; i = end) {
        for (end = i + 1; end < count && members[end].parent == members[i].parent;) end++;
        add_candidate(job, members + i, end - i);
    }
    if (job->candidates.count)
        qsort(job->candidates.at, job->candidates.count, sizeof(candidate), by_worth);
}

/* For each token of each source, the size of the longest reported copy that holds it; or 0. */
typedef uint8_t **cover;

/* Grows by 4 when a length doubles. */
static uint8_t size_of(stretch s) {
    uint64_t length = MIN(stretch_length(s), UINT16_MAX);
    return g_bit_storage(length * length * length * length) + 4;
}

static void cover_with(cover shown, const source_set *sources, stretch s, uint8_t size) {
    if (!shown[s.source]) shown[s.source] = g_malloc0(sources->at[s.source].count);
    uint8_t *sizes = shown[s.source];
    for (uint32_t i = s.first; i < s.end; i++) sizes[i] = MAX(sizes[i], size);
}

/* Whether much of a copy lies in no finding or, if `outranks`, in none of half its length. */
static bool is_news(cover shown, const source_set *sources, stretch s, bool outranks) {
    const uint8_t *sizes = shown[s.source];
    if (!sizes) return true;
    uint8_t small = outranks ? size_of(s) - 4 : 0;
    uint32_t unseen = 0;
    for (uint32_t i = s.first, in_a_row = 0; i < s.end; i++) {
        in_a_row = sizes[i] <= small ? in_a_row + 1 : 0;
        if (in_a_row >= sources->least_tokens) return true;
        unseen += in_a_row > 0;
    }
    return 2 * unseen >= stretch_length(s);
}

static void take_candidates(findings *found, const classing *job, bool explain) {
    const source_set *sources = job->sources;
    cover shown = g_new0(uint8_t *, sources->count);
    for (size_t i = 0; i < found->copies.count; i++)
        cover_with(shown, sources, found->copies.at[i].where, UINT8_MAX);
    for (size_t n = 0; n < job->candidates.count; n++) {
        const candidate *c = &job->candidates.at[n];
        const found_copy *copies = job->copies.at + c->first;
        /* Files that repeat themselves can also be exact copies of each other. */
        bool outranks = !c->varies && copies[0].where.source != copies[c->count - 1].where.source;
        bool news = false;
        for (size_t i = 0; i < c->count && !news; i++)
            news = is_news(shown, sources, copies[i].where, outranks);
        if (news) *list_push(&found->classes) = (found_class){found->copies.count, c->count};
        for (size_t i = 0; i < c->count; i++) {
            stretch where = copies[i].where;
            if (news) cover_with(shown, sources, where, size_of(where));
            if (news) *list_push(&found->copies) = copies[i];
            if (!news && explain)
                *list_push(&found->quiet) = (found_quiet){where, AKIN_QUIET_OVERLAP};
        }
    }
    for (size_t i = 0; i < sources->count; i++) g_free(shown[i]);
    g_free(shown);
}

typedef struct {
    const source_set *sources;
    const found_class *classes;
    found_copy *copies;
} labelling;

static void label_class(void *context, void *scratch, size_t index) {
    (void)scratch;
    const labelling *job = context;
    found_copy *copies = job->copies + job->classes[index].first;
    for (size_t i = 0; i < job->classes[index].count; i++)
        copies[i] = copy_of(job->sources, copies[0].where, copies[i].where);
}

void fragments_find(findings *found, const source_set *sources, bool explain,
                    const akin_options *options) {
    pair_list pairs = pairs_find(found, sources, explain, options);
    if (!pairs.count) return;
    classing job = {.sources = sources};
    join_members(&job, &pairs, options);
    list_candidates(&job);
    size_t first = found->classes.count;
    take_candidates(found, &job, explain);
    labelling labels = {sources, found->classes.at + first, found->copies.at};
    parallel_run(&(parallel_loop){.count = found->classes.count - first,
                                  .context = &labels,
                                  .each = label_class},
                 options);
    g_free(pairs.at);
    g_free(job.members.at);
    g_free(job.copies.at);
    g_free(job.candidates.at);
}
