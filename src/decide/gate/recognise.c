/* Finds the entry that vouches for each copy. An entry, and each of its samples, is spent once, so
 * one more copy of known code finds nothing left. The surest matches go first: equal tokens in the
 * same file, then samples in the same file, then either from any file that has lost them. */
#include "decide/gate/survey.h"

#include "base/label.h"
#include "base/order.h"
#include "decide/gate/poll.h"

#include <string.h>

/* The share of its samples, in twelfths, that must be known for a copy to be known. */
enum { IN_ITS_FUNCTION = 4, IN_ITS_FILE = 6, ELSEWHERE = 7, UNTOUCHED = 11, WHOLE = 12 };
/* A sample that many entries hold says little of where a copy came from. */
enum { MOST_VOTES = 16 };

/* A sample of an entry. Entries' paths are interned, so they compare as pointers. */
typedef struct {
    uint32_t hash;
    bool is_spent;
    bool has_stayed; /* Its code is still there, in no copy: it holds only in its own function. */
    const baseline_entry *entry;
} voucher;

typedef struct {
    survey *survey;
    const baseline_entry *entries;
    size_t entry_count;
    entry_fate *fates;
    bool *is_alone;
    LIST(voucher) vouchers; /* By hash, then by file. */
} recogniser;

static entry_fate *fate_of(const recogniser *r, const baseline_entry *e) {
    return &r->fates[e - r->entries];
}

/* A container that was edited does not cover what lies within: that may be what was added. */
static bool is_covered(const surveyed_copy *c) {
    const baseline_entry *e = c->container ? c->container->known_by : NULL;
    return e && (e->fingerprint == c->container->clone->fingerprint || !c->sample_count);
}

static bool is_unsettled(const surveyed_copy *c) { return !c->known_by && !is_covered(c); }

/* Equal tokens */

typedef enum { ANY_FILE, SAME_FILE, SAME_FUNCTION } nearness;

static uint64_t key_of(uint64_t hash, const char *path, const char *function, nearness near) {
    if (near >= SAME_FILE) hash = mix(hash, XXH3_64bits(path, strlen(path)));
    if (near == SAME_FUNCTION && function)
        hash = mix(hash, XXH3_64bits(function, strlen(function)));
    return hash;
}

static void own_samples(surveyed_copy *c) {
    for (size_t i = 0; c->known_by && i < c->sample_count; i++)
        if (!c->samples[i].owner) c->samples[i].owner = c->known_by;
}

static void match_equals(recogniser *r, nearness near) {
    /* From a key to the first of a chain of entries, counting from 1. */
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autofree uint64_t *keys = g_new(uint64_t, r->entry_count);
    g_autofree size_t *next = g_new(size_t, r->entry_count);
    for (size_t i = r->entry_count; i--;) {
        const baseline_entry *e = &r->entries[i];
        if (r->fates[i]) continue;
        keys[i] = key_of(e->fingerprint, e->path, e->function, near);
        next[i] = GPOINTER_TO_SIZE(g_hash_table_lookup(firsts, &keys[i]));
        g_hash_table_insert(firsts, &keys[i], GSIZE_TO_POINTER(i + 1));
    }
    for (size_t i = 0; i < r->survey->copies.count; i++) {
        surveyed_copy *c = r->survey->order[i];
        if (c->known_by) continue;
        uint64_t key = key_of(c->clone->fingerprint, c->in->path, c->clone->function, near);
        size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(firsts, &key));
        /* A copy within a known one needs no entry, and has one only if it was accepted. */
        if (!found-- || (is_covered(c) && !r->entries[found].reason)) continue;
        g_hash_table_insert(firsts, &keys[found], GSIZE_TO_POINTER(next[found]));
        r->fates[found] = FATE_MATCHED;
        c->known_by = &r->entries[found];
        own_samples(c);
    }
}

/* Samples */

static int compare_vouchers(const void *left, const void *right) {
    const voucher *a = left, *b = right;
    if (a->hash != b->hash) return a->hash < b->hash ? -1 : 1;
    int order = a->entry->path == b->entry->path ? 0 : strcmp(a->entry->path, b->entry->path);
    return order ?: ORDER(a->entry, b->entry);
}

/* How often each two samples in a row stand in a file, apart from what is known already. */
typedef struct {
    poll in_copies, elsewhere;
} census;

static const void *key_of_two(uint32_t first, uint32_t second) {
    return GSIZE_TO_POINTER(mix(mix(0, first), second));
}

static void census_clear(census *c) {
    close_poll(&c->in_copies);
    close_poll(&c->elsewhere);
}

static void take_census(census *c, const surveyed_file *f) {
    census_clear(c);
    for (size_t i = 1; f && i < f->samples.count; i++) {
        const sample *a = &f->samples.at[i - 1], *b = a + 1;
        if (a->owner || b->owner) continue;
        vote(a->is_in_copy && b->is_in_copy ? &c->in_copies : &c->elsewhere,
             key_of_two(a->hash, b->hash));
    }
}

/* Code that is still there, though no copy now, must not vouch for other code that is like it. */
static void issue_vouchers_of(recogniser *r, const baseline_entry *e, const census *file) {
    g_autofree bool *has_stayed = g_new0(bool, e->sample_count);
    size_t outside = 0, inside = 0;
    poll own = {0};
    for (size_t i = 1; i < e->sample_count; i++) {
        const void *two = key_of_two(e->samples[i - 1], e->samples[i]);
        vote(&own, two);
        inside += votes_for(&own, two) <= votes_for(&file->in_copies, two);
        if (votes_for(&own, two) > votes_for(&file->elsewhere, two)) continue;
        has_stayed[i - 1] = has_stayed[i] = true;
        outside++;
    }
    close_poll(&own);
    bool is_alone =
        (outside > inside || (outside == inside && e->function)) && 2 * outside >= e->sample_count;
    r->is_alone[e - r->entries] = is_alone;
    /* Short of this, what stands outside may only be like it, and the copy itself was edited. */
    bool is_whole = outside > inside && outside * WHOLE >= (e->sample_count - 1) * UNTOUCHED;
    for (size_t i = 0; i < e->sample_count; i++)
        if (!(is_alone && is_whole && has_stayed[i]))
            *list_push(&r->vouchers) =
                (voucher){e->samples[i], .has_stayed = is_alone && has_stayed[i], .entry = e};
}

static void issue_vouchers(recogniser *r) {
    census file = {0};
    const char *counted = NULL;
    for (const baseline_entry *e = r->entries; e < r->entries + r->entry_count; e++) {
        if (*fate_of(r, e)) continue;
        if (e->path != counted)
            take_census(&file, g_hash_table_lookup(r->survey->by_path, e->path));
        counted = e->path;
        issue_vouchers_of(r, e, &file);
    }
    census_clear(&file);
    list_sort(&r->vouchers, compare_vouchers);
}

/* The place of the first voucher for this hash from this file, or of whatever follows. */
static size_t find_vouchers(const recogniser *r, uint32_t hash, const char *path) {
    const voucher *v = r->vouchers.at;
    return FIRST_WHERE(i, 0, r->vouchers.count,
                       (ORDER(v[i].hash, hash) ?: strcmp(v[i].entry->path, path)) >= 0);
}

static bool is_valid(const recogniser *r, const voucher *v) {
    return !v->is_spent && !*fate_of(r, v->entry);
}

/* `function` is NULL for any. */
static voucher *find_voucher(recogniser *r, uint32_t hash, const char *path, const char *function) {
    for (size_t i = find_vouchers(r, hash, path); i < r->vouchers.count; i++) {
        voucher *v = &r->vouchers.at[i];
        if (v->hash != hash || strcmp(v->entry->path, path) != 0) break;
        if (is_valid(r, v) &&
            (function ? g_strcmp0(function, v->entry->function) == 0 : !v->has_stayed))
            return v;
    }
    return NULL;
}

static const baseline_entry *main_owner(const surveyed_copy *c) {
    poll owners = {0};
    for (size_t i = 0; i < c->sample_count; i++)
        if (c->samples[i].owner) vote(&owners, c->samples[i].owner);
    return close_poll(&owners);
}

/* Spends vouchers of a file's entries on the copy, if that makes enough of it known. */
static void vouch(recogniser *r, surveyed_copy *c, const char *path, const char *function,
                  unsigned twelfths) {
    g_autofree voucher **taken = g_new0(voucher *, c->sample_count);
    size_t known = 0;
    for (size_t i = 0; i < c->sample_count; i++) {
        const sample *s = &c->samples[i];
        if (!s->owner && (taken[i] = find_voucher(r, s->hash, path, function)))
            taken[i]->is_spent = true;
        known += s->owner || taken[i];
    }
    bool is_enough = known * WHOLE >= c->sample_count * twelfths;
    for (size_t i = 0; i < c->sample_count; i++)
        if (taken[i] && (taken[i]->is_spent = is_enough)) c->samples[i].owner = taken[i]->entry;
    if (is_enough) c->known_by = main_owner(c);
}

/* The file that has the most of the copy's samples left over, or else its own. */
static const char *likeliest_origin(const recogniser *r, const surveyed_copy *c) {
    poll origins = {0};
    for (const sample *s = c->samples; s < c->samples + c->sample_count; s++) {
        const char *last = "";
        for (size_t i = find_vouchers(r, s->hash, ""), votes = 0;
             i < r->vouchers.count && r->vouchers.at[i].hash == s->hash && votes < MOST_VOTES;
             i++) {
            const voucher *v = &r->vouchers.at[i];
            if (!is_valid(r, v) || v->entry->path == last) continue;
            vote(&origins, last = v->entry->path);
            votes++;
        }
    }
    const char *origin = close_poll(&origins);
    return origin ? origin : c->in->path;
}

static void match_samples(recogniser *r, nearness near) {
    for (size_t i = 0; i < r->survey->copies.count; i++) {
        surveyed_copy *c = r->survey->order[i];
        if (!is_unsettled(c) || !c->sample_count) continue;
        const char *path = near == ANY_FILE ? likeliest_origin(r, c) : c->in->path;
        if (near == SAME_FUNCTION && c->clone->function)
            vouch(r, c, path, c->clone->function, IN_ITS_FUNCTION);
        else if (near != SAME_FUNCTION)
            vouch(r, c, path, NULL, near == ANY_FILE ? ELSEWHERE : IN_ITS_FILE);
    }
}

/* Fates */

static void find_unread(recogniser *r) {
    for (size_t i = 0; i < r->entry_count; i++) {
        const char *path = r->entries[i].path;
        if (g_hash_table_contains(r->survey->by_path, path)) continue;
        g_autofree char *whole = g_canonicalize_filename(path, r->survey->root);
        if (g_file_test(whole, G_FILE_TEST_IS_REGULAR)) r->fates[i] = FATE_UNREAD;
    }
}

/* An entry that is mostly spent, or whose code has stayed, cannot have moved to another file. */
static void retire(recogniser *r) {
    g_autofree size_t *spent = g_new0(size_t, r->entry_count);
    for (size_t i = 0; i < r->vouchers.count; i++)
        spent[r->vouchers.at[i].entry - r->entries] += r->vouchers.at[i].is_spent;
    for (size_t i = 0; i < r->entry_count; i++) {
        if (!r->fates[i] && r->is_alone[i]) r->fates[i] = FATE_ALONE;
        if (!r->fates[i] && 2 * spent[i] > r->entries[i].sample_count) r->fates[i] = FATE_MATCHED;
    }
}

/* Only files where something is unsettled need lexing: mostly few. */
static void sample_unsettled(recogniser *r) {
    survey *s = r->survey;
    for (surveyed_copy *c = s->copies.at; c < s->copies.at + s->copies.count; c++)
        c->in->wants_samples |= is_unsettled(c);
    for (size_t i = 0; i < r->entry_count; i++) {
        surveyed_file *f = g_hash_table_lookup(s->by_path, r->entries[i].path);
        if (f && !r->fates[i]) f->wants_samples = true;
    }
    survey_sample(s);
    for (size_t i = 0; i < s->copies.count; i++) own_samples(s->order[i]);
}

entry_fate *survey_recognise(survey *s, const akin_baseline *baseline) {
    size_t count = baseline->entries.count;
    g_autofree bool *is_alone = g_new0(bool, count);
    recogniser r = {s, baseline->entries.at, count, g_new0(entry_fate, count),
                    .is_alone = is_alone};
    find_unread(&r);
    match_equals(&r, SAME_FUNCTION);
    match_equals(&r, SAME_FILE);
    sample_unsettled(&r);
    issue_vouchers(&r);
    match_samples(&r, SAME_FUNCTION);
    match_samples(&r, SAME_FILE);
    retire(&r);
    match_equals(&r, ANY_FILE);
    match_samples(&r, ANY_FILE);
    retire(&r);
    for (surveyed_copy *c = s->copies.at; c < s->copies.at + s->copies.count; c++)
        if (!c->known_by && is_covered(c) && !(c->known_by = main_owner(c)))
            c->known_by = c->container->known_by;
    g_free(r.vouchers.at);
    return r.fates;
}
