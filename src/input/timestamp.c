#include "input/timestamp.h"

#include <stdlib.h>
#include <string.h>

static void *compile(G_GNUC_UNUSED void *unused) {
    return g_regex_new(
        "^(?:[a-z]+,? )?(?:"
        "(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)|"
        "(?<first>\\d\\d?)(?<mark>[-/.])(?<second>\\d\\d?)[-/.](?<year>\\d{4}|\\d\\d)|"
        "(?<word>[a-z]{3})[a-z.]* (?<day>\\d\\d?),? (?<year>\\d{4})|"
        "(?<day>\\d\\d?)[ -](?<word>[a-z]{3})[a-z.]*,?[ -](?<year>\\d{4}))"
        "(?:,?[ T-](?<hour>\\d\\d?)[-:_]?(?<minute>\\d\\d)(?:[-:](?<seconds>\\d\\d)(?:\\.\\d+)?)?"
        "(?:[ \\x{a0}\\x{202f}]?(?<half>[ap])\\.?m\\.?)?"
        " ?(?:(?:GMT|UTC)?(?<offset>[-+]\\d\\d):?(?<offset_minutes>\\d\\d)?|(?<utc>Z|UTC|GMT))?"
        "(?: \\(.*\\))?)?$",
        G_REGEX_CASELESS | G_REGEX_DUPNAMES, 0, NULL);
}

static GMatchInfo *match_of(const char *text) {
    static GOnce once = G_ONCE_INIT;
    GMatchInfo *match = NULL;
    if (text && g_utf8_validate(text, -1, NULL) &&
        !g_regex_match(g_once(&once, compile, NULL), text, 0, &match))
        g_clear_pointer(&match, g_match_info_unref);
    return match;
}

/* A group's first character in lower case, or NUL. */
static char initial_of(const GMatchInfo *match, const char *group) {
    g_autofree char *text = g_match_info_fetch_named(match, group);
    return text ? g_ascii_tolower(*text) : '\0';
}

static int number_of(const GMatchInfo *match, const char *group) {
    g_autofree char *text = g_match_info_fetch_named(match, group);
    return text ? (int)strtol(text, NULL, 10) : 0;
}

static int month_of(const GMatchInfo *match) {
    static const char names[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    g_autofree char *word = g_match_info_fetch_named(match, "word");
    for (int month = 0; word && month < 12; month++)
        if (g_ascii_strncasecmp(word, names + 3 * month, 3) == 0) return month + 1;
    return number_of(match, "month");
}

static day_order order_of(const GMatchInfo *match) {
    if (number_of(match, "first") > 12 || initial_of(match, "mark") == '.') return DAY_FIRST;
    return number_of(match, "second") > 12 ? MONTH_FIRST : DAY_ORDER_UNKNOWN;
}

day_order timestamp_order(const char *text) {
    g_autoptr(GMatchInfo) match = match_of(text);
    return match ? order_of(match) : DAY_ORDER_UNKNOWN;
}

const char *timestamp_keep(draft *d, const char *text, day_order order) {
    g_autoptr(GMatchInfo) match = match_of(text);
    if (!match) return NULL;
    int year = number_of(match, "year"), month = month_of(match), day = number_of(match, "day");
    int first = number_of(match, "first"), second = number_of(match, "second");
    if (first) {
        if (order_of(match)) order = order_of(match);
        if (!order && first != second) return NULL;
        day = order == DAY_FIRST ? first : second;
        month = first + second - day;
    }
    if (year < 100) year += 2000;
    int hour = number_of(match, "hour"), minute = number_of(match, "minute");
    if (initial_of(match, "half")) hour = hour % 12 + (initial_of(match, "half") == 'p' ? 12 : 0);
    if (!g_date_valid_dmy(day, month, year) || hour > 23 || minute > 59) return NULL;

    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(out, "%04d-%02d-%02d", year, month, day);
    if (initial_of(match, "hour"))
        g_string_append_printf(out, "T%02d:%02d:%02d", hour, minute, number_of(match, "seconds"));
    if (initial_of(match, "offset"))
        g_string_append_printf(out, "%c%02d:%02d", initial_of(match, "offset"),
                               abs(number_of(match, "offset")), number_of(match, "offset_minutes"));
    if (initial_of(match, "utc")) g_string_append_c(out, 'Z');
    return draft_keep(d, out->str);
}
