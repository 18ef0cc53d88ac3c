#include "base/memo.h"
#include "support.h"

static size_t made;

static GBytes *copy_of(const void *text) {
    made++;
    return g_bytes_new(text, strlen(text) + 1);
}

static void assert_gives(memo *m, const char *text, size_t made_so_far) {
    g_autoptr(GBytes) value = memo_get(m, text, copy_of);
    assert_string_equal(g_bytes_get_data(value, NULL), text);
    assert_int_equal(made, made_so_far);
}

static void a_full_memo_forgets_but_what_it_lent_stays(G_GNUC_UNUSED void **state) {
    const char *one = "one", *two = "two", *three = "three";
    memo *m = memo_new(150);
    g_autoptr(GBytes) lent = memo_get(m, one, copy_of);
    assert_gives(m, two, 2);
    assert_gives(m, one, 2);
    assert_gives(m, three, 3);
    assert_gives(m, one, 4);
    memo_free(m);
    assert_string_equal(g_bytes_get_data(lent, NULL), one);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_full_memo_forgets_but_what_it_lent_stays)};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
