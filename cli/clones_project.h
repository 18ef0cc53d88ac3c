/* The project that `akin clones` runs in: its root, its file of settings, and what it ignores. The
 * calls that return a bool print the error when they return false. */
#pragma once
#include "options.h"

typedef struct {
    char *root;
    akin_ignores *ignores; /* NULL if .gitignore does not count. */
} project;

/* Finds the project of the operands, and makes `s` leave out what it ignores. */
bool project_open(project *p, settings *s);
/* After reading: false if what is ignored could not be told. */
bool project_was_honoured(const project *p);
void project_clear(project *p);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(project, project_clear)
