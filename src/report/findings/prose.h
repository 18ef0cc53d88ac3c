/* The outline and the sentences of the reports that people read. */
#pragma once
#include "report/findings/listing.h"

typedef struct {
    size_t most_classes; /* Outside tests, unless more are asked for. A quarter as many in tests. */
    void (*write_heading)(listing *l, const char *text);
    void (*write_class)(listing *l, finding f);
    /* Appends a name, which may hold anything. */
    void (*write_name)(GString *out, const char *name);
} prose;

/* The classes, best first, and then the totals, which a terminal leaves in sight. */
void write_prose(listing *l, const prose *p);

/* As "Saves 40 lines: 3 edited copies of a function". The caller frees it. */
char *title_of(finding f);
/* What is remarkable about a class, or NULL. */
const char *alert_of(finding f);
/* As "edited 0.91, new". It may be empty. The caller frees it. */
char *remarks_on(finding f, size_t copy);
/* Of those, what a baseline or a change says. */
char *news_of(finding f, size_t copy);

/* The copies to name. */
GArray *copies_to_show(const listing *l, finding f);
