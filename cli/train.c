#include "terminal.h"
#include "verbs.h"

int train_verb(G_GNUC_UNUSED const settings *s) { return complain("not in this version"); }
