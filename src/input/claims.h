/* Every path that may become a submission, a part of one or starter code is first a claim. */
#pragma once
#include "base/list.h"
#include "input/draft.h"

typedef struct {
    source *source;
    entry *entry;        /* NULL for text in memory. */
    draft_owner *owner;  /* Whose it is, if a platform or a list says so. Stray until then. */
    const char *refusal; /* Why it only shows that its owner handed something in, or NULL. */
    bool is_listed;      /* Found in a folder, not named by the user. */
} claim;

typedef LIST(claim) claim_list;

/* Grants each claim that repeats no other, and loads the files. */
void claims_grant(draft *d, claim_list *claims);
