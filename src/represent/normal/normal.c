#include "represent/normal/passes.h"

/* Each round undoes one more layer of variables that only feed each other. */
enum { MOST_ROUNDS = 3 };

void normalise(normal_tree *tree) {
    resolve_names(tree);
    unify_forms(tree, true);
    drop_unreached(tree);
    count_uses(tree);
    inline_helpers(tree);
    bool changed = true;
    for (int round = 0; changed && round < MOST_ROUNDS; round++) {
        changed = drop_dead_code(tree);
        count_uses(tree);
        changed |= inline_temporaries(tree);
        unify_forms(tree, false);
    }
}
