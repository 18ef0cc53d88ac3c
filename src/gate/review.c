#include <akin/gate.h>
#include <glib.h>

typedef struct {
    akin_review shown;
    akin_class_note *notes;
    akin_clone_note *clone_notes;
} review;

akin_review *akin_review_new(const akin_duplicates *found, const akin_review_options *options) {
    review *r = g_new0(review, 1);
    r->shown = (akin_review){*found, .root = options->root};
    size_t most = 0;
    for (size_t i = 0; i < found->class_count; i++) most = MAX(most, found->classes[i].clone_count);
    r->clone_notes = g_new0(akin_clone_note, most);
    r->shown.notes = r->notes = g_new0(akin_class_note, found->class_count);
    for (size_t i = 0; i < found->class_count; i++) r->notes[i].clones = r->clone_notes;
    for (size_t i = 0; i < found->file_count; i++) {
        r->shown.lines += found->files[i].lines;
        r->shown.duplicated_lines += found->files[i].duplicated_lines;
    }
    return &r->shown;
}

void akin_review_free(akin_review *shown) {
    review *r = (review *)shown;
    if (!r) return;
    g_free(r->notes);
    g_free(r->clone_notes);
    g_free(r);
}
