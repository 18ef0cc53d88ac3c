#include "input/circles.h"

#include "base/label.h"

enum { REFERENCES = 0 }; /* Their circle. */

static const membership *membership_at(const circles *c, uint32_t number) {
    return number ? &c->memberships.at[number] : NULL;
}

void circles_init(circles *c, const akin_submission *submissions, size_t count) {
    *c = (circles){
        .of = g_new0(uint32_t, count), .submission_count = count, .count = REFERENCES + 1};
    *list_push(&c->memberships) = (membership){0};
    g_autoptr(GHashTable) students = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        if (submissions[i].is_reference) circles_join(c, i, REFERENCES);
        char *student = (char *)submissions[i].student;
        if (!student) continue;
        if (!g_hash_table_contains(students, student))
            g_hash_table_insert(students, student, GUINT_TO_POINTER(circles_add(c)));
        circles_join(c, i, GPOINTER_TO_UINT(g_hash_table_lookup(students, student)));
    }
}

void circles_clear(circles *c) {
    g_free(c->memberships.at);
    g_free(c->of);
}

void circles_join(circles *c, size_t submission, uint32_t circle) {
    *list_push(&c->memberships) = (membership){circle, c->of[submission]};
    c->of[submission] = c->memberships.count - 1;
}

static bool is_in(const circles *c, size_t submission, uint32_t circle) {
    const membership *m = membership_at(c, c->of[submission]);
    while (m && m->circle != circle) m = membership_at(c, m->next);
    return m;
}

bool circles_meet(const circles *c, size_t a, size_t b) {
    const membership *m = membership_at(c, c->of[a]);
    while (m && !is_in(c, b, m->circle)) m = membership_at(c, m->next);
    return m;
}

bool circles_tie(const circles *c, size_t submission) {
    const membership *m = membership_at(c, c->of[submission]);
    while (m && m->circle == REFERENCES) m = membership_at(c, m->next);
    return m;
}

bool circles_any_meet(const circles *c) {
    g_autofree size_t *holders = g_new0(size_t, c->count); /* One more than the last one's place. */
    for (size_t i = 0; i < c->submission_count; i++) {
        for (const membership *m = membership_at(c, c->of[i]); m; m = membership_at(c, m->next)) {
            if (holders[m->circle] && holders[m->circle] != i + 1) return true;
            holders[m->circle] = i + 1;
        }
    }
    return false;
}

uint64_t circles_digest(const circles *c) {
    g_autofree uint64_t *members = g_new0(uint64_t, c->count);
    for (size_t i = 0; i < c->submission_count; i++) {
        for (const membership *m = membership_at(c, c->of[i]); m; m = membership_at(c, m->next)) {
            members[m->circle] = mix(members[m->circle], i);
        }
    }
    uint64_t digest = 0;
    for (uint32_t circle = 0; circle < c->count; circle++) digest += members[circle];
    return digest;
}
