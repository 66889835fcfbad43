#include "scripts/accounts/playing.h"

#include <dirent.h>
#include <netdb.h>
#include <unistd.h>

#include "common/base/instance.h"
#include "common/base/text.h"
#include "common/bus/feed.h"
#include "common/store/presence.h"
#include "common/store/servers_entry.h"

typedef struct {
    const char *name;
    bool ours;
    instance_presence presence;
} running_instance;

typedef VECTOR(running_instance) instance_list;

// netd holds the connection while statesvc restarts.
static bool is_running(const char *name) {
    setenv("ARWIC_INSTANCE", name, 1);
    return feed_is_up("statesvc", NULL) || feed_is_up("netd", NULL);
}

static instance_list find_instances(arena *memory) {
    instance_list found = {0};
    const char *own_name = arena_format(memory, "%s", instance_name());
    file_path own_folder;
    if (!instance_folder(&own_folder, NULL)) return found;
    file_path parent = path_parent(own_folder.text);
    DIR *folders = opendir(parent.text);
    if (!folders) return found;
    for (struct dirent *entry = readdir(folders); entry; entry = readdir(folders)) {
        running_instance instance = {.name = arena_format(memory, "%s", entry->d_name),
                                     .ours = strcmp(entry->d_name, own_name) == 0};
        if (!presence_read(path_format("%s/%s", parent.text, instance.name).text, &instance.presence, memory))
            continue;
        if (is_running(instance.name)) vector_push(&found, instance);
    }
    closedir(folders);
    setenv("ARWIC_INSTANCE", own_name, 1);
    return found;
}

// Where an address leads, if it is one of the instances' relays.
static normal_address behind_relays(const instance_list *instances, const char *written) {
    normal_address address = servers_normal_address(written);
    for (size_t hops = 0; hops < instances->count; hops++)
        EACH (const running_instance, instance, *instances)
            if (address.loopback && address.port == instance->presence.relay_port)
                address = servers_normal_address(instance->presence.relay_address);
    return address;
}

static struct addrinfo *look_up(normal_address address) {
    *strrchr(address.text, ':') = '\0';
    char *host = address.text + strspn(address.text, "[");
    host[strcspn(host, "]")] = '\0';
    struct addrinfo *found = NULL;
    return getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found) == 0 ? found : NULL;
}

static bool is_this_computer(const struct addrinfo *host) {
    int fd = socket(host->ai_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (fd < 0) return false;
    bool bound = bind(fd, host->ai_addr, host->ai_addrlen) == 0;
    close(fd);
    return bound;
}

static bool share_a_host(const struct addrinfo *first, const struct addrinfo *second) {
    for (const struct addrinfo *a = first; a; a = a->ai_next)
        for (const struct addrinfo *b = second; b; b = b->ai_next) {
            if (a->ai_addrlen == b->ai_addrlen && memcmp(a->ai_addr, b->ai_addr, a->ai_addrlen) == 0)
                return true;
            if (is_this_computer(a) && is_this_computer(b)) return true;
        }
    return false;
}

// A name that cannot be looked up just now may be the other's.
static bool may_be_one_server(normal_address first, normal_address second) {
    if (!first.text[0] || first.port != second.port) return false;
    if (strcmp(first.text, second.text) == 0) return true;
    struct addrinfo *a = look_up(first);
    struct addrinfo *b = look_up(second);
    bool same = !a || !b || share_a_host(a, b);
    if (a) freeaddrinfo(a);
    if (b) freeaddrinfo(b);
    return same;
}

// Several instances may serve one practice realm, each on a port of its own, so the name counts too.
static bool is_in_the_way(const instance_list *instances, const used_account *used, const account_job *job) {
    if (used->account[0] && text_compare_folded(used->account, job->account) != 0) return false;
    if (strcmp(used->server, job->server) == 0) return true;
    return may_be_one_server(behind_relays(instances, used->address), behind_relays(instances, job->address));
}

static const char *describe(const running_instance *instance, const used_account *used, arena *memory) {
    if (!used->relayed)
        return arena_format(memory, "Arwic is logged in to it (instance '%s').", instance->name);
    return arena_format(memory, "A game %s playing it through Arwic's relay (instance '%s').",
                        used->account[0] ? "is" : "may be", instance->name);
}

const char *playing_find(const account_job *job, arena *memory) {
    instance_list instances = find_instances(memory);
    const char *who = "";
    EACH (const running_instance, instance, instances)
        EACH (const used_account, used, instance->presence.accounts) {
            bool is_own_claim = instance->ours && !used->relayed;
            if (!is_own_claim && is_in_the_way(&instances, used, job)) who = describe(instance, used, memory);
        }
    vector_free(&instances);
    return who;
}
