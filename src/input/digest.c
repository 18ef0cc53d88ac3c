#include "input/digest.h"

static uint64_t with_owner(uint64_t digest, const draft_owner *owner) {
    const akin_submission *s = &owner->about;
    const char *words[] = {s->name,      s->path,  s->problem, s->student,
                           s->full_name, s->label, s->time};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) digest = mix(digest, hash_of_text(words[i]));
    return mix(mix(mix(digest, owner->description_hash), s->is_reference), s->file_count);
}

uint64_t digest_file(uint64_t digest, const draft_file *file) {
    digest = mix(mix(digest, hash_of_text(draft_file_path(file))), file->own_length);
    return mix(mix(digest, hash_of_text(file->language->name)), file->kept.hash);
}

uint64_t digest_owners(uint64_t digest, const draft *d) {
    GHashTableIter roots;
    g_hash_table_iter_init(&roots, d->roots);
    for (void *root; g_hash_table_iter_next(&roots, &root, NULL);) digest += hash_of_text(root);
    for (guint i = 0; i < d->owners->len; i++) {
        const draft_owner *owner = d->owners->pdata[i];
        if (!owner->is_base) digest = with_owner(digest, owner);
    }
    return digest;
}
