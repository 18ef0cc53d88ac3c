#pragma once
#include <akin/collection.h>
#include <glib.h>
#include <string.h>

/* The path of a file below its submission's folder; "" if the file is the submission. */
static inline const char *path_within(const akin_submission *submission, const akin_file *file) {
    if (!g_str_has_prefix(file->path, submission->name)) return file->own_path;
    const char *rest = file->path + strlen(submission->name);
    return *rest == '/' ? rest + 1 : *rest ? file->own_path : rest;
}
