/* The published answers to "was it copied?". docs/methods/ describes them. */
#pragma once
#include "check/method.h"

extern const method uaem_method, c3g_method, lsa_method, esa_method, cog_method, wcr_method,
    uam_method, ensemble_method;
