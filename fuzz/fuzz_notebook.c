/* A Jupyter notebook. The kind is the name of its file. */
#include "support.h"

static void inspect_cells(const akin_file *file) {
    akin_cell_line before = {0};
    uint32_t line = 1;
    for (const char *at = file->text; file->cell_count && (at = strchr(at, '\n')); at++) {
        akin_cell_line now = akin_file_cell(file, line++);
        g_assert(now.cell > before.cell ? now.line == 1
                                        : now.cell == before.cell && now.line == before.line + 1);
        before = now;
    }
}

bool fuzz(const char *kind, const char *bytes, size_t length) {
    g_autoptr(akin_collection) alone = READ({.path = kind, .text = bytes, .length = length});
    size_t count = 0;
    const akin_submission *s = alone ? akin_collection_submissions(alone, &count) : NULL;
    if (!count || !s->file_count || !s->files->cell_count) return true;
    inspect_cells(s->files);
    /* Reports give places by cell. A copy of most of the code has passages in common with it. */
    const akin_file *file = s->files;
    g_autoptr(akin_collection) both = READ({.path = kind, .text = bytes, .length = length},
                                           {.path = "copy",
                                            .language = file->language->name,
                                            .text = file->text,
                                            .length = file->length - file->length / 8});
    use_collection(both, length);
    return true;
}

void write_seeds(void) { seed_sections(NULL, FIXTURE("fuzz/seeds/notebook.txt")); }
