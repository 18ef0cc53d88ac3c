#include "input/problems.h"

#include "base/error.h"
#include "base/forest.h"

akin_status find_problems(const char **out, const akin_submission *submissions, size_t count,
                          const akin_labels *labels, akin_error *err) {
    g_autofree uint32_t *parents = forest_new(count);
    const akin_labelled_pair *end = labels->pairs + labels->count;
    bool any_true = false;
    for (const akin_labelled_pair *p = labels->pairs; p < end; p++) {
        uint32_t a = forest_root(parents, p->a), b = forest_root(parents, p->b);
        if (p->label) parents[b] = a;
        any_true |= p->label;
    }
    if (!any_true) return fail(err, AKIN_EINVAL, "no pair is labelled 1, so none can be learned");
    for (uint32_t i = 0; i < count; i++) out[i] = submissions[forest_root(parents, i)].name;
    for (const akin_labelled_pair *p = labels->pairs; p < end; p++)
        if (!p->label && out[p->a] == out[p->b])
            return fail(err, AKIN_EINVAL,
                        "%s and %s are labelled 0, but pairs labelled 1 join them",
                        submissions[p->a].name, submissions[p->b].name);
    return AKIN_OK;
}
