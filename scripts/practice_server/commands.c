// The server commands that a player can type after @.
#include "scripts/practice_server/commands.h"

#include <ctype.h>

#include "common/base/text.h"
#include "scripts/practice_server/actions.h"
#include "scripts/practice_server/advancement.h"
#include "scripts/practice_server/disconnect.h"
#include "scripts/practice_server/ground.h"
#include "scripts/practice_server/portals.h"
#include "scripts/practice_server/trackers.h"

static void grant_contracts(client *c, const char *argument) {
    uint32_t count;
    if (text_to_u32(argument, &count))
        trackers_grant(c, count);
    else
        client_send_chat(c, CHAT_TYPE_HELP, "Say how many, as in: @contracts 20");
}

static void grant_xp(client *c, const char *argument) {
    uint32_t xp;
    if (!text_to_u32(argument, &xp)) {
        client_send_chat(c, CHAT_TYPE_HELP, "Say how much, as in: @grantxp 10000");
        return;
    }
    client_send_chat(c, CHAT_TYPE_BROADCAST, "%s experience granted.", text_grouped(&c->realm->memory, xp));
    advancement_earn(c, xp);
}

static void list_flag(client *c, const flag_definition *definition, const held_flag *flag) {
    flag_name name = definition->name;
    for (char *letter = name.text; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    client_send_chat(c, CHAT_TYPE_BROADCAST, "%s - %d solves (%u)\"%s\" %d %u", name.text, flag->count,
                     flag->changed_at, definition->description, definition->maximum, definition->wait);
}

// As on ACE, flags that the world lacks are left out, so there may be no answer at all.
static void list_flags(client *c, const char *argument) {
    (void)argument;
    const registry *flags = &c->character->flags;
    if (c->realm->options.no_myquests) {
        client_send_chat(c, CHAT_TYPE_BROADCAST,
                         "The command \"myquests\" is not currently enabled on this server.");
        return;
    }
    if (!flags->count) client_send_chat(c, CHAT_TYPE_BROADCAST, "Quest list is empty.");
    EACH (const flag_definition, definition, c->realm->flags.definitions) {
        const held_flag *flag = registry_find(flags, definition->kept_as.text);
        if (flag) list_flag(c, definition, flag);
    }
}

static void go_home(client *c, const char *argument) {
    (void)argument;
    actions_cancel(c);
    portals_teleport(c, ground_place_of(c->realm, village_green));
}

static void visit(client *c, const char *name) {
    for (object_id id = NO_OBJECT + 1; id < OBJECT_COUNT; id++) {
        if (!c->realm->objects[id].place.cell || text_compare_folded(village_objects[id].name, name) != 0)
            continue;
        actions_cancel(c);
        portals_teleport(c, ground_beside(c->realm, id));
        return;
    }
    client_send_chat(c, CHAT_TYPE_HELP, "Give a whole name, as in: @visit %s", village_objects[FARMER].name);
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
    {"acecommands", "@acecommands: list these commands.", list_commands},
    {"acehelp", "@acehelp: the same.", list_commands},
    {"home", "@home: go back to the village green.", go_home},
    {"visit", "@visit NAME: go to somebody or something, wherever it is.", visit},
    {"contracts", "@contracts N: take N more contracts from the table.", grant_contracts},
    {"grantxp", "@grantxp N: earn that much experience.", grant_xp},
    {"myquests", "@myquests: list your quest flags.", list_flags},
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
