/* The formats of `akin clones`. */
#include "clones_support.h"

#define CLONES "akin clones . --format "
#define RESULT "runs.0.results.0."
#define PLACE "physicalLocation."
#define EDIT_A_COPY                                                                                \
    "sed -e 's/invoice_total/order_total/; s/<= 0/< 1/; s/rate/tax/; /continue/a\\\n"              \
    "        check(line)' a.py >d.py; "

static void rows_are_pairs_best_first(G_GNUC_UNUSED void **state) {
    run(0, EDIT_A_COPY "cp c.py e.py; " CLONES "tsv | cut -f 1,2,4-");
    assert_string_equal(out, "./c.py:1-11\t./e.py:1-11\t1\texact\t2\tfunction\tcode\tfound\n"
                             "./a.py:1-13\t./d.py:1-14\t1\tedited\t1\tfunction\tcode\tfound\n");
    run(0, CLONES "csv --top 1");
    assert_string_equal(out, "a,b,score,flagged,kind,class,unit,part,status\n"
                             "./c.py:1-11,./e.py:1-11,1.000000,1,exact,2,function,code,found\n");
}

static void json_has_the_whole_result(G_GNUC_UNUSED void **state) {
    run(0, "cat b.py a.py >d.py; rm b.py; " CLONES "json");
    g_autoptr(json_t) report = printed_json();
    assert_number_at(report, "summary.duplicated_lines", 26);
    assert_size_at(report, "classes", 1);
    assert_text_at(report, "classes.0.clones.1.function", "invoice_total");
    assert_number_at(report, "classes.0.clones.1.first_line", 13);
    assert_size_at(report, "files", 3);
}

static void side_by_side_marks_what_differs(G_GNUC_UNUSED void **state) {
    run(0, EDIT_A_COPY CLONES
        "side-by-side | sed -n 's/^\\([~!<>]\\) .* | *\\([0-9]*\\) .*/\\1\\2/p' | xargs");
    assert_string_equal(out, "~1 !4 >6 ~9\n");
}

static void sarif_has_what_github_needs(G_GNUC_UNUSED void **state) {
    run(0, "git init -q; mkdir 'my src'; mv a.py 'my src'; cd 'my src'; cp a.py '[é].py'; " CLONES
           "sarif");
    g_autoptr(json_t) log = printed_json();
    assert_text_at(log, "version", "2.1.0");
    assert_size_at(log, "runs.0.results", 2);
    assert_text_at(log, "runs.0.tool.driver.rules.0.id", "exact-clone");
    assert_text_at(log, RESULT "ruleId", "exact-clone");
    assert_text_at(log, RESULT "locations.0." PLACE "artifactLocation.uri",
                   "my%20src/%5B%C3%A9%5D.py");
    assert_number_at(log, RESULT "locations.0." PLACE "region.endLine", 13);
    assert_number_at(log, RESULT "locations.0." PLACE "region.endColumn", 25);
    assert_number_at(log, RESULT "relatedLocations.0.id", 1);
    assert_contains(json_string_value(json_at(log, RESULT "message.text")), "[my%20src/a.py:1](1)");
    json_at(log, RESULT "partialFingerprints.primaryLocationLineHash");
}

#define FINGERPRINTS CLONES "gitlab | grep -o '\"fingerprint[^,]*' | sort -u"

static void fingerprints_are_distinct_and_ignore_lines(G_GNUC_UNUSED void **state) {
    run(0, "cat a.py a.py >d.py; " FINGERPRINTS " | wc -l");
    assert_string_equal(out, "3\n");
    assert_same_output(FINGERPRINTS, "sed -i '1i\\\n# Moved.' a.py d.py; " FINGERPRINTS);
    run(0, "akin clones . -o gl-code-quality-report.json >&2; cat gl-*");
    g_autoptr(json_t) items = printed_json();
    assert_text_at(items, "0.location.path", "a.py");
    assert_number_at(items, "0.location.lines.begin", 2);
    assert_text_at(items, "0.severity", "minor");
}

static void peers_formats_count_as_the_peers_do(G_GNUC_UNUSED void **state) {
    run(0, "cp a.py d.py; " CLONES "jscpd");
    g_autoptr(json_t) report = printed_json();
    g_autofree char *text = get_text("a.py");
    assert_text_at(report, "duplicates.0.fragment", g_strchomp(text));
    assert_text_at(report, "duplicates.0.secondFile.name", "d.py");
    assert_number_at(report, "duplicates.0.firstFile.startLoc.column", 0);
    assert_number_at(report, "duplicates.0.firstFile.endLoc.column", 24);
    assert_number_at(report, "duplicates.0.firstFile.endLoc.position", strlen(text));
    assert_number_at(report, "statistics.formats.python.sources", 4);
    assert_number_at(report, "statistics.total.clones", 1);
    run(0, CLONES "cpd");
    assert_contains(out,
                    "<file path=\"d.py\" line=\"1\" endline=\"13\" column=\"1\" endcolumn=\"25\"");
    run(0, CLONES "editor");
    assert_contains(out, "./d.py:1:1: warning: This function has 1 exact copy, at ./a.py:1. ");
}

static void every_format_can_be_empty(G_GNUC_UNUSED void **state) {
    run(0, CLONES "gitlab; " CLONES "tsv; " CLONES "editor");
    assert_string_equal(out, "[]\n");
    run(0, CLONES "sarif");
    g_autoptr(json_t) log = printed_json();
    assert_size_at(log, "runs.0.results", 0);
    run(0, CLONES "jscpd");
    json_decref(printed_json());
}

static void a_large_class_stays_small(G_GNUC_UNUSED void **state) {
    run(0, "for i in $(seq 299); do cp a.py $i.py; done; for f in tsv editor; do " CLONES
           "$f | wc -l; done; " CLONES "tsv --all | sort -u | wc -l");
    assert_string_equal(out, "299\n300\n44850\n");
    run(0, CLONES "table");
    assert_contains(out, "\n   and 295 more\n");
    run(0, CLONES "sarif");
    g_autoptr(json_t) log = printed_json();
    assert_size_at(log, "runs.0.results", 50);
    assert_size_at(log, RESULT "relatedLocations", 3);
    assert_contains(errors, "left out 250 alerts");
}

static void odd_names_and_text_break_no_format(G_GNUC_UNUSED void **state) {
    g_autofree char *function = get_text("a.py");
    g_autoptr(GString) text = g_string_new(function);
    g_string_replace(text, "total %s", "a]]>b \f \033[2J \xef\xbf\xbf \xc2\x9b ``` @ </b>", 1);
    *strchr(text->str, '@') = '\0';
    const char *names[] = {"=cmd|\"x\",y.py", "tab\there\nand.py", "`<img src=x>`&]]>.py",
                           "\033[2J\xff\xef\xbf\xbe.py"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) put_bytes(names[i], text->str, text->len);
    run(0, "rm a.py b.py c.py");

    const char *formats[] = {"json", "sarif", "gitlab", "jscpd",    "cpd",         "table",
                             "tsv",  "csv",   "editor", "markdown", "side-by-side"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *command = g_strconcat("akin clones * --format ", formats[i], NULL);
        run(0, command);
        assert_true(g_utf8_validate(out, -1, NULL));
        assert_false(g_regex_match_simple("[^\\P{Cc}\\t\\n]", out, 0, 0));
        assert_contains(out, "cmd");
        if (i < 4) json_decref(printed_json());
    }
    run(0, CLONES "cpd");
    assert_lacks(out, "\xef\xbf\xbf");
    assert_lacks(out, "\xef\xbf\xbe");
    assert_contains(out, "a]]]]><![CDATA[>b");
    const GMarkupParser parser = {0};
    g_autoptr(GMarkupParseContext) xml = g_markup_parse_context_new(&parser, 0, NULL, NULL);
    assert_true(g_markup_parse_context_parse(xml, out, -1, NULL) &&
                g_markup_parse_context_end_parse(xml, NULL));
    run(0, CLONES "tsv | awk -F '\\t' '{print NF}' | xargs");
    assert_string_equal(out, "9 9 9 9 9 9\n");
    run(0, "akin clones * --format csv");
    assert_contains(out, "\n\"'=cmd|\"\"x\"\",y.py:1-13\",");
    run(0, CLONES "markdown");
    assert_contains(out, "\n- `` `<img src=x>`&]]>.py:1-13 `` `invoice_total`\n");
}

static const struct CMUnitTest tests[] = {
    project_test(rows_are_pairs_best_first),
    project_test(json_has_the_whole_result),
    project_test(side_by_side_marks_what_differs),
    project_test(sarif_has_what_github_needs),
    project_test(fingerprints_are_distinct_and_ignore_lines),
    project_test(peers_formats_count_as_the_peers_do),
    project_test(every_format_can_be_empty),
    project_test(a_large_class_stays_small),
    project_test(odd_names_and_text_break_no_format),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
