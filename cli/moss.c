/* `akin moss` takes the flags of the MOSS script, whose letters mean other things to `akin check`,
 * and so reads its own. */
#include "option.h"
#include "run.h"
#include "verbs.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "Usage:\n"
    "  akin moss [-l LANGUAGE] [-d] [-b FILE]... [-m N] [-n N] [-c TEXT] [-x] [-o FILE.html] "
    "FILE...\n\n"
    "Check as the MOSS script does, on this machine. The last line is the report's address.\n\n"
    "  -l LANGUAGE   Read every file as this language; by default its extension tells\n"
    "  -d            The files of one folder are one program\n"
    "  -b FILE       Starter code, which never counts; repeatable\n"
    "  -m N          Count nothing that over N programs share; by default 10\n"
    "  -n N          List the N best pairs; by default 250\n"
    "  -c TEXT       The report's heading\n"
    "  -x            Has no effect\n"
    "  -o FILE.html  Write the report here; by default a new moss-DATE-TIME.html\n";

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

static bool read_number(guint64 *out, int flag, guint64 least) {
    g_autoptr(GError) error = NULL;
    if (read_whole(out, (char[]){'-', (char)flag, '\0'}, optarg, least, UINT32_MAX, &error))
        return true;
    complain("%s", error->message);
    return false;
}

static bool read_flags(settings *s, char **arguments) {
    guint64 holders = 10, pairs = 250;
    opterr = 0;
    for (int flag;
         (flag = getopt((int)g_strv_length(arguments), arguments, "+:l:db:m:n:c:xo:h")) != -1;) {
        switch (flag) {
        case 'l': s->input.language = language_for(optarg); break;
        case 'd': s->input.by_folder = true; break;
        case 'b': append_word(&s->input.base, optarg); break;
        case 'c': s->page.options.title = optarg; break;
        case 'o': s->page.path = optarg; break;
        case 'x': break;
        case 'm':
        case 'n':
            if (!read_number(flag == 'm' ? &holders : &pairs, flag, flag == 'm' ? 2 : 1))
                return false;
            break;
        default:
            s->wants_help = flag == 'h' || g_strv_contains((const char **)arguments, "--help");
            if (!s->wants_help)
                complain(flag == ':' ? "-%c takes a value"
                                     : "unknown flag -%c; see `akin moss --help`",
                         optopt);
            return s->wants_help;
        }
    }
    s->check =
        (akin_options){.select = AKIN_SELECT_TOP, .top = pairs, .most_holders = (uint32_t)holders};
    s->page.options.most_pairs = pairs;
    s->operands = g_strdupv(arguments + optind);
    s->operand_count = g_strv_length(s->operands);
    return true;
}

/* A script may run many checks in a second, and keeps each address. */
static char *claim_report(void) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *stem = g_date_time_format(now, "moss-%Y%m%d-%H%M%S");
    for (unsigned n = 1;; n++) {
        g_autofree char *path =
            n > 1 ? g_strdup_printf("%s-%u.html", stem, n) : g_strconcat(stem, ".html", NULL);
        int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 && close(descriptor) == 0) return g_steal_pointer(&path);
        if (errno == EEXIST) continue;
        complain("cannot write %s: %s; give -o another place", path, g_strerror(errno));
        return NULL;
    }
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
    g_autofree char *claimed = s->page.path ? NULL : claim_report();
    if (!s->page.path && !(s->page.path = claimed)) return EXIT_ERROR;
    g_autofree char *command =
        g_strdup_printf("akin moss%s%s%s%s -m %u -n %zu FILE...", s->input.language ? " -l " : "",
                        s->input.language ? s->input.language : "", s->input.by_folder ? " -d" : "",
                        s->input.base ? " -b FILE" : "", s->check.most_holders, s->check.top);
    s->page.options.command = command;
    if (write_report(s)) return finish_printing();
    if (claimed) unlink(claimed);
    return EXIT_ERROR;
}

int moss_verb(char **arguments) {
    settings s = {0};
    int status = EXIT_ERROR;
    if (read_flags(&s, arguments))
        status = s.wants_help ? (fputs(usage, stdout), finish_printing()) : run_moss(&s);
    settings_clear(&s);
    return status;
}
