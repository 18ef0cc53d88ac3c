/* A function for each akin_format, and what they share. */
#pragma once
#include "report/report.h"

#include <akin/port.h>

void write_port_table(report *r, const akin_port *port);
void write_port_side_by_side(report *r, const akin_port *port);
void write_port_tsv(report *r, const akin_port *port);
void write_port_csv(report *r, const akin_port *port);
void write_port_json(report *r, const akin_port *port);

/* Such as "paired" or "only-a". */
const char *port_state_key(akin_port_state state);
/* `Class.name`, escaped. Returns the columns that it takes. */
size_t append_function_name(GString *out, const akin_port_function *f);
/* Such as "constant: 3 in A, 4 in B" or "branch only in A", escaped. */
void append_drift(GString *out, const akin_difference *d);

static inline bool is_pair(const akin_port_entry *entry) { return entry->state < AKIN_PORT_UNSURE; }
