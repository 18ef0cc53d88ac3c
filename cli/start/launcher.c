/* The self-contained tarball's bin/akin. It is linked statically, and runs the program on the
 * tarball's own loader and libraries, which scripts/package-bundle puts in place. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static char root[PATH_MAX];

static _Noreturn void give_up(const char *path, const char *reason) {
    fprintf(stderr, "akin: cannot start from %s: %s\n", path, reason);
    exit(2);
}

static void *allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block) give_up(root, strerror(errno));
    return block;
}

static char *in_root(const char *path) {
    char *whole = allocate(strlen(root) + strlen(path) + 1, 1);
    stpcpy(stpcpy(whole, root), path);
    return whole;
}

int main(int argc, char **argv) {
    const char *self = (const char *)getauxval(AT_EXECFN);
    if (!realpath(self, root)) give_up(self, strerror(errno));
    for (int up = 0; up < 2 && *root; up++) *strrchr(root, '/') = '\0';
    if (strchr(root, ':')) give_up(root, "move it to a path without a colon");

    setenv("GCONV_PATH", in_root("/lib/akin/glibc/gconv"), 1);
    setenv("LOCPATH", in_root("/lib/akin/glibc/locale"), 1);
    setenv("WNSEARCHDIR", in_root("/share/akin/wordnet"), 0);
    char *first[] = {in_root("/lib/akin/glibc/akin"), "--inhibit-cache", "--library-path",
                     "$ORIGIN/../lib/akin:$ORIGIN/../lib/akin/glibc", in_root("/libexec/akin")};
    size_t count = sizeof first / sizeof *first;
    char **arguments = allocate(count + argc + 1, sizeof *arguments);
    memcpy(arguments, first, sizeof first);
    for (int i = 1; i < argc; i++) arguments[count++] = argv[i];
    execv(*arguments, arguments);
    give_up(*arguments, strerror(errno));
}
