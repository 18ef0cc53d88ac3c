#include "input/circles.h"

void circles_init(circles *c, const akin_submission *submissions, size_t count) {
    *c = (circles){.of = g_new0(circle_list, count), .submission_count = count};
    uint32_t references = circles_add(c);
    g_autoptr(GHashTable) students = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        if (submissions[i].is_reference) circles_join(c, i, references);
        char *student = (char *)submissions[i].student;
        if (!student) continue;
        if (!g_hash_table_contains(students, student))
            g_hash_table_insert(students, student, GUINT_TO_POINTER(circles_add(c)));
        circles_join(c, i, GPOINTER_TO_UINT(g_hash_table_lookup(students, student)));
    }
}

void circles_clear(circles *c) {
    for (size_t i = 0; i < c->submission_count; i++) g_free(c->of[i].at);
    g_free(c->of);
}

void circles_join(circles *c, size_t submission, uint32_t circle) {
    *list_push(&c->of[submission]) = circle;
}

bool circles_meet(const circles *c, size_t a, size_t b) {
    for (size_t i = 0; i < c->of[a].count; i++)
        for (size_t j = 0; j < c->of[b].count; j++)
            if (c->of[a].at[i] == c->of[b].at[j]) return true;
    return false;
}

bool circles_any_meet(const circles *c) {
    g_autofree size_t *holders = g_new0(size_t, c->count); /* One more than the last one's place. */
    for (size_t i = 0; i < c->submission_count; i++) {
        for (size_t j = 0; j < c->of[i].count; j++) {
            size_t *holder = &holders[c->of[i].at[j]];
            if (*holder && *holder != i + 1) return true;
            *holder = i + 1;
        }
    }
    return false;
}
