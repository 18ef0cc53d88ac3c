/* Looks into a folder or archive to tell where the submissions lie. It claims nothing. */
#pragma once
#include "input/platforms.h"

/* The folder whose children are the submissions: `top`, or one below folders that only wrap it.
 * NULL if `top` is one submission. `wanted` is NULL to look for any platform. */
entry *survey_find_class(layout *l, entry *top, const platform *wanted, const platform **found);

/* The children of an open folder that hold submissions, though they lie where one would: downloads,
 * sections or years, or the class beside a teacher's own files. */
GPtrArray *survey_inner_classes(layout *l, const entry *folder, const platform *wanted);

/* Why a child of a class's folder is no submission, or NULL. */
const char *survey_why_clutter(const layout *l, const entry *e);
/* Starter code or reference work that lies among the submissions is read as what it is, and so are
 * submissions among the reference work. */
bool survey_is_another_input(const layout *l, const entry *e);
