// The commands for a character in the world: looking around, using and giving things, and chat.
#include "common/rules/surroundings.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/quest.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/table.h"

static bool run_nearby(invocation *inv, failure *why) {
    static const table_column columns[] = {{"id", "ID"},       {"name", "NAME"},     {"kind", "KIND"},
                                           {"distance", NULL}, {"bearing", "WHERE"}, {0}};
    if (!remote_connect(inv, NULL, why)) return false;
    const app_state *s = bus_state(inv->bus);
    seen_objects nearby = surroundings_nearby(s, &inv->memory);
    table t = table_begin(inv, columns);
    EACH (const seen_object, seen, nearby) {
        const world_object *object = seen->object;
        table_add(&t, (table_cell[]){INTEGER_CELL(object->id), TEXT_CELL(object->name),
                                     TEXT_CELL(object_kind_text(object->kind)),
                                     REAL_CELL(round(seen->distance * 100) / 100),
                                     TEXT_CELL(place_bearing_text(&s->player->place, &object->place).text)});
    }
    table_end(&t, "Nothing is nearby.");
    return true;
}

static bool run_inventory(invocation *inv, failure *why) {
    static const table_column columns[] = {
        {"id", "ID"}, {"name", "NAME"}, {"stack", "COUNT"}, {"worn", "WORN"}, {0}};
    if (!remote_connect(inv, NULL, why)) return false;
    seen_objects carried = surroundings_carried(bus_state(inv->bus), &inv->memory);
    table t = table_begin(inv, columns);
    EACH (const seen_object, seen, carried) {
        const world_object *object = seen->object;
        table_add(&t, (table_cell[]){INTEGER_CELL(object->id), TEXT_CELL(object->name),
                                     INTEGER_CELL(object->stack), BOOL_CELL(object->wielder != 0)});
    }
    table_end(&t, "Nothing is carried.");
    return true;
}

static bool run_chat(invocation *inv, failure *why) {
    if (!remote_connect(inv, NULL, why)) return false;
    const app_state *s = bus_state(inv->bus);
    if (!invocation_has_option(inv, "--json")) {
        quest_print_chat_after(s, 0);
        return true;
    }
    json_writer json = print_json_open();
    json_write_array(&json, NULL);
    for (size_t i = 0; i < s->chat.count; i++) {
        json_write_row(&json, NULL);
        json_write_fields(&json, chat_line_schema(), s->chat.rows[i]);
        json_write_object_end(&json);
    }
    json_write_array_end(&json);
    print_json_close(&json);
    return true;
}

static bool run_use(invocation *inv, failure *why) {
    if (!remote_connect_to_act(inv, why)) return false;
    return quest_use(inv, inv->arguments[0], why);
}

static bool run_give(invocation *inv, failure *why) {
    uint32_t amount = 1;
    if (!invocation_option_u32(inv, "--amount", &amount, why)) return false;
    if (!amount) return usage_failed(inv, why, "--amount must be at least 1");
    if (!remote_connect_to_act(inv, why)) return false;
    return quest_give(inv, inv->arguments[0], inv->arguments[1], amount, why);
}

static bool run_answer(invocation *inv, failure *why) {
    enum { ANSWER_YES, ANSWER_NO };
    unsigned answer;
    if (!invocation_argument_choice(inv, 0, ARGUMENTS("yes", "no"), &answer, why)) return false;
    if (!remote_connect_to_act(inv, why)) return false;
    return quest_answer(inv, answer == ANSWER_YES, why);
}

static bool run_say(invocation *inv, failure *why) {
    if (!remote_connect_to_act(inv, why)) return false;
    return quest_say(inv, inv->arguments[0], why);
}

// clang-format off
static const command commands[] = {
    {"nearby", .run = run_nearby,
     .summary = "List who and what is around, nearest first.",
     .options = {JSON_OPTION}},
    {"inventory", .run = run_inventory,
     .summary = "List what the character carries.",
     .options = {JSON_OPTION}},
    {"chat", .run = run_chat,
     .summary = "Print the last 1,000 lines of chat.",
     .options = {JSON_OPTION}},
    {"use", "NAME...", .run = run_use,
     .summary = "Use an NPC, a portal or a carried item, and print what is said.",
     .details = "NAME may be in any letter case, part of only one name, or an id. Of several with one name, "
                "the nearest is used. The character walks there if the server asks."},
    {"give", "ITEM NAME", .run = run_give,
     .summary = "Give a carried item to somebody nearby.",
     .options = {{"--amount", "N", "How many of a stack (default: 1)."}}},
    {"answer", "yes|no", .run = run_answer,
     .summary = "Answer the server's question."},
    {"say", "TEXT...", .run = run_say,
     .summary = "Speak, or give the server an @command.",
     .details = "`@tell NAME, TEXT` and `@emote TEXT` work as in the game."},
};
// clang-format on

const command_group world_commands = {"Playing", commands, COUNT_OF(commands)};
