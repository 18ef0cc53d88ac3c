/* A result explains a pair when it is asked to. */
#include "decide/check/result.h"
#include "explain/reasons/case.h"

/* For two different sets. */
static bool are_flagged(const void *result, uint32_t a, uint32_t b) {
    const set_pair *scored = find_scored(result, a, b);
    return scored && is_flagged(result, a, b, scored->score);
}

/* The matches hold common code too if the two are equals, or are flagged and share nothing else.
 * The spares are for cohort_borrow. */
static case_facts find_evidence(program *spare_a, program *spare_b, const akin_result *r,
                                uint32_t a, uint32_t b) {
    const cohort *c = &r->cohort;
    const program *x = cohort_borrow(spare_a, c, a), *y = cohort_borrow(spare_b, c, b);
    case_facts f = {{x, y}, .shows_common = x->identity == y->identity};
    if (r->method->explain && (f.evidence = r->method->explain(r->context, x, y))) return f;
    f.evidence = evidence_find(x, y, f.shows_common ? NULL : r->common);
    if (f.evidence->match_count || f.shows_common || !are_flagged(r, c->set_of[a], c->set_of[b]))
        return f;
    akin_evidence_free(f.evidence);
    return (case_facts){{x, y}, evidence_find(x, y, NULL), .shows_common = true};
}

akin_evidence *akin_result_explain(const akin_result *r, uint32_t a, uint32_t b) {
    g_auto(program) x = {0}, y = {0};
    return find_evidence(&x, &y, r, a, b).evidence;
}

/* NULL if the work failed to count the class: no reasons are better than wrong ones. */
static const background *background_of(const akin_result *r) {
    if (g_once_init_enter(r->background))
        g_once_init_leave(r->background,
                          background_new(&r->cohort, r->common, are_flagged, r, &r->later));
    return work_status(&r->later, NULL) ? NULL : *r->background;
}

akin_case *akin_result_case(const akin_result *r, uint32_t a, uint32_t b) {
    g_auto(program) x = {0}, y = {0};
    case_facts facts = find_evidence(&x, &y, r, a, b);
    uint32_t one = r->cohort.set_of[a], other = r->cohort.set_of[b];
    if (r->summary.question == AKIN_WAS_IT_COPIED && one != NO_SET && other != NO_SET) {
        facts.class = background_of(r);
        facts.equals = one == other ? r->cohort.sets[one].member_count : 0;
    }
    return case_new(&facts);
}
