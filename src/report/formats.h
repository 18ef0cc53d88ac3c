/* A function for each akin_format. */
#pragma once
#include "report/report.h"

void write_table(report *r);
void write_tsv(report *r);
void write_csv(report *r);
void write_json(report *r);
void write_side_by_side(report *r);
void write_groups_to_thin(report *r);
void write_jplag(report *r);
void write_dolos_pairs(report *r);
void write_dolos_files(report *r);
