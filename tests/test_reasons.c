/* What a pair's case says, and that it is true. */
#include "base/english.h"
#include "course.h"
#include "explain/reasons/typos.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_case, akin_case_free)

/* Its sentences of one kind, each on a line. The caller frees them. */
static char *sentences(const akin_case *c, akin_reason_kind kind) {
    GString *all = g_string_new(NULL);
    for (size_t i = 0; i < c->reason_count; i++)
        if (c->reasons[i].kind == kind) g_string_append_printf(all, "%s\n", c->reasons[i].sentence);
    return g_string_free(all, FALSE);
}

static void assert_says(const akin_case *c, akin_reason_kind kind, const char *expected) {
    g_autofree char *said = sentences(c, kind);
    assert_string_equal(said, expected);
}

static const char mean[] = "def mean(values):\n"
                           "    # we recieve only whole numbers here\n"
                           "    total = 0\n"
                           "    seen = 0\n"
                           "    for value in values:\n"
                           "        if value % 7919 > 3 and value < len(values):\n"
                           "            total = total + value * value\n"
                           "            seen = seen + 1\n"
                           "    print('all done now', total // max(seen, 1))\n"
                           "    return total / max(seen, 1)\n"
                           "print(mean([int(word) for word in input().split()]))\n";

/* Takes `copy`. */
static akin_case *case_of(course *c, char *copy) {
    *c = honest_course(1, 10, 3);
    uint32_t a = hand_in(c, g_strdup(mean)), b = hand_in(c, copy);
    check(c);
    assert_true(pair_of(c, a, b).flagged);
    return akin_result_case(c->result, a, b);
}

static void a_renamed_copy_is_put_in_words(G_GNUC_UNUSED void **state) {
    g_auto(course) c;
    g_autoptr(akin_case) found =
        case_of(&c, replace(replace(g_strdup(mean), "total", "sum_"), "seen", "n"));
    assert_int_equal(found->renaming_count, 2);
    assert_string_equal(found->renamings[0].a, "total");
    assert_string_equal(found->renamings[0].b, "sum_");
    assert_int_equal(found->renamings[0].uses, 5);
    assert_string_equal(found->renamings[1].b, "n");
    assert_int_equal(found->reasons[0].kind, AKIN_REASON_EQUAL);
    assert_contains(found->reasons[0].sentence, "No other submission is that close");
    assert_says(found, AKIN_REASON_COMMENT,
                "Both have the comment “# we recieve only whole numbers here”. None of the 10 "
                "others has it.\n");
    assert_says(
        found, AKIN_REASON_TYPO,
        "Both write “recieve”, perhaps for “receive”. None of the 10 others has this spelling.\n");
    assert_says(found, AKIN_REASON_CONSTANT,
                "Both have the constant “7919”. None of the 10 others has it.\n");
    assert_says(found, AKIN_REASON_TEXT,
                "Both have the text “'all done now'”. None of the 10 others has it.\n");
    assert_says(found, AKIN_REASON_INSERTED, "");
    assert_says(found, AKIN_REASON_MOVED, "");
    assert_says(found, AKIN_REASON_LOOK_ALIKE, "");
    g_autofree char *class = sentences(found, AKIN_REASON_CLASS);
    assert_contains(class, "100% of this pair's code is matched. Of 55 sampled pairs");
}

static void inserted_and_moved_statements_are_named(G_GNUC_UNUSED void **state) {
    char *copy = replace(g_strdup(mean), "(    print\\('all)", "    spare = [len(values), 4]\n\\1");
    copy = replace(copy, "^( +total = total.*\n)( +seen = seen.*\n)", "\\2\\1");
    g_auto(course) c;
    g_autoptr(akin_case) found = case_of(&c, replace(copy, "seen", "n"));
    assert_says(found, AKIN_REASON_INSERTED,
                "Amid the matched code, B has 1 statement that A lacks there: “spare = "
                "[len(values), 4]”.\n");
    assert_says(found, AKIN_REASON_MOVED,
                "The statement “seen = seen + 1” of A stands in another place in B.\n");
}

static void look_alike_letters_are_a_renaming_and_are_pointed_out(G_GNUC_UNUSED void **state) {
    g_auto(course) c;
    g_autoptr(akin_case) found =
        case_of(&c, replace(replace(g_strdup(mean), "total", "t\u043etal"), "seen", "se\u200den"));
    assert_true(pair_of(&c, 10, 11).score == 1);
    assert_says(found, AKIN_REASON_LOOK_ALIKE,
                "In B, a name that reads “total” holds a look-alike of a Latin letter (U+043E).\n"
                "In B, a name that reads “seen” holds an invisible character (U+200D).\n");
}

static void names_in_other_languages_are_no_trick(G_GNUC_UNUSED void **state) {
    g_auto(course) c;
    g_autoptr(akin_case) found =
        case_of(&c, replace(replace(g_strdup(mean), "total", "сумма"), "seen", "größe"));
    assert_says(found, AKIN_REASON_LOOK_ALIKE, "");
}

static void others_who_have_a_passage_are_counted(G_GNUC_UNUSED void **state) {
    for (uint32_t others = 0; others < 6; others++) {
        g_auto(course) c = honest_course(others, 30, 2);
        g_autofree char *part = random_program(77 + others, 3);
        put_before_each(&c, part, others + 1);
        uint32_t copy = hand_in(&c, renamed(part));
        check(&c);
        g_autoptr(akin_case) found = akin_result_case(c.result, 0, copy);
        assert_int_equal(found->evidence->match_count, 1);
        assert_int_equal(found->others[0], others);
    }
}

static void what_many_have_is_no_quirk(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(3, 20, 4);
    put_before_each(&c, "# dont forget to recieve it\nprint('hello there', 7919)\n", 6);
    uint32_t copy = hand_in(&c, g_strdup(code_of(&c, 0)));
    check(&c);
    g_autoptr(akin_case) found = akin_result_case(c.result, 0, copy);
    assert_says(found, AKIN_REASON_COMMENT, "");
    assert_says(found, AKIN_REASON_TYPO, "");
    assert_says(found, AKIN_REASON_TEXT, "");
}

static void assert_inside(const akin_region *r, const akin_submission *s) {
    if (!r->file) return;
    assert_ptr_equal(r->file, s->files);
    assert_true(r->start < r->end && r->end <= r->file->length && r->first_line <= r->last_line);
}

static void any_pair_has_a_sound_case(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(4, 4, 3);
    hand_in(&c, disguised(code_of(&c, 0)));
    hand_in(&c, g_strdup("x = 1\n"));
    hand_in(&c, g_strdup("# only a comment\n"));
    hand_in(&c, g_strconcat(code_of(&c, 1), ")) ]\n", code_of(&c, 0), NULL));
    check(&c);
    size_t count, reasons = 0;
    const akin_submission *all = akin_collection_submissions(c.collection, &count);
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = 0; b < count; b++) {
            g_autoptr(akin_case) found = a == b ? NULL : akin_result_case(c.result, a, b);
            for (size_t i = 0; found && i < found->reason_count; i++, reasons++) {
                assert_true(g_utf8_validate(found->reasons[i].sentence, -1, NULL));
                assert_inside(&found->reasons[i].a, &all[a]);
                assert_inside(&found->reasons[i].b, &all[b]);
            }
        }
    }
    assert_true(reasons > 20);
}

static void slips_are_told_from_words(G_GNUC_UNUSED void **state) {
    static const char *const words[][2] = {{"Seperate", "separate"},
                                           {"lenght", "length"},
                                           {"occured", "occurred"},
                                           {"untill", "until"},
                                           {"enviroment", "environment"},
                                           {"length", NULL},
                                           {"simpan", NULL},
                                           {"malloc", NULL},
                                           {"println", NULL},
                                           {"calculat", NULL},
                                           {"größer", NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        g_autofree char *meant = word_meant_by(words[i][0], strlen(words[i][0]));
        if (g_strcmp0(meant, words[i][1]) != 0)
            fail_msg("%s gave %s", words[i][0], meant ? meant : "nothing");
    }
    assert_true(is_english("A", 1) && is_english("zygotes", 7) && !is_english("zygot", 5));
}

static void a_rewritten_statement_is_neither_inserted_nor_moved(G_GNUC_UNUSED void **state) {
    g_auto(course) c;
    g_autoptr(akin_case) found =
        case_of(&c, replace(replace(g_strdup(mean), "    total = 0\n", ""),
                            "def mean\\(values\\):", "def mean(values, total=0):"));
    assert_says(found, AKIN_REASON_INSERTED, "");
    assert_says(found, AKIN_REASON_MOVED, "");
}

/* The case of two programs that are `mean` and then something more. */
static akin_case *case_with(course *c, const char *in_a, const char *in_b) {
    *c = honest_course(1, 10, 3);
    uint32_t a = hand_in(c, g_strconcat(mean, in_a, NULL)),
             b = hand_in(c, g_strconcat(mean, in_b, NULL));
    check(c);
    return akin_result_case(c->result, a, b);
}

static void statements_of_one_shape_have_not_moved(G_GNUC_UNUSED void **state) {
    g_auto(course) c;
    g_autoptr(akin_case) found = case_with(
        &c,
        "log(left, right, 'up', 1)\nwhile k < 9: k += 1\nwhile k > 3 or k: k -= 2\nassert k == -k "
        "* k\n",
        "while k < 9: k += 1\nwhile k > 3 or k: k -= 2\nput(x, y, 'no', 7)\nassert k == -k * k\n");
    assert_says(found, AKIN_REASON_MOVED, "");
}

static void the_librarys_names_and_plain_ones_are_no_ones_choice(G_GNUC_UNUSED void **state) {
    static const char more[] = "buffer = 1024\nodd_heap = bytearray(buffer)\n"
                               "print(isinstance(odd_heap, frozenset), odd_heap, 16, 1e15)\n";
    g_autofree char *a = g_strconcat(more, "print(odd_heap.lstrip(), odd_heap.lstrip())\n", NULL);
    g_autofree char *b = g_strconcat(more, "print(odd_heap.rstrip(), odd_heap.rstrip())\n", NULL);
    g_auto(course) c;
    g_autoptr(akin_case) found = case_with(&c, a, b);
    assert_says(found, AKIN_REASON_NAME,
                "Both use the name “odd_heap”. None of the 10 others has it.\n");
    assert_says(found, AKIN_REASON_CONSTANT,
                "Both have the constant “7919”. None of the 10 others has it.\n");
    assert_int_equal(found->renaming_count, 0);
}

static void another_language_has_no_typos(G_GNUC_UNUSED void **state) {
    static const char french[] = "# calculer chaque moyenne, ensuite afficher toutes valeurs\n"
                                 "# chercher nombre premier, exemple dernier tableau trouver\n"
                                 "# ajouter supprimer fichier lignes colonnes adresse\n";
    g_auto(course) c;
    g_autoptr(akin_case) found = case_with(&c, french, french);
    assert_says(found, AKIN_REASON_TYPO, "");
}

static void a_rare_passage_of_usual_parts_is_called_rare(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(2, 30, 2);
    g_autofree char *usual = random_program(77, 6);
    put_before_each(&c, usual, 10);
    uint32_t copy = hand_in(&c, renamed(code_of(&c, 0)));
    check(&c);
    g_autoptr(akin_case) found = akin_result_case(c.result, 0, copy);
    g_autofree char *said = sentences(found, AKIN_REASON_PASSAGE);
    assert_contains(
        said, "None of the 29 others has all of it, though parts of it are in the work of 9.");
    assert_int_equal(found->others[0], 0);
}

static void a_flagged_pair_always_shows_what_it_shares(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(6, 12, 1);
    g_autofree char *common = random_program(78, 4);
    put_before_each(&c, common, 12);
    check(&c);
    g_autoptr(akin_result) all = NULL;
    assert_false(akin_check(&all, c.collection, &(akin_options){.has_threshold = true}, NULL));
    size_t pairs = 0, of_common_code = 0;
    akin_pair pair;
    for (uint64_t cursor = 0; akin_result_next(&pair, all, &cursor); pairs++) {
        g_autoptr(akin_case) found = akin_result_case(all, pair.a, pair.b);
        assert_true(found->evidence->match_count > 0);
        of_common_code += !!strstr(found->reasons[0].sentence, "is common in this class");
    }
    assert_true(pairs && of_common_code);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_renamed_copy_is_put_in_words),
    cmocka_unit_test(inserted_and_moved_statements_are_named),
    cmocka_unit_test(look_alike_letters_are_a_renaming_and_are_pointed_out),
    cmocka_unit_test(names_in_other_languages_are_no_trick),
    cmocka_unit_test(others_who_have_a_passage_are_counted),
    cmocka_unit_test(what_many_have_is_no_quirk),
    cmocka_unit_test(any_pair_has_a_sound_case),
    cmocka_unit_test(slips_are_told_from_words),
    cmocka_unit_test(a_rewritten_statement_is_neither_inserted_nor_moved),
    cmocka_unit_test(statements_of_one_shape_have_not_moved),
    cmocka_unit_test(the_librarys_names_and_plain_ones_are_no_ones_choice),
    cmocka_unit_test(another_language_has_no_typos),
    cmocka_unit_test(a_rare_passage_of_usual_parts_is_called_rare),
    cmocka_unit_test(a_flagged_pair_always_shows_what_it_shares),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
