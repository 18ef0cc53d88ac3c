/* GLib builds its locks on futexes, which ThreadSanitizer cannot see. The linker sends akin's calls
 * here, and these tell it of the order that each one brings about. Nothing is suppressed. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define WRAPPER(name) __typeof__(name) __real_##name, __wrap_##name

WRAPPER(g_mutex_lock);
WRAPPER(g_mutex_unlock);
WRAPPER(g_once_impl);
WRAPPER(g_once_init_enter);
WRAPPER(g_once_init_leave);
WRAPPER(g_strerror);

void __wrap_g_mutex_lock(GMutex *mutex) {
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

void __wrap_g_mutex_unlock(GMutex *mutex) {
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

typedef struct {
    void *status; /* What g_once's own quick test loads. */
    GThreadFunc make;
    void *argument;
} maker;

static void *make_and_release(void *context) {
    const maker *m = context;
    void *made = m->make(m->argument);
    __tsan_release(m->status);
    return made;
}

void *__wrap_g_once_impl(GOnce *once, GThreadFunc make, void *argument) {
    maker m = {(void *)&once->status, make, argument};
    void *made = __real_g_once_impl(once, make_and_release, &m);
    __tsan_acquire(m.status);
    return made;
}

gboolean __wrap_g_once_init_enter(volatile void *place) {
    gboolean is_first = __real_g_once_init_enter(place);
    __tsan_acquire((void *)place);
    return is_first;
}

void __wrap_g_once_init_leave(volatile void *place, gsize value) {
    __tsan_release((void *)place);
    __real_g_once_init_leave(place, value);
}

/* It keeps each text for all threads, under a lock of its own. */
const char *__wrap_g_strerror(int number) {
    static GMutex lock;
    __wrap_g_mutex_lock(&lock);
    const char *text = __real_g_strerror(number);
    __wrap_g_mutex_unlock(&lock);
    return text;
}
