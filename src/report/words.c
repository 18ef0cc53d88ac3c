#include "report/words.h"

#include "base/escape.h"

#include <glib.h>
#include <string.h>

const char *state_key(const akin_pair *pair) {
    static const char *const keys[] = {
        [AKIN_PAIR_SCORED] = "scored", [AKIN_PAIR_TOO_SHORT] = "too-short",
        [AKIN_PAIR_PRUNED] = "pruned", [AKIN_PAIR_NOT_COMPARED] = "not-compared",
        [AKIN_PAIR_EXEMPT] = "exempt",
    };
    return keys[pair->state];
}

static const struct {
    const char *key, *reason;
} standings[] = {
    [AKIN_JUDGED] = {"judged", NULL},
    [AKIN_TOO_SHORT] = {"too-short", "too short to judge"},
    [AKIN_ONLY_BASE] = {"only-base", "not compared: nothing added to the starter code"},
    [AKIN_NO_PEER] = {"no-peer", "not compared: no other submission is in its language"},
    [AKIN_NO_CODE] = {"no-code", "not compared: no code that could be read"},
    [AKIN_UNDESCRIBED] = {"undescribed", "not compared: no description, and no match in an index"},
    [AKIN_UNKNOWN_TO_MODEL] = {"unknown-to-model",
                               "not compared: the model knows none of its words"},
};

const char *reason_key(akin_reason_kind kind) {
    static const char *const keys[] = {
        [AKIN_REASON_EQUAL] = "equal",
        [AKIN_REASON_PASSAGE] = "passage",
        [AKIN_REASON_RENAMED] = "renamed",
        [AKIN_REASON_MOVED] = "moved",
        [AKIN_REASON_INSERTED] = "inserted",
        [AKIN_REASON_COMMENT] = "comment",
        [AKIN_REASON_TYPO] = "typo",
        [AKIN_REASON_CONSTANT] = "constant",
        [AKIN_REASON_TEXT] = "text",
        [AKIN_REASON_NAME] = "name",
        [AKIN_REASON_LOOK_ALIKE] = "look-alike",
        [AKIN_REASON_CLASS] = "class",
    };
    return keys[kind];
}

const char *standing_key(akin_standing standing) { return standings[standing].key; }

const char *why_unjudged(akin_standing standing) { return standings[standing].reason; }

const char *question_key(akin_question question) {
    return question == AKIN_WAS_IT_COPIED ? "copied" : "same";
}

const char *score_note(const akin_summary *summary) {
    if (!akin_method_find(summary->question, summary->method)->is_published)
        return "The score is the probability that the two do the same thing, judged without "
               "running them.\n";
    return "The score ranks the pairs, judged without running them. It is no probability.\n";
}

const char *unit_of(akin_question question) {
    return question == AKIN_WAS_IT_COPIED ? "submission" : "program";
}

const char *verdict_of(const akin_pair *pair, akin_question question) {
    bool copied = question == AKIN_WAS_IT_COPIED;
    if (pair->flagged) return copied ? "flagged" : "probably the same";
    switch (pair->state) {
    case AKIN_PAIR_TOO_SHORT: return "too short";
    case AKIN_PAIR_PRUNED: return "not scored";
    case AKIN_PAIR_NOT_COMPARED: return "not compared";
    case AKIN_PAIR_EXEMPT: return "exempt";
    default:
        return copied              ? "not flagged"
               : pair->score < 0.5 ? "probably different"
                                   : "below threshold";
    }
}

const char *why_unscored(const akin_pair *pair, akin_question question) {
    if (pair->state == AKIN_PAIR_PRUNED)
        return "not among either side's closest candidates, though both may be in one group";
    if (pair->state == AKIN_PAIR_EXEMPT)
        return "partners, one student's attempts, or both reference work";
    return question == AKIN_WAS_IT_COPIED
               ? "no language in common, or no code of its own on one side"
               : "one side has no code";
}

bool is_published(const akin_summary *summary) {
    return summary->question == AKIN_WAS_IT_COPIED &&
           akin_method_find(summary->question, summary->method)->is_published;
}

char *common_code_warning(const akin_summary *summary) {
    if (is_published(summary))
        return g_strdup_printf(
            "The method %s is for comparison and research. It counts code that the whole class "
            "shares, so it can flag many honest pairs, and it misses disguised copies. To judge "
            "students, leave out --method.",
            summary->method);
    size_t count = summary->mostly_common;
    if (!count) return NULL;
    return g_strdup_printf(
        "%zu submission%s nearly all code that most of the class shares. akin takes "
        "that for handed-out code; if it was not handed out, they copied.",
        count, count == 1 ? " is" : "s are");
}

size_t append_place(GString *out, const char *path, const akin_region *region) {
    size_t columns = escape_name(out, path), before = out->len;
    g_string_append_printf(out, ":%u-%u", region->first_line, region->last_line);
    return columns + out->len - before;
}

full_score spell_score(uint32_t millionths) {
    full_score shown;
    g_snprintf(shown.text, sizeof shown.text, "%u.%06u", millionths / MILLION,
               millionths % MILLION);
    return shown;
}

short_score shorten_score(float score) {
    uint32_t hundredths = millionths_of(score) / 10000;
    short_score shown;
    g_snprintf(shown.text, sizeof shown.text, "%u.%02u", hundredths / 100, hundredths % 100);
    return shown;
}

unsigned percent_of(uint32_t part, uint32_t whole) {
    return whole ? (unsigned)(UINT64_C(100) * part / whole) : 0;
}
