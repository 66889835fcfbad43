// The server commands that a player can type after @.
#include "scripts/practice_server/commands.h"

#include "common/base/text.h"
#include "scripts/practice_server/actions.h"
#include "scripts/practice_server/disconnect.h"
#include "scripts/practice_server/trackers.h"
#include "scripts/practice_server/world.h"

static void grant_contracts(client *c, const char *argument) {
    uint32_t count;
    if (text_to_u32(argument, &count))
        trackers_grant(c, count);
    else
        client_send_chat(c, CHAT_TYPE_HELP, "Say how many, as in: @contracts 20");
}

static void go_home(client *c, const char *argument) {
    (void)argument;
    actions_cancel(c);
    world_teleport(c, village_green);
}

static void boot_self(client *c, const char *argument) {
    (void)argument;
    disconnect_client(c, event_of(booted, .reason = " because you asked to be"));
}

static void list_commands(client *c, const char *argument);

static const struct {
    const char *name, *usage;
    void (*run)(client *c, const char *argument);
} commands[] = {
    {"help", "@help: list these commands.", list_commands},
    {"home", "@home: go back to the village green.", go_home},
    {"contracts", "@contracts N: take N more contracts from the table.", grant_contracts},
    {"boot", "@boot: be thrown off the server.", boot_self},
};

static void list_commands(client *c, const char *argument) {
    (void)argument;
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        client_send_chat(c, CHAT_TYPE_BROADCAST, "%s", commands[i].usage);
}

void commands_run(client *c, const char *line) {
    size_t length = strcspn(line, " ");
    const char *name = arena_text(&c->realm->memory, line, length);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (text_compare_folded(commands[i].name, name) != 0) continue;
        commands[i].run(c, line + length + strspn(line + length, " "));
        return;
    }
    client_send_chat(c, CHAT_TYPE_HELP, "Unknown command: %s", name);
}
