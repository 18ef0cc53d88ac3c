/* Overwrites names with underscores, which leaves every token its place and its kind. A header may
 * name someone whom akin has never heard of, so there only plain English stays. */
#include "base/english.h"
#include "base/parallel.h"
#include "input/collection.h"
#include "tools/anonymise/key.h"
#include "tools/anonymise/names.h"
#include "tools/anonymise/texts.h"

#include <string.h>

static void mask(word_span w) { memset((char *)w.start, '_', w.end - w.start); }

static void mask_words(const char *start, const char *end) {
    for (word_span w = {.end = start}; next_word(&w, end);) mask(w);
}

static bool is_plain_english(word_span w) { return is_english(w.start, w.end - w.start); }

static bool is_address_letter(char c) { return is_word_letter(c) || (c && strchr("._-+", c)); }

/* E-mail addresses, and the names of home folders. */
static void mask_addresses(const char *start, const char *end) {
    for (const char *at = start + 1; at + 1 < end; at++) {
        const char *from = at + 1, *to = from;
        bool is_mail = *at == '@' && is_word_letter(at[-1]);
        if (!is_mail &&
            !(strchr("/\\", *at) && at - start > 5 &&
              (!g_ascii_strncasecmp(at - 5, "users", 5) || !strncmp(at - 5, "/home", 5))))
            continue;
        to += *to == '\\';
        while (to < end && is_address_letter(*to)) to++;
        while (is_mail && from > start && (from > at || is_address_letter(from[-1]))) from--;
        mask_words(from, to);
    }
}

static void mask_header_line(const char *line, const char *end) {
    word_span previous = {0};
    for (word_span w = {.end = line}; next_word(&w, end);) {
        size_t length = w.end - w.start;
        bool capital = length > 1 && !g_ascii_islower(*w.start) && !g_ascii_isdigit(*w.start);
        bool full_name = capital && previous.end && w.start - previous.end <= 2;
        bool is_small_number = length <= 2 && g_ascii_isdigit(*w.start);
        if (full_name) mask(previous);
        if (full_name || !(is_plain_english(w) || is_small_number)) mask(w);
        previous = capital ? w : (word_span){0};
    }
}

/* A name that is a word too, such as Mark or Young, counts only with a capital, and not in code. */
static void mask_name(void *context, word_span name, naming how) {
    text_role role = *(const text_role *)context;
    if (role == TEXT_HEADER || (role != TEXT_CODE && g_ascii_isupper(*name.start)) ||
        (how == NAMES_SOMEONE && !is_plain_english(name)))
        mask(name);
}

/* A string such as "Name: %s" may be the program's own business. */
static void mask_authors(text_role role, const char *start, const char *end) {
    for (word_span w = {.end = start}; next_word(&w, end);)
        if (role != TEXT_STRING || (w.end - w.start > 1 && !g_ascii_islower(*w.start) &&
                                    w.start[-1] != '%' && w.start[-1] != '{'))
            mask(w);
}

static void mask_text(void *names, text_role role, const char *start, const char *end) {
    if (role != TEXT_CODE) mask_addresses(start, end);
    for (const char *line = start, *stop; role != TEXT_CODE && line < end; line = stop + 1) {
        if (!(stop = memchr(line, '\n', end - line))) stop = end;
        const char *authors = role == TEXT_SIGNATURE ? line : after_author_label(line, stop);
        if (role == TEXT_HEADER) mask_header_line(line, authors ? authors : stop);
        if (authors) mask_authors(role, authors, stop);
    }
    each_name(names, (word_span){start, end}, mask_name, &role);
}

typedef struct {
    GHashTable *names;
    const akin_file *files;
} masking;

static void mask_file(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const masking *job = context;
    each_text(&job->files[index], mask_text, job->names);
}

void akin_key_mask(const akin_key *key, akin_collection *collection, const akin_options *options) {
    collection_parts parts = collection_open(collection);
    masking job = {key->names, parts.files};
    parallel_run(&(parallel_loop){NULL, parts.file_count, &job, .each = mask_file}, options);
}
