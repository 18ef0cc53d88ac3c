/* Loads a library at the first call of one of its functions: see stubs.S. */
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    void *_Atomic target;
    const char *name, *library;
} delayed_call;

void *find_delayed(delayed_call *call) {
    int error_number = errno;
    void *library = dlopen(call->library, RTLD_LAZY);
    void *function = library ? dlsym(library, call->name) : NULL;
    if (!function) {
        fprintf(stderr, "akin: cannot load a library: %s\n", dlerror());
        _exit(2);
    }
    errno = error_number;
    call->target = function;
    return function;
}
