#pragma once
#include "report/report.h"

/* A row of `--format groups`. Both names are escaped, and they are one for the member to keep. */
void write_member(report *r, const GString *name, const GString *kept, float score);
