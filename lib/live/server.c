#include "live/server.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/json.h"
#include "live/page_sound.h"

#include <civetweb.h>
#include <inttypes.h>
#include <string.h>
#include <sys/random.h>

#define MAX_ORDER_BYTES 65536
#define MAX_HEADER_BYTES "16384"
#define THREADS "32" // one a connection, of which a browser opens six
#define TEXT "text/plain; charset=utf-8"
#define BYTES "application/octet-stream"
#define SAFETY_HEADERS                                                                                       \
    "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer\r\n"         \
    "Cross-Origin-Resource-Policy: same-origin\r\n"                                                          \
    "Content-Security-Policy: default-src 'self'; media-src 'self' blob:; base-uri 'none'; form-action "     \
    "'none'; "                                                                                               \
    "frame-ancestors 'none'\r\n"

enum { OK = 200, BAD_REQUEST = 400, FORBIDDEN = 403, NOT_FOUND = 404, TOO_LARGE = 413, FAILED = 500 };

typedef struct mg_connection Connection;

struct Server {
    struct mg_context *context;
    PageState *page;
    GMutex sound_lock; // a sound tab takes the whole device
    char *root;        // "/TOKEN/"
    char *address;
};

static int respond_in_parts(Connection *connection, int status, const char *type, Span first, Span second) {
    // What is left of a refused request is not read.
    if (status != OK) mg_disable_connection_keep_alive(connection);
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%s" SAFETY_HEADERS "\r\n", status,
              mg_get_response_code_text(connection, status), type, first.bytes + second.bytes,
              status == OK ? "" : "Connection: close\r\n");
    mg_write(connection, first.data, first.bytes);
    if (second.bytes) mg_write(connection, second.data, second.bytes);
    return status;
}

static int respond(Connection *connection, int status, const char *text) {
    return respond_in_parts(connection, status, TEXT, (Span){text, strlen(text)}, (Span){"\n", 1});
}

// -1 if it is missing, or no such number.
static int64_t query_number(Connection *connection, const char *name) {
    const char *query = mg_get_request_info(connection)->query_string;
    char text[24];
    gint64 number = -1;
    if (query && mg_get_var(query, strlen(query), name, text, sizeof text) > 0)
        g_ascii_string_to_signed(text, 10, 0, G_MAXINT64, &number, NULL);
    return number;
}

// State and picture travel together, so that they agree and cost one round trip.
static int send_news(Server *server, Connection *connection) {
    g_autoptr(News) news = page_state_await_news(server->page, query_number(connection, "version"));
    const Preview *preview = news->preview;
    g_autofree char *state = json_dumps(news->state, JSON_COMPACT | JSON_PRINT_FLAGS);
    int64_t known_picture = query_number(connection, "picture");
    if (!preview || known_picture < 0 || known_picture == preview->serial)
        return respond(connection, OK, state);
    Error error;
    g_autoptr(GBytes) png = preview_png(preview, &error);
    if (!png) return respond(connection, FAILED, error.message);
    g_autofree char *line = g_strconcat(state, "\n", NULL);
    return respond_in_parts(connection, OK, BYTES, (Span){line, strlen(line)}, span_of(png));
}

static int send_pixel(Server *server, Connection *connection) {
    g_autoptr(News) news = page_state_news(server->page);
    g_autofree char *text = news->preview ? preview_pixel_text(news->preview, query_number(connection, "x"),
                                                               query_number(connection, "y"))
                                          : NULL;
    return text ? respond(connection, OK, text)
                : respond(connection, NOT_FOUND, "the picture has no such pixel");
}

static int send_sound(Server *server, Connection *connection) {
    g_autoptr(News) news = page_state_news(server->page);
    if (news->sound_file) {
        // It may be a long video, of which a browser asks for parts.
        mg_send_mime_file2(connection, news->sound_file, BYTES, SAFETY_HEADERS);
        return OK;
    }
    if (!news->sound_words) return respond(connection, NOT_FOUND, "there is no sound");
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&server->sound_lock);
    Error error;
    g_autoptr(GBytes) wav = page_sound_render(news->sound_words, &error);
    g_clear_pointer(&locker, g_mutex_locker_free);
    if (!wav) return respond(connection, FAILED, error.message);
    return respond_in_parts(connection, OK, "audio/wav", span_of(wav), (Span){0});
}

static int take_order(Server *server, Connection *connection) {
    long long bytes = mg_get_request_info(connection)->content_length;
    if (bytes < 0 || bytes > MAX_ORDER_BYTES)
        return respond(connection, TOO_LARGE,
                       "an order needs a Content-Length of at most " G_STRINGIFY(MAX_ORDER_BYTES));
    g_autofree char *body = g_malloc((size_t)bytes + 1);
    bool is_whole = mg_read(connection, body, (size_t)bytes) == bytes;
    g_autoptr(json_t) order = is_whole ? json_loadb(body, (size_t)bytes, 0, NULL) : NULL;
    if (!json_is_object(order)) return respond(connection, BAD_REQUEST, "an order is one JSON object");
    Error error;
    int64_t version = 0;
    Ticket ticket = {query_number(connection, "client"), query_number(connection, "number")};
    if (!page_state_ask(server->page, order, ticket, &version, &error))
        return respond(connection, BAD_REQUEST, error.message);
    g_autofree char *text = g_strdup_printf("%" PRId64, version);
    return respond(connection, OK, text);
}

// From the table inside the executable: no name ever reaches the file system.
static int send_page(Connection *connection, const char *name) {
    const char *const types[][2] = {{"html", "text/html; charset=utf-8"},
                                    {"css", "text/css; charset=utf-8"},
                                    {"js", "text/javascript; charset=utf-8"},
                                    {"svg", "image/svg+xml"}};
    g_autofree char *path = g_strconcat("live/page/", *name ? name : "index.html", NULL);
    const char *text = embedded_text(path);
    for (size_t i = 0; text && i < G_N_ELEMENTS(types); i++)
        if (g_str_equal(file_extension(path), types[i][0]))
            return respond_in_parts(connection, OK, types[i][1], (Span){text, strlen(text)}, (Span){0});
    return respond(connection, NOT_FOUND, "there is no such page");
}

// Any other name may be a stranger's that resolves to this machine. Any port will do, for ssh's tunnels.
static bool is_from_own_page(Connection *connection) {
    const char *host = mg_get_header(connection, "Host");
    const char *origin = mg_get_header(connection, "Origin");
    return host &&
           g_regex_match_simple("^(127\\.0\\.0\\.1|localhost|\\[::1])(:[0-9]+)?\\z", host, G_REGEX_RAW, 0) &&
           (!origin ||
            (g_str_has_prefix(origin, "http://") && g_str_equal(origin + strlen("http://"), host)));
}

// In a time that does not tell how much of it was right.
static bool has_token(const Server *server, const char *path) {
    size_t length = strlen(server->root);
    if (!path || strlen(path) < length) return false;
    int difference = 0;
    for (size_t i = 0; i < length; i++) difference |= path[i] ^ server->root[i];
    return difference == 0;
}

// Answers every request, so CivetWeb's own handlers never run.
static int on_request(Connection *connection) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    Server *server = request->user_data;
    if (!is_from_own_page(connection))
        return respond(connection, FORBIDDEN, "only runcl's own page, on 127.0.0.1 or localhost, may ask");
    if (!has_token(server, request->local_uri))
        return respond(connection, FORBIDDEN,
                       "the token is wrong; open the whole address that runcl printed");
    const char *name = request->local_uri + strlen(server->root);
    if (g_str_equal(request->request_method, "POST") && g_str_equal(name, "order"))
        return take_order(server, connection);
    if (!g_str_equal(request->request_method, "GET") || request->content_length > 0 ||
        mg_get_header(connection, "Transfer-Encoding"))
        return respond(connection, BAD_REQUEST, "use GET with no body, or POST for an order");
    if (g_str_equal(name, "news")) return send_news(server, connection);
    if (g_str_equal(name, "pixel")) return send_pixel(server, connection);
    if (g_str_equal(name, "sound")) return send_sound(server, connection);
    return send_page(connection, name);
}

static void *stop_and_free(void *data) {
    Server *server = data;
    if (server->context) mg_stop(server->context);
    page_state_free(server->page);
    g_mutex_clear(&server->sound_lock);
    g_free(server->root);
    g_free(server->address);
    g_free(server);
    return NULL;
}

static bool listen_on(Server *server, int port, Error *error) {
    uint64_t token[2];
    if (getentropy(token, sizeof token) != 0)
        return fail(error, STATUS_USAGE, "--serve gets no random numbers for its token; use --show instead");
    server->root = g_strdup_printf("/%016" PRIx64 "%016" PRIx64 "/", token[0], token[1]);
    g_autofree char *place = g_strdup_printf("127.0.0.1:%d", port);
    // clang-format off
    const char *settings[] = {
        "listening_ports", place,
        "num_threads", THREADS,
        "max_request_size", MAX_HEADER_BYTES,
        "tcp_nodelay", "1",
        "enable_keep_alive", "yes",
        "keep_alive_timeout_ms", "5000",
        NULL,
    };
    // clang-format on
    mg_init_library(0);
    server->context = mg_start(&(struct mg_callbacks){.begin_request = on_request}, server, settings);
    struct mg_server_port bound;
    if (!server->context || mg_get_server_ports(server->context, 1, &bound) != 1)
        return fail(error, STATUS_USAGE,
                    "cannot listen on %s: the port is taken or reserved; name another, or let --serve choose",
                    place);
    server->address = g_strdup_printf("http://127.0.0.1:%d%s", bound.port, server->root);
    return true;
}

Server *server_start(int port, Error *error) {
    Server *server = g_new0(Server, 1);
    server->page = page_state_new();
    g_mutex_init(&server->sound_lock);
    return listen_on(server, port, error) ? server : stop_and_free(server);
}

const char *server_address(const Server *server) {
    return server->address;
}

PageState *server_page_state(const Server *server) {
    return server->page;
}

// CivetWeb takes seconds to notice, and Ctrl-C should not wait for that.
void server_stop(Server *server) {
    if (!server) return;
    page_state_close(server->page);
    g_thread_unref(g_thread_new("stop", stop_and_free, server));
}
