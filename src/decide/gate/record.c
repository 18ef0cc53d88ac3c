/* Makes the entries of a baseline from a result, and from what an earlier baseline must keep. */
#include "compare/functions/score.h"
#include "decide/gate/survey.h"

#include <string.h>

#define NEAR_MISS 0.1

/* Stands for the entry of a sample that is recorded. */
static const baseline_entry recorded;

static bool is_recorded(const surveyed_copy *c, const akin_baseline_edit *edit) {
    return c->class == edit->accepted || (!c->keeps_entry && (edit->update || c->known_by));
}

/* Not one that it has only by lying within another copy. */
static const char *reason_for(const surveyed_copy *c, const akin_baseline_edit *edit) {
    if (c->class == edit->accepted) return edit->reason;
    bool is_own = c->known_by && !(c->container && c->container->known_by == c->known_by);
    return is_own && !c->keeps_entry ? c->known_by->reason : NULL;
}

/* Each sample is recorded once, or it would vouch for a further copy. */
static void record_copy(akin_baseline *b, surveyed_copy *c, const char *reason) {
    g_autofree uint32_t *hashes = g_new(uint32_t, c->sample_count);
    baseline_entry e = {c->in->path, c->clone->function, reason, c->clone->fingerprint,
                        .samples = hashes};
    for (sample *s = c->samples; s < c->samples + c->sample_count; s++) {
        if (s->owner != &recorded) hashes[e.sample_count++] = s->hash;
        s->owner = &recorded;
    }
    baseline_add(b, e);
}

/* How much of the first file's path all files share, up to and with a slash or its end. */
static size_t shared_length(const survey *s) {
    const char *first = s->files->path;
    size_t length = strlen(first) + 1;
    for (size_t i = 1; i < s->file_count; i++) {
        size_t same = 0;
        while (same < length && first[same] == s->files[i].path[same]) same++;
        while (same && first[same - 1] != '/') same--;
        length = same;
    }
    return length;
}

/* A run on part of a project does not see the twins that lie outside it, nor where the files there
 * have moved to. So it forgets only code that is gone from the folder that it read. */
static void carry_over(akin_baseline *b, survey *s, const akin_baseline_edit *edit) {
    g_autofree entry_fate *fates = survey_recognise(s, edit->earlier);
    const baseline_entry *entries = edit->earlier->entries.at;
    size_t count = edit->earlier->entries.count, folder = s->file_count ? shared_length(s) : 0;
    bool is_partial = false;
    for (size_t i = 0; i < count; i++) is_partial |= fates[i] == FATE_UNREAD;
    for (surveyed_copy *c = s->copies.at; c < s->copies.at + s->copies.count; c++)
        if (c->known_by && (!is_partial || fates[c->known_by - entries] != FATE_ALONE))
            fates[c->known_by - entries] = FATE_MATCHED;
        else
            c->keeps_entry = c->known_by;
    for (size_t i = 0; i < count; i++) {
        bool is_outside = folder && strncmp(entries[i].path, s->files->path, folder) != 0;
        bool stays = !edit->update || fates[i] == FATE_UNREAD || (is_partial && is_outside) ||
                     (fates[i] == FATE_ALONE && (is_partial || entries[i].reason));
        if (fates[i] != FATE_MATCHED && stays) baseline_add(b, entries[i]);
    }
}

akin_baseline *baseline_record(const akin_duplicates *found, const akin_baseline_edit *edit) {
    bool keeps_model = edit->earlier && edit->earlier->model && !(edit->update && found->model);
    akin_baseline *b = baseline_new(keeps_model ? edit->earlier->model : found->model);
    g_auto(survey) s = survey_of(found, edit->near_misses, edit->root, edit->jobs);
    if (edit->earlier) carry_over(b, &s, edit);
    for (size_t i = 0; i < s.copies.count; i++)
        s.copies.at[i].in->wants_samples |= is_recorded(&s.copies.at[i], edit);
    survey_sample(&s);
    for (size_t i = 0; i < s.copies.count; i++)
        if (reason_for(s.order[i], edit)) record_copy(b, s.order[i], reason_for(s.order[i], edit));
    for (size_t i = 0; i < s.copies.count; i++) {
        surveyed_copy *c = s.order[i];
        bool is_covered =
            c->container && (c->container->keeps_entry || is_recorded(c->container, edit));
        if (is_recorded(c, edit) && !is_covered && !reason_for(c, edit)) record_copy(b, c, NULL);
    }
    return b;
}

akin_status akin_near_misses_find(akin_duplicates **out, const akin_collection *collection,
                                  const akin_duplicates_options *wanted,
                                  const akin_options *options, akin_error *err) {
    akin_duplicates_options functions = wanted ? *wanted : (akin_duplicates_options){0};
    functions.units = AKIN_UNIT_FUNCTION;
    functions.list_left_out = false;
    akin_options looser = options ? *options : (akin_options){0};
    looser.has_threshold = true;
    looser.threshold = MAX(0, threshold_of(options) - NEAR_MISS);
    return akin_duplicates_find(out, collection, &functions, &looser, err);
}
