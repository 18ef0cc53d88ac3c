#include "input/classify.h"

#include "input/jsonl.h"
#include "input/names.h"
#include "syntax/languages.h"

/* A student may have renamed a file. In a repository, a name is believed. */
static file_class look_behind_name(draft_file *file, const char *name) {
    g_autofree char *before = name_before_upload(name);
    file->language = language_of_path(before);
    file->is_notebook = names_a_notebook(before);
    if (file->language || file->is_notebook) return FILE_IS_SOURCE;
    g_autofree char *inner = name_less_extension(before);
    file->hint = language_of_path(inner);
    return FILE_MAY_BE_SOURCE;
}

file_class classify_file(draft_file *file, const draft *d, const source *from, const char *path,
                         const char *name) {
    if (file->is_typed) {
        file->language = from->language;
        return file->language ? FILE_IS_SOURCE : FILE_MAY_BE_SOURCE;
    }
    file->language = from->language ? from->language : language_of_path(name);
    file->is_notebook = names_a_notebook(name);
    bool is_named = draft_is_named(d, path);
    file->is_chosen |= is_named;
    if (file->language || file->is_notebook) return FILE_IS_SOURCE;
    if (is_named) {
        file->language = language_named("text");
        return FILE_IS_SOURCE;
    }
    if (jsonl_is_named(name))
        file->problem = "JSON Lines: name the file itself to have its rows read";
    else if (source_is(from, AKIN_INPUT_FILES))
        file->problem = UNKNOWN_REASON;
    return file->problem ? FILE_IS_OTHER : look_behind_name(file, name);
}
