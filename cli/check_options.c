#include "option.h"

FLAG_SETTER(set_assignments, teacher.assignments)
FLAG_SETTER(set_anonymise, teacher.anonymise)
PATH_SETTER(set_key, teacher.key)
WHOLE_SETTER(set_common, check.most_holders, 2, UINT32_MAX)

const option_row check_options[] = {
    {"common", 0, FOR_COPYING, "N", set_common, "Count nothing that over N programs share"},
    {"assignments", 0, FOR_CHECK, NULL, set_assignments,
     "Check each PATH on its own, for one report"},
    {"anonymise", 0, FOR_CHECK, NULL, set_anonymise, "Replace the students' names with stand-ins"},
    {"anonymize", 0, FOR_CHECK, NULL, set_anonymise, "The same"},
    {"key", 0, FOR_CHECK, "FILE.csv", set_key, "Where to keep who each stand-in is"},
    {0},
};
