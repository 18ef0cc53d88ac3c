/* The project that `akin clones` runs in: its root, its settings, and what it leaves out. The calls
 * that return a bool print the error when they return false. */
#pragma once
#include "options.h"

typedef struct {
    char *root;
    akin_ignores *ignores; /* NULL if .gitignore does not count. */
    const char *why_ignored;
    char *home; /* The folder of its file of settings, or NULL. */
    akin_globs *include, *exclude;
} project;

/* Finds the project of the operands, and adds its settings and its filter to `s`. */
bool project_open(project *p, settings *s);
/* After reading: false if git could not tell what is ignored. */
bool project_was_honoured(const project *p);
void project_clear(project *p);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(project, project_clear)
