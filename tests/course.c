#include "course.h"

course honest_course(uint32_t seed, int size, int functions) {
    course c = {.programs = g_ptr_array_new_with_free_func(g_free)};
    for (int i = 0; i < size; i++)
        g_ptr_array_add(c.programs, random_program(1000 * seed + i, functions));
    return c;
}

const char *code_of(const course *c, uint32_t i) { return c->programs->pdata[i]; }

uint32_t hand_in(course *c, char *code) {
    g_ptr_array_add(c->programs, code);
    return c->programs->len - 1;
}

void put_before_each(course *c, const char *text, guint count) {
    for (guint i = 0; i < count; i++) {
        g_autofree char *own = c->programs->pdata[i];
        c->programs->pdata[i] = g_strconcat(text, own, NULL);
    }
}

static void forget_result(course *c) {
    g_clear_pointer(&c->result, akin_result_free);
    g_clear_pointer(&c->collection, akin_collection_free);
}

void course_clear(course *c) {
    forget_result(c);
    g_ptr_array_unref(c->programs);
}

akin_input *inputs_of(const course *c, size_t *count) {
    enum { NAME_BYTES = 16 }; /* The names follow the inputs. */
    size_t most = c->programs->len + 1;
    akin_input *inputs = g_malloc_n(most, sizeof *inputs + NAME_BYTES);
    for (*count = 0; *count < c->programs->len; ++*count) {
        char *name = (char *)(inputs + most) + *count * NAME_BYTES;
        g_snprintf(name, NAME_BYTES, "%04zu.py", *count);
        inputs[*count] = TEXT_INPUT(name, code_of(c, *count));
        if (*count < c->references) inputs[*count].role = AKIN_INPUT_REFERENCE;
    }
    if (c->base) {
        inputs[*count] = TEXT_INPUT("base.py", c->base);
        inputs[(*count)++].role = AKIN_INPUT_BASE;
    }
    return inputs;
}

size_t check_on(course *c, unsigned jobs) {
    forget_result(c);
    size_t count;
    g_autofree akin_input *inputs = inputs_of(c, &count);
    c->collection = read_inputs(inputs, count);
    akin_options options = {
        .jobs = jobs, .select = AKIN_SELECT_ALL, .most_holders = c->most_holders};
    assert_int_equal(akin_check(&c->result, c->collection, &options, NULL), AKIN_OK);
    return akin_result_summary(c->result)->flagged_pairs;
}

size_t check(course *c) { return check_on(c, 0); }

akin_pair pair_of(const course *c, uint32_t a, uint32_t b) {
    akin_pair pair = {0};
    for (uint64_t cursor = 0; akin_result_next(&pair, c->result, &cursor);)
        if (pair.a == MIN(a, b) && pair.b == MAX(a, b)) return pair;
    fail_msg("no pair of %u and %u", a, b);
    return pair;
}

size_t only_group_size(const course *c) {
    size_t count;
    const akin_group *groups = akin_result_groups(c->result, &count);
    assert_int_equal(count, 1);
    return groups[0].member_count;
}

char *replace(char *code, const char *pattern, const char *replacement) {
    g_autofree char *old = code;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    char *changed = g_regex_replace(regex, old, -1, 0, replacement, 0, NULL);
    assert_string_not_equal(changed, old);
    return changed;
}

char *renamed(const char *code) {
    char *copy = replace(g_strdup(code), "\\bv(\\d)", "amount_\\1");
    copy = replace(replace(copy, "\\bf([0-9a-f]{4})", "step\\1"), "    ", "\t");
    return replace(copy, ":$", ":  # mine");
}

char *disguised(const char *code) {
    char *copy = replace(g_strdup(code), "^( +)(v\\d) = (.*)$",
                         "\\1idle = [v1, 0]\n\\1part_\\2 = \\3\n\\1\\2 = part_\\2");
    g_autofree char *edited = replace(copy, "input\\(\\), \\d+", "input(), 7");
    g_auto(GStrv) functions = g_strsplit(edited, "def ", -1);
    g_autoptr(GString) reversed = g_string_new(NULL);
    for (guint i = g_strv_length(functions) - 1; i; i--)
        g_string_append_printf(reversed, "def %s", functions[i]);
    return renamed(reversed->str);
}
