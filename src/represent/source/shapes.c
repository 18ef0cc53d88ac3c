/* One table serves all languages, as a word is looked up only where it is a keyword. */
#include "represent/source/shapes.h"

#include "base/label.h"

#include <string.h>

enum { SLOT_BITS = 10, SLOTS = 1 << SLOT_BITS };

struct shape_table {
    uint32_t labels[SLOTS];
    uint8_t shapes[SLOTS];
};

static const struct {
    uint8_t shape;
    bool counts_up; /* Each word has a shape of its own, from `shape` on. */
    const char *words;
} groups[] = {
    {SHAPE_OPEN_ROUND, true,
     "( [ { ) ] } , ; . : :: = := < > * & - + | ? ! @ # $ << ++ -- "
     "/ % ^ ~ \\ ' \" ` && || ## += -= *= /= %= &= |= ^= <= >= == !="},
    {SHAPE_TYPE, false,
     "bool boolean byte char decimal double float float32 float64 int int32 int64 long rune sbyte "
     "short string uint uint32 uint64 ulong ushort"},
    {SHAPE_NUMBER, false, "true false null nil nullptr undefined True False None"},
    {SHAPE_SELF, false, "this self super"},
    {SHAPE_CLOSING_WORD, false, "end fi done esac until endif endmodule endcase wend next"},
    {SHAPE_DEFINING_WORD, false, "def fn fun func function sub"},
    {SHAPE_NEW, false, "new"},
    {SHAPE_RETURN, false, "return"},
    {SHAPE_THROW, false, "throw raise"},
    {SHAPE_BREAK, false, "break continue"},
    {SHAPE_CASE, false, "case"},
    {SHAPE_DEFAULT, false, "default"},
    {SHAPE_CONTROL, true,
     "if else elif elsif elseif unless for foreach while do loop switch match when select try "
     "catch except rescue finally ensure with goto yield await defer go assert "
     "del delete guard and or not in is instanceof lambda"},
};

static size_t slot_of(const shape_table *table, uint32_t label) {
    size_t slot = label * 0x9e3779b1U >> (32 - SLOT_BITS);
    while (table->labels[slot] && table->labels[slot] != label) slot = (slot + 1) % SLOTS;
    return slot;
}

static void *fill(void *empty) {
    shape_table *table = empty;
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        uint8_t shape = groups[i].shape;
        for (const char *word = groups[i].words; *word; shape += groups[i].counts_up) {
            size_t length = strcspn(word, " ");
            uint32_t label = label_of(word, length);
            size_t slot = slot_of(table, label);
            table->labels[slot] = label;
            table->shapes[slot] = shape;
            word += length + (word[length] == ' ');
        }
    }
    return table;
}

const shape_table *shapes_known(void) {
    static GOnce once = G_ONCE_INIT;
    static shape_table table;
    return g_once(&once, fill, &table);
}

uint8_t shape_of(const shape_table *known, uint32_t label, bool is_keyword) {
    uint8_t shape = known->shapes[slot_of(known, label)];
    uint8_t otherwise =
        is_keyword ? SHAPE_KEYWORD + label % (UINT8_MAX + 1 - SHAPE_KEYWORD) : SHAPE_END - 1;
    return shape ? shape : otherwise;
}
