#include "represent/cohort/sets.h"

#include "base/order.h"

#include <string.h>

static void find_people(cohort *c) {
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < c->count; i++) {
        const char *student = c->programs[i].submission->student;
        const uint32_t *first = student ? g_hash_table_lookup(firsts, student) : NULL;
        c->person_of[i] = first ? *first : i;
        if (student && !first) g_hash_table_insert(firsts, (char *)student, &c->person_of[i]);
    }
}

/* For each family, the submissions with code in it: those of students, then reference work. */
static GArray **list_by_family(const cohort *c) {
    GArray **in = g_new(GArray *, language_source_count);
    for (size_t f = 0; f < language_source_count; f++)
        in[f] = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (int references = 0; references < 2; references++) {
        for (uint32_t i = 0; i < c->count; i++) {
            const program *p = &c->programs[i];
            if (p->submission->is_reference != references) continue;
            for (size_t f = 0; f < p->family_count; f++)
                g_array_append_val(in[c->rules.across_families ? 0 : p->families[f]], i);
        }
    }
    return in;
}

static bool has_peer(const cohort *c, uint32_t self, GArray *const *in) {
    const program *p = &c->programs[self];
    for (size_t f = 0; f < p->family_count; f++) {
        const GArray *peers = in[c->rules.across_families ? 0 : p->families[f]];
        for (guint i = 0; i < peers->len; i++) {
            uint32_t other = g_array_index(peers, uint32_t, i);
            if (p->submission->is_reference && c->programs[other].submission->is_reference) break;
            if (other != self && cohort_may_pair(c, self, other)) return true;
        }
    }
    return false;
}

static void set_standings(cohort *c) {
    g_autofree GArray **in = list_by_family(c);
    for (uint32_t i = 0; i < c->count; i++) {
        const program *p = &c->programs[i];
        c->standings[i] = !p->code_tokens                         ? AKIN_NO_CODE
                          : c->standings[i]                       ? c->standings[i]
                          : !p->own_tokens                        ? AKIN_ONLY_BASE
                          : !has_peer(c, i, in)                   ? AKIN_NO_PEER
                          : p->own_tokens < c->rules.least_tokens ? AKIN_TOO_SHORT
                                                                  : AKIN_JUDGED;
    }
    for (size_t f = 0; f < language_source_count; f++) g_array_unref(in[f]);
}

static int by_identity(const void *a, const void *b, void *programs) {
    uint64_t x = ((const program *)programs)[*(const uint32_t *)a].identity;
    uint64_t y = ((const program *)programs)[*(const uint32_t *)b].identity;
    return ORDER(x, y);
}

static void form_sets(cohort *c) {
    size_t compared = 0;
    for (uint32_t i = 0; i < c->count; i++)
        if (c->standings[i] <= AKIN_TOO_SHORT) c->members[compared++] = i;
    g_qsort_with_data(c->members, (int)compared, sizeof *c->members, by_identity, c->programs);
    for (const uint32_t *m = c->members; m < c->members + compared; m++) {
        if (m == c->members || by_identity(m - 1, m, c->programs))
            c->sets[c->set_count++] = (program_set){.members = m,
                                                    .family = c->programs[*m].families[0],
                                                    .is_short = c->standings[*m] == AKIN_TOO_SHORT,
                                                    .is_reference = true};
        c->sets[c->set_count - 1].member_count++;
        c->sets[c->set_count - 1].is_reference &= c->programs[*m].submission->is_reference;
    }
}

static bool is_of_one_person(const cohort *c, const program_set *s) {
    for (uint32_t m = 1; m < s->member_count; m++)
        if (c->person_of[s->members[m]] != c->person_of[s->members[0]]) return false;
    return true;
}

static int by_party(const void *a, const void *b, G_GNUC_UNUSED void *unused) {
    uint32_t x = ((const program_set *)a)->party, y = ((const program_set *)b)->party;
    return ORDER(x, y);
}

/* Moves each student's sets up to the first of them. */
static void form_parties(cohort *c) {
    g_autofree uint32_t *first_set = g_new(uint32_t, c->count);
    for (uint32_t i = 0; i < c->count; i++) first_set[i] = c->set_of[i] = NO_SET;
    for (uint32_t s = 0; s < c->set_count; s++) {
        uint32_t *first = &first_set[c->person_of[c->sets[s].members[0]]];
        c->sets[s].party = s;
        if (is_of_one_person(c, &c->sets[s])) c->sets[s].party = *first = MIN(*first, s);
    }
    g_qsort_with_data(c->sets, (int)c->set_count, sizeof *c->sets, by_party, NULL);
    for (uint32_t s = 0, earlier = NO_SET; s < c->set_count; s++) {
        program_set *set = &c->sets[s];
        bool joins = set->party == earlier;
        earlier = set->party;
        set->party = joins ? set[-1].party : s;
        for (uint32_t m = 0; m < set->member_count; m++) c->set_of[set->members[m]] = s;
    }
}

static void count_populations(cohort *c) {
    typedef struct {
        uint32_t all, students, next_party;
    } count;
    g_autofree count *in = g_new0(count, language_source_count);
    for (uint32_t s = 0; s < c->set_count; s++) {
        const program *p = cohort_program(c, s);
        for (size_t f = 0; f < p->family_count && !cohort_is_short(c, s); f++) {
            count *n = &in[p->families[f]];
            if (c->sets[s].party < n->next_party) continue;
            *n = (count){n->all + 1, n->students + !c->sets[s].is_reference, c->sets[s].party + 1};
        }
    }
    for (uint32_t s = 0; s < c->set_count; s++) {
        count n = in[c->sets[s].family];
        c->sets[s].population = MAX(n.all, 1);
        c->sets[s].students = MAX(n.students, 1);
    }
}

void gather_sets(cohort *c) {
    find_people(c);
    set_standings(c);
    form_sets(c);
    form_parties(c);
    count_populations(c);
}
