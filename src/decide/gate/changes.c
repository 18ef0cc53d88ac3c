#include "decide/gate/changes.h"

#include "base/diff.h"
#include "base/parallel.h"
#include "decide/gate/nesting.h"
#include "decide/gate/renames.h"
#include "shards/paging.h"

#include <string.h>

/* So many partners in a row are no coincidence. */
enum { FIRM_RUN = 4 };

typedef struct {
    source code;
    uint32_t *partners; /* For each token, its place on the other side, or DIFF_NONE. */
} version;

/* `before` has no file if the file was added. */
typedef struct {
    version before, after;
    source today; /* Unlike those, with all its commas. */
} edit;

static void edit_free(void *taken) {
    edit *e = taken;
    source_clear(&e->before.code);
    source_clear(&e->after.code);
    source_clear(&e->today);
    g_free(e->before.partners);
    g_free(e->after.partners);
    g_free(e);
}

/* Formatters add a comma to a list's last item when its bracket gets a line of its own. */
static source without_last_commas(const akin_file *file) {
    source s = code_of(file);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < s.count; i++) {
        if (s.shapes[i] == SHAPE_COMMA && shape_closes(s.shapes[i + 1]) &&
            s.marks[i + 1] & MARK_LINE)
            continue;
        s.labels[kept] = s.labels[i];
        s.starts[kept] = s.starts[i];
        s.lengths[kept] = s.lengths[i];
        s.shapes[kept] = s.shapes[i];
        s.marks[kept++] = s.marks[i];
    }
    s.count = kept;
    return s;
}

static void work_out(void *edits, G_GNUC_UNUSED void *scratch, size_t index) {
    edit *e = ((edit **)edits)[index];
    if (!e->before.code.file) return;
    source a = e->before.code = without_last_commas(e->before.code.file);
    source b = e->after.code = without_last_commas(e->after.code.file);
    e->today = code_of(b.file);
    e->before.partners = diff(a.labels, a.count, b.labels, b.count);
    e->after.partners = g_new(uint32_t, b.count);
    for (uint32_t i = 0; i < b.count; i++) e->after.partners[i] = DIFF_NONE;
    for (uint32_t i = 0; i < a.count; i++)
        if (e->before.partners[i] != DIFF_NONE) e->after.partners[e->before.partners[i]] = i;
}

/* Fills in `successors`, and returns the same table the other way round. */
static GHashTable *pair_files(akin_changes *c, const akin_collection *collection) {
    g_autoptr(GPtrArray) today = files_of(collection), before = files_of(c->commit.files);
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < today->len; i++)
        g_hash_table_insert(by_path, (void *)((akin_file *)today->pdata[i])->path, today->pdata[i]);
    GHashTable *origins = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) added = g_ptr_array_new(), deleted = g_ptr_array_new();
    for (guint i = 0; i < before->len; i++) {
        void *successor = g_hash_table_lookup(by_path, ((akin_file *)before->pdata[i])->path);
        if (successor)
            g_hash_table_insert(origins, successor, before->pdata[i]);
        else
            g_ptr_array_add(deleted, before->pdata[i]);
    }
    for (guint i = 0; i < c->commit.changed->len; i++)
        if (!g_hash_table_contains(origins, c->commit.changed->pdata[i]))
            g_ptr_array_add(added, c->commit.changed->pdata[i]);
    g_autoptr(GHashTable) renames = find_renames(added, deleted);
    for (guint i = 0; i < today->len; i++) {
        void *origin = g_hash_table_lookup(renames, today->pdata[i]);
        if (origin) g_hash_table_insert(origins, today->pdata[i], origin);
        if ((origin = g_hash_table_lookup(origins, today->pdata[i])))
            g_hash_table_insert(c->successors, origin, today->pdata[i]);
    }
    return origins;
}

static void find_edits(akin_changes *c, const akin_collection *collection,
                       const akin_options *options) {
    g_autoptr(GHashTable) origins = pair_files(c, collection);
    g_autoptr(GPtrArray) edits = g_ptr_array_new();
    for (guint i = 0; i < c->commit.changed->len; i++) {
        const akin_file *file = c->commit.changed->pdata[i];
        const akin_file *origin = g_hash_table_lookup(origins, file);
        paging_touch(file->text, file->length);
        if (origin && strcmp(origin->text, file->text) == 0) continue;
        edit *e = g_new(edit, 1);
        *e = (edit){.before.code.file = origin, .after.code.file = file};
        g_ptr_array_add(edits, e);
        g_hash_table_insert(c->edits, (void *)file, e);
    }
    parallel_run(&(parallel_loop){"comparing", edits->len, edits->pdata, .each = work_out},
                 options);
}

static akin_status find_earlier(akin_changes *c, const akin_changes_options *since,
                                const akin_options *options, akin_error *err) {
    akin_duplicates_options wanted = since->wanted;
    wanted.list_left_out = false;
    akin_status status = akin_duplicates_find(&c->earlier, c->commit.files, &wanted, options, err);
    if (status) return status == AKIN_EEMPTY ? AKIN_OK : status;
    akin_baseline_edit all = {since->root, .update = true, .jobs = options ? options->jobs : 0};
    c->known = baseline_record(c->earlier, &all);
    return AKIN_OK;
}

akin_status akin_changes_find(akin_changes **out, const akin_collection *collection,
                              const akin_changes_options *since, const akin_options *options,
                              akin_error *err) {
    akin_changes *c = *out = g_new0(akin_changes, 1);
    c->reference = g_strdup(since->reference);
    c->successors = g_hash_table_new(NULL, NULL);
    c->edits = g_hash_table_new_full(NULL, NULL, NULL, edit_free);
    akin_status status = commit_read(&c->commit, collection, since, options, err);
    if (!status && c->commit.files) find_edits(c, collection, options);
    if (!status && g_hash_table_size(c->edits)) status = find_earlier(c, since, options, err);
    if (status) g_clear_pointer(out, akin_changes_free);
    return status;
}

void akin_changes_free(akin_changes *c) {
    if (!c) return;
    akin_baseline_free(c->known);
    akin_duplicates_free(c->earlier);
    g_hash_table_unref(c->edits);
    g_hash_table_unref(c->successors);
    commit_clear(&c->commit);
    g_free(c->reference);
    g_free(c);
}

/* Whether the other side has the same tokens, just before `end`. A diff alone cannot tell: it may
 * pair the first or last few with those of like code that was added next door. */
static bool stands_at(const version *v, token_range r, const version *other, uint32_t end) {
    uint32_t count = r.end - r.first;
    return count <= end && end <= other->code.count &&
           memcmp(v->code.labels + r.first, other->code.labels + end - count,
                  count * sizeof(uint32_t)) == 0;
}

/* Whether the tokens stand unbroken on the other side, and where. */
static bool find_intact(token_range *out, const version *v, token_range r, const version *other) {
    uint32_t middle = r.first + (r.end - r.first) / 2;
    if (r.first == r.end || v->partners[middle] == DIFF_NONE) return false;
    out->end = v->partners[middle] + (r.end - middle);
    out->first = out->end - (r.end - r.first);
    return stands_at(v, r, other, out->end);
}

static bool follows_on(const version *v, uint32_t i) {
    return v->partners[i - 1] != DIFF_NONE && v->partners[i] == v->partners[i - 1] + 1;
}

/* For tokens that are not intact. A deletion counts for the token after it. */
static uint32_t first_changed_line(const version *v, token_range r, const version *other) {
    uint32_t i = r.first;
    for (uint32_t next = i; next < r.end; next = i) {
        while (next < r.end && v->partners[next] == DIFF_NONE) next++;
        if (next == r.end || !stands_at(v, (token_range){r.first, next}, other, v->partners[next]))
            break;
        uint32_t there = v->partners[i = next];
        while (i < r.end && there < other->code.count &&
               v->code.labels[i] == other->code.labels[there++])
            i++;
    }
    return source_line(&v->code, v->code.starts[MIN(i, r.end - 1)]);
}

/* For tokens that are intact, `there` on the other side. 0 if they are nested as they were. */
static uint32_t first_moved_line(const version *v, token_range r, const version *other,
                                 token_range there) {
    uint32_t i = first_nested_otherwise(&v->code, r, &other->code, there.first);
    return i < r.end ? source_line(&v->code, v->code.starts[i]) : 0;
}

uint32_t changes_touch(const akin_changes *changes, const akin_region *region) {
    const edit *e = g_hash_table_lookup(changes->edits, region->file);
    if (!e) return 0;
    if (!e->before.code.file) return region->first_line;
    token_range r = tokens_within(&e->after.code, region), before;
    if (r.first == r.end) return 0;
    return find_intact(&before, &e->after, r, &e->before)
               ? first_moved_line(&e->after, r, &e->before, before)
               : first_changed_line(&e->after, r, &e->before);
}

/* Where tokens that are not intact went: from the first firm run to the last, and as far beyond as
 * the range went. False unless over half of them are left, and they make up a quarter of that. */
static bool find_remains(token_range *out, const edit *e, token_range r) {
    const uint32_t *partners = e->before.partners;
    uint32_t first = DIFF_NONE, last = 0, left = 0;
    for (uint32_t i = r.first, run = 0; i < r.end; i++) {
        left += partners[i] != DIFF_NONE;
        run = i > r.first && follows_on(&e->before, i) ? run + 1 : 1;
        if (run < FIRM_RUN) continue;
        first = MIN(first, i + 1 - run);
        last = i;
    }
    if (first == DIFF_NONE) return false;
    out->first = partners[first] - MIN(partners[first], first - r.first);
    out->end = MIN(partners[last] + r.end - last, e->after.code.count);
    return 2 * left > r.end - r.first && 4 * left > out->end - out->first;
}

bool changes_follow(akin_clone *out, uint32_t *changed_line, const akin_changes *changes,
                    const akin_clone *earlier) {
    *out = *earlier;
    *changed_line = 0;
    out->region.file = g_hash_table_lookup(changes->successors, earlier->region.file);
    const edit *e = g_hash_table_lookup(changes->edits, out->region.file);
    if (!e) return out->region.file;

    token_range before = tokens_within(&e->before.code, &earlier->region), r;
    if (before.first == before.end) return false;
    if (find_intact(&r, &e->before, before, &e->after))
        *changed_line = first_moved_line(&e->after, r, &e->before, before);
    else if (find_remains(&r, e, before))
        *changed_line = first_changed_line(&e->after, r, &e->before);
    else
        return false;
    const source *after = &e->after.code;
    out->region = source_region(after, after->starts[r.first], source_end(after, r.end - 1));
    r = tokens_within(&e->today, &out->region);
    source_set today = {(source *)&e->today, .count = 1};
    out->fingerprint = stretch_fingerprint(&today, (stretch){0, r.first, r.end});
    out->first_token = r.first;
    out->tokens = r.end - r.first;
    return true;
}
