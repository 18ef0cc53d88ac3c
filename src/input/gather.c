/* Every path that may become a submission or starter code is first listed as a claim. Sorting the
 * claims makes the outcome independent of the order of arguments, and shows which name the same
 * thing: nothing may be paired with itself. Hard links stay apart, since tools that save space
 * make them out of just the copies that are sought. */
#include "input/gather.h"

#include "base/error.h"
#include "input/jsonl.h"
#include "input/walk.h"
#include "syntax/languages.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const akin_input *input;
    const akin_language *language;
    entry *entry;   /* NULL for text in memory. */
    bool is_listed; /* Found in a folder, not named by the user. */
} claim;

static void clear_claim(void *element) { entry_free(((claim *)element)->entry); }

static bool is_base(const claim *c) { return c->input->role == AKIN_INPUT_BASE; }

static bool holds_many(const akin_input *input) {
    return input->role == AKIN_INPUT_SUBMISSIONS || input->role == AKIN_INPUT_FILES ||
           input->role == AKIN_INPUT_REFERENCE;
}

typedef struct {
    GArray *claims;
    const akin_input *input;
} claimant;

static void claim_file(G_GNUC_UNUSED draft *d, const entry *file, const akin_language *language,
                       void *context) {
    const claimant *by = context;
    claim c = {by->input, language, entry_copy(file), .is_listed = true};
    g_array_append_val(by->claims, c);
}

static akin_status add_claims(draft *d, GArray *claims, const akin_input *input, akin_error *err) {
    if (!input->path) return fail(err, AKIN_EINVAL, "an input has no path");
    if (input->role == AKIN_INPUT_TEAMS) return AKIN_OK;
    claim c = {.input = input};
    if (input->language && !(c.language = language_named(input->language)))
        return fail(err, AKIN_EINVAL, "unknown language \"%s\"; `akin languages` lists them",
                    input->language);
    if (!input->text && !(c.entry = entry_at(input->path)))
        return fail(err, AKIN_EIO, "cannot read %s: %s", input->path, g_strerror(errno));

    if (!c.entry || c.entry->kind != ENTRY_FOLDER || !holds_many(input)) {
        g_array_append_val(claims, c);
        return AKIN_OK;
    }
    g_autoptr(entry) folder = c.entry;
    draft_add_root(d, folder->path);
    if (input->role == AKIN_INPUT_FILES) {
        walk_folder(d, input, folder, c.language, claim_file, &(claimant){claims, input});
        return AKIN_OK;
    }
    g_autoptr(GPtrArray) children = entry_list(d, folder);
    c.is_listed = true;
    for (guint i = 0; i < children->len; i++) {
        c.entry = g_steal_pointer(&children->pdata[i]);
        g_array_append_val(claims, c);
    }
    return AKIN_OK;
}

static int compare_texts(const akin_input *a, const akin_input *b) {
    int order = strcmp(a->path, b->path);
    if (!order) order = (a->length > b->length) - (a->length < b->length);
    return order ? order : memcmp(a->text, b->text, a->length);
}

/* A folder comes before what it holds, and a file before the links to it. */
static int compare_entries(const entry *a, const entry *b) {
    int order = strcmp(a->real_path, b->real_path);
    if (!order) order = a->is_link - b->is_link;
    return order ? order : strcmp(a->path, b->path);
}

static int compare_claims(const void *left, const void *right) {
    const claim *a = left, *b = right;
    int order = is_base(b) - is_base(a);
    if (!order) order = !a->entry - !b->entry;
    if (!order)
        order = a->entry ? compare_entries(a->entry, b->entry) : compare_texts(a->input, b->input);
    if (!order) order = a->is_listed - b->is_listed;
    if (!order) order = (int)a->input->role - (int)b->input->role;
    return order ? order : g_strcmp0(a->input->language, b->input->language);
}

/* The granted claim on `real_path` or on a folder above it, if any. */
static const claim *earlier_claim(GHashTable *granted, const char *real_path) {
    g_autofree char *path = g_strdup(real_path);
    for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
        *end = '\0';
        const claim *found = g_hash_table_lookup(granted, path);
        if (found) return found;
    }
    return NULL;
}

static void refuse(draft *d, const claim *c, const claim *earlier) {
    const entry *e = c->entry, *other = earlier->entry;
    bool same = strcmp(e->real_path, other->real_path) == 0;
    if (is_base(earlier) && !is_base(c)) {
        /* Starter code that is kept among the submissions is read, as what it is. */
        if (!same || e->is_link != other->is_link)
            draft_skip(d, e->path, "part of the starter code %s", other->path);
    } else if (strcmp(e->path, other->path) == 0) {
        draft_skip(d, e->path, "named twice");
    } else {
        draft_skip(d, e->path, same ? "the same as %s" : "already part of %s", other->path);
    }
}

/* A stray file is no submission, but starter code always has an owner, to be found wanting. */
static void add_single_file(draft *d, const claim *c, const char *path, const char *origin) {
    const akin_language *language = NULL;
    if (c->entry && c->entry->kind == ENTRY_SPECIAL)
        draft_skip(d, path, SPECIAL_REASON);
    else
        language = draft_language(d, path, c->language);
    if (!language && !is_base(c)) return;
    draft_owner *owner = draft_add_owner(d, path, origin, is_base(c));
    if (!language) return;
    /* A file on disk is measured when it is opened, which saves a system call. */
    size_t size = c->entry ? 0 : c->input->length;
    GString *text = c->entry ? NULL : g_string_new_len(c->input->text, (gssize)size);
    draft_add_file(d, owner, NULL, language, text, size);
}

static void add_to_owner(draft *d, const entry *file, const akin_language *language, void *owner) {
    struct stat status;
    if (stat(file->path, &status) == 0)
        draft_add_file(d, owner, file->path, language, NULL, (size_t)status.st_size);
    else
        draft_skip_unreadable(d, file->path, errno);
}

static void grant(draft *d, const claim *c) {
    const entry *e = c->entry;
    if (e->kind == ENTRY_FOLDER) {
        walk_folder(d, c->input, e, c->language, add_to_owner,
                    draft_add_owner(d, e->path, NULL, is_base(c)));
    } else if (e->kind == ENTRY_FILE && !c->is_listed && jsonl_is_named(e->path)) {
        bool as_one = !holds_many(c->input);
        draft_owner *owner = as_one ? draft_add_owner(d, e->path, NULL, is_base(c)) : NULL;
        jsonl_read(d, e->path, owner, c->language);
    } else {
        add_single_file(d, c, e->path, NULL);
    }
}

akin_status gather_inputs(draft *d, const akin_input *inputs, size_t count, akin_error *err) {
    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(claim));
    g_array_set_clear_func(claims, clear_claim);
    for (size_t i = 0; i < count; i++) {
        akin_status status = add_claims(d, claims, &inputs[i], err);
        if (status) return status;
    }
    g_array_sort(claims, compare_claims);

    g_autoptr(GHashTable) granted = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0, texts = 0; i < claims->len; i++) {
        claim *c = &g_array_index(claims, claim, i);
        const claim *earlier = c->entry ? earlier_claim(granted, c->entry->real_path) : NULL;
        guint owners = d->owners->len;
        if (!c->entry) {
            g_autofree char *origin = g_strdup_printf("text %u", ++texts);
            add_single_file(d, c, c->input->path, origin);
        } else if (earlier) {
            refuse(d, c, earlier);
        } else {
            grant(d, c);
            /* A link of unknown language must not stand in for the source file it leads to. */
            if (d->owners->len > owners) g_hash_table_insert(granted, c->entry->real_path, c);
        }
        for (; owners < d->owners->len; owners++)
            ((draft_owner *)d->owners->pdata[owners])->is_reference =
                c->input->role == AKIN_INPUT_REFERENCE;
    }
    draft_settle_names(d);
    return AKIN_OK;
}
