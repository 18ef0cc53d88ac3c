/* The published methods. docs/methods/ describes them. */
#pragma once
#include "check/method.h"

/* Was it copied? */
extern const method uaem_method, c3g_method, lsa_method, esa_method, cog_method, wcr_method,
    uam_method, ensemble_method;

/* Does it do the same? */
extern const method onespace_method, wmd_method, suplearn_method, clcdsa_method;
