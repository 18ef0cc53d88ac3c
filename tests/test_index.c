/* Keeping an index: what is stored, what is refused, and what survives. */
#include "compare/meaning/model.h"
#include "input/store/store.h"
#include "shell.h"
#include "tools/index/post_body.h"

#include <akin/index.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void put_programs(const char *folder, uint32_t first, uint32_t count) {
    for (uint32_t seed = first; seed < first + count; seed++) {
        g_autofree char *path = g_strdup_printf("%s/%u.py", folder, seed);
        g_autofree char *code = random_program(seed, 4);
        put_text(path, code);
    }
}

static int64_t ask_sql(const char *path, const char *sql) {
    store s;
    store_open(&s, path, false);
    int64_t number = store_do(&s, sql, NULL);
    assert_int_equal(store_close(&s, NULL), AKIN_OK);
    return number;
}

static int64_t submissions_in(const char *path) {
    assert_int_equal(ask_sql(path, "SELECT count(*) FROM entries"),
                     ask_sql(path, "SELECT sum(live) FROM blocks"));
    return ask_sql(path, "SELECT count(*) FROM submissions");
}

static void an_index_stands_for_its_files(void **state) {
    (void)state;
    run(0, "mkdir past && mv submissions/student-0[1-6] past && akin index add i past");
    const char *commands[][2] = {
        {"akin check submissions --base starter --all --format tsv", "--against"},
        {"akin clones submissions --format tsv --no-cache", "--index"},
        {"akin clones submissions --unit file --all --format tsv", "--index"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *files =
            g_strdup_printf("%s %s past", commands[i][0], i ? "" : "--against");
        g_autofree char *stored = g_strdup_printf("%s %s i", commands[i][0], commands[i][1]);
        assert_same_output(files, stored);
        assert_contains(out, "past/student-0");
    }
    run(0, "rm -r past && akin check submissions --against i --top 200 --format tsv");
    assert_contains(out, "past/student-03");
}

static void nothing_is_paired_with_its_stored_self(void **state) {
    (void)state;
    run(0, "akin index add i \"$PWD/submissions\"");
    assert_same_output("akin check submissions --format tsv",
                       "akin check submissions --against i --format tsv");
    assert_same_output("akin clones submissions --no-cache --format tsv",
                       "akin clones submissions --no-cache --index i --format tsv");
}

static void a_reused_folder_hides_no_past_work(void **state) {
    (void)state;
    put_programs("c", 0, 8);
    run(0, "akin index add i c && cp c/0.py old");
    put_programs("d", 8, 1);
    run(0, "mv d/8.py c/0.py && cp old c/new.py && echo 'x = 1' >> c/1.py");
    run(0, "akin check c --against i --all --format tsv | cut -f1,2,4");
    assert_contains(out, "c/0.py (i)\tc/new.py\t1");
    assert_contains(out, "c/1.py (i)\tc/2.py");
    assert_null(strstr(out, "c/1.py\tc/1.py (i)"));
    assert_null(strstr(out, "c/2.py (i)"));
}

static void a_student_is_named_as_in_the_download(void **state) {
    (void)state;
    run(0, "mkdir old new && for n in 1 2 3; do for d in old new; do"
           " cp submissions/student-0$n/maze.py $d/Lab_u${n}_attempt_2020-01-01-10-00-00_m.py;"
           " done; done && akin index add i old");
    assert_same_output("akin check new --against old --all --format tsv",
                       "akin check new --against i --all --format tsv");
    assert_contains(out, "u1 (old)");
}

static void a_stored_person_keeps_their_stand_in(void **state) {
    (void)state;
    run(0, "mkdir -p past/all && mv submissions/student-0[1-6] past/all && akin index add i past");
    run(0, "akin check submissions --against past --anonymise --key k && cp k before");
    run(0, "akin check submissions --against i --anonymise --key k && cmp k before");
    put_text("pairs", "student-03\tstudent-14\n");
    assert_same_output("akin check submissions --against past --pairs pairs --format tsv",
                       "akin check submissions --against i --pairs pairs --format tsv");
    assert_contains(out, "student-03");
}

static void unjudged_references_are_counted(void **state) {
    (void)state;
    run(0, "mkdir past && for n in $(seq 13); do echo \"x = $n\" > past/$n.py; done && "
           "akin index add i past && akin check submissions --against i 2>&1 >/dev/null");
    assert_contains(out, "further reference submissions that were not judged: 3");
}

static void years_under_the_same_names_stay_apart(void **state) {
    (void)state;
    put_programs("one/c", 0, 3);
    put_programs("two/c", 0, 4);
    run(0, "cd one && akin index add ../i c && cd ../two && akin index add ../i c");
    assert_int_equal(submissions_in("i"), 7);
    run(0, "mv two three && cd three && akin index add ../i c && akin index add ../i c");
    assert_int_equal(submissions_in("i"), 7);
    assert_error("akin index remove i c/0.py", "fits 2 submissions");
    run(0, "akin index remove i 3.py && cd three && akin index remove ../i c");
    assert_int_equal(submissions_in("i"), 3);
}

static void a_reader_who_may_not_write_leaves_nothing(void **state) {
    (void)state;
    put_programs("c", 0, 3);
    run(0, "akin index add i c && chmod 777 .");
    assert_int_equal(chmod("i", getuid() ? 0444 : 0644), 0);
    pid_t child = fork();
    if (!child) {
        if (!getuid() && setuid(65534)) _exit(2);
        store s;
        store_open(&s, "i", false);
        int64_t count = store_do(&s, "SELECT count(*) FROM submissions", NULL);
        _exit(store_close(&s, NULL) || count != 3);
    }
    int status;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    run(0, "test ! -e i-wal && test ! -e i-shm");
}

static void a_break_ends_a_line_of_code(void **state) {
    (void)state;
    post_body body = post_body_read("a<br>b<pre><code>// one<br>two();<br/></code></pre>");
    assert_string_equal(body.prose->str, "a b");
    assert_string_equal(body.blocks.at->code->str, "// one\ntwo();\n");
    post_body_clear(&body);
}

static void adding_is_incremental(void **state) {
    (void)state;
    put_programs("a", 0, 3);
    run(0, "akin index add a/i a");
    assert_contains(out, "3 added, 0 replaced, 0 unchanged");
    put_text("a/1.py", "def zebra(n):\n    return n + 1\n");
    put_programs("a", 3, 1);
    run(0, "akin index add a/i a --replace");
    assert_contains(out, "1 added, 1 replaced, 2 unchanged");
    run(0, "akin index add fresh a/*.py");
    assert_same_output("akin search a/i --text 'return zebra' --top 99 --format tsv",
                       "akin search fresh --text 'return zebra' --top 99 --format tsv");

    /* Another year's work under the same names replaces nothing. */
    put_programs("later/a", 0, 1);
    run(0, "cd later && echo 'x = 1' >> a/0.py && akin index add ../a/i a");
    assert_int_equal(submissions_in("a/i"), 5);
    assert_error("akin index add a/i later missing", "missing");
    assert_error("akin index add a/i a/i", "part of the index");
    assert_int_equal(submissions_in("a/i"), 5);
}

static void an_add_loses_no_stored_work(void **state) {
    (void)state;
    const char *inputs[] = {"c", "c.zip"};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        g_autofree char *again = g_strdup_printf(
            "cmake -E tar cf c.zip --format=zip c && akin index add i %s", inputs[i]);
        g_autofree char *renamed =
            g_strdup_printf("mv %s 2%s && akin index add i 2%s", inputs[i], inputs[i], inputs[i]);
        put_programs("c/ann", 0, 2);
        put_programs("c/bob", 2, 2);
        run(0, again);
        run(0, again);
        assert_contains(out, "0 added, 0 replaced, 2 unchanged");
        run(0, "cp i before && mv c/bob/2.py .");
        assert_error(again, "--replace");
        run(0, "cp c/ann/0.py c/bob/2.py");
        assert_error(again, "--replace");
        run(0, "cmp i before");
        run(0, renamed);
        assert_int_equal(submissions_in("i"), 4);
        run(0, "rm -r i 2c*");
    }
    run(0, "akin index add i c && cp 2.py c/bob/1.py && akin index add i \"$PWD/c\"");
    assert_int_equal(ask_sql("i", "SELECT count(*) FROM files"), 5);
}

static void what_git_ignores_is_not_stored(void **state) {
    (void)state;
    put_programs("c", 0, 2);
    put_text("c/secret.py", "password = 'marzipan'\n");
    put_text("c/.gitignore", "secret.py\n");
    run(0, "akin index add i c && git init -q c && akin index add i c && ! grep -q marzipan i");
    assert_contains(errors, "ignored by git");
    assert_int_equal(submissions_in("i"), 2);
    run(0, "akin index add i c --no-gitignore && grep -q marzipan i");
}

static void a_failed_first_add_leaves_nothing(void **state) {
    (void)state;
    put_programs("c", 0, 2);
    assert_error("akin index add i c missing", "missing");
    run(0, "test \"$(ls)\" = c");

    store first, second;
    store_open(&first, "i", true);
    store_begin_writing(&first);
    store_open(&second, "i", true);
    store_unmake(&first);
    store_close(&first, NULL);
    store_close(&second, NULL);
    assert_error("akin index add i missing", "missing");
    run(0, "test -e i");
}

static akin_status add(const char *path) {
    akin_additions counts;
    return akin_index_add(&counts, "i", &(akin_input){.path = path}, 1, NULL,
                          &(akin_options){.jobs = 1}, NULL);
}

/* The child dies, or finds the disk full, when a file would outgrow the limit. */
static void a_kill_or_a_full_disk_loses_nothing(void **state) {
    (void)state;
    put_programs("old", 0, 3);
    put_programs("new", 10, 40);
    assert_int_equal(add("old"), AKIN_OK);
    run(0, "cp i before");
    for (int dies = 0; dies < 2; dies++) {
        int failures = 0;
        for (rlim_t limit = 10000; limit < 900000; limit += limit / 2) {
            run(0, "rm -f i-* && cp before i");
            pid_t child = fork();
            if (!child) {
                signal(SIGXFSZ, dies ? SIG_DFL : SIG_IGN);
                setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
                setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit});
                _exit(add("new"));
            }
            int status;
            waitpid(child, &status, 0);
            int64_t count = submissions_in("i");
            failures += count == 3;
            assert_true(count == (status ? 3 : 43) || (dies && count == 43));
            assert_int_equal(
                ask_sql("i", "SELECT integrity_check = 'ok' FROM pragma_integrity_check"), 1);
        }
        assert_in_range(failures, 3, 11);
    }
}

static size_t count_hits(akin_index *index) {
    akin_hits *hits;
    akin_query query = {.text = "return", .top = 1000};
    assert_int_equal(akin_index_search(&hits, index, &query, NULL, NULL), AKIN_OK);
    size_t count = hits->count;
    akin_hits_free(hits);
    return count;
}

static void readers_work_during_a_write(void **state) {
    (void)state;
    put_programs("old", 0, 3);
    put_programs("new", 10, 3);
    run(0, "akin index add i old");
    store writer;
    store_open(&writer, "i", false);
    store_begin_writing(&writer);
    store_do(&writer, "DELETE FROM blocks", NULL);
    assert_int_equal(sqlite3_db_cacheflush(writer.db), SQLITE_OK);
    run(0, "akin search i --code old/1.py --top 1 --format tsv");
    assert_contains(out, "\told/1.py:");
    store_close(&writer, NULL);

    akin_index *reader;
    assert_int_equal(akin_index_open(&reader, "i", NULL, NULL), AKIN_OK);
    size_t before = count_hits(reader);
    run(0, "akin index add i new");
    assert_int_equal(count_hits(reader), before);
    akin_index_close(reader);
    assert_int_equal(submissions_in("i"), 6);
}

static void removing_erases(void **state) {
    (void)state;
    put_programs("c", 0, 30);
    run(0, "akin index add without c");
    put_text("c/quentin/a.py",
             "def xylophone():\n    '''Earlier draft.'''\n    return 'xylophone'\n");
    run(0, "akin index add i c");
    /* While another program has it open, the log stays. */
    store other;
    store_open(&other, "i", false);
    put_text("c/quentin/a.py", "def marzipan():\n    '''Sweet marzipan.'''\n    return 1\n");
    run(0, "akin index add i c --replace && grep -q marzipan i-wal");
    assert_error("akin index remove i c/quentin nobody", "no submission \"nobody\"");
    run(0, "akin index remove i c/quentin/");
    assert_contains(out, "1 removed");
    run(1, "test -e i-wal && cat i i-* | grep -qi -e marzipan -e xylophone -e quentin");
    store_close(&other, NULL);
    const char *sums[] = {"SELECT count(*) FROM entries", "SELECT sum(live) FROM blocks",
                          "SELECT sum(id) FROM words", "SELECT sum(length(postings)) FROM words",
                          "SELECT length(replace(hex(briefs), '0', '')) FROM blocks"};
    for (size_t i = 0; i < G_N_ELEMENTS(sums); i++)
        assert_int_equal(ask_sql("i", sums[i]), ask_sql("without", sums[i]));
    run(0, "akin index remove i c && akin search i --text anything");
    assert_contains(out, "Nothing was found");
}

static void an_index_outlives_its_model(void **state) {
    (void)state;
    model m;
    assert_int_equal(model_open(&m, AKIN_TESTS_DIR "/../models/default.model", NULL), AKIN_OK);
    model_header header = *m.header;
    header.count = 0;
    g_autofree uint32_t *buckets = buckets_for(NULL, 0);
    model blank = {&header, {buckets, m.index.keys}, .rows = m.rows};
    assert_int_equal(model_write(&blank, "blank", NULL), AKIN_OK);
    model_close(&m);

    put_programs("c", 0, 5);
    run(0, "akin index add i c --model blank && akin index add fresh c && rm -r c");
    run(0, "akin search i --text 'add numbers' --format tsv --model blank");
    g_autofree char *before = g_strdup(out);
    assert_same_output("akin search i --text 'add numbers' --format tsv",
                       "akin search fresh --text 'add numbers' --format tsv");
    assert_string_not_equal(out, before);
}

static void assert_refused(const char *cause) {
    run(0, "cp i copy");
    const char *commands[] = {"akin index add i c", "akin index remove i c", "akin index info i",
                              "akin search i --text sort"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) assert_error(commands[i], cause);
    run(0, "cmp i copy && test ! -e i-wal && rm i");
}

static void other_files_are_refused_untouched(void **state) {
    (void)state;
    put_programs("c", 0, 3);
    run(0, "akin index add good c && cp c/0.py i");
    assert_refused("not an index");
    run(0, "cp good i");
    ask_sql("i", "PRAGMA application_id = 7");
    assert_error("akin check c --against i", "not an index");
    assert_refused("not an index");
    run(0, "cp good i");
    ask_sql("i", "PRAGMA user_version = 2");
    assert_refused("newer akin");
    run(0, "head -c 50000 good > i");
    assert_refused("damaged");
    run(0, "cp good i && dd if=/dev/zero of=i bs=16384 seek=1 count=9 conv=notrunc");
    assert_refused("damaged");
    run(0, "cp good i");
    ask_sql("i", "UPDATE blocks SET id = 9223372036854775807");
    assert_error("echo 'x = 1' > new.py && akin index add i new.py", "damaged");
    run(0, "cp good i");
    ask_sql("i", "UPDATE files SET code = replace(code, char(10), char(13))");
    assert_error("akin search i --text 'a value'", "damaged");
    ask_sql("good", "UPDATE files SET code = code || ' '");
    assert_error("akin check c --against good", "damaged");
    run(0, "cp good i.akin && dd if=/dev/zero of=i.akin bs=100 count=1 conv=notrunc");
    assert_error("akin check c --against i.akin", "not an index");
    assert_error("akin search missing --text sort", "No such file");
}

static void format_one_is_still_read(void **state) {
    (void)state;
    run(0, "gzip -dc " AKIN_TESTS_DIR "/index/format-1.akin.gz > i");
    run(0, "akin search i --text 'greatest common divisor' --top 1");
    assert_contains(out, "Link: https://example.org/gcd");
    run(0, "akin index info i --format json");
    assert_contains(out, "\"submissions\": 4");
    put_programs("c", 0, 1);
    run(0, "akin index add i c && akin index remove i gcd");
    assert_int_equal(submissions_in("i"), 4);
}

static void dumps_are_read_however_they_come(void **state) {
    (void)state;
    run(0,
        "cp " AKIN_TESTS_DIR "/index/Posts.xml . && akin index add i Posts.xml --site example.com");
    assert_contains(errors, "2 snippets");
    run(0, "akin search i --text 'larger of two' --format json");
    g_autofree char *expected = g_strdup(out);
    const char *parts[] = {"\"code\": \"var m = a > b && c ? a : b;\\n\"",
                           "\"lang\": \"csharp\"",
                           "\"lang\": \"python\"",
                           "\"tags\": \"math c#\"",
                           "\"text\": \"Is a < b? Caf\\u00E9.\"",
                           "https://example.com/questions/1#2",
                           "https://example.com/users/8",
                           "CC BY-SA 2.5",
                           "CC BY-SA 4.0"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) assert_contains(out, parts[i]);
    const char *ways[] = {
        "cat Posts.xml | akin index add j - --site example.com",
        "gzip -c Posts.xml > example.com-Posts.xml.gz && akin index add j *.gz",
        "cmake -E tar cf example.com.7z --format=7zip Posts.xml && akin index add j *.7z",
        "iconv -f utf-8 -t utf-16 Posts.xml | akin index add j - --site example.com",
        "sed 's/&lt;math[^\"]*/|math|c#|/' Posts.xml | akin index add j - --site example.com",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        run(0, ways[i]);
        run(0, "akin search j --text 'larger of two' --format json && rm j");
        assert_string_equal(out, expected);
    }
    run(0, "akin index add j Posts.xml --min-score 0");
    assert_contains(out, "3 added");
    /* Two unnamed sites have the same ids. */
    run(0, "sed s/larger/lesser/ Posts.xml | akin index add j -");
    assert_contains(out, "2 added, 0 replaced");
    run(0, "akin search j --text lesser");
    assert_contains(out, "Link: /questions/1#2");
    run(0, "sed 's|?:|https://stackoverflow.com/questions/7|' Posts.xml | akin index add j -");
    assert_contains(errors, "snippets of stackoverflow.com");
    assert_error("head -n 6 Posts.xml | akin index add i -", "nothing was added");
    assert_error("echo '<users><row/></users>' | akin index add i -", "<posts>");
    assert_int_equal(submissions_in("i"), 2);
}

static void a_post_comes_with_its_credit(void **state) {
    (void)state;
    put_programs("c", 0, 6);
    g_autofree char *code = get_text("c/0.py"), *html = g_markup_escape_text(code, -1);
    g_autofree char *xml = g_markup_escape_text(html, -1);
    g_autoptr(GString) body = g_string_new(xml);
    g_string_replace(body, "\n", "&#10;", 0);
    g_autofree char *posts = g_strdup_printf(
        "<posts><row Id='1' PostTypeId='1' Title='A' Tags='|python|' Body='B'/>"
        "<row Id='2' PostTypeId='2' ParentId='1' Score='9' OwnerDisplayName='Sample User' "
        "ContentLicense='CC BY-SA 4.0' Body='&lt;pre&gt;%s&lt;/pre&gt;'/></posts>",
        body->str);
    put_text("Posts.xml", posts);
    run(0, "akin index add i Posts.xml --site example.com");
    const char *verbs[] = {"check c --against i", "clones c --no-cache --index i",
                           "clones c --unit file --index i"};
    const char *ways[] = {"", "--format side-by-side", "--format json",
                          "--report r.html >/dev/null; cat r.html"};
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(ways); j++) {
            g_autofree char *command = g_strdup_printf("akin %s %s", verbs[i], ways[j]);
            run(0, command);
            assert_contains(out, "https://example.com/questions/1#2");
            assert_contains(out, "Sample User");
            assert_contains(out, "CC BY-SA 4.0");
        }
    }
}

static const struct CMUnitTest tests[] = {
    course_test(an_index_stands_for_its_files),
    course_test(unjudged_references_are_counted),
    course_test(a_stored_person_keeps_their_stand_in),
    course_test(a_student_is_named_as_in_the_download),
    course_test(nothing_is_paired_with_its_stored_self),
    scratch_test(a_reused_folder_hides_no_past_work),
    scratch_test(years_under_the_same_names_stay_apart),
    scratch_test(a_reader_who_may_not_write_leaves_nothing),
    scratch_test(a_break_ends_a_line_of_code),
    scratch_test(adding_is_incremental),
    scratch_test(an_add_loses_no_stored_work),
    scratch_test(what_git_ignores_is_not_stored),
    scratch_test(a_failed_first_add_leaves_nothing),
    scratch_test(a_kill_or_a_full_disk_loses_nothing),
    scratch_test(readers_work_during_a_write),
    scratch_test(removing_erases),
    scratch_test(an_index_outlives_its_model),
    scratch_test(other_files_are_refused_untouched),
    scratch_test(a_post_comes_with_its_credit),
    scratch_test(format_one_is_still_read),
    scratch_test(dumps_are_read_however_they_come),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
