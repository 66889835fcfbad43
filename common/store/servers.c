#include "common/store/servers.h"

#include <netinet/in.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/store/servers_entry.h"
#include "proto/bus/json_writer.h"

enum { SERVERS_VERSION = 1, FILE_LIMIT = 1 << 20 };

static file_path servers_path(void) { return path_in_config("servers.json"); }

static bool check_contents(const known_servers *known, failure *why) {
    if (known->servers.count > SERVERS_LIMIT) return failed(why, "it has over %d servers", SERVERS_LIMIT);
    EACH (const known_server, server, known->servers) {
        failure cause;
        if (!servers_check_entry(server, &cause))
            return failed(why, "server %td: %s", server - known->servers.items + 1, cause.text);
    }
    EACH (const relay_port, relayed, known->relay_ports)
        if (relayed->port < 1 || relayed->port >= UINT16_MAX)
            return failed(why, "the port of %s is not from 1 to %d", relayed->server, UINT16_MAX - 1);
    return true;
}

static bool parse(span text, known_servers *out, arena *memory, failure *why) {
    file_path path = servers_path();
    json_error_t error;
    json_t *json = json_loadb((const char *)text.data, text.size, JSON_REJECT_DUPLICATES, &error);
    if (!json)
        return failed(why, "%s, line %d: %s; correct or remove the file", path.text, error.line, error.text);
    bool later = json_number_value(json_object_get(json, "version")) > SERVERS_VERSION;
    failure cause;
    bool valid = !later && record_from_json(json, known_servers_schema(), out, memory, &cause);
    json_decref(json);
    if (later) return failed(why, "%s is from a later version of Arwic, and is left as it is", path.text);
    if (valid && check_contents(out, &cause)) return true;
    return failed(why, "%s: %s; correct or remove the file", path.text, cause.text);
}

static bool read_file(known_servers *out, arena *memory, failure *why) {
    *out = (known_servers){0};
    if (!file_exists(servers_path().text)) return true;
    buffer text = {0};
    bool read = file_read_text(servers_path().text, FILE_LIMIT, &text, why);
    if (read && text.size) read = parse(buffer_span(&text), out, memory, why);
    buffer_free(&text);
    if (!read) *out = (known_servers){0};
    return read;
}

static bool write_file(known_servers *known, failure *why) {
    known->version = SERVERS_VERSION;
    buffer text = {0};
    json_writer json = json_writer_open(&text, JSON_STYLE_PRETTY);
    json_write_record(&json, NULL, known_servers_schema(), known);
    json_writer_close(&json);
    bool written = file_replace(servers_path().text, buffer_span(&text), why);
    buffer_free(&text);
    return written;
}

static const known_server *find_address(const known_servers *known, const char *address) {
    EACH (const known_server, server, known->servers)
        if (servers_same(server->address, address)) return server;
    return NULL;
}

static int by_name(const void *a, const void *b) {
    return text_compare_folded(((const known_server *)a)->name, ((const known_server *)b)->name);
}

bool servers_load(known_servers *out, const settings *saved, arena *memory, failure *why) {
    bool read = read_file(out, memory, why);
    size_t most = out->servers.count + (saved ? saved->servers.count : 0);
    known_server *all = arena_take(memory, most + 1, sizeof *all);
    for (size_t i = 0; i < out->servers.count; i++) all[i] = out->servers.items[i];
    out->servers.items = all;
    for (size_t i = 0; saved && i < saved->servers.count; i++) {
        const char *address = saved->servers.items[i].address;
        if (find_address(out, address)) continue;
        all[out->servers.count] = (known_server){.name = address, .address = address};
        out->servers.count++;
    }
    qsort(all, out->servers.count, sizeof *all, by_name);
    return read;
}

bool servers_edit(servers_change *change, void *user, arena *memory, failure *why) {
    int lock = file_lock_folder_of(servers_path().text, why);
    if (lock < 0) return false;
    known_servers known;
    bool done = read_file(&known, memory, why);
    if (done && change(&known, user, memory)) done = write_file(&known, why);
    close(lock);
    return done;
}

// An address that is already known comes before a name, so that no list can redirect it.
const char *servers_resolve(const known_servers *known, const char *typed, arena *memory, failure *why) {
    const char *wanted = servers_tidy(typed, memory);
    if (find_address(known, wanted)) return wanted;
    EACH (const known_server, server, known->servers)
        if (text_compare_folded(server->name, wanted) == 0) return server->address;
    if (servers_normal_address(wanted).text[0]) return wanted;
    failure_set(why, "\"%s\" is not a known server's name, nor HOST or HOST:PORT with a port from 1 to %d",
                text_clipped(memory, wanted, SERVER_NAME_LIMIT), UINT16_MAX - 1);
    return NULL;
}

const char *servers_name(const known_servers *known, const char *key) {
    const known_server *server = find_address(known, key);
    return server ? server->name : key;
}

const relay_port *servers_find_port(const known_servers *known, const char *key) {
    EACH (const relay_port, relayed, known->relay_ports)
        if (servers_same(relayed->server, key)) return relayed;
    return NULL;
}

static bool pairs_overlap(uint32_t a, uint32_t b) { return a <= b + 1 && b <= a + 1; }

static bool is_local_server_on(const char *address, uint32_t port) {
    normal_address normal = servers_normal_address(address);
    return normal.loopback && pairs_overlap(normal.port, port);
}

// By another server's relay, or by a server on this computer, though neither may be running now.
static bool is_reserved(const known_servers *known, uint32_t port) {
    EACH (const relay_port, relayed, known->relay_ports)
        if (pairs_overlap(relayed->port, port) || is_local_server_on(relayed->server, port)) return true;
    EACH (const known_server, server, known->servers)
        if (is_local_server_on(server->address, port)) return true;
    return false;
}

static bool can_bind(uint32_t port) {
    int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (fd < 0) return false;
    struct sockaddr_in local = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    bool bound = bind(fd, (struct sockaddr *)&local, sizeof local) == 0;
    close(fd);
    return bound;
}

bool servers_local_port(const known_servers *known, const char *key, uint32_t *port, failure *why) {
    const relay_port *remembered = servers_find_port(known, key);
    if (remembered) {
        *port = remembered->port;
        return true;
    }
    for (uint32_t candidate = FIRST_RELAY_PORT; candidate < UINT16_MAX; candidate += 2) {
        if (is_reserved(known, candidate) || is_local_server_on(key, candidate)) continue;
        if (!can_bind(candidate) || !can_bind(candidate + 1)) continue;
        *port = candidate;
        return true;
    }
    return failed(why, "no pair of UDP ports from %d up is free on 127.0.0.1", FIRST_RELAY_PORT);
}

// The newest come first, and the oldest is dropped at the limit.
static bool set_port(known_servers *known, void *user, arena *memory) {
    const relay_port *wanted = user;
    const relay_port *old = servers_find_port(known, wanted->server);
    if (old && old->port == wanted->port) return false;
    relay_port *ports = arena_take(memory, SERVERS_LIMIT, sizeof *ports);
    ports[0] = *wanted;
    size_t count = 1;
    EACH (const relay_port, relayed, known->relay_ports) {
        if (relayed == old || count == SERVERS_LIMIT) continue;
        ports[count] = *relayed;
        count++;
    }
    known->relay_ports.items = ports;
    known->relay_ports.count = count;
    return true;
}

bool servers_remember_port(const char *key, uint32_t port, failure *why) {
    arena memory = {0};
    relay_port wanted = {.server = text_clipped(&memory, key, ADDRESS_LIMIT), .port = port};
    bool saved = servers_edit(set_port, &wanted, &memory, why);
    arena_free(&memory);
    return saved;
}
