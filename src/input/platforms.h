/* The layouts of bulk downloads. */
#pragma once
#include "input/uploads.h"

typedef struct platform {
    const char *name;  /* As --submissions spells it. */
    const char *title; /* "a Moodle download". */
    /* Whether an open folder is laid out so. Less proof is needed if the user `insists`. */
    bool (*holds)(entry *folder, const struct platform *p, bool insists);
    void (*claim)(layout *l, entry *folder, const struct platform *p);

    /* For those that say everything in names: a part of each such name, and a regular expression
     * with some of the groups name, id, file, time, late, typed, link and number. */
    const char *sign, *pattern;
    /* Completes what the pattern found. Optional. */
    void (*complete)(layout *l, upload_list *uploads);
} platform;

#define PLATFORM_NAMES "moodle, canvas, blackboard, brightspace, gradescope, github or dolos"

const platform *platform_named(const char *name);
/* The platform that an open folder comes from, or NULL. Only `wanted` is tried, unless NULL. */
const platform *platform_of(entry *folder, const platform *wanted);

bool gradescope_holds(entry *folder, const platform *p, bool insists);
void gradescope_claim(layout *l, entry *folder, const platform *p);
bool info_csv_holds(entry *folder, const platform *p, bool insists);
void info_csv_claim(layout *l, entry *folder, const platform *p);
/* The input is the list itself. */
void info_csv_claim_named(layout *l);

#define LIST_REASON "the platform's own file"
