#include "input/load.h"

#include "input/classify.h"
#include "input/decode.h"
#include "input/fetch.h"
#include "input/foreign.h"
#include "input/guess.h"
#include "input/notebook.h"
#include "input/typed.h"
#include "shards/paging.h"
#include "syntax/languages.h"

#include <akin/page.h>
#include <string.h>

enum {
    /* Of one task, for which a file counts as its size and this much more. */
    LEAST_TASK_BYTES = 64 << 10,
    MOST_TASK_BYTES = 2 << 20,
    BYTES_PER_FILE = 4 << 10,
};

/* What reading showed, beside what it changed in the file. */
typedef struct {
    bool is_report;
    const char *foreign; /* Why it seems not to be the author's own, or NULL. */
} finding;

void reject_unknown(draft_file *file, const char *reason) {
    if (file->is_typed) reason = TYPED_REASON;
    draft_reject(file, file->if_no_code ? file->if_no_code : reason, file->if_no_code != NULL);
}

static void refuse(draft_file *file, const char *reason) {
    if (file->language || file->is_notebook)
        draft_reject(file, reason, strcmp(reason, EMPTY_REASON) != 0);
    else
        reject_unknown(file, reason);
}

static void leave_out(draft *d, draft_file *file, const char *reason) {
    if (source_is(file->owner->source, AKIN_INPUT_FILES)) {
        file->owner->is_stray = true;
        draft_reject(file, reason, false);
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
    const char *problem = decode_text_from(file->text, from->input->encoding);
    if (problem || file->is_row) return problem;
    if (file->is_typed) typed_text_convert(file->text);
    bool is_json = file->text->str[strspn(file->text->str, " \t\n")] == '{';
    if (file->is_notebook && !is_json) file->if_no_code = "not a notebook: it is not JSON";
    file->is_notebook = file->is_notebook ? is_json : is_notebook(file->text);
    if (file->is_notebook) return notebook_convert(d, file, !from->language);
    return file->language || may_be_code(file->text->str) ? NULL : UNKNOWN_REASON;
}

static finding judge(draft *d, draft_file *file, const request *r) {
    if (!file->text) {
        draft_reject(file, r->entry ? r->entry->problem : EMPTY_REASON, true);
    } else if (is_report(file)) {
        draft_reject(file, "a report of akin", false);
        return (finding){.is_report = true};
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
    if (file->problem || !file->language || file->is_chosen || file->is_row) return (finding){0};
    return (finding){.foreign =
                         foreign_by_text(file->text, file->language, file->owner->source->keep)};
}

/* Either way, it leaves the file without the text and cells that were its own. */
static void carry(parcel *p, draft_file *file, finding *found) {
    uint8_t language = file->language ? language_number(file->language) + 1 : 0;
    PARCEL_CARRY(p, language);
    file->language = language ? akin_language_at(language - 1) : NULL;
    PARCEL_CARRY(p, file->is_lost);
    PARCEL_CARRY(p, file->is_notebook);
    PARCEL_CARRY(p, found->is_report);
    parcel_carry_word(p, &file->problem);
    parcel_carry_word(p, &file->if_no_code);
    parcel_carry_word(p, &found->foreign);

    kept_text *kept = &file->kept;
    uint32_t size = file->text ? file->text->len + 1 : 0;
    kept->text = parcel_carry_bulk(p, size ? file->text->str : NULL, &size);
    kept->length = size - !!size;
    size = file->cells ? file->cells->len * sizeof *kept->cells : 0;
    kept->cells = parcel_carry_bulk(p, size ? file->cells->data : NULL, &size);
    kept->cell_count = size / sizeof *kept->cells;
    kept->sha256 = parcel_carry_text(p, kept->sha256);
    PARCEL_CARRY(p, kept->hash);
    if (file->text) g_string_free(g_steal_pointer(&file->text), TRUE);
    g_clear_pointer(&file->cells, g_array_unref);
}

/* What an index holds was judged when it was stored. */
static void pack(parcel *p, draft *d, draft_file *file, const request *r) {
    const source *from = file->owner->source;
    if (r->entry) file->text = r->bytes;
    if (file->given) {
        size_t length = MIN(file->given->length, r->limit + 1);
        paging_touch(file->given->text, length);
        file->text = g_string_new_len(file->given->text, (gssize)length);
    }
    g_autofree char *sha256 = NULL;
    if (from->input->hashes && !from->is_stored && file->text)
        file->kept.sha256 = sha256 = g_compute_checksum_for_string(
            G_CHECKSUM_SHA256, file->text->str, (gssize)file->text->len);
    finding found = from->is_stored ? (finding){0} : judge(d, file, r);
    if (file->text) file->kept.hash = XXH3_64bits(file->text->str, file->text->len);
    carry(p, file, &found);
}

void load_pack(parcel *p, draft *d, draft_file *file) {
    pack(p, d, file, &(request){.limit = file_limit(file)});
}

void load_unpack(parcel *p, draft *d, draft_file *file) {
    finding found = {0};
    carry(p, file, &found);
    file->problem = draft_intern(d, file->problem);
    file->if_no_code = draft_intern(d, file->if_no_code);
    if (!file->problem && !file->kept.text) draft_reject(file, "changed while it was read", true);
    if (found.is_report && file->is_alone) file->owner->is_stray = !file->owner->is_base;
    if (found.foreign) leave_out(d, file, draft_intern(d, found.foreign));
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
        if (file->entry && file->entry->archive)
            draft_reject(file, UNPACKED_CODE_LIMIT_REASON, true);
    }
}

typedef struct {
    draft *draft;
    request_list requests; /* The item of each is its file. */
    fetch_runs runs;
    LIST(size_t) starts; /* The first run of each task, and then the end. */
    size_t task_bytes;
} loader;

static int by_path(const void *a, const void *b, G_GNUC_UNUSED void *unused) {
    return strcmp(draft_file_path(((const request *)a)->item),
                  draft_file_path(((const request *)b)->item));
}

/* Threads have added the files in any order, and all processes need the same. */
static void list_requests(loader *l) {
    for (draft *d = l->draft; d->loaded < d->files->len; d->loaded++) {
        draft_file *file = draft_files(d) + d->loaded;
        if (file->problem || file->kept.text) continue;
        *list_push(&l->requests) = (request){.entry = g_steal_pointer(&file->entry),
                                             .limit = file_limit(file),
                                             .only_text = !file->language && !file->is_notebook,
                                             .item = file};
    }
    g_qsort_with_data(l->requests.at, (int)l->requests.count, sizeof(request), by_path, NULL);
}

/* A file on disk is measured only where memory is short, as that takes a system call. */
static size_t size_to_read(const loader *l, const request *r) {
    const draft_file *file = r->item;
    if (!r->entry) return file->given ? file->given->length : file->text->len;
    return r->entry->archive || work_is_strict(l->draft->options) ? entry_size(r->entry) : 0;
}

static size_t weight_of_run(const loader *l, size_t run) {
    size_t weight = 0;
    for (size_t i = l->runs.at[run]; i < l->runs.at[run + 1]; i++) {
        size_t size = size_to_read(l, &l->requests.at[i]);
        weight += BYTES_PER_FILE + (size > l->requests.at[i].limit ? 0 : size);
    }
    return weight;
}

static void cut_into_tasks(loader *l) {
    size_t count = l->runs.count - 1, total = 0;
    g_autofree size_t *weights = g_new(size_t, count);
    for (size_t run = 0; run < count; run++) total += weights[run] = weight_of_run(l, run);
    size_t share = total / (8 * work_hands(l->draft->options, 0));
    share = CLAMP(share, LEAST_TASK_BYTES, MOST_TASK_BYTES);
    for (size_t run = 0, bytes = share; run < count; run++) {
        if (bytes >= share) *list_push(&l->starts) = run, bytes = 0;
        bytes += weights[run];
        l->task_bytes = MAX(l->task_bytes, 3 * bytes);
    }
    *list_push(&l->starts) = count;
}

static request *first_request(const loader *l, size_t task) {
    return l->requests.at + l->runs.at[l->starts.at[task]];
}

static void load_task(void *context, void *scratch, size_t task, shard *out) {
    const loader *l = context;
    parcel p = parcel_new(0);
    for (request *r = first_request(l, task); r < first_request(l, task + 1); r++) {
        fetch_one(r, scratch);
        pack(&p, l->draft, r->item, r);
    }
    parcel_send(&p, out);
}

static void run_tasks(loader *l) {
    stage_plan plan = {"reading", l->starts.count - 1,        l, load_task, fetch_begin,
                       fetch_end, .task_bytes = l->task_bytes};
    const stage *s = draft_reserve(l->draft) ? draft_run(l->draft, plan) : NULL;
    for (size_t task = 0; task < plan.count; task++) {
        parcel p = s ? parcel_open(s, task) : (parcel){0};
        for (request *r = first_request(l, task); r < first_request(l, task + 1); r++)
            load_unpack(&p, l->draft, r->item);
        parcel_close(&p);
    }
}

void load_files(draft *d) {
    limit_unpacked_code(d);
    loader l = {.draft = d};
    list_requests(&l);
    if (!l.requests.count) return;
    l.runs = fetch_arrange(&l.requests);
    cut_into_tasks(&l);
    run_tasks(&l);
    g_free(l.requests.at);
    g_free(l.runs.at);
    g_free(l.starts.at);
}
