/* Works out what one submission is in a folder or archive that holds many. */
#pragma once
#include "input/claims.h"

typedef struct {
    draft *draft;
    claim_list *claims;
    GHashTable *roots;     /* From the real path of each input to its source. */
    size_t paths;          /* The inputs of submissions. */
    size_t containers;     /* Those that are folders or archives. */
    source *source;        /* The one at hand. */
    const entry *download; /* Its root, or the one at hand of the downloads in it. */
    allowance left;
} layout;

/* Adds the claims of `l->source`, and says there how it was understood. */
akin_status layout_claim(layout *l, akin_error *err);

/* For the readers of each platform. */

/* Claims an entry as a submission named by its path, unless the caller's globs leave it out. */
void layout_claim_plain(layout *l, entry *e);
/* The children of a folder or archive, less the clutter, which it lists, and other inputs. */
GPtrArray *layout_contents(layout *l, entry *folder);
