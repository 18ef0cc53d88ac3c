#include "input/tree.h"

#include "input/archives.h"
#include "input/decode.h"
#include "input/fetch.h"

#include <errno.h>
#include <string.h>

const char *tree_admit(const entry *archive, allowance *left) {
    unsigned depth = 0;
    for (const entry *e = archive; e; e = e->archive) depth++;
    if (depth > NESTING_LIMIT) return NESTING_LIMIT_REASON;
    size_t size = archive->archive ? archive->size : 0; /* One on disk stays there. */
    if (!left->archives || size > left->bytes) return left->reason;
    left->archives--;
    left->bytes -= size;
    return NULL;
}

static void keep_bytes(request *r) { r->entry->bytes = r->bytes; }

void tree_fetch(const GPtrArray *archives, const akin_options *options) {
    request_list requests = {0};
    for (guint i = 0; i < archives->len; i++) {
        entry *e = archives->pdata[i];
        if (e->archive && !e->bytes)
            *list_push(&requests) = (request){.entry = e, .limit = e->size};
    }
    fetch(&requests, keep_bytes, options);
    g_free(requests.at);
}

bool tree_list(entry *e, allowance *left) {
    if (e->children || e->problem) return true;
    if (e->kind == ENTRY_FILE) return archive_list(e, left);
    if (!e->archive) entry_list(e);
    return true;
}

bool tree_open(entry *e, allowance *left) {
    if (e->kind == ENTRY_FILE && !e->children && !e->problem) {
        const char *refusal = tree_admit(e, left);
        if (refusal)
            entry_fail(e, "%s", refusal);
        else
            tree_fetch(&(GPtrArray){(void *[]){e}, 1}, NULL);
    }
    return tree_list(e, left);
}

/* Systems differ in how they compose accents. */
static entry *child_however_composed(const entry *folder, const char *name) {
    entry *child = entry_child(folder, name);
    for (int composed = 0; !child && composed < 2; composed++) {
        g_autofree char *other =
            g_utf8_validate(name, -1, NULL)
                ? g_utf8_normalize(name, -1, composed ? G_NORMALIZE_NFC : G_NORMALIZE_NFD)
                : NULL;
        if (other) child = entry_child(folder, other);
    }
    return child;
}

entry *tree_find(entry *folder, const char *path, allowance *left) {
    g_autofree char *copy = g_strdup(path);
    for (char *rest = copy, *part; folder && (part = strsep(&rest, "/\\"));) {
        if (!*part || strcmp(part, ".") == 0) continue;
        tree_open(folder, left);
        folder = child_however_composed(folder, part);
    }
    return folder;
}

entry *tree_reach(entry **root, const char *path, allowance *left) {
    g_autofree char *start = g_strdup(path);
    char *slash = NULL;
    while (!(*root = entry_at(start)) && errno == ENOTDIR && (slash = strrchr(start, '/')))
        *slash = '\0';
    if (!*root || !slash) return *root;
    entry *found = is_archive(*root) ? tree_find(*root, path + strlen(start), left) : NULL;
    errno = is_archive(*root) ? ENOENT : ENOTDIR;
    return found;
}

static void free_text(void *text) {
    if (text) g_string_free(text, TRUE);
}

static void decode_list(request *r) {
    if (!r->bytes) return;
    const char *problem = r->is_too_large ? DOCUMENT_LIMIT_REASON : decode_text(r->bytes);
    if (problem) {
        entry_fail(r->entry, "%s", problem);
        free_text(r->bytes);
    } else {
        *(GString **)r->item = r->bytes;
    }
}

GPtrArray *tree_texts(entry *const *files, size_t count, const akin_options *options) {
    GPtrArray *texts = g_ptr_array_new_with_free_func(free_text);
    g_ptr_array_set_size(texts, (int)count);
    request_list requests = {0};
    for (size_t i = 0; i < count; i++)
        if (files[i]->kind == ENTRY_FILE)
            *list_push(&requests) =
                (request){.entry = files[i], .limit = DOCUMENT_LIMIT, .item = &texts->pdata[i]};
        else
            entry_fail(files[i], "not a file");
    fetch(&requests, decode_list, options);
    g_free(requests.at);
    return texts;
}
