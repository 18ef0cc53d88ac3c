/* What one submission is in a download, and whose. The students are samples. */
#include "reading.h"

/* The same whether it is unpacked, zipped, or zipped under wrappers. */
static void assert_download(const char *folder, const char *expected, const char *sentence) {
    g_autofree char *inner = g_strdup_printf("wrap/term/%s.zip", folder);
    g_autofree char *zip = g_strdup_printf("%s.zip", folder);
    pack(zip, folder);
    pack(inner, folder);
    pack("outer.tar", "wrap");
    for (const char *const *path = WORDS(folder, zip, "outer.tar"); *path; path++) {
        g_autoptr(akin_collection) collection = READ(PATH(*path));
        assert_people(collection, expected);
        assert_explained(collection, sentence);
    }
}

static void moodle_is_grouped_by_participant(G_GNUC_UNUSED void **state) {
    put_files("d", WORDS("Zoë Sample_11_assignsubmission_file_/a.py",
                         "Zoë Sample_11_assignsubmission_file_/lib/b.py",
                         "Zoë Sample_11_assignsubmission_onlinetext_/onlinetext.html",
                         "Wei Test_12_assignsubmission_file_a.py",
                         "Wei Test_12_assignsubmission_file_x_99_assignsubmission_file_b.py",
                         "Typed Only_14_assignsubmission_onlinetext/onlinetext.html",
                         "Default group_assignsubmission_file/a.py"));
    put_archive("d/Wei Test_13_assignsubmission_file/work.zip", WORDS("a.py"));
    assert_download("d",
                    "Default group|Default group|Default group|||1\n"
                    "Typed Only|Typed Only|Typed Only|||0\n"
                    "Wei Test (12)|Wei Test (12)|Wei Test|||2\n"
                    "Wei Test (13)|Wei Test (13)|Wei Test|||1\n"
                    "Zoë Sample|Zoë Sample|Zoë Sample|||2\n",
                    "5 submissions, read as a Moodle download");
}

static void canvas_is_grouped_by_user(G_GNUC_UNUSED void **state) {
    put_files("d",
              WORDS("sampleann_101_5001_a.py", "sampleann_101_5002_part_2_333_b-1.py",
                    "testbob_LATE_102_5003_a.py.txt", "testbob_103_5004_a.py",
                    "testbob_103_5005_jquery.min.js",
                    "testbob_103_5006_x_1_assignsubmission_file_.txt", "typistcy_104_text.html"));
    assert_download("d",
                    "sampleann|101|sampleann|||2\n"
                    "testbob (102)|102|testbob|late||1\n"
                    "testbob (103)|103|testbob|||1\n"
                    "typistcy|104|typistcy|||0\n",
                    "read as a Canvas download");
    assert_read_with(
        READ({.path = "d", .include = WORDS("a.py")}),
        "sampleann: d/sampleann_101_5001_a.py\ntestbob (102): d/testbob_LATE_102_5003_a.py.txt\n");
    put_files("anon",
              WORDS("anon_a1B2c_7001_a.py", "LATE_anon_12345_7002_a.py", "anon_a1B2c_7003_b.py"));
    g_autoptr(akin_collection) anonymous = READ(PATH("anon"));
    assert_people(anonymous, "12345|12345||late||1\na1B2c|a1B2c||||2\n");
}

static void a_file_also_has_the_path_that_its_author_gave_it(G_GNUC_UNUSED void **state) {
    put_files("d", WORDS("ann_1_501_a.py", "bob_2_503_a.py", "plain/src/p.py"));
    put_archive("d/ann_1_502_w.zip", WORDS("src/b.py"));
    g_autoptr(akin_collection) collection = READ(PATH("d"));
    size_t count;
    const akin_submission *s = akin_collection_submissions(collection, &count);
    assert_string_equal(s[0].path, "d/ann_1_50");
    assert_string_equal(s[0].files[0].own_path, "a.py");
    assert_string_equal(s[0].files[1].own_path, "w.zip/src/b.py");
    assert_string_equal(s[2].path, "d/plain");
    assert_string_equal(s[2].files[0].own_path, "src/p.py");
}

static void ordinary_names_are_not_taken_for_canvas(G_GNUC_UNUSED void **state) {
    put_files("a", WORDS("lab_2_2024_ann.py", "lab_2_2024_bob.py"));
    put_files("b", WORDS("hw_1_1001_ann.py", "hw_1_1002_bob.py"));
    put_files("c", WORDS("ann_1_1001_x.py", "bob_1_1002_x.py", "cy_2_1003_x.py"));
    put_files("d", WORDS("s_1_1001_x.py", "s_2_1002_x.py", "s_3_1003_x.py"));
    for (const char *const *folder = WORDS("a", "b", "c", "d"); *folder; folder++) {
        g_autoptr(akin_collection) collection = READ(PATH(*folder));
        assert_explained(collection, "one for each file, folder or archive in it");
    }
    g_autoptr(akin_collection) insisted = READ({.path = "b", .submissions = "canvas"});
    assert_people(insisted, "hw|1|hw|||2\n");
}

static void blackboard_attempts_are_apart_and_never_paired(G_GNUC_UNUSED void **state) {
    put_files("d", WORDS("Lab_1 x_a_smith_attempt_2024-09-24-21-26-05_a.py",
                         "Lab_1 x_a_smith_attempt_2024-09-24-21-30-00_b.py",
                         "Lab_1 x_a_smith_attempt_2024-09-25-08-00-00_a.py",
                         "Lab_1 x_b_smith_attempt_2024-09-23-10-00-00_a.py"));
    put_text("d/Lab_1 x_a_smith_attempt_2024-09-24-21-26-05.txt", "Name: Ann Smith (a_smith)\r\n");
    put_text("d/Lab_1 x_cy_attempt_2024-09-20-00-00-00.txt", "Naam: Cy Test (cy)\nNo files.\n");
    assert_download("d",
                    "Ann Smith|a_smith|Ann Smith||2024-09-24T21:30:00|2\n"
                    "Ann Smith (attempt 2)|a_smith|Ann Smith||2024-09-25T08:00:00|1\n"
                    "Cy Test|cy|Cy Test||2024-09-20T00:00:00|0\n"
                    "b_smith|b_smith|||2024-09-23T10:00:00|1\n",
                    "4 submissions by 3 students, read as a Blackboard download");
    g_autoptr(akin_collection) collection = READ(PATH("d"));
    assert_false(akin_may_pair(collection, 0, 1));
    assert_true(akin_may_pair(collection, 1, 3));
}

static void brightspace_uploads_join_unless_they_repeat(G_GNUC_UNUSED void **state) {
    put_files("d", WORDS("71-900 - Ann Sample - Sep 24, 2024 926 PM - a - final.py",
                         "71-900 - Ann Sample - Sep 24, 2024 1003 PM - b.py",
                         "72-900 - Bob Van-Test - Sep 9, 2024 1205 AM/a.py",
                         "72-900 - Bob Van-Test - Oct 1, 2024 101 PM/a.py", "index.html"));
    put_archive("d/73-900 - Cy Test - 2 October 2024 9_05 AM - v1.zip", WORDS("a.py"));
    put_archive("d/73-900 - Cy Test - 3 October 2024 9_05 AM - v2.zip", WORDS("a.py"));
    assert_download("d",
                    "Ann Sample|71|Ann Sample||2024-09-24T22:03:00|2\n"
                    "Bob Van-Test|72|Bob Van-Test||2024-09-09T00:05:00|1\n"
                    "Bob Van-Test (attempt 2)|72|Bob Van-Test||2024-10-01T13:01:00|1\n"
                    "Cy Test|73|Cy Test||2024-10-02T09:05:00|1\n"
                    "Cy Test (attempt 2)|73|Cy Test||2024-10-03T09:05:00|1\n",
                    "read as a Brightspace download");
}

static void gradescope_names_come_from_its_list(G_GNUC_UNUSED void **state) {
    put_files("d/assignment_5_export", WORDS("submission_1/a.py", "submission_2/a.py"));
    const char *list = "d/assignment_5_export/submission_metadata.yml";
    put_text(list, "---\nsubmission_1:\n  :submitters:\n  - :name: Ann Sample\n    :sid: '007'\n"
                   "  :created_at: 2024-09-24 21:26:05.123456000 Z\n"
                   "submission_2:\n  :submitters:\n  - :name: Bob Test\n    :sid: '8'\n"
                   "  - :name: Cy Test\n    :sid:\n    :email: cy@example.org\n");
    assert_download("d",
                    "Ann Sample|007|Ann Sample||2024-09-24T21:26:05Z|1\n"
                    "Bob Test & Cy Test|8 & cy@example.org|Bob Test & Cy Test|||1\n",
                    "read as a Gradescope export");
    put_text(list, "submission_1: [\n");
    assert_read_with(READ(PATH("d")), "submission_2/a.py\n- d/assignment_5_export/"
                                      "submission_metadata.yml: no names could be read: line");
    assert_int_equal(remove(list), 0);
    put_text("d/assignment_5_export/submission_metadata.csv",
             "First Name,Last Name,Student ID,Submission ID,Submission Time\n"
             "Ann,Sample,7,1,2024-09-24 21:26:05 -0700\nBob,Test,8,2,\nNo,Work,9,,\n");
    g_autoptr(akin_collection) collection = READ(PATH("d"));
    assert_people(collection, "Ann Sample|7|Ann Sample||2024-09-24T21:26:05-07:00|1\n"
                              "Bob Test|8|Bob Test|||1\n");
}

static void github_classroom_is_named_by_login(G_GNUC_UNUSED void **state) {
    put_files("lab-1-submissions", WORDS("lab-1-ann-s/a.py", "lab-1-ann-s/.git/HEAD",
                                         "lab-1-bob/a.py", "lab-1-bob/.git/HEAD"));
    const char *expected = "ann-s|ann-s||||1\nbob|bob||||1\n";
    assert_download("lab-1-submissions", expected, "read as GitHub Classroom repositories");
    assert_int_equal(rename("lab-1-submissions", "clones"), 0);
    g_autoptr(akin_collection) collection = READ(PATH("clones"));
    assert_people(collection, expected);
}

static void info_csv_gives_names_labels_times_and_the_template(G_GNUC_UNUSED void **state) {
    put_files("d", WORDS("f/1.py", "f/2.py", "f/3.py", "f/4.py", "start.py"));
    const char *lists[] = {
        "filename,id,full_name,labels,created_at,ignored\n"
        "f/1.py,7,\"Sample, Zoë\",A,2024-03-13 09:05:00,\nf/2.py,7,\"Sample, "
        "Zoë\",A,2024-03-04T10:00,\n"
        "f/3.py,8,Bob Test,B,,false\nf/9.py,9,Cy Test,,,\nstart.py,,,,,true\n",
        "\xEF\xBB\xBFsep=;\r\nClass list;;\r\n;;\r\nFileName;ID;Full name;Label;Created "
        "at;Ignored\r\n"
        "f\\1.py;7;Sample, Zoë;A;13/03/2024 09:05;\r\n./f/2.py;7; Sample, Zoë ;A;04/03/2024 "
        "10:00;\r\n"
        "f/3.py;8;Bob Test;B;;FALSE\r\nf/9.py;9;Cy Test\r\nstart.py;;;;;TRUE\r\n;;;;;\r\n"};
    const char *expected =
        "Bob Test|Bob Test (8)|Bob Test|B||1\n"
        "Cy Test|Cy Test (9)|Cy Test|||0\n"
        "Sample, Zoë|Sample, Zoë (7)|Sample, Zoë|A|2024-03-04T10:00:00|1\n"
        "Sample, Zoë (attempt 2)|Sample, Zoë (7)|Sample, Zoë|A|2024-03-13T09:05:00|1\n";
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        put_text("d/info.csv", lists[i]);
        assert_download("d", expected, "4 submissions by 3 students");
        g_autoptr(akin_collection) named = READ(PATH("d/info.csv"));
        assert_people(named, expected);
        assert_read_with(READ(PATH("d")),
                         "+ d/start.py\n- d/f/4.py: not named in info.csv\n- d/f/9.py: not found");
    }
}

static void a_doubtful_date_or_namesake_is_not_guessed(G_GNUC_UNUSED void **state) {
    put_files("d", WORDS("1.py", "2.py", "late.py"));
    put_text("d/info.csv",
             "filename,full_name,created_at\n1.py,Wei Test,03/04/2024\n2.py,Wei Test,\n");
    g_autoptr(akin_collection) collection = READ(PATH("d"));
    assert_people(collection, "Wei Test (1.py)|Wei Test (1.py)|Wei Test|||1\n"
                              "Wei Test (2.py)|Wei Test (2.py)|Wei Test|||1\n"
                              "d/late.py|||||1\n");
    assert_explained(collection, "d/info.csv: line 2: \"03/04/2024\" is not clearly one time");
}

static void reference_work_has_layouts_and_is_never_paired(G_GNUC_UNUSED void **state) {
    put_archive("now.zip",
                WORDS("Ann S_1_assignsubmission_file/a.py", "Bob T_2_assignsubmission_file/a.py"));
    put_archive("past.zip",
                WORDS("Ann S_7_assignsubmission_file/a.py", "Cy T_8_assignsubmission_file/a.py"));
    g_autoptr(akin_collection) c = READ(PATH("now.zip"), AGAINST("past.zip"));
    size_t ann = place_named(c, "Ann S (now.zip)"), old_ann = place_named(c, "Ann S (past.zip)"),
           cy = place_named(c, "Cy T");
    assert_explained(c, "past.zip: 2 reference submissions, read as a Moodle download");
    assert_false(akin_may_pair(c, old_ann, cy));
    assert_true(akin_may_pair(c, ann, cy));
    assert_true(akin_may_pair(c, place_named(c, "Bob T"), old_ann));
}

static void put_moodle(const char *folder, int id, const char *const *names) {
    for (; *names; names++) {
        g_autofree char *path =
            g_strdup_printf("%s/%s_%d_assignsubmission_file/a.py", folder, *names, id++);
        put_text(path, CODE);
    }
}

static bool may_pair(const akin_collection *c, const char *a, const char *b) {
    return akin_may_pair(c, place_named(c, a), place_named(c, b));
}

static void a_name_is_one_student_only_in_one_class(G_GNUC_UNUSED void **state) {
    put_moodle("now", 10, WORDS("Ann", "Bob", "Cy", "Group 1"));
    put_moodle("week", 20, WORDS("Ann", "Bob", "Group 1"));
    put_moodle("past", 30, WORDS("Ann", "Di", "Ed"));
    g_autoptr(akin_collection) term = READ(PATH("now"), AGAINST("week"));
    assert_false(may_pair(term, "Ann (now)", "Ann (week)"));
    assert_true(may_pair(term, "Group 1 (now)", "Group 1 (week)"));
    g_autoptr(akin_collection) years = READ(PATH("now"), AGAINST("past"));
    assert_true(may_pair(years, "Ann (now)", "Ann (past)"));
    assert_explained(years, "past/Ann_30_assignsubmission_file: is compared with work under");
    g_autoptr(akin_collection) sections = READ(PATH("now"), PATH("past"));
    assert_true(may_pair(sections, "Ann (now)", "Ann (past)"));
}

static void late_work_is_known_by_its_id(G_GNUC_UNUSED void **state) {
    put_moodle("all", 10, WORDS("Ann", "Ann", "Bob", "Cy", "Di"));
    put_moodle("late", 11, WORDS("Ann", "Bob"));
    g_autoptr(akin_collection) c = READ(PATH("all"), PATH("late"));
    assert_false(may_pair(c, "Ann", "Ann (11)"));
    assert_true(may_pair(c, "Ann", "Ann (10)"));
    assert_false(may_pair(c, "Bob (all)", "Bob (late)"));
}

static void typed_code_is_compared(G_GNUC_UNUSED void **state) {
    static const char code[] = "def f(n):\n    for i in range(n):\n"
                               "        if i < 3 & n: print('a', len(\"é\"))\n    return n\n";
#define LINES(gap)                                                                                 \
    "def f(n):" gap "&nbsp; &#160; for i in <b>range</b>(n):" gap                                  \
    "\u00A0       if i &lt; 3 &amp; n: print(&#39;a&#x27;, len(&quot;&#233;&quot;))" gap           \
    "    return n"
    static const char *const pages[][2] = {
        {"m/Ann_1_assignsubmission_onlinetext/onlinetext.html",
         "<!DOCTYPE html><html><body><p dir=\"ltr\">" LINES("</p>\r\n<p>") "</p></body></html>"},
        {"c/ann_1_text.html", "<html><head><title>Lab: Ann</title></head>\n<body>\n"
                              "<h1>Lab: Ann</h1>\n<div><pre>" LINES("\n") "</pre></div>"},
        {"p/Lab_ann_attempt_2024-09-24-21-26-05.txt",
         "Name: Ann (ann)\n\nSubmission Field:\n" LINES("\n") "\n\nComments:\nNone.\n"},
        {"b/Lab_ann_attempt_2024-09-24-21-26-05.txt",
         "Name: Ann (ann)\n\nInzending:\n<p>" LINES("<br />") "</p>\n\nComments:\nNone.\n"}};
    put_text("c/bob_2_link.html", "<a href=\"x\">x</a>");
    put_text("m/Bob_2_assignsubmission_onlinetext_onlinetext.html",
             "<p>Sorry (again), it is late.</p>");
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        put_text(pages[i][0], pages[i][1]);
        g_autofree char *folder = g_strndup(pages[i][0], 1);
        g_autoptr(akin_collection) collection = READ(PATH(folder));
        size_t count;
        const akin_submission *ann = akin_collection_submissions(collection, &count);
        assert_int_equal(ann->file_count, 1);
        assert_string_equal(ann->files->text, code);
        assert_string_equal(ann->files->language->name, "python");
        assert_int_equal(akin_collection_losses(collection), 0);
    }
    assert_read_with(READ(PATH("m")), "onlinetext.html: typed text that shows no programming");
    assert_read_with(READ(PATH("c")), "bob_2_link.html: a link, not a file");
}

static void assert_count(akin_collection *taken, size_t expected) {
    size_t count;
    akin_collection_submissions(taken, &count);
    akin_collection_free(taken);
    assert_int_equal(count, expected);
}

static void a_folder_may_hold_several_downloads(G_GNUC_UNUSED void **state) {
    put_moodle("years/2022", 10, WORDS("Ann", "Bob"));
    put_moodle("unpacked", 20, WORDS("Ann", "Cy"));
    pack("years/2023.zip", "unpacked");
    put_files("years", WORDS("solution.py"));
    assert_count(READ(AGAINST("years")), 5);
    g_autoptr(akin_collection) c = READ(PATH("years"));
    assert_true(may_pair(c, "Ann (years/2022)", "Ann (years/2023.zip)"));
    assert_explained(c, "2022 read as a Moodle download; 2023.zip read as a Moodle download");
}

static void sections_are_entered_but_not_exercises(G_GNUC_UNUSED void **state) {
    put_files("s/mon", WORDS("ann/a.py", "bob/a.py", "cy/a.py", "di/a.py"));
    put_files("s/tue", WORDS("ed/a.py", "fay/a.py", "gil/a.py", "hal/a.py"));
    pack("s.zip", "s");
    assert_count(READ(PATH("s")), 8);
    assert_count(READ(PATH("s.zip")), 8);
    assert_count(READ({.path = "s", .submissions = "entries"}), 2);
    put_files("e/ann", WORDS("1/a.py", "2/a.py", "3/a.py", "4/a.py"));
    put_files("e/bob", WORDS("1/a.py", "2/a.py", "3/a.py", "4/a.py"));
    assert_count(READ(PATH("e")), 2);
    put_files("g/ann", WORDS("lab-1/.git/x", "lab-1/a.py", "lab-2/.git/x", "lab-2/a.py"));
    put_files("g/bob", WORDS("a.py"));
    assert_count(READ(PATH("g")), 2);
}

static void a_class_is_found_beside_the_teachers_files(G_GNUC_UNUSED void **state) {
    const char *const *eight =
        WORDS("a.py", "b.py", "c.py", "d.py", "e.py", "f.py", "g.py", "h.py");
    put_files("c/Submissions", eight);
    put_files("c", WORDS("grade.py"));
    assert_count(READ(PATH("c")), 9);
    put_files("d/all", WORDS("a/x.py", "b/x.py", "c/x.py", "d/x.py", "e/x.py", "f/x.py", "g/x.py",
                             "h/x.py"));
    put_files("d", WORDS("starter/x.py"));
    assert_count(READ(PATH("d")), 9);
    put_files("two/ann", eight);
    put_files("two", WORDS("bob.py"));
    assert_count(READ(PATH("two")), 2);
}

static void the_folders_that_a_shell_names_are_students(G_GNUC_UNUSED void **state) {
    for (const char *const *name = WORDS("a", "b", "c", "d", "e"); *name; name++)
        put_files(*name, WORDS("queue.py", "stack.py"));
    assert_count(READ(PATH("a"), PATH("b"), PATH("c"), PATH("d"), PATH("e")), 5);
    assert_count(READ(PATH("a"), PATH("b")), 4);
}

static void work_among_the_other_kind_is_read_as_what_it_is(G_GNUC_UNUSED void **state) {
    put_files("c", WORDS("a.py", "b.py", "solutions/s.py"));
    const char *expected = "c/a.py: c/a.py\nc/b.py: c/b.py\nc/solutions/s.py: c/solutions/s.py\n";
    assert_read_as(READ(PATH("c"), AGAINST("c/solutions")), expected);
    assert_read_as(READ(AGAINST("c"), PATH("c/solutions")), expected);
}

static void a_wrapper_is_entered_but_not_one_project(G_GNUC_UNUSED void **state) {
    put_files("c", WORDS("hw/all/ann/a.py", "hw/all/bob.py", "__MACOSX/hw/._x", "marks.xlsx"));
    assert_read_as(READ(PATH("c")),
                   "c/hw/all/ann: c/hw/all/ann/a.py\nc/hw/all/bob.py: c/hw/all/bob.py\n"
                   "- c/__MACOSX: made by a tool\n- c/marks.xlsx: unknown language\n");
    put_files("late", WORDS("cy/src/a.py", "cy/test/b.py"));
    assert_read_as(READ(PATH("late")), "late/cy: late/cy/src/a.py late/cy/test/b.py\n");
}

static void a_solution_or_one_of_several_archives_may_be_one_project(G_GNUC_UNUSED void **state) {
    put_archive("ann.zip", WORDS("lab/src/A.java", "lab/src/B.java"));
    put_archive("bob.zip", WORDS("Main.java", "B.java"));
    put_archive("more.zip", WORDS("cy.java", "di.java"));
    put_files("solution", WORDS("Main.java", "B.java"));
    g_autoptr(akin_collection) collection =
        READ(PATH("ann.zip"), PATH("bob.zip"), PATH("more.zip"), AGAINST("solution"));
    assert_people(collection, "ann.zip|||||2\nbob.zip|||||2\nmore.zip/cy.java|||||1\nmore.zip/"
                              "di.java|||||1\nsolution|||||2\n");
    assert_explained(collection, "solution: 1 reference submission, as it holds one project");
}

static void the_user_may_say_what_a_submission_is(G_GNUC_UNUSED void **state) {
    put_archive("c/hw/mon.zip", WORDS("ann/a.py", "ann/b.py"));
    put_files("c/hw", WORDS("tue/bob/a.py"));
    static const char *const cases[][2] = {
        {"whole", "c|||||3\n"},
        {"entries", "c/hw|||||3\n"},
        {"auto", "c/hw/mon.zip|||||2\nc/hw/tue|||||1\n"},
        {"3", "c/hw/mon.zip/ann|||||2\nc/hw/tue/bob|||||1\n"},
        {"files",
         "c/hw/mon.zip/ann/a.py|||||1\nc/hw/mon.zip/ann/b.py|||||1\nc/hw/tue/bob/a.py|||||1\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(akin_collection) collection = READ({.path = "c", .submissions = cases[i][0]});
        assert_people(collection, cases[i][1]);
    }
    assert_refused((akin_input){.path = "c", .submissions = "moodle"}, AKIN_EINVAL,
                   "not laid out as a Moodle");
    assert_refused((akin_input){.path = "c", .submissions = "each"}, AKIN_EINVAL, "not \"each\"");
}

static const struct CMUnitTest tests[] = {
    scratch_test(moodle_is_grouped_by_participant),
    scratch_test(canvas_is_grouped_by_user),
    scratch_test(a_file_also_has_the_path_that_its_author_gave_it),
    scratch_test(ordinary_names_are_not_taken_for_canvas),
    scratch_test(blackboard_attempts_are_apart_and_never_paired),
    scratch_test(brightspace_uploads_join_unless_they_repeat),
    scratch_test(gradescope_names_come_from_its_list),
    scratch_test(github_classroom_is_named_by_login),
    scratch_test(info_csv_gives_names_labels_times_and_the_template),
    scratch_test(a_doubtful_date_or_namesake_is_not_guessed),
    scratch_test(reference_work_has_layouts_and_is_never_paired),
    scratch_test(a_name_is_one_student_only_in_one_class),
    scratch_test(late_work_is_known_by_its_id),
    scratch_test(typed_code_is_compared),
    scratch_test(a_folder_may_hold_several_downloads),
    scratch_test(sections_are_entered_but_not_exercises),
    scratch_test(a_class_is_found_beside_the_teachers_files),
    scratch_test(the_folders_that_a_shell_names_are_students),
    scratch_test(work_among_the_other_kind_is_read_as_what_it_is),
    scratch_test(a_wrapper_is_entered_but_not_one_project),
    scratch_test(a_solution_or_one_of_several_archives_may_be_one_project),
    scratch_test(the_user_may_say_what_a_submission_is),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
