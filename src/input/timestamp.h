/* Times as platforms and spreadsheets write them. */
#pragma once
#include "input/draft.h"

/* Of a date such as 03/04/2024. */
typedef enum { DAY_ORDER_UNKNOWN, DAY_FIRST, MONTH_FIRST } day_order;

/* The order that this date proves, if any. */
day_order timestamp_order(const char *text);
/* As ISO 8601, kept in the draft. NULL if `text` is NULL, is no time, or could be either of two. */
const char *timestamp_keep(draft *d, const char *text, day_order order);
