#include "input/load.h"

#include "input/classify.h"
#include "input/decode.h"
#include "input/fetch.h"
#include "input/foreign.h"
#include "input/guess.h"
#include "input/notebook.h"
#include "input/typed.h"

#include <akin/page.h>
#include <string.h>

typedef struct {
    draft *draft;
    draft_file *file;
} job;

static void reject(draft_file *file, const char *reason, bool is_lost) {
    file->problem = reason;
    file->is_lost = is_lost;
    if (file->text) g_string_free(g_steal_pointer(&file->text), TRUE);
}

void reject_unknown(draft_file *file, const char *reason) {
    if (file->is_typed) reason = TYPED_REASON;
    reject(file, file->if_no_code ? file->if_no_code : reason, file->if_no_code != NULL);
}

static void refuse(draft_file *file, const char *reason) {
    if (file->language || file->is_notebook)
        reject(file, reason, strcmp(reason, EMPTY_REASON) != 0);
    else
        reject_unknown(file, reason);
}

static void leave_out(draft *d, draft_file *file, const char *reason) {
    if (source_is(file->owner->source, AKIN_INPUT_FILES)) {
        file->owner->is_stray = true;
        reject(file, reason, false);
    } else if (!file->aside) {
        file->aside = draft_set_aside(d, file->path, reason, false);
    }
}

static bool is_report(const draft_file *file) {
    return !file->is_row && g_str_has_prefix(file->text->str, AKIN_PAGE_START) &&
           (!file->language || g_str_equal(file->language->name, "html") ||
            file->owner->source->language);
}

/* Returns NULL, or why the file cannot be used. */
static const char *make_text(draft *d, draft_file *file) {
    const source *from = file->owner->source;
    if (from->input->hashes)
        file->sha256 = g_compute_checksum_for_string(G_CHECKSUM_SHA256, file->text->str,
                                                     (gssize)file->text->len);
    const char *problem = decode_text_from(file->text, from->input->encoding);
    if (problem || file->is_row) return problem;
    if (file->is_typed) typed_text_convert(file->text);
    bool is_json = file->text->str[strspn(file->text->str, " \t\n")] == '{';
    if (file->is_notebook && !is_json) file->if_no_code = "not a notebook: it is not JSON";
    file->is_notebook = file->is_notebook ? is_json : is_notebook(file->text);
    if (file->is_notebook) return notebook_convert(d, file, !from->language);
    return file->language || may_be_code(file->text) ? NULL : UNKNOWN_REASON;
}

static void finish(request *r) {
    draft *d = ((job *)r->item)->draft;
    draft_file *file = ((job *)r->item)->file;
    const entry *e = g_steal_pointer(&file->entry);
    if (e) file->text = r->bytes;
    if (!file->text) {
        reject(file, draft_printf(d, "%s", e->problem), true);
    } else if (is_report(file)) {
        if (file->is_alone) file->owner->is_stray = !file->owner->is_base;
        reject(file, "a report of akin", false);
    } else if (r->is_binary) {
        reject_unknown(file, BINARY_REASON);
    } else if (r->is_too_large || file->text->len > r->limit) {
        refuse(file, file->is_notebook ? DOCUMENT_LIMIT_REASON
                     : file->language  ? FILE_LIMIT_REASON
                                       : UNKNOWN_REASON);
    } else {
        const char *problem = make_text(d, file);
        if (problem) refuse(file, problem);
    }
    if (file->problem || !file->language || file->is_chosen || file->is_row) return;
    const char *reason = foreign_by_text(file->text, file->language, file->owner->source->keep);
    if (reason) leave_out(d, file, reason);
}

/* Charges the new files all or none, as their order in the draft depends on threads. */
static void limit_unpacked_code(draft *d) {
    size_t wanted = 0;
    for (draft_file *file = draft_files(d) + d->loaded; file < draft_files(d) + d->files->len;
         file++)
        if (file->entry && file->entry->archive && file->language && !file->problem &&
            file->entry->size <= FILE_LIMIT)
            wanted += file->entry->size;
    bool fits = d->unpacked_code + wanted <= UNPACKED_CODE_LIMIT;
    d->unpacked_code += fits ? wanted : 0;
    for (guint i = d->loaded; !fits && i < d->files->len; i++) {
        draft_file *file = draft_files(d) + i;
        if (file->entry && file->entry->archive) reject(file, UNPACKED_CODE_LIMIT_REASON, true);
    }
}

void load_files(draft *d) {
    limit_unpacked_code(d);
    g_autofree job *jobs = g_new(job, d->files->len - d->loaded + 1);
    request_list requests = {0};
    for (; d->loaded < d->files->len; d->loaded++) {
        draft_file *file = draft_files(d) + d->loaded;
        if (file->problem) continue;
        job *j = &jobs[requests.count];
        *j = (job){d, file};
        *list_push(&requests) = (request){.entry = file->entry,
                                          .limit = file_limit(file),
                                          .only_text = !file->language && !file->is_notebook,
                                          .item = j};
    }
    fetch(&requests, finish, "reading", d->options);
    g_free(requests.at);
}
