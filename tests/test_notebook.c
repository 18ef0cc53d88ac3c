/* Notebooks are their code cells. */
#include "reading.h"

/* Single quotes stand for double ones. */
static void put_json(const char *path, const char *json) {
    g_autofree char *text = g_strdelimit(g_strdup(json), "'", '"');
    put_text(path, text);
}

#define NOTEBOOK(cells, metadata)                                                                  \
    "{'cells': [" cells "], 'metadata': {" metadata "}, 'nbformat': 4}"
#define CELL(source)                                                                               \
    "{'cell_type': 'code', 'outputs': [{'text': ['y = \\'NaN'], 'z': [NaN, -Infinity]}], "         \
    "'source': " source "}"

static void only_code_is_compared_and_each_line_knows_its_cell(G_GNUC_UNUSED void **state) {
    put_json(
        "a.ipynb",
        NOTEBOOK(
            "{'cell_type': 'markdown', 'source': ['# Task']}," CELL(
                "['%matplotlib inline\\n', '!pip install x\\r\\n', 'a = (7\\n', '  % 2\\n', '  != "
                "1)']") "," CELL("[]") "," CELL("'%%bash\\nls -l'") "," CELL("'%%time\\nif a:\\n   "
                                                                             " %time b = 2\\n'"),
            ""));
    g_autoptr(akin_collection) collection = READ(PATH("a.ipynb"));
    const akin_file *file = only_file(collection);
    assert_string_equal(file->language->name, "python");
    assert_string_equal(file->text, "\n\na = (7\n  % 2\n  != 1)\n\n\n\nif a:\n    b = 2\n");
    static const uint32_t places[][3] = {{1, 2, 1}, {5, 2, 5}, {6, 4, 1}, {8, 5, 1}, {10, 5, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        assert_int_equal(akin_file_cell(file, places[i][0]).cell, places[i][1]);
        assert_int_equal(akin_file_cell(file, places[i][0]).line, places[i][2]);
    }
}

static void the_kernel_tells_the_language_under_any_name(G_GNUC_UNUSED void **state) {
    static const char *const cases[][3] = {
        {"a.ipynb", NOTEBOOK(CELL("'x'"), "'language_info': {'name': 'R'}"), "r"},
        {"b.py", NOTEBOOK(CELL("'x'"), "'kernelspec': {'language': 'C++17'}"), "cpp"},
        {"c.txt", NOTEBOOK(CELL("'x'"), "'kernelspec': {'name': 'julia-1.9'}"), "julia"},
        {"d.ipynb.txt", NOTEBOOK(CELL("'x'"), "'kernelspec': {'name': 'my-env'}"), "python"},
        {"e.ipynb", "{'worksheets': [{'cells': [{'cell_type': 'code', 'input': ['x']}]}]}",
         "python"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put_json(cases[i][0], cases[i][1]);
        g_autoptr(akin_collection) collection = READ(PATH(cases[i][0]));
        assert_string_equal(only_file(collection)->language->name, cases[i][2]);
        assert_string_equal(only_file(collection)->text, "x\n");
    }
}

static void one_that_cannot_be_used_is_named(G_GNUC_UNUSED void **state) {
    put_json("c/a.ipynb", "{'cells': [\n<<<<<<< HEAD\n");
    put_json("c/b.ipynb", NOTEBOOK(CELL("'x'"), "'language_info': {'name': 'wolfram'}"));
    put_json("c/c.ipynb", NOTEBOOK(CELL("'%pwd'"), ""));
    put_json("c/d.ipynb", "{}");
    assert_read_with(READ(PATH("c")), "c/a.ipynb:\nc/b.ipynb:\nc/c.ipynb:\nc/d.ipynb:\n- "
                                      "c/a.ipynb: a damaged notebook: line 2: ");
    assert_read_with(READ(PATH("c")),
                     "- c/b.ipynb: unknown language \"wolfram\"\n- c/c.ipynb: empty\n"
                     "- c/d.ipynb: not a notebook: it has no cells\n");
}

static void outputs_do_not_count_towards_the_limit(G_GNUC_UNUSED void **state) {
    g_autofree char *picture = g_strnfill(9 << 20, 'A');
    g_autofree char *json = g_strdup_printf(NOTEBOOK(CELL("'x'"), "'picture': '%s'"), picture);
    put_json("a.ipynb", json);
    g_autoptr(akin_collection) collection = READ(PATH("a.ipynb"));
    assert_string_equal(only_file(collection)->text, "x\n");
}

static const struct CMUnitTest tests[] = {
    scratch_test(only_code_is_compared_and_each_line_knows_its_cell),
    scratch_test(the_kernel_tells_the_language_under_any_name),
    scratch_test(one_that_cannot_be_used_is_named),
    scratch_test(outputs_do_not_count_towards_the_limit),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
