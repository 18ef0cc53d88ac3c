#include "tools/eval/scatter.h"

#include "base/list.h"
#include "base/order.h"
#include "base/stream.h"
#include "tools/eval/text.h"

#include <math.h>

enum {
    SIDE = 820,
    MARGIN = 50,
    LEGEND = 200,
    LINE = 13,
    LETTER = 7,
    LONGEST = 24,
    MOST_LISTED = 45
};

typedef struct {
    long x, y, width;
} label;

typedef LIST(label) label_list;

static long coordinate(matrix places, int point, int axis, const float *least, const float *most) {
    float span = MAX(most[axis] - least[axis], FLT_MIN);
    return MARGIN + lroundf((matrix_row(places, point)[axis] - least[axis]) / span * SIDE);
}

/* Hues that are a golden angle apart stay distinct for longest. */
static void append_dot(GString *out, long x, long y, unsigned colour) {
    g_string_append_printf(out, "<circle cx='%ld' cy='%ld' r='4' fill='hsl(%u,70%%,%u%%)'>", x, y,
                           (210 + colour * 1375 / 10) % 360,
                           45 - colour / 3 % 2 * 15 + colour / 6 % 2 * 18);
}

/* XML can hold neither control characters nor bytes that are not UTF-8. */
static void append_escaped(GString *out, const char *text, long most) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) shown = g_string_new(NULL);
    for (const char *at = valid; *at && most--; at = g_utf8_next_char(at))
        g_string_append_unichar(shown,
                                g_unichar_isprint(g_utf8_get_char(at)) ? g_utf8_get_char(at) : '?');
    g_autofree char *escaped = g_markup_escape_text(shown->str, -1);
    g_string_append(out, escaped);
}

static void append_text(GString *out, long x, long y, const char *text) {
    g_string_append_printf(out, "<text x='%ld' y='%ld'>", x + 6, y + 4);
    append_escaped(out, text, LONGEST);
    g_string_append(out, "</text>\n");
}

static bool take_room(label_list *taken, label l) {
    for (size_t i = 0; i < taken->count; i++) {
        label other = taken->at[i];
        if (labs(other.y - l.y) < LINE && l.x < other.x + other.width && other.x < l.x + l.width)
            return false;
    }
    *list_push(taken) = l;
    return true;
}

static GPtrArray *distinct_groups(const scatter *s) {
    GPtrArray *groups = g_ptr_array_new();
    for (int i = 0; i < s->places.rows; i++)
        if (!g_ptr_array_find_with_equal_func(groups, s->groups[i], g_str_equal, NULL))
            g_ptr_array_add(groups, (char *)s->groups[i]);
    g_ptr_array_sort(groups, by_string);
    return groups;
}

static void append_legend(GString *out, const GPtrArray *groups) {
    for (unsigned i = 0; i < MIN(groups->len, MOST_LISTED + 1); i++) {
        long x = SIDE + 3 * MARGIN, y = MARGIN + i * (LINE + 5);
        if (i < MOST_LISTED) append_dot(out, x, y, i);
        if (i < MOST_LISTED) g_string_append(out, "</circle>");
        append_text(out, x, y, i < MOST_LISTED ? groups->pdata[i] : "and more");
    }
}

akin_status scatter_draw(const scatter *s, FILE *stream, akin_error *err) {
    float least[] = {INFINITY, INFINITY}, most[] = {-INFINITY, -INFINITY};
    for (int i = 0; i < 2 * s->places.rows; i++) {
        least[i % 2] = MIN(least[i % 2], s->places.at[i]);
        most[i % 2] = MAX(most[i % 2], s->places.at[i]);
    }
    g_autoptr(GString) out = svg_begin(SIDE + 3 * MARGIN + LEGEND, SIDE + 2 * MARGIN, s->title);
    g_string_append_printf(out,
                           "<g text-anchor='start' font-size='12'>\n<text x='%d' y='26' "
                           "font-size='15' font-weight='bold'>%s</text>\n",
                           MARGIN, s->title);
    g_autoptr(GPtrArray) groups = distinct_groups(s);
    g_autoptr(GString) names = g_string_new(NULL);
    label_list taken = {0};
    for (int i = 0; i < s->places.rows; i++) {
        label l = {coordinate(s->places, i, 0, least, most),
                   coordinate(s->places, i, 1, least, most),
                   LETTER * (1 + (long)MIN(strlen(s->names[i]), LONGEST))};
        unsigned colour = 0;
        g_ptr_array_find_with_equal_func(groups, s->groups[i], g_str_equal, &colour);
        append_dot(out, l.x, l.y, colour);
        append_escaped(g_string_append(out, "<title>"), s->names[i], PATH_MAX);
        append_escaped(g_string_append(out, ": "), s->groups[i], PATH_MAX);
        g_string_append(out, "</title></circle>\n");
        if (s->shows_names && take_room(&taken, l)) append_text(names, l.x, l.y, s->names[i]);
    }
    g_free(taken.at);
    append_legend(g_string_append(out, names->str), groups);
    return write_string(g_string_append(out, "</g>\n</svg>\n"), stream, "map", err);
}
