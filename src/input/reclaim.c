/* A folder's name or a banner is the student's to choose, so neither may lift work out of a check.
 * What was set aside is compared after all if its submission holds little else, or if it is like
 * what another student hands in as their own. Likeness is measured in windows of tokens without
 * names, which is rough, but only decides what the check gets to see. It misses two students who
 * both hide the work beside a decoy of the usual size. */
#include "input/reclaim.h"

#include "base/counts.h"
#include "base/label.h"
#include "base/order.h"
#include "base/parallel.h"
#include "syntax/lexer.h"

#include <stdlib.h>
#include <string.h>

enum {
    WINDOW = 12,
    STEP = 5,          /* Bits of a window's hash for each token. */
    SAMPLE = 4,        /* One window in so many is kept. */
    LEAST_SHARED = 6,  /* Of the kept ones. */
    MOST_HIDERS = 3,   /* A file that more submissions set aside is a library. */
    MOST_HOLDERS = 64, /* A window that more submissions hold says nothing. */
};

/* A window's hash in the upper half, and in the index the number of a holder in the lower. */
typedef LIST(uint64_t) window_list;

typedef struct {
    draft_file *files;
    size_t count;
    bool has_own;
    window_list own; /* Of the files that are not set aside, those that are sought. */
    size_t size;     /* How many of all its windows are not starter code. */
} holder;

typedef struct {
    draft *draft;
    LIST(holder) holders;
    GHashTable *hiders; /* From the hash of a text that is set aside to its number of holders. */
    window_list base, sought, index; /* Sought are those of the files that will be judged. */
    size_t usual_size;
} reclaimer;

static void sort_numbers(window_list *list) { list_sort(list, by_value64); }

static void drop_repeats(window_list *list) {
    sort_numbers(list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!kept || list->at[kept - 1] != list->at[i]) list->at[kept++] = list->at[i];
    list->count = kept;
}

static void add_windows(window_list *out, const draft_file *file) {
    const language *lang = language_load(file->language);
    token_list tokens = {0};
    lex(&tokens, lang, draft_file_text(file));
    mark_imports(&tokens, lang);
    uint64_t hash = 0;
    size_t seen = 0;
    for (const token *t = tokens.at; t < tokens.at + tokens.count; t++) {
        if (!token_is_code(t->kind)) continue;
        bool is_blank = t->kind == TOKEN_NAME || t->kind == TOKEN_STRING;
        /* A token has been shifted out WINDOW tokens later. */
        hash = (hash << STEP ^ mix(0, is_blank ? t->kind : t->label)) % (1ULL << WINDOW * STEP);
        uint64_t window = mix(1, hash) >> 32;
        if (++seen >= WINDOW && window % SAMPLE == 0) *list_push(out) = window << 32;
    }
    g_free(tokens.at);
}

static bool is_own(const draft_file *file) { return !file->problem && !file->aside; }
static bool is_aside(const draft_file *file) { return !file->problem && file->aside; }

static void *text_key(const draft_file *file) { return GSIZE_TO_POINTER(file->kept.hash); }

static bool is_suspect(const reclaimer *r, const draft_file *file) {
    return is_aside(file) &&
           GPOINTER_TO_UINT(g_hash_table_lookup(r->hiders, text_key(file))) <= MOST_HIDERS;
}

static bool is_judged(const reclaimer *r, const holder *h, const draft_file *file) {
    return h->has_own ? is_suspect(r, file) : is_aside(file);
}

static bool holds(const window_list *list, uint64_t window) {
    return list->count && bsearch(&window, list->at, list->count, sizeof window, by_value64);
}

static void find_sought_windows(reclaimer *r) {
    for (const holder *h = r->holders.at; h < r->holders.at + r->holders.count; h++) {
        for (const draft_file *file = h->files; file < h->files + h->count; file++) {
            if (is_judged(r, h, file)) add_windows(&r->sought, file);
            if (is_own(file) && file->owner->is_base) add_windows(&r->base, file);
        }
    }
    drop_repeats(&r->sought);
    drop_repeats(&r->base);
}

static void find_own_windows(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const reclaimer *r = context;
    holder *h = &r->holders.at[index];
    window_list all = {0};
    for (const draft_file *file = h->files; file < h->files + h->count; file++)
        if (is_own(file)) add_windows(&all, file);
    drop_repeats(&all);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (holds(&r->base, all.at[i])) continue;
        h->size++;
        if (holds(&r->sought, all.at[i])) all.at[kept++] = all.at[i];
    }
    h->own = (window_list){g_renew(uint64_t, all.at, kept), kept, kept};
}

/* The number of postings from `first` on that are of its window. */
static size_t run_length(const reclaimer *r, const uint64_t *first, uint64_t window, size_t most) {
    size_t count = 0, left = r->index.at + r->index.count - first;
    while (count < MIN(left, most) && first[count] >> 32 == window >> 32) count++;
    return count;
}

static void build_index(reclaimer *r) {
    find_sought_windows(r);
    parallel_run(
        &(parallel_loop){.count = r->holders.count, .context = r, .each = find_own_windows},
        r->draft->options);
    list_reserve(&r->index, 1);
    for (size_t i = 0; i < r->holders.count; i++)
        for (size_t j = 0; j < r->holders.at[i].own.count; j++)
            *list_push(&r->index) = r->holders.at[i].own.at[j] | i;
    sort_numbers(&r->index);
    window_list sizes = {0};
    for (size_t i = 0; i < r->holders.count; i++)
        if (r->holders.at[i].size) *list_push(&sizes) = r->holders.at[i].size;
    sort_numbers(&sizes);
    r->usual_size = sizes.count ? sizes.at[sizes.count / 2] : 0;
    g_free(sizes.at);
}

static const uint64_t *first_posting(const reclaimer *r, uint64_t window) {
    return r->index.at + FIRST_WHERE(i, 0, r->index.count, r->index.at[i] >= window);
}

typedef struct {
    size_t size;
    size_t fresh;  /* Windows that are neither in its owner's other files nor in starter code. */
    size_t shared; /* The most of those that one other submission holds. */
} measure;

static measure measure_file(const reclaimer *r, const holder *h, const draft_file *file) {
    window_list windows = {0}, sharers = {0};
    add_windows(&windows, file);
    drop_repeats(&windows);
    measure m = {.size = windows.count};
    for (const uint64_t *window = windows.at; window < windows.at + windows.count; window++) {
        const uint64_t *first = first_posting(r, *window);
        size_t count = run_length(r, first, *window, MOST_HOLDERS + 1);
        if (holds(&r->base, *window) || holds(&h->own, *window)) continue;
        m.fresh++;
        for (size_t i = 0; count <= MOST_HOLDERS && i < count; i++)
            *list_push(&sharers) = (uint32_t)first[i];
    }
    sort_numbers(&sharers);
    for (size_t i = 0, run = 0; i < sharers.count; i++) {
        run = i && sharers.at[i] == sharers.at[i - 1] ? run + 1 : 1;
        m.shared = MAX(m.shared, run);
    }
    g_free(windows.at);
    g_free(sharers.at);
    return m;
}

static void reclaim(draft *d, draft_file *file, const char *why) {
    draft_aside *aside = g_steal_pointer(&file->aside);
    aside->reclaimed++;
    draft_explain(d, file->path, "seems to be %s, but is compared, as %s", aside->reason, why);
}

/* Far more than a usual submission is a library, whoever else has it. */
static bool is_plausible(const reclaimer *r, size_t size) {
    return !r->usual_size || size <= 4 * r->usual_size + LEAST_SHARED;
}

static void judge(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const reclaimer *r = context;
    const holder *h = &r->holders.at[index];
    bool has_little = !h->has_own || 3 * h->size < r->usual_size;
    for (draft_file *file = h->files; file < h->files + h->count; file++) {
        if (!is_judged(r, h, file)) continue;
        measure m = measure_file(r, h, file);
        bool is_shared = m.shared >= LEAST_SHARED && 4 * m.shared >= MIN(m.size, r->usual_size);
        bool is_new = !h->has_own || (m.fresh >= LEAST_SHARED && 2 * m.fresh > m.size);
        if (is_shared && is_plausible(r, m.shared))
            reclaim(r->draft, file, "it is like another submission's own code");
        else if (has_little && is_new && !file->aside->is_cut_short && is_plausible(r, m.size))
            reclaim(r->draft, file, "its submission holds little else");
    }
}

void reclaim_files(draft *d) {
    if (!d->asides->len) return;
    g_autoptr(GHashTable) hiders = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) last_hider = g_hash_table_new(NULL, NULL);
    reclaimer r = {.draft = d, .hiders = hiders};
    draft_file *end = draft_files(d) + d->files->len;
    for (draft_file *file = draft_files(d); file < end; file++) {
        if (!r.holders.count || file->owner != file[-1].owner)
            *list_push(&r.holders) = (holder){.files = file};
        holder *h = &r.holders.at[r.holders.count - 1];
        h->count++;
        h->has_own |= is_own(file);
        if (!is_aside(file)) continue;
        void *key = text_key(file);
        if (g_hash_table_lookup(last_hider, key) == file->owner) continue;
        g_hash_table_insert(last_hider, key, file->owner);
        count_one(hiders, key);
    }
    bool is_needed = false;
    for (const holder *h = r.holders.at; h < r.holders.at + r.holders.count; h++)
        for (const draft_file *file = h->files; file < h->files + h->count; file++)
            is_needed |= is_judged(&r, h, file);
    if (is_needed) {
        build_index(&r);
        parallel_run(&(parallel_loop){.count = r.holders.count, .context = &r, .each = judge},
                     d->options);
    }
    for (size_t i = 0; i < r.holders.count; i++) g_free(r.holders.at[i].own.at);
    g_free(r.holders.at);
    g_free(r.base.at);
    g_free(r.sought.at);
    g_free(r.index.at);
}
