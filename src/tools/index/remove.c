#include "base/error.h"
#include "compare/search/derived.h"
#include "input/store/record.h"

#include <akin/index.h>
#include <string.h>

/* Returns how many it appends. */
static size_t append_ids(id_list *out, store *s, const char *sql, const sql_value *values) {
    size_t before = out->count;
    for (sqlite3_stmt *row = store_query(s, sql, values); store_step(s, row);)
        *list_push(out) = sqlite3_column_int64(row, 0);
    return out->count - before;
}

/* A person or a place stands for all that it has. Any other name must fit one submission, since
 * each year may have been added under the same names. Returns whether the name fits any. */
static bool find_named(id_list *out, store *s, const char *name) {
    g_autofree char *bare = g_strdup(name), *place = place_of(name, NULL);
    for (size_t length = strlen(bare); length && bare[length - 1] == '/';) bare[--length] = '\0';
    if (!*bare) return false;
    if (append_ids(
            out, s,
            "SELECT id FROM submissions WHERE ?1 IN (student, full_name, place) OR place = ?2"
            " OR instr(place, ?2 || '/') = 1 OR instr(place, ?2 || '#') = 1",
            WITH(SQL_TEXT(bare), SQL_TEXT(place))))
        return true;
    size_t count = append_ids(out, s,
                              "SELECT id FROM submissions WHERE ?1 IN (name, path)"
                              " OR substr(name, -1 - length(?1)) = '/' || ?1",
                              WITH(SQL_TEXT(bare)));
    if (count > 1)
        store_fail(s, AKIN_EINVAL,
                   "\"%s\" fits %zu submissions, so nothing was removed; give their places, which "
                   "`akin index info --format tsv` lists",
                   name, count);
    return count;
}

akin_status akin_index_remove(size_t *removed, const char *path, const char *const *names,
                              akin_error *err) {
    store s;
    store_open(&s, path, false);
    store_begin_writing(&s);
    id_list named = {0}, gone = {0};
    while (*names && find_named(&named, &s, *names)) names++;
    size_t count = 0;
    for (size_t i = 0; !*names && i < named.count; i++) {
        delete_submission(&s, named.at[i], &gone);
        if (!s.status) count += sqlite3_changes(s.db);
    }
    g_free(named.at);
    derived_erase(&s, &gone);
    store_do(&s, "COMMIT", NULL);
    bool is_committed = !s.status;
    *removed = is_committed ? count : 0;
    /* Also where a name fits nothing: an earlier removal may have been cut short here. */
    store_scrub(&s);
    akin_error cause;
    akin_status status = store_close(&s, &cause);
    if (status)
        return fail(err, status, "%s%s", cause.message,
                    is_committed ? "; what was removed may not be erased until you run this again"
                                 : "");
    if (!*names) return AKIN_OK;
    return fail(err, AKIN_EINVAL,
                "the index has no submission \"%s\", so nothing was removed; `akin index info "
                "--format tsv` lists them",
                *names);
}
