#include "base/order.h"
#include "compare/search/derived.h"

void delete_submission(store *s, int64_t id, id_list *gone) {
    sqlite3_stmt *row = store_query(s,
                                    "DELETE FROM entries WHERE file IN"
                                    " (SELECT id FROM files WHERE submission = ?) RETURNING id",
                                    WITH(SQL_INT(id)));
    while (store_step(s, row)) *list_push(gone) = sqlite3_column_int64(row, 0);
    store_do(s, "DELETE FROM files WHERE submission = ?", WITH(SQL_INT(id)));
    store_do(s, "DELETE FROM submissions WHERE id = ?", WITH(SQL_INT(id)));
}

static void erase_briefs(store *s, int64_t block, const bool *is_gone) {
    sqlite3_stmt *row =
        store_query(s, "SELECT briefs FROM blocks WHERE id = ?", WITH(SQL_INT(block)));
    if (!store_step(s, row)) return;
    size_t count = MIN(sqlite3_column_bytes(row, 0) / sizeof(brief), BLOCK_ENTRIES), live = 0;
    g_autofree brief *briefs = g_memdup2(sqlite3_column_blob(row, 0), count * sizeof(brief));
    sqlite3_reset(row);
    for (size_t i = 0; i < count; i++) {
        if (is_gone[i]) briefs[i] = (brief){0};
        live += briefs[i].flags & BRIEF_IS_LIVE;
    }
    store_do(s, live ? "REPLACE INTO blocks VALUES(?, ?, ?)" : "DELETE FROM blocks WHERE id = ?",
             WITH(SQL_INT(block), SQL_INT(live), SQL_BLOB(briefs, count * sizeof(brief))));
}

/* SQLite lets a query's current row be changed or deleted. */
static void erase_postings(store *s, int64_t block, const bool *is_gone) {
    g_autofree posting *kept = g_new(posting, BLOCK_ENTRIES);
    sqlite3_stmt *row =
        store_query(s, "SELECT id, postings FROM words WHERE id BETWEEN ? AND ?",
                    WITH(SQL_INT(word_id(block, 0)), SQL_INT(word_id(block, UINT32_MAX))));
    while (store_step(s, row)) {
        const posting *all = sqlite3_column_blob(row, 1);
        size_t count = MIN(sqlite3_column_bytes(row, 1) / sizeof *all, BLOCK_ENTRIES), left = 0;
        for (size_t i = 0; i < count; i++)
            if (!is_gone[all[i].slot % BLOCK_ENTRIES]) kept[left++] = all[i];
        if (left == count) continue;
        store_do(s,
                 left ? "UPDATE words SET postings = ?2 WHERE id = ?1"
                      : "DELETE FROM words WHERE id = ?",
                 WITH(SQL_INT(sqlite3_column_int64(row, 0)), SQL_BLOB(kept, left * sizeof *kept)));
    }
}

static int rising(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

void derived_erase(store *s, id_list *gone) {
    list_sort(gone, rising);
    for (size_t i = 0; i < gone->count;) {
        int64_t block = gone->at[i] / BLOCK_ENTRIES;
        bool is_gone[BLOCK_ENTRIES] = {0};
        for (; i < gone->count && gone->at[i] / BLOCK_ENTRIES == block; i++)
            is_gone[(uint64_t)gone->at[i] % BLOCK_ENTRIES] = true;
        erase_briefs(s, block, is_gone);
        erase_postings(s, block, is_gone);
    }
    g_free(gone->at);
    *gone = (id_list){0};
}
