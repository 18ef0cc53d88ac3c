#include "report/findings/differences.h"

#include "base/diff.h"
#include "decide/gate/code.h"
#include "report/columns.h"

#include <string.h>

enum { SIGN_COLUMNS = 2 };

typedef struct {
    source code;
    token_range span;
    GArray *lines;      /* Of excerpt_line. */
    GPtrArray *marks;   /* What the lines point to. */
    token_range *spans; /* For each line, the tokens that reach into it. */
    bool *differs;      /* For each token of the file. */
} side;

static side side_of(const akin_region *region) {
    side s = {code_of(region->file), .lines = excerpt_lines(region),
              .marks = g_ptr_array_new_with_free_func(g_free)};
    s.span = tokens_within(&s.code, region);
    s.differs = g_new0(bool, s.code.count);
    s.spans = g_new(token_range, s.lines->len);
    const char *text = region->file->text;
    token_range at = {s.span.first, s.span.first};
    for (guint i = 0; i < s.lines->len; i++) {
        const excerpt_line *line = &g_array_index(s.lines, excerpt_line, i);
        while (at.end < s.span.end && text + s.code.starts[at.end] < line->match_end) at.end++;
        while (at.first < at.end && text + source_end(&s.code, at.first) <= line->match_start)
            at.first++;
        s.spans[i] = at;
    }
    return s;
}

static void side_clear(side *s) {
    source_clear(&s->code);
    g_array_unref(s->lines);
    g_ptr_array_unref(s->marks);
    g_free(s->spans);
    g_free(s->differs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(side, side_clear)

static token_range tokens_on(const side *s, const excerpt_line *line) {
    return line ? s->spans[line - (const excerpt_line *)s->lines->data] : (token_range){0};
}

static void find_differences(side *a, side *b) {
    uint32_t a_count = a->span.end - a->span.first, b_count = b->span.end - b->span.first;
    if (!a_count || !b_count) return;
    g_autofree uint32_t *partners =
        diff(a->code.labels + a->span.first, a_count, b->code.labels + b->span.first, b_count);
    memset(b->differs + b->span.first, true, b_count);
    for (uint32_t i = 0; i < a_count; i++) {
        a->differs[a->span.first + i] = partners[i] == DIFF_NONE;
        if (partners[i] != DIFF_NONE) b->differs[b->span.first + partners[i]] = false;
    }
}

static void mark_line(side *s, excerpt_line *line) {
    token_range span = tokens_on(s, line);
    const char **marks = g_new(const char *, 2 * (size_t)(span.end - span.first));
    g_ptr_array_add(s->marks, marks);
    line->marks = marks;
    for (uint32_t i = span.first; i < span.end; i++) {
        if (!s->differs[i]) continue;
        *marks++ = MAX(s->code.file->text + s->code.starts[i], line->match_start);
        *marks++ = MIN(s->code.file->text + source_end(&s->code, i), line->match_end);
        line->mark_count++;
    }
}

static const char *sign_of(const side *a, const side *b, line_pair row) {
    if (!(row.left && row.left->mark_count) && !(row.right && row.right->mark_count)) return "";
    token_range left = tokens_on(a, row.left), right = tokens_on(b, row.right);
    if (left.first == left.end) return ">";
    if (right.first == right.end) return "<";
    if (left.end - left.first != right.end - right.first) return "!";
    for (; left.first < left.end; left.first++, right.first++) {
        bool are_names = a->code.shapes[left.first] <= SHAPE_FARTHEST &&
                         b->code.shapes[right.first] <= SHAPE_FARTHEST;
        if (!are_names && a->code.labels[left.first] != b->code.labels[right.first]) return "!";
    }
    return "~";
}

void write_differences(report *r, const akin_region *a_region, const akin_region *b_region,
                       bool marked) {
    g_auto(side) a = side_of(a_region), b = side_of(b_region);
    if (marked) find_differences(&a, &b);
    for (guint i = 0; i < a.lines->len; i++)
        mark_line(&a, &g_array_index(a.lines, excerpt_line, i));
    for (guint i = 0; i < b.lines->len; i++)
        mark_line(&b, &g_array_index(b.lines, excerpt_line, i));

    layout l = lay_out(r, MAX(a_region->last_line, b_region->last_line), SIGN_COLUMNS);
    excerpt_line a_name = caption(a_region->file->path), b_name = caption(b_region->file->path);
    g_string_append_c(r->out, '\n');
    write_lines(r, l, "", (line_pair){&a_name, &b_name});
    g_autoptr(GArray) rows = line_up(a.lines, b.lines);
    for (guint i = 0; i < rows->len; i++) {
        line_pair row = g_array_index(rows, line_pair, i);
        write_lines(r, l, sign_of(&a, &b, row), row);
    }
}
