#include "input/stored.h"

#include "input/jsonl.h"
#include "input/load.h"
#include "input/names.h"
#include "input/store/record.h"

#include <string.h>

#define BATCH_BYTES MEGABYTES(8)

typedef struct {
    draft *draft;
    const source *source;
    GHashTable *places; /* Of the draft's files: from a place to the file's index, plus one. */
    size_t repeats, changed;
    size_t unloaded; /* Bytes of text. */
} reader;

bool source_is_stored(const source *s) {
    const entry *e = s->root;
    return e && e->kind == ENTRY_FILE && !e->archive && source_holds_many(s) &&
           !names_code(e->name) && !jsonl_is_named(e->name) &&
           (has_extension(e->name, "akin") || is_database(e->path));
}

static void add_file(reader *r, draft_owner *owner, const akin_file *f) {
    draft_file file = {.owner = owner,
                       .path = owner->snippet.is_snippet ? NULL : f->path,
                       .own_length = owner->snippet.is_snippet ? 0 : strlen(f->own_path),
                       .language = f->language,
                       .text = g_string_new_len(f->text, (gssize)f->length),
                       .kept.sha256 =
                           r->source->input->hashes ? draft_keep(r->draft, f->sha256) : NULL};
    if (f->cell_count)
        file.cells = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(akin_cell_line)),
                                         f->cells, f->cell_count);
    draft_add_file(r->draft, file, 0);
    if ((r->unloaded += f->length) < BATCH_BYTES) return;
    load_files(r->draft);
    r->unloaded = 0;
}

/* A download goes by the path that it was added as, unless that now leads elsewhere. */
static const char *origin_of(reader *r, const record *stored) {
    const akin_submission *about = &stored->about;
    if (!stored->download && !(about->student && about->path)) return stored->place;
    g_autofree char *download =
        stored->download ? g_strdup(stored->download) : g_path_get_dirname(about->path);
    g_autofree char *place = place_of(download, NULL);
    return g_str_has_prefix(stored->place, place)
               ? draft_keep(r->draft, download)
               : draft_printf(r->draft, "%s in %s", download, r->source->root->path);
}

static void add_submission(reader *r, const record *stored, const draft_owner *heir) {
    draft *d = r->draft;
    const akin_submission *about = &stored->about;
    const char *origin = heir && !stored->download ? r->source->root->path : origin_of(r, stored);
    draft_owner *owner = draft_add_owner(d, r->source, about->name, origin);
    owner->heir = heir;
    owner->id = draft_keep(d, stored->student_id);
    owner->is_known_by_name = stored->download && about->student && about->full_name;
    owner->snippet.is_snippet = stored->snippet.is_snippet;
    if (is_post(&stored->snippet)) {
        owner->snippet.url = draft_keep(d, stored->snippet.url);
        owner->snippet.author = draft_keep(d, stored->snippet.author);
        owner->snippet.licence = draft_intern(d, stored->snippet.licence);
    }
    g_autofree char *description = snippet_description(&stored->snippet);
    owner->about.description = *description ? draft_intern(d, description) : NULL;
    owner->description_hash = hash_of_text(owner->about.description);
    owner->about.problem = draft_intern(d, about->problem);
    if (g_strcmp0(about->path, about->name) != 0) owner->about.path = draft_keep(d, about->path);
    owner->about.student = draft_keep(d, about->student);
    owner->about.full_name = draft_keep(d, about->full_name);
    owner->about.label = draft_keep(d, about->label);
    owner->about.time = draft_keep(d, about->time);
    for (size_t i = 0; i < about->file_count; i++) add_file(r, owner, &about->files[i]);
}

static void add_root(const reader *r, const record *stored, size_t length) {
    if (!length) return;
    g_autofree char *folder = g_strndup(stored->about.files->path, MAX(length - 1, 1));
    draft_add_root(r->draft, folder);
}

static const draft_file *file_at(const reader *r, const char *place) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(r->places, place));
    return number ? draft_files(r->draft) + number - 1 : NULL;
}

static void add_files_alone(reader *r, const record *stored) {
    bool repeats = false;
    for (size_t i = 0; i < stored->about.file_count; i++) {
        const akin_file *f = &stored->about.files[i];
        const char *place = stored->file_places[i];
        if (file_at(r, place)) {
            repeats = true;
            continue;
        }
        add_file(r, draft_add_owner(r->draft, r->source, f->path, place), f);
        g_hash_table_insert(r->places, g_strdup(place), GUINT_TO_POINTER(r->draft->files->len));
    }
    r->repeats += repeats;
}

/* Other code at a stored place is a later version, or another year's work under the same name.
 * So the stored one is compared with all but that. */
static void add_record(const record *stored, void *context) {
    reader *r = context;
    bool by_file = source_is(r->source, AKIN_INPUT_FILES);
    add_root(r, stored, stored->root_length);
    if (!by_file) add_root(r, stored, stored->wrapper_length);
    if (by_file && !stored->snippet.is_snippet) {
        add_files_alone(r, stored);
        return;
    }
    const draft_owner *heir = NULL;
    bool differs = false, is_split = false;
    for (size_t i = 0; i < stored->about.file_count; i++) {
        const draft_file *now = file_at(r, stored->file_places[i]);
        differs |= !now || g_strcmp0(draft_file_text(now), stored->about.files[i].text) != 0;
        is_split |= now && heir && now->owner != heir;
        if (now) heir = now->owner;
    }
    bool repeats = heir && (!differs || is_split || by_file || heir->is_base);
    r->repeats += repeats;
    r->changed += heir && !repeats;
    if (!repeats) add_submission(r, stored, heir);
}

akin_status stored_read(draft *d, source *from, akin_error *err) {
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < d->files->len; i++) {
        const draft_file *file = draft_files(d) + i;
        const draft_owner *owner = file->owner;
        char *place = owner->snippet.is_snippet
                          ? place_of(owner->source->root->path, owner->about.name)
                          : place_of(draft_file_path(file), NULL);
        g_hash_table_insert(places, place, GUINT_TO_POINTER(i + 1));
    }
    reader r = {d, from, .places = places};
    store s;
    store_open(&s, from->root->path, false);
    records_visit(&s, add_record, &r);
    load_files(d);
    if (!source_is(from, AKIN_INPUT_FILES)) from->how = "from an index";
    if (r.repeats)
        draft_explain(
            d, from->root->path,
            "stored submissions that are among the other inputs, and read from there: %zu",
            r.repeats);
    if (r.changed)
        draft_explain(d, from->root->path,
                      "stored submissions whose place now holds other code, and that are compared "
                      "with all but that: %zu",
                      r.changed);
    return store_close(&s, err);
}
