#include "common/store/servers_import.h"

#include "common/base/text.h"
#include "common/store/servers_entry.h"

typedef struct {
    known_server server; // with its address in normal form
    enum { ENTRY_UNUSABLE, ENTRY_WAITING, ENTRY_ADDED, ENTRY_MOVED, ENTRY_UNCHANGED } status;
    const char *detail; // why it is not taken, or the address that it had
} list_entry;

typedef struct {
    known_servers *known;
    known_server *servers;  // known's, writable
    relay_port *ports;      // known's, writable
    const char **addresses; // of `servers`, in normal form
    arena *memory;
} merge;

static const char *normal_text(const char *address, arena *memory) {
    return arena_format(memory, "%s", servers_normal_address(address).text);
}

static merge start_merge(known_servers *known, size_t more, arena *memory) {
    size_t most = known->servers.count + more + 1;
    merge m = {.known = known,
               .servers = arena_take(memory, most, sizeof(known_server)),
               .ports = arena_take(memory, known->relay_ports.count + 1, sizeof(relay_port)),
               .addresses = arena_take(memory, most, sizeof(char *)),
               .memory = memory};
    for (size_t i = 0; i < known->servers.count; i++) {
        m.servers[i] = known->servers.items[i];
        m.addresses[i] = normal_text(m.servers[i].address, memory);
    }
    for (size_t i = 0; i < known->relay_ports.count; i++) m.ports[i] = known->relay_ports.items[i];
    known->servers.items = m.servers;
    known->relay_ports.items = m.ports;
    return m;
}

// Why an entry can never be taken, or NULL.
static const char *find_fault(const merge *m, const known_server *server, const list_entry *earlier,
                              size_t count) {
    failure why;
    if (!servers_check_entry(server, &why)) return arena_format(m->memory, "%s", why.text);
    normal_address address = servers_normal_address(server->address);
    EACH (const relay_port, relayed, m->known->relay_ports)
        if (address.loopback && (address.port == relayed->port || address.port == relayed->port + 1))
            return arena_format(m->memory, "%s is Arwic's own relay to %s", address.text,
                                servers_name(m->known, relayed->server));
    for (const list_entry *e = earlier; e < earlier + count; e++) {
        if (e->status == ENTRY_UNUSABLE) continue;
        if (text_compare_folded(e->server.name, server->name) == 0) return "the list has that name twice";
        if (strcmp(e->server.address, address.text) == 0)
            return arena_format(m->memory, "it has the same address as %s", e->server.name);
    }
    return NULL;
}

static void move_server(merge *m, size_t index, const char *address) {
    const relay_port *old = servers_find_port(m->known, m->servers[index].address);
    if (old && !servers_find_port(m->known, address)) m->ports[old - m->ports].server = address;
    m->servers[index].address = address;
    m->addresses[index] = address;
}

// Leaves the entry waiting if another server has its address. Returns whether the known servers changed.
static bool take(merge *m, list_entry *e) {
    size_t count = m->known->servers.count;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(m->addresses[i], e->server.address) != 0) continue;
        if (text_compare_folded(m->servers[i].name, e->server.name) == 0) e->status = ENTRY_UNCHANGED;
        e->detail = arena_format(m->memory, "it has the same address as %s", m->servers[i].name);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (text_compare_folded(m->servers[i].name, e->server.name) != 0) continue;
        e->status = ENTRY_MOVED;
        e->detail = m->servers[i].address;
        move_server(m, i, e->server.address);
        return true;
    }
    if (count >= SERVERS_LIMIT) {
        e->status = ENTRY_UNUSABLE;
        e->detail = arena_format(m->memory, "%d servers are known already", SERVERS_LIMIT);
        return false;
    }
    e->status = ENTRY_ADDED;
    m->servers[count] = e->server;
    m->addresses[count] = e->server.address;
    m->known->servers.count++;
    return true;
}

static void count_entry(import_outcome *outcome, const list_entry *e, size_t number, arena *memory) {
    const char *name = e->server.name[0] ? text_clipped(memory, e->server.name, SERVER_NAME_LIMIT)
                                         : arena_format(memory, "entry %zu", number);
    const char *note = NULL;
    switch (e->status) {
    case ENTRY_ADDED: outcome->added++; break;
    case ENTRY_UNCHANGED: outcome->unchanged++; break;
    case ENTRY_MOVED:
        outcome->moved++;
        note = arena_format(memory, "%s has moved from %s to %s.", name, e->detail, e->server.address);
        break;
    case ENTRY_UNUSABLE:
    case ENTRY_WAITING:
        outcome->passed_over++;
        note = arena_format(memory, "Passed over %s: %s.", name, e->detail);
        break;
    }
    if (!note) return;
    outcome->notes.items[outcome->notes.count] = note;
    outcome->notes.count++;
}

import_outcome servers_merge(known_servers *known, const import_servers_command *list, arena *memory) {
    size_t count = list->servers.count;
    merge m = start_merge(known, count, memory);
    list_entry *entries = arena_take(memory, count + 1, sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        list_entry *e = &entries[i];
        e->server = (known_server){.name = servers_tidy(list->servers.items[i].name, memory),
                                   .address = servers_tidy(list->servers.items[i].address, memory)};
        e->detail = find_fault(&m, &e->server, entries, i);
        e->status = e->detail ? ENTRY_UNUSABLE : ENTRY_WAITING;
        e->server.address = normal_text(e->server.address, memory);
    }
    // A server that moves frees an address, for which an earlier entry may be waiting.
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < count; i++) {
            if (entries[i].status != ENTRY_WAITING) continue;
            if (take(&m, &entries[i])) changed = true;
        }
    }
    import_outcome outcome = {.notes.items = arena_take(memory, count + 1, sizeof(char *))};
    for (size_t i = 0; i < count; i++) count_entry(&outcome, &entries[i], i + 1, memory);
    return outcome;
}

typedef struct {
    const import_servers_command *list;
    import_outcome *outcome;
} import_job;

static bool merge_into_file(known_servers *known, void *user, arena *memory) {
    import_job *job = user;
    *job->outcome = servers_merge(known, job->list, memory);
    return job->outcome->added || job->outcome->moved;
}

bool servers_import(const import_servers_command *list, import_outcome *outcome, arena *memory,
                    failure *why) {
    return servers_edit(merge_into_file, &(import_job){.list = list, .outcome = outcome}, memory, why);
}

const char *servers_import_summary(const import_outcome *outcome, arena *memory) {
    const char *text =
        arena_format(memory, "%zu server%s added", outcome->added, outcome->added == 1 ? "" : "s");
    if (outcome->moved) text = arena_format(memory, "%s, %zu moved", text, outcome->moved);
    if (outcome->unchanged) text = arena_format(memory, "%s, %zu already known", text, outcome->unchanged);
    if (outcome->passed_over) text = arena_format(memory, "%s, %zu passed over", text, outcome->passed_over);
    return arena_format(memory, "%s.", text);
}
