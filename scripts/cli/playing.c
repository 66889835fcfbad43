// The commands that play: characters, contracts and the quest loop.
#include "common/rules/surroundings.h"
#include "common/store/ledger.h"
#include "scripts/cli/output.h"
#include "scripts/cli/quest.h"
#include "scripts/cli/session.h"

static bool run_characters(call *c, failure *why) {
    static const column columns[] = {{"id", "ID"}, {"name", "NAME"}, {"deleting", "DELETING"}, {0}};
    if (!attach_after_login(c, why)) return false;
    const app_state *s = bus_state(c->bus);
    table t = table_begin(c, columns);
    EACH (const character, each, s->roster->characters)
        table_add(&t, json_pack("{sI ss sb}", "id", (json_int_t)each->id, "name", each->name, "deleting",
                                each->greyed != 0));
    table_end(&t, s->connection->phase == PHASE_LOGIN ? "Not logged in."
                                                      : "No characters; `arwic create` makes one.");
    return true;
}

static bool run_enter(call *c, failure *why) {
    return attach_after_login(c, why) && ask(c, command_of(enter, .name = c->arguments[0]), why) &&
           await_arrival(c, why);
}

static bool request(call *c, const message *wanted, failure *why) {
    return attach_after_login(c, why) && ask(c, wanted, why) && await_answer(c, why);
}

static bool run_logoff(call *c, failure *why) { return request(c, command_of(logoff, 0), why); }

static bool run_delete(call *c, failure *why) {
    return request(c, command_of(delete_character, .name = c->arguments[0], .confirmed = true), why);
}

static bool run_restore(call *c, failure *why) {
    return request(c, command_of(restore_character, .name = c->arguments[0]), why);
}

static const column ledger_columns[] = {{"server", "SERVER"},
                                        {"character", "CHARACTER"},
                                        {"id", "ID"},
                                        {"name", "NAME"},
                                        {"stage", NULL},
                                        {"status", "STATUS"},
                                        {"contact", "CONTACT"},
                                        {"contact_location", "CONTACT AT"},
                                        {"quest_location", "QUEST AT"},
                                        {"timed", "TIMED"},
                                        {0}};
static const column *const contract_columns = ledger_columns + 2;

// A table with contract_columns leaves the first two out.
static void add_contract(table *t, const char *server, const char *holder, const contract_row *row) {
    const cell cells[] = {{server},
                          {holder},
                          {.number = row->id},
                          {row->name.text},
                          {.number = row->stage},
                          {row->status.text},
                          {row->contact},
                          {row->contact_location.text},
                          {row->quest_location.text},
                          {row->timed.text}};
    table_add_cells(t, cells + (t->columns - ledger_columns));
}

static bool list_ledger(call *c) {
    ledger all = ledger_read(clock_wall(), &c->memory);
    print_lines(stderr, "arwic: ", "arwic: ", all.problems);
    table t = table_begin(c, ledger_columns);
    EACH (const ledger_row, row, all) add_contract(&t, row->server, row->character, &row->contract);
    table_end(&t, "The ledger has no contracts yet.");
    return true;
}

static bool run_contracts(call *c, failure *why) {
    if (option_given(c, "--json") && option_given(c, "--csv"))
        return wrong_call(c, why, "--json and --csv exclude one another");
    if (option_given(c, "--all")) return list_ledger(c);
    if (!attach(c, NULL, why)) return false;
    const app_state *s = bus_state(c->bus);
    dat_set *data = s->contracts.count ? open_data(c, why) : NULL;
    const dat_contract_table *known = data ? dat_get_contracts(data, why) : NULL;
    bool readable = known || !s->contracts.count;
    if (readable) {
        table t = table_begin(c, contract_columns);
        contract_rows rows = contract_list(s, NULL, known, clock_now(), &c->memory);
        EACH (const contract_row, row, rows) add_contract(&t, "", "", row);
        table_end(&t, s->connection->phase == PHASE_WORLD
                          ? "No contracts."
                          : "No character is in the world; --all reads the ledger.");
    }
    dat_set_close(data);
    return readable;
}

static bool is_gone(const app_state *s, const void *id) {
    return !state_find(s, PART_contracts, *(const uint32_t *)id);
}

static bool run_abandon(call *c, failure *why) {
    uint32_t id;
    if (!argument_u32(c, 0, &id, why) || !attach(c, NULL, why) ||
        !ask(c, command_of(abandon, .id = id, .confirmed = true), why) ||
        !await(c, is_gone, &id, "the server to remove the contract", why))
        return false;
    const connection_state *connection = bus_state(c->bus)->connection;
    return connection->phase == PHASE_WORLD ||
           failed(why, "the character left the world first, so the outcome is unknown. %s",
                  connection->error);
}

static bool run_nearby(call *c, failure *why) {
    static const column columns[] = {{"id", "ID"},       {"name", "NAME"},     {"kind", "KIND"},
                                     {"distance", NULL}, {"bearing", "WHERE"}, {0}};
    if (!attach(c, NULL, why)) return false;
    const app_state *s = bus_state(c->bus);
    seen_objects nearby = surroundings_nearby(s, &c->memory);
    table t = table_begin(c, columns);
    EACH (const seen_object, seen, nearby) {
        const world_object *object = seen->object;
        json_t *distance = json_real(round(seen->distance * 100) / 100);
        table_add(&t, json_pack("{sI ss ss so? ss}", "id", (json_int_t)object->id, "name", object->name,
                                "kind", object_kind_text(object->kind), "distance", distance, "bearing",
                                place_bearing_text(&s->player->place, &object->place).text));
    }
    table_end(&t, "Nothing is nearby.");
    return true;
}

static bool run_inventory(call *c, failure *why) {
    static const column columns[] = {
        {"id", "ID"}, {"name", "NAME"}, {"stack", "COUNT"}, {"worn", "WORN"}, {0}};
    if (!attach(c, NULL, why)) return false;
    seen_objects carried = surroundings_carried(bus_state(c->bus), &c->memory);
    table t = table_begin(c, columns);
    EACH (const seen_object, seen, carried)
        table_add(&t,
                  json_pack("{sI ss sI sb}", "id", (json_int_t)seen->object->id, "name", seen->object->name,
                            "stack", (json_int_t)seen->object->stack, "worn", seen->object->wielder != 0));
    table_end(&t, "Nothing is carried.");
    return true;
}

static bool run_chat(call *c, failure *why) {
    if (!attach(c, NULL, why)) return false;
    const app_state *s = bus_state(c->bus);
    if (!option_given(c, "--json")) {
        print_chat_after(s, 0);
        return true;
    }
    table t = table_begin(c, (const column[]){{0}});
    for (size_t i = 0; i < s->chat.count; i++)
        table_add(&t, record_to_json(chat_line_schema(), s->chat.rows[i]));
    table_end(&t, "");
    return true;
}

static bool run_use(call *c, failure *why) {
    return attach(c, NULL, why) && quest_use(c, c->arguments[0], why);
}

static bool run_give(call *c, failure *why) {
    uint32_t amount = 1;
    if (!option_u32(c, "--amount", &amount, why)) return false;
    if (!amount) return wrong_call(c, why, "--amount must be at least 1");
    return attach(c, NULL, why) && quest_give(c, c->arguments[0], c->arguments[1], amount, why);
}

static bool run_answer(call *c, failure *why) {
    unsigned no;
    return argument_choice(c, 0, ARGUMENTS("yes", "no"), &no, why) && attach(c, NULL, why) &&
           quest_answer(c, !no, why);
}

static bool run_say(call *c, failure *why) {
    return attach(c, NULL, why) && quest_say(c, c->arguments[0], why);
}

// clang-format off
static const command commands[] = {
    {"characters", .run = run_characters,
     .summary = "List the account's characters.",
     .options = {JSON_OPTION}},
    {"enter", "NAME...", .run = run_enter,
     .summary = "Enter the world with a character."},
    {"logoff", .run = run_logoff,
     .summary = "Leave the world for character select."},
    {"delete", "NAME...", .run = run_delete,
     .summary = "Delete a character.",
     .details = "The server keeps it for a while, in which `restore` works.",
     .options = {{"--yes", NULL, "Confirm it.", .required = true}}},
    {"restore", "NAME...", .run = run_restore,
     .summary = "Take back a delete."},
    {"contracts", .run = run_contracts,
     .summary = "List the character's contracts, as the panel shows them.",
     .options = {{"--all", NULL, "Read the ledger: every character on every server. Needs nothing running."},
                 JSON_OPTION,
                 {"--csv", NULL, "Print it for a spreadsheet."}}},
    {"abandon", "ID", .run = run_abandon,
     .summary = "Abandon a contract."},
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

const command_group playing_commands = {"Playing", commands, COUNT_OF(commands)};
