/* The table of methods. docs/methods/ describes the published ones. */
#pragma once
#include "represent/cohort/method.h"

/* Was it copied? */
extern const method uaem_method, c3g_method, lsa_method, esa_method, cog_method, wcr_method,
    uam_method, ensemble_method;

/* Does it do the same? */
extern const method onespace_method, wmd_method, suplearn_method, clcdsa_method, simon_method;

/* NULL if no method of that name answers the question. */
const method *method_for(const akin_options *options);
/* The same, with an error if there is none or an option does not go with it. */
akin_status method_choose(const method **out, const akin_options *options, akin_error *err);
bool has_variant(const akin_options *options, const char *name);
