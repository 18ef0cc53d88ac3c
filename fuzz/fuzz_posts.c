/* A Stack Exchange dump. The kind "html" is the body of a question and of its answer. */
#include "support.h"

#include "tools/index/posts.h"

static void inspect_post(const record *r, G_GNUC_UNUSED void *context) {
    inspect_file(r->about.files);
    const char *facts[] = {r->snippet.title, r->snippet.text, r->snippet.tags, r->snippet.author};
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        g_assert(!facts[i] || g_utf8_validate(facts[i], -1, NULL));
}

static void read_dump(const char *bytes, size_t length) {
    akin_input input = {.path = put(scratch("Posts.xml"), bytes, length)};
    akin_add_options how = {.least_score = AKIN_USUAL_POST_SCORE, .notices = nowhere()};
    akin_error err = {0};
    /* Most inputs are spared the parsing of their code. */
    if (length % 8 == 0) {
        akin_additions done;
        succeeded(akin_index_add(&done, scratch("new.akin"), &input, 1, &how, &one_thread, &err),
                  &err);
        discard(scratch("new.akin"));
        return;
    }
    store s;
    store_open(&s, scratch("empty.akin"), true);
    posts_visit(&s, &input, &how, inspect_post, NULL);
    succeeded(store_close(&s, &err), &err);
}

bool fuzz(const char *kind, const char *bytes, size_t length) {
    if (g_str_equal(kind, "xml")) {
        read_dump(bytes, length);
    } else if (g_str_equal(kind, "html")) {
        g_autofree char *html = g_utf8_make_valid(bytes, (gssize)length);
        g_autofree char *dump = g_markup_printf_escaped(
            "<posts><row Id='1' PostTypeId='1' Title='A' Body='%s'/>"
            "<row Id='2' PostTypeId='2' ParentId='1' Score='3' Body='%s'/></posts>",
            html, html);
        read_dump(dump, strlen(dump));
    } else {
        return false;
    }
    return true;
}

void write_seeds(void) {
    seed_file("xml", FIXTURE("tests/index/Posts.xml"));
    seed_sections(NULL, FIXTURE("fuzz/seeds/posts.txt"));
}
