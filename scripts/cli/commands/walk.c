// The commands that tell where the character is, walk it somewhere else, and stop it.
#include "common/rules/contract_text.h"
#include "common/rules/place.h"
#include "common/rules/place_text.h"
#include "common/rules/walk_text.h"
#include "scripts/cli/print.h"
#include "scripts/cli/quest.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/walking.h"

static double rounded(double value) { return round(value * 1000) / 1000 + 0.0; }

static void print_place_json(const place *p) {
    json_writer json = print_json_open();
    json_write_object(&json, NULL);
    json_write_hex(&json, "cell", p->cell, 8);
    json_write_double(&json, "x", rounded(p->x));
    json_write_double(&json, "y", rounded(p->y));
    json_write_double(&json, "z", rounded(p->z));
    json_write_double(&json, "heading", fmod(rounded(place_heading(p)), 360));
    json_write_text(&json, "coordinates", contract_location_text(p->cell).text);
    json_write_object_end(&json);
    print_json_close(&json);
}

// The part in brackets is a PLACE, as `go` takes it.
static void print_place(const place *p) {
    print_line("%s (0x%08X,%g,%g,%g), heading %.0f", contract_location_text(p->cell).text, p->cell,
               rounded(p->x), rounded(p->y), rounded(p->z), fmod(round(place_heading(p)), 360));
}

static bool run_where(invocation *inv, failure *why) {
    if (!remote_connect(inv, NULL, why)) return false;
    const app_state *s = bus_state(inv->bus);
    if (s->connection->phase != PHASE_WORLD)
        return failed(why, "no character is in the world; `arwic enter NAME` enters it");
    if (!s->player->place.cell) return failed(why, "the server has yet to say where the character is");
    if (invocation_has_option(inv, "--json")) {
        print_place_json(&s->player->place);
        return true;
    }
    print_place(&s->player->place);
    if (walk_is_under_way(s)) print_line("%s", walk_text_progress(s, &inv->memory));
    return true;
}

static bool read_place(invocation *inv, const char *text, go_command *go, failure *why) {
    typed_place typed;
    if (!place_text_parse(text, &typed, why)) {
        invocation_mark_usage_error(inv);
        return false;
    }
    go->place = typed.at;
    go->any_height = !typed.has_height;
    return true;
}

static bool run_go(invocation *inv, failure *why) {
    const char *wanted = inv->arguments[0];
    go_command go = {.contact = ""};
    bool is_place = place_text_is_place(wanted);
    if (is_place && !read_place(inv, wanted, &go, why)) return false;
    if (!remote_connect_to_act(inv, why)) return false;
    if (!quest_find_nearby(inv, is_place ? "" : wanted, false, &go.id, why)) return false;
    if (!is_place && !go.id) go.contact = wanted;

    uint32_t number;
    const message *request = &(message){.type = COMMAND_go, .body = &go};
    bool done = walking_call(inv, request, &number, why);
    // No contract names it either, and the surroundings come a moment after a teleport.
    if (!done && !number && go.contact[0] && quest_find_nearby(inv, wanted, true, &go.id, why) && go.id)
        done = walking_call(inv, request, &number, why);
    if (!done) return false;
    const app_state *s = bus_state(inv->bus);
    if (s->connection->phase != PHASE_WORLD)
        return failed(why, "%s",
                      s->connection->error[0] ? s->connection->error : "the character left the world");
    walk_result walked = walk_result_of(s, number);
    if (!walked.arrived) return failed(why, "%s", walked.reason);
    print_place(&s->player->place);
    return true;
}

static bool run_halt(invocation *inv, failure *why) {
    if (!remote_connect_to_act(inv, why)) return false;
    return remote_call(inv, command_of(stop_walking, 0), why);
}

// clang-format off
static const command commands[] = {
    {"where", .run = run_where,
     .summary = "Print where the character stands, and which way it faces.",
     .options = {JSON_OPTION}},
    {"go", "NAME|PLACE...", .run = run_go,
     .summary = "Walk to somebody or something, a contract's contact or a place.",
     .details = "NAME is matched as for `use`, and then among the contacts of all contracts and the names of "
                "those held. PLACE is CELL,X,Y,Z (0xA9B40019,84,7.1,94) or map coordinates (42.1N, 33.6E). It "
                "returns on arrival, however long that takes, unless --timeout is given. Ctrl-C stops the "
                "character."},
    {"halt", .run = run_halt,
     .summary = "Stop the character's walk."},
};
// clang-format on

const command_group walk_commands = {"Playing", commands, COUNT_OF(commands)};
