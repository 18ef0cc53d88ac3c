#include "input/circles.h"

#include "base/label.h"

#define EACH_MEMBERSHIP(m, c, submission)                                                          \
    for (const membership *m = &(c)->memberships.at[(c)->of[submission]];                          \
         (m) != (c)->memberships.at; (m) = &(c)->memberships.at[(m)->next])

enum { REFERENCES = 0 }; /* Their circle. */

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

bool circles_meet(const circles *c, size_t a, size_t b) {
    EACH_MEMBERSHIP(x, c, a) {
        EACH_MEMBERSHIP(y, c, b) {
            if (x->circle == y->circle) return true;
        }
    }
    return false;
}

bool circles_tie(const circles *c, size_t submission) {
    EACH_MEMBERSHIP(m, c, submission) {
        if (m->circle != REFERENCES) return true;
    }
    return false;
}

bool circles_any_meet(const circles *c) {
    g_autofree size_t *holders = g_new0(size_t, c->count); /* One more than the last one's place. */
    for (size_t i = 0; i < c->submission_count; i++) {
        EACH_MEMBERSHIP(m, c, i) {
            if (holders[m->circle] && holders[m->circle] != i + 1) return true;
            holders[m->circle] = i + 1;
        }
    }
    return false;
}

uint64_t circles_digest(const circles *c) {
    g_autofree uint64_t *members = g_new0(uint64_t, c->count);
    for (size_t i = 0; i < c->submission_count; i++) {
        EACH_MEMBERSHIP(m, c, i) { members[m->circle] = mix(members[m->circle], i); }
    }
    uint64_t digest = 0;
    for (uint32_t circle = 0; circle < c->count; circle++) digest += members[circle];
    return digest;
}
