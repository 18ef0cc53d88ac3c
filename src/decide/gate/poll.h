/* Counts votes, and knows who leads. Of equals, the first to get there wins. All zeros is a new
 * poll. */
#pragma once
#include "base/counts.h"

typedef struct {
    GHashTable *votes;
    const void *leader;
    size_t most;
} poll;

static inline size_t votes_for(const poll *p, const void *choice) {
    return p->votes ? count_of(p->votes, choice) : 0;
}

static inline void vote(poll *p, const void *choice) {
    if (!p->votes) p->votes = g_hash_table_new(NULL, NULL);
    size_t votes = count_one(p->votes, choice);
    if (votes > p->most) *p = (poll){p->votes, choice, votes};
}

/* Returns the winner, or NULL if there were no votes. */
static inline const void *close_poll(poll *p) {
    g_clear_pointer(&p->votes, g_hash_table_unref);
    return p->leader;
}
