/* JSON Lines, and then a verb on its rows. The kind is the role of the input. */
#include "support.h"

#include <jansson.h>
#include <zlib.h>

bool fuzz(const char *kind, const char *bytes, size_t length) {
    bool is_one = g_str_equal(kind, "one"), is_base = g_str_equal(kind, "base");
    if (!is_one && !is_base && !g_str_equal(kind, "many")) return false;
    const char *path = put(scratch("rows.jsonl"), bytes, length);
    g_autoptr(akin_collection) collection =
        is_one || is_base ? READ({is_one ? AKIN_INPUT_SUBMISSION : AKIN_INPUT_BASE, .path = path},
                                 {.path = FIXTURE("examples/ports/python")})
                          : READ({.path = path});
    use_collection(collection, length);
    return true;
}

/* Each sample beside the next, and beside a copy of itself. */
static void seed_samples(void) {
    size_t count;
    const akin_submission *all = akin_collection_submissions(samples(), &count);
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GString) rows = g_string_new(NULL);
        for (int k = 0; k < 3; k++) {
            const akin_file *f = all[(i + k / 2) % count].files;
            json_auto_t *row =
                json_pack("{si ss ss}", "id", k, "lang", f->language->name, "code", f->text);
            g_autofree char *line = json_dumps(row, JSON_COMPACT);
            g_string_append_printf(rows, "%s\n", line);
        }
        seed("many", rows->str, rows->len);
    }
}

void write_seeds(void) {
    seed_samples();
    seed_sections(NULL, FIXTURE("fuzz/seeds/jsonl.txt"));
    static const char row[] = "{\"id\":\"a.c\",\"code\":\"int a;\"}\n";
    gzFile packed = gzopen(scratch("packed"), "w");
    gzputs(packed, row);
    gzclose(packed);
    seed_file("many", scratch("packed"));
}
