#include "tools/label/server.h"

#include "base/error.h"
#include "base/library.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

enum { SECRET_BYTES = 16, IDLE_SECONDS = 60 };

struct server {
    struct MHD_Daemon *daemon;
    char hosts[2][sizeof "127.0.0.1:65535"];
    char root[2 * SECRET_BYTES + 3]; /* The secret between slashes. */
    char *address;
    const char *page;
    server_action *act;
    void *context;
};

#define MHD_CALLS(X)                                                                               \
    X(start_daemon)                                                                                \
    X(stop_daemon)                                                                                 \
    X(lookup_connection_value)                                                                     \
    X(create_response_from_buffer) X(add_response_header) X(queue_response) X(destroy_response)
#define DECLARE(name) __typeof__(MHD_##name) *(name);
#define FIND(name) &&(mhd.name = dlsym(library, "MHD_" #name))

static struct { MHD_CALLS(DECLARE) } mhd;

/* Returns what went wrong, or NULL. */
static void *load(G_GNUC_UNUSED void *unused) {
    void *library = dlopen(LIBRARY_FILE("microhttpd", "12"), RTLD_NOW | RTLD_LOCAL);
    return library MHD_CALLS(FIND) ? NULL : g_strdup(dlerror());
}

const char *request_argument(request *r, const char *name) {
    return mhd.lookup_connection_value(r, MHD_GET_ARGUMENT_KIND, name);
}

static const char *header(request *r, const char *name) {
    return mhd.lookup_connection_value(r, MHD_HEADER_KIND, name);
}

static enum MHD_Result reply(request *r, unsigned status, const char *type, const char *body) {
    const char *const headers[][2] = {{"Content-Type", type},
                                      {"Cache-Control", "no-store"},
                                      {"Content-Security-Policy", "frame-ancestors 'none'"},
                                      {"Cross-Origin-Resource-Policy", "same-origin"},
                                      {"Referrer-Policy", "same-origin"},
                                      {"X-Content-Type-Options", "nosniff"}};
    struct MHD_Response *response =
        mhd.create_response_from_buffer(strlen(body), (void *)body, MHD_RESPMEM_MUST_COPY);
    if (!response) return MHD_NO;
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        mhd.add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result result = mhd.queue_response(r, status, response);
    mhd.destroy_response(response);
    return result;
}

static enum MHD_Result refuse(request *r, unsigned status, const char *why) {
    return reply(r, status, "text/plain; charset=utf-8", why);
}

/* Host gives away another site whose name resolves to this machine. Browsers send Origin with every
 * POST, and Sec-Fetch-Site with links and images too. */
static bool is_from_own_page(const server *s, request *r, bool is_post) {
    const char *host = header(r, "Host"), *origin = header(r, "Origin");
    const char *site = header(r, "Sec-Fetch-Site");
    if (!host || (strcmp(host, s->hosts[0]) != 0 && strcmp(host, s->hosts[1]) != 0)) return false;
    if (site && strcmp(site, "none") != 0 && strcmp(site, "same-origin") != 0) return false;
    g_autofree char *own = g_strconcat("http://", host, NULL);
    return origin ? strcmp(origin, own) == 0 : !is_post;
}

/* Takes as long wherever they differ. */
static bool knows_secret(const server *s, const char *path) {
    size_t length = strlen(s->root);
    if (strlen(path) < length) return false;
    unsigned differences = 0;
    for (size_t i = 0; i < length; i++) differences |= (unsigned)(path[i] ^ s->root[i]);
    return !differences;
}

/* It answers as soon as the headers are in, so no body is ever read. */
static enum MHD_Result answer(void *context, request *r, const char *path, const char *method,
                              G_GNUC_UNUSED const char *version, G_GNUC_UNUSED const char *body,
                              G_GNUC_UNUSED size_t *body_size, G_GNUC_UNUSED void **state) {
    const server *s = context;
    bool is_post = strcmp(method, "POST") == 0;
    if (!is_from_own_page(s, r, is_post) || !knows_secret(s, path))
        return refuse(r, MHD_HTTP_FORBIDDEN,
                      "paste the address that `akin label` last printed into the address bar");
    const char *action = path + strlen(s->root);
    if (!is_post)
        return !*action && strcmp(method, "GET") == 0
                   ? reply(r, MHD_HTTP_OK, "text/html; charset=utf-8", s->page)
                   : refuse(r, MHD_HTTP_NOT_FOUND, "there is no such page");
    akin_error err;
    json_auto_t *value = s->act(s->context, action, r, &err);
    if (!value) return refuse(r, MHD_HTTP_CONFLICT, err.message);
    char *text = json_dumps(value, JSON_COMPACT);
    enum MHD_Result result = text ? reply(r, MHD_HTTP_OK, "application/json", text) : MHD_NO;
    free(text);
    return result;
}

/* Fills in the port if it is 0. Negative on failure, with errno. */
static int listen_on_loopback(uint16_t *port) {
    struct sockaddr_in at = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0) return listener;
    if (fcntl(listener, F_SETFD, FD_CLOEXEC) != 0 || fcntl(listener, F_SETFL, O_NONBLOCK) != 0 ||
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, (struct sockaddr *)&at, sizeof at) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&at, &(socklen_t){sizeof at}) != 0) {
        int error_number = errno;
        close(listener);
        errno = error_number;
        return -1;
    }
    *port = ntohs(at.sin_port);
    return listener;
}

akin_status server_start(server **out, uint16_t port, const char *page, server_action *act,
                         void *context, akin_error *err) {
    *out = NULL;
    static GOnce once = G_ONCE_INIT;
    const char *fault = g_once(&once, load, NULL);
    if (fault) return fail(err, AKIN_EIO, "this needs libmicrohttpd: %s", fault);
    guint64 secret[SECRET_BYTES / sizeof(guint64)];
    if (getentropy(secret, sizeof secret) != 0)
        return fail(err, AKIN_EIO, "cannot make a secret: %s", g_strerror(errno));
    int listener = listen_on_loopback(&port);
    if (listener < 0)
        return fail(err, AKIN_EIO, "cannot listen on 127.0.0.1:%u: %s", port, g_strerror(errno));

    server *s = g_new(server, 1);
    *s = (server){.page = page, .act = act, .context = context};
    g_snprintf(s->hosts[0], sizeof s->hosts[0], "127.0.0.1:%u", port);
    g_snprintf(s->hosts[1], sizeof s->hosts[1], "localhost:%u", port);
    g_snprintf(s->root, sizeof s->root, "/%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x/",
               secret[0], secret[1]);
    s->address = g_strconcat("http://", s->hosts[0], s->root, NULL);
    s->daemon = mhd.start_daemon(MHD_USE_AUTO_INTERNAL_THREAD, 0, NULL, NULL, answer, s,
                                 MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_TIMEOUT,
                                 (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!s->daemon) {
        server_stop(s);
        return fail(err, AKIN_EIO, "cannot start the server");
    }
    *out = s;
    return AKIN_OK;
}

void server_stop(server *s) {
    if (!s) return;
    if (s->daemon) mhd.stop_daemon(s->daemon);
    g_free(s->address);
    g_free(s);
}

const char *server_address(const server *s) { return s->address; }
