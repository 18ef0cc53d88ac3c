/* A source file, from its bytes to its normal form, features, functions and statements. The kind
 * is its language. */
#include "support.h"

#include "compare/meaning/features.h"
#include "input/decode.h"
#include "represent/source/source.h"
#include "syntax/functions.h"
#include "syntax/languages.h"

static void read_as_program(const akin_file *file) {
    static program_reader *reader;
    if (!reader) reader = program_reader_new(NULL);
    akin_submission submission = {.name = "a", .files = file, .file_count = 1};
    program p;
    const node *normal_form = program_read(&p, reader, &submission);
    for (size_t i = 0; i < p.tokens.count; i++)
        g_assert(p.tokens.at[i].start <= p.tokens.at[i].end && p.tokens.at[i].end <= file->length);
    for (size_t i = 0; i < p.steps.count; i++) g_assert(p.steps.at[i].token < p.tokens.count);
    sightings found = sight_program(&p, normal_form);
    for (size_t i = 0; i < found.count; i++) g_assert(found.at[i].token < p.tokens.count);
    g_free(bag_from(&found));
    program_clear(&p);
}

static void read_functions(const akin_file *file) {
    static syntax_reader *reader;
    if (!reader) reader = syntax_reader_new_abridging();
    pool nodes = {0};
    syntax read = syntax_read(reader, file, &nodes, 0);
    for (function_scope scope = FUNCTIONS_OUTERMOST; scope <= FUNCTIONS_NESTED; scope++) {
        function_list functions = functions_in(file, &read, scope);
        for (size_t i = 0; i < functions.count; i++) {
            const function_span *f = &functions.at[i];
            g_assert(f->start <= f->end && f->end <= file->length);
            g_assert(f->doc_start <= f->doc_end && f->doc_end <= file->length);
            g_assert(f->name_start <= f->name_end && f->name_end <= file->length);
            g_assert(f->first_token <= f->last_token && f->last_token < read.token_count);
        }
        g_free(functions.at);
    }
    pool_clear(&nodes);
}

static void read_statements(const akin_file *file) {
    source s = source_read(file, file->path);
    for (uint32_t i = 0; i < s.count; i++)
        g_assert(s.starts[i] <= source_end(&s, i) && source_end(&s, i) <= file->length);
    source_clear(&s);
}

bool fuzz(const char *kind, const char *bytes, size_t length) {
    const akin_language *lang = language_named(kind);
    g_autoptr(GString) decoded = g_string_new_len(bytes, (gssize)length);
    if (!lang || decode_text(decoded)) return lang;
    /* A GString has room to spare, which would hide a read past the end. */
    g_autofree char *text = g_strdup(decoded->str);
    akin_file file = {"a", lang, text, decoded->len, .own_path = "a"};
    inspect_file(&file);
    /* Parsing is most of the cost, so an input is parsed in only one of the two ways. */
    (length % 4 ? read_as_program : read_functions)(&file);
    read_statements(&file);
    return true;
}

/* A language's own file has all that its lexer looks for. */
void write_seeds(void) {
    for (size_t i = 0; akin_language_at(i); i++) {
        const char *name = akin_language_at(i)->name;
        g_autofree char *own = g_strdup_printf(FIXTURE("languages/%s.ini"), name);
        g_autofree char *tests = g_strdup_printf(FIXTURE("tests/languages/%s.txt"), name);
        if (g_file_test(tests, G_FILE_TEST_EXISTS))
            seed_sections(name, tests);
        else
            seed_file(name, own);
    }
    seed_sections(NULL, FIXTURE("fuzz/seeds/source.txt"));
}
