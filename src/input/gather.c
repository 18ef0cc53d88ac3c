/* The steps of reading, in order. */
#include "input/gather.h"

#include "base/error.h"
#include "input/archives.h"
#include "input/bulk.h"
#include "input/guess.h"
#include "input/layout.h"
#include "input/namesakes.h"
#include "input/reclaim.h"
#include "input/settle.h"
#include "input/stored.h"

static akin_status open_sources(source *sources, const akin_input *inputs, size_t count,
                                akin_error *err) {
    for (size_t i = 0; i < count; i++) {
        if (!inputs[i].path) return fail(err, AKIN_EINVAL, "an input has no path");
        if (inputs[i].role == AKIN_INPUT_TEAMS) continue;
        akin_status status = source_open(&sources[i], &inputs[i], err);
        if (status) return status;
        sources[i].is_stored = source_is_stored(&sources[i]);
    }
    return AKIN_OK;
}

static akin_status read_sources(draft *d, source *sources, size_t count, akin_error *err) {
    g_autoptr(GHashTable) roots = g_hash_table_new(g_str_hash, g_str_equal);
    size_t paths = 0, containers = 0;
    for (source *s = sources; s < sources + count; s++) {
        bool counts = s->root && source_is(s, AKIN_INPUT_SUBMISSIONS);
        paths += counts;
        containers += counts && is_container(s->root);
        const source *other = s->root ? g_hash_table_lookup(roots, s->root->real_path) : NULL;
        if (s->root && (!other || s->input->role < other->input->role))
            g_hash_table_insert(roots, s->root->real_path, s);
    }
    claim_list claims = {0};
    layout l = {
        .draft = d, .claims = &claims, .roots = roots, .paths = paths, .containers = containers};
    akin_status status = AKIN_OK;
    for (l.source = sources; !status && l.source < sources + count; l.source++)
        if (l.source->input && !l.source->is_stored) status = layout_claim(&l, err);
    if (!status) claims_grant(d, &claims);
    g_free(claims.at);
    return status;
}

static void explain(draft *d, const source *sources, size_t count) {
    g_autofree size_t *submissions = g_new0(size_t, count + 1),
                      *students = g_new0(size_t, count + 1);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < d->owners->len; i++) {
        draft_owner *owner = d->owners->pdata[i];
        size_t place = g_steal_pointer(&owner->source) - sources;
        const char *student = owner->about.student;
        if (owner->is_base) continue;
        submissions[place]++;
        students[place] +=
            !student || g_hash_table_add(seen, g_strdup_printf("%zu %s", place, student));
    }
    for (size_t i = 0; i < count; i++) {
        if (!sources[i].how) continue;
        const char *by =
            students[i] == submissions[i]
                ? ""
                : draft_printf(d, " by %zu student%s", students[i], students[i] == 1 ? "" : "s");
        draft_explain(d, sources[i].root->path, "%zu %ssubmission%s%s, %s", submissions[i],
                      source_is(&sources[i], AKIN_INPUT_REFERENCE) ? "reference " : "",
                      submissions[i] == 1 ? "" : "s", by, sources[i].how);
    }
}

akin_status gather_inputs(draft *d, const akin_input *inputs, size_t count, akin_error *err) {
    g_autofree source *sources = g_new0(source, count + 1);
    akin_status status = open_sources(sources, inputs, count, err);
    if (!status) status = read_sources(d, sources, count, err);
    if (!status) status = work_status(d->options, err);
    if (!status) {
        settle_order(d);
        guess_languages(d);
        reclaim_files(d);
        refuse_bulk(d);
    }
    for (size_t i = 0; !status && i < count; i++)
        if (sources[i].is_stored) status = stored_read(d, &sources[i], err);
    if (!status) status = work_status(d->options, err);
    if (!status) {
        settle_names(d);
        namesakes_tell_apart(d);
        explain(d, sources, count);
    }
    for (size_t i = 0; i < count; i++) source_close(&sources[i]);
    d->options = NULL;
    return status;
}
