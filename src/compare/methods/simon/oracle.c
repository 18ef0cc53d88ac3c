#include "compare/methods/simon/oracle.h"

#include "compare/methods/simon/repair.h"
#include "input/store/snippet.h"

enum { CANDIDATES = 100 };

static const float LEAST_LIKENESS = 0.9F;

struct oracle {
    GMutex lock; /* Over all the rest. */
    akin_index *index;
    GStringChunk *texts;
    akin_status status;
    akin_error error;
};

akin_status oracle_open(oracle **out, const char *path, const akin_options *options,
                        akin_error *err) {
    akin_options of_index = options ? *options : (akin_options){0};
    of_index.model = NULL; /* That one is SIMON's. */
    oracle *o = g_new0(oracle, 1);
    g_mutex_init(&o->lock);
    o->texts = g_string_chunk_new(4096);
    akin_status status = akin_index_open(&o->index, path, &of_index, err);
    if (status) g_clear_pointer(&o, oracle_close);
    *out = o;
    return status;
}

void oracle_close(oracle *o) {
    if (!o) return;
    akin_index_close(o->index);
    g_string_chunk_free(o->texts);
    g_mutex_clear(&o->lock);
    g_free(o);
}

akin_status oracle_status(const oracle *o, akin_error *err) {
    if (o->status && err) *err = o->error;
    return o->status;
}

static akin_hits *find_candidates(oracle *o, const akin_file *file) {
    akin_query query = {.code = &(akin_submission){.files = file, .file_count = 1},
                        .described = true,
                        .top = CANDIDATES};
    akin_hits *hits = NULL;
    g_mutex_lock(&o->lock);
    if (!o->status) o->status = akin_index_search(&hits, o->index, &query, NULL, &o->error);
    g_mutex_unlock(&o->lock);
    return hits;
}

/* The entry is read in the snippet's language, as a post's is often a guess. An entry with the very
 * same tokens is nearer than any other. */
static float nearness_of(syntax_reader *reader, const akin_hit *hit, const akin_file *file,
                         const skeleton *shape) {
    pool nodes = {0};
    g_autofree char *repaired = NULL;
    syntax parsed = read_snippet(&repaired, reader, &nodes, file->language, hit->code);
    g_auto(skeleton) other = skeleton_of(file->language, &parsed);
    pool_clear(&nodes);
    return compare_skeletons(shape, &other) * (shape->spelling == other.spelling ? 2.F : 1.F);
}

akin_hits *oracle_look_up(size_t *matches, oracle *o, const akin_file *file,
                          const skeleton *shape) {
    *matches = 0;
    akin_hits *hits = find_candidates(o, file);
    syntax_reader *reader = syntax_reader_new();
    float best = LEAST_LIKENESS;
    for (size_t i = 0; hits && i < hits->count; i++) {
        akin_hit hit = hits->at[i];
        float nearness = nearness_of(reader, &hit, file, shape);
        if (nearness > best) *matches = 0, best = nearness;
        if (nearness < best || *matches == MOST_DESCRIPTIONS) continue;
        hits->at[i] = hits->at[*matches];
        hits->at[(*matches)++] = hit;
    }
    syntax_reader_free(reader);
    return hits;
}

size_t oracle_describe(description out[MOST_DESCRIPTIONS], oracle *o, const akin_file *file,
                       const skeleton *shape) {
    size_t count;
    akin_hits *hits = oracle_look_up(&count, o, file, shape);
    for (size_t i = 0; i < count; i++) {
        const akin_hit *h = &hits->at[i];
        g_autofree char *text =
            snippet_description(&(snippet_facts){.title = h->title, .text = h->text});
        g_autoptr(GString) origin = g_string_new(h->url ? h->url : h->name);
        if (h->author) g_string_append_printf(origin, ", by %s", h->author);
        if (h->licence) g_string_append_printf(origin, " (%s)", h->licence);
        g_mutex_lock(&o->lock);
        out[i] = (description){
            g_string_chunk_insert_const(o->texts, text),
            g_string_chunk_insert_const(o->texts, g_strdelimit(origin->str, "\n", ' '))};
        g_mutex_unlock(&o->lock);
    }
    if (hits) akin_hits_free(hits);
    return count;
}
