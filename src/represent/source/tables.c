#include "represent/source/tables.h"

#include "represent/source/marking.h"

enum {
    TABLE_ITEMS = 8,
    TABLE_LITERALS = 4,
    LIST_ITEMS = 16,
    TABLE_ROWS = 6,
    LONGEST_TEST = 14,
    DATA_CALLS = 3
};

static bool is_data(const source *s, uint32_t i) {
    uint8_t shape = s->shapes[i];
    if (shape_is_name(shape))
        return s->shapes[i + 1] != SHAPE_OPEN_ROUND || shape_is_literal(s->shapes[i + 2]);
    if (shape == SHAPE_SEMICOLON || shape == SHAPE_DEFINES) return false;
    return shape <= SHAPE_BAR || shape == SHAPE_SHIFT || shape == SHAPE_NEW ||
           shape == SHAPE_DOLLAR;
}

/* Whether token `i` goes on with the list that the token before it is in. */
static bool continues_list(const source *s, uint32_t i) {
    uint8_t before = s->shapes[i - 1];
    return !(s->marks[i] & MARK_STATEMENT) || before == SHAPE_COMMA || shape_opens(before) ||
           shape_closes(s->shapes[i]) || (before == SHAPE_STRING && s->shapes[i] == SHAPE_STRING);
}

/* A bit for each of sixteen tokens that ends an item: a comma, or a literal that another follows.
 */
static uint32_t item_bits(const source *s, uint32_t i) {
    bytes shape = bytes_at(s->shapes + i), next = bytes_at(s->shapes + i + 1);
    return bits_where((shape == SHAPE_COMMA) |
                      ((shape - SHAPE_NUMBER <= SHAPE_STRING - SHAPE_NUMBER) &
                       ((next == shape) | (next == SHAPE_PLUS))));
}

static bool is_subscript(const source *s, uint32_t i) {
    return i > 1 && s->shapes[i - 1] == SHAPE_OPEN_SQUARE && shape_is_name(s->shapes[i - 2]);
}

void mark_lists(source *s) {
    for (uint32_t i = 0, done = 0; i < s->count; i++) {
        while (i < s->count && !item_bits(s, i)) i += BYTES_WIDTH;
        if (i >= s->count) break;
        i += bits_before(item_bits(s, i));
        uint32_t first = i, items = 0, literals = 0;
        for (; is_data(s, i) && (i == first || continues_list(s, i)); i++) {
            items += item_bits(s, i) & 1;
            literals += shape_is_literal(s->shapes[i]) && !is_subscript(s, i);
        }
        if (items < TABLE_ITEMS || (items < LIST_ITEMS && literals < TABLE_LITERALS)) continue;
        while (first > done && is_data(s, first - 1) && continues_list(s, first)) first--;
        done = i + (s->shapes[i] == SHAPE_SEMICOLON);
        mark_rule(s, first, done, AKIN_QUIET_TABLE);
    }
}

typedef enum { OTHER_SHAPE, SAME_DATA, OTHER_DATA } row_likeness;

/* Where calls have no brackets, the first word is the command, and rows must share it. */
static row_likeness compare_rows(const source *s, const statement *a, const statement *b) {
    uint32_t length = b->end - b->first;
    if (a->end - a->first != length || a->traits != b->traits) return OTHER_SHAPE;
    if (s->lang->brackets_calls
            ? b->traits & (STEERS | COMPUTES) && (length > LONGEST_TEST || !(b->traits & STEERS))
            : s->labels[a->first] != s->labels[b->first])
        return OTHER_SHAPE;
    bool differ = false;
    for (uint32_t i = a->first, j = b->first; j < b->end; i++, j++) {
        if (shape_loosely(s->shapes[i]) != shape_loosely(s->shapes[j])) return OTHER_SHAPE;
        if (differ || s->labels[i] == s->labels[j]) continue;
        differ = shape_is_literal(s->shapes[j]) ||
                 (s->lang->brackets_calls && source_is_capitalised(s, j) &&
                  s->shapes[j + 1] != SHAPE_OPEN_ROUND);
    }
    return differ ? OTHER_DATA : SAME_DATA;
}

/* Whether a statement passes two literals or more and no variable, as `p.lineTo(x(0), y(3))` does.
 */
static bool passes_only_data(const source *s, const statement *st) {
    if (!st->calls || !(st->traits & HAS_LITERAL)) return false;
    uint32_t literals = 0, i = st->first;
    while (s->shapes[i] != SHAPE_OPEN_ROUND) i++;
    for (; i < st->end; i++) {
        if (shape_is_name(s->shapes[i]) && s->shapes[i + 1] != SHAPE_OPEN_ROUND) return false;
        literals += shape_is_literal(s->shapes[i]);
    }
    return literals > 1;
}

static void mark_data_calls(source *s, rows *r, const statement *st) {
    r->data_calls = passes_only_data(s, st) ? r->data_calls + 1 : 0;
    if (r->data_calls == 1) r->data_from = st->first;
    if (r->data_calls < DATA_CALLS) return;
    mark_rule(s, r->data_from, st->end, AKIN_QUIET_TABLE);
    r->data_from = st->end;
}

void mark_rows(source *s, rows *r, const statement *st) {
    if (s->lang->brackets_calls) mark_data_calls(s, r, st);
    for (uint32_t length = 1; length <= (s->lang->brackets_calls ? LONGEST_ROW : 1); length++) {
        struct repeat *run = &r->repeats[length - 1];
        row_likeness likeness = compare_rows(s, &r->latest[length - 1], st);
        run->same = likeness == SAME_DATA ? run->same + 1 : 0;
        if (likeness == OTHER_SHAPE || run->same >= length) {
            *run = (struct repeat){0};
            continue;
        }
        if (!run->count++) run->marked_until = r->latest[length - 1].first;
        if (run->count < (TABLE_ROWS - 1) * length) continue;
        mark_rule(s, run->marked_until, st->end, AKIN_QUIET_TABLE);
        run->marked_until = st->end;
    }
    memmove(r->latest + 1, r->latest, sizeof r->latest - sizeof *st);
    r->latest[0] = *st;
}
