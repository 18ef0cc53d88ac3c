/* Finds submissions by what a teacher calls their authors. */
#pragma once
#include "input/draft.h"

typedef struct people people;

people *people_new(const draft *d, draft_owner *const *owners, size_t count);
void people_free(people *p);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(people, people_free)

/* The places of the submissions that bear a name, as guint; NULL if none does. The nearest spelling
 * wins, and work that is checked wins over reference work. */
const GArray *people_find(const people *p, const char *name);
