/* `akin moss` takes the flags of the MOSS script, whose letters mean other things to `akin check`,
 * and so reads its own. */
#include "option.h"
#include "run.h"
#include "verbs.h"

#include <string.h>
#include <unistd.h>

/* MOSS's names that akin does not share. It compares the last three word by word. */
static const char *language_for(const char *name) {
    static const char *const names[][2] = {{"ml", "sml"},
                                           {"a8086", "assembly"},
                                           {"ascii", "text"},
                                           {"spice", "text"},
                                           {"modula2", "text"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(name, names[i][0]) == 0) return names[i][1];
    return name;
}

SETTER(set_language) { return (SETTINGS->input.language = language_for(value)) != NULL; }
FLAG_SETTER(set_by_folder, input.by_folder)
LIST_SETTER(add_base, input.base)
SETTER(set_title) { return (SETTINGS->page.options.title = value) != NULL; }
SETTER(ignore) { return data != NULL; }
PATH_SETTER(set_report, page.path)
FLAG_SETTER(set_help, wants_help)
WHOLE_SETTER(set_holders, check.most_holders, 2, UINT32_MAX)
WHOLE_SETTER(set_top, check.top, 1, UINT32_MAX)

const option_row moss_options[] = {
    {"", 'l', FOR_MOSS, "LANGUAGE", set_language,
     "Read every file as this language; by default its extension tells"},
    {"", 'd', FOR_MOSS, NULL, set_by_folder, "The files of one folder are one program"},
    {"", 'b', FOR_MOSS, "FILE", add_base, "Starter code, which never counts; repeatable"},
    {"", 'm', FOR_MOSS, "N", set_holders,
     "Count nothing that over N programs share; by default 10"},
    {"", 'n', FOR_MOSS, "N", set_top, "List the N best pairs; by default 250"},
    {"", 'c', FOR_MOSS, "TEXT", set_title, "The report's heading"},
    {"", 'x', FOR_MOSS, NULL, ignore, "Has no effect"},
    {"", 'o', FOR_MOSS, "FILE.html", set_report,
     "Write the report here; by default a new moss-DATE-TIME-ID.html"},
    {"", 'h', FOR_MOSS, NULL, set_help, "Print this help"},
    {0},
};

static int print_help(void) {
    puts(
        "Usage:\n  akin moss [FLAG...] FILE...\n\n"
        "Check as the MOSS script does, on this machine. The last line is the report's address.\n");
    for (const option_row *o = moss_options; o->name; o++)
        printf("  -%c %-10s %s\n", o->letter, o->value ? o->value : "", o->help);
    return finish_printing();
}

static bool take_flag(settings *s, int flag) {
    const option_row *o = moss_options;
    while (o->name && o->letter != flag) o++;
    g_autoptr(GError) error = NULL;
    if (flag == ':')
        complain("-%c takes a value", optopt);
    else if (!o->name)
        complain("unknown flag -%c; see `akin moss --help`", optopt);
    else if (o->set((char[]){'-', o->letter, '\0'}, optarg, s, &error))
        return true;
    else
        complain("%s", error->message);
    return false;
}

static bool read_flags(settings *s, char **arguments) {
    s->wants_help = g_strv_contains((const char **)arguments, "--help");
    s->check = (akin_options){.select = AKIN_SELECT_TOP, .top = 250, .most_holders = 10};
    g_autoptr(GString) letters = g_string_new("+:");
    for (const option_row *o = moss_options; o->name; o++)
        g_string_append_printf(letters, "%c%s", o->letter, o->value ? ":" : "");
    int count = (int)g_strv_length(arguments), flag;
    opterr = 0;
    while (!s->wants_help && (flag = getopt(count, arguments, letters->str)) != -1)
        if (!take_flag(s, flag)) return false;
    s->page.options.most_pairs = s->check.top;
    s->operands = g_strdupv(arguments + optind);
    s->operand_count = g_strv_length(s->operands);
    return true;
}

/* A script may run many checks in a second, and keeps each address. */
static char *name_report(void) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%Y%m%d-%H%M%S");
    return g_strdup_printf("moss-%s-%08x.html", time, g_random_int());
}

static bool write_report(const settings *s) {
    g_auto(run) r = {0};
    if (!run_read(&r, s, AKIN_INPUT_SUBMISSION, s->operands, s->operand_count) || !run_check(&r) ||
        !run_write_page(&r))
        return false;
    const akin_summary *summary = akin_result_summary(r.result);
    g_autofree char *place = g_canonicalize_filename(s->page.path, NULL);
    g_autofree char *address = g_filename_to_uri(place, NULL, NULL);
    printf("Compared %zu programs; flagged pairs: %zu. Nothing was sent anywhere.\n%s\n",
           summary->compared, summary->flagged_pairs, address);
    return true;
}

static int run_moss(settings *s) {
    if (!s->operand_count) return complain("name the files, as in `akin moss -l java *.java`");
    g_autofree char *new_name = name_report();
    if (!s->page.path) s->page.path = new_name;
    g_autofree char *command =
        g_strdup_printf("akin moss%s%s%s%s -m %u -n %zu FILE...", s->input.language ? " -l " : "",
                        s->input.language ? s->input.language : "", s->input.by_folder ? " -d" : "",
                        s->input.base ? " -b FILE" : "", s->check.most_holders, s->check.top);
    s->page.options.command = command;
    return write_report(s) ? finish_printing() : EXIT_ERROR;
}

int moss_verb(char **arguments) {
    settings s = {0};
    int status = EXIT_ERROR;
    if (read_flags(&s, arguments)) status = s.wants_help ? print_help() : run_moss(&s);
    settings_clear(&s);
    return status;
}
