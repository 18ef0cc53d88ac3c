/* The list of those who may work together. The students are samples. */
#include "reading.h"

/* The pairs that may not be made, by their places, or the error. */
static char *exempt_by(const char *list) {
    put_text("teams", list);
    akin_collection *taken;
    akin_error err;
    akin_input inputs[] = {PATH("c"), {.role = AKIN_INPUT_TEAMS, .path = "teams"}};
    if (akin_collection_read(&taken, inputs, 2, NULL, &err)) return g_strdup(err.message);
    g_autoptr(akin_collection) collection = taken;
    GString *out = g_string_new(NULL);
    size_t count;
    akin_collection_submissions(collection, &count);
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a + 1; b < count; b++) {
            assert_true(akin_may_pair(collection, a, b) == akin_may_pair(collection, b, a));
            if (!akin_may_pair(collection, a, b)) g_string_append_printf(out, "%zu%zu ", a, b);
        }
    }
    return g_string_free(out, FALSE);
}

static void assert_each_gives(const char *const *lists, const char *expected) {
    for (; *lists; lists++) {
        g_autofree char *actual = exempt_by(*lists);
        if (!g_str_has_prefix(actual, expected) ||
            (*expected != 't' && !g_str_equal(actual, expected)))
            fail_msg("%s\ngives \"%s\", not \"%s\"", *lists, actual, expected);
    }
}

static void put_class(void) {
    put_files("c", WORDS("Ann Sample_11_assignsubmission_file/a.py",
                         "Bob Test_12_assignsubmission_file/a.py",
                         "Wei Test_13_assignsubmission_file/a.py",
                         "Wei Test_14_assignsubmission_file/a.py",
                         "Zoë Muster_15_assignsubmission_file/a.py"));
}

static void a_list_may_be_typed_or_saved_in_many_ways(G_GNUC_UNUSED void **state) {
    put_class();
    /* Bob is in two teams, which does not make Ann and Zoë partners. */
    assert_each_gives(
        WORDS("Ann Sample,Bob Test\nBob Test,Zoë Muster\n", "11 12\n012\t15",
              "\xEF\xBB\xBFSample, Ann; Test, Bob;\r\n;;\r\nbob test;ZOE MUSTER;\r\n",
              "\"Sample, Ann\",\"Test, Bob\"\n\"Bob Test\",Zo\xEB Muster\n",
              "# Lab partners\nAnn Sample and Bob Test\n\nBob Test & Zoë Muster\n",
              "Partners for lab 1\nTeam 1: Ann Sample, Bob Test\nThe owls: Bob Test, Zoë Muster\n",
              "Team name,Member 1,Member 2,Status\nOwls,11,12,asked first\nBats,12,15,\n",
              "Student,Group\n11,1\n12,1\n12,2\n15,2\n13,3\n",
              "Ann Sample,Group A\nBob Test,Group A\nBob Test,Group B\nZoë Muster,Group B\n"),
        "01 14 ");
    assert_each_gives(WORDS("Wei Test (14),Ann Sample", "14,11"), "03 ");
}

static void a_mistake_is_named_by_its_line(G_GNUC_UNUSED void **state) {
    put_class();
    assert_each_gives(
        WORDS("11,12\n\nAnn Sampel,15\n", "Member 1,Member 2\n11,12\nAnn Sampel & 15\n"),
        "teams:3: \"Ann Sampel\" is not the name of a submission");
    assert_each_gives(WORDS("student98,student99\n11,12\n"), "teams:1: \"student98\" is not");
    assert_each_gives(WORDS("11,12\nWei Test,15\n"),
                      "teams:2: \"Wei Test\" could be \"Wei Test (13)\" or \"Wei Test (14)\"");
    assert_each_gives(WORDS("11\n12\n", "Partners\n"), "teams holds no team");
}

static void plain_submissions_go_by_their_files_names(G_GNUC_UNUSED void **state) {
    put_files("c", WORDS("ann.py", "bob/a.py", "eve.py"));
    put_archive("c/cy.tar.gz", WORDS("a.py"));
    assert_each_gives(WORDS("ann bob cy\n", "c/ann.py,bob/,cy.tar.gz\n"), "01 02 12 ");
}

static void a_partner_is_one_in_every_attempt(G_GNUC_UNUSED void **state) {
    put_files("c", WORDS("T_ann_attempt_2024-01-01-00-00-00_a.py",
                         "T_ann_attempt_2024-01-02-00-00-00_a.py",
                         "T_bob_attempt_2024-01-01-00-00-00_a.py",
                         "T_cy_attempt_2024-01-01-00-00-00_a.py"));
    assert_each_gives(WORDS("ann,bob\n"), "01 02 12 ");
}

static const struct CMUnitTest tests[] = {
    scratch_test(a_list_may_be_typed_or_saved_in_many_ways),
    scratch_test(a_mistake_is_named_by_its_line),
    scratch_test(plain_submissions_go_by_their_files_names),
    scratch_test(a_partner_is_one_in_every_attempt),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
