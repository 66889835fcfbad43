// The commands that ask the gazetteer: where something is, the way there, and an order for the ready
// contracts.
#include "common/rules/contract_text.h"
#include "common/rules/place.h"
#include "common/rules/place_text.h"
#include "common/rules/shop.h"
#include "common/rules/trip_goals.h"
#include "common/rules/trip_text.h"
#include "common/store/gazetteer.h"
#include "scripts/cli/contract_choice.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/print.h"
#include "scripts/cli/quest_log.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/server_names.h"
#include "scripts/cli/walking.h"

// As `go` and `trip` take it.
static table_cell place_cell(invocation *inv, const place *p) {
    if (!p->cell) return NULL_CELL;
    return TEXT_CELL(arena_format(&inv->memory, "0x%08X,%.2f,%.2f,%.2f", p->cell, p->x, p->y, p->z));
}

static const char *coordinates_of(invocation *inv, const place *p) {
    if (place_is_outdoors(p)) return arena_format(&inv->memory, "%s", contract_location_text(p->cell).text);
    if (!place_is_within_landblock(p)) return arena_format(&inv->memory, "dungeon 0x%04X", p->cell >> 16);
    world_position outside = world_outdoors_at(p->cell, (world_vec){p->x, p->y, p->z});
    return arena_format(&inv->memory, "%s, indoors", contract_location_text(outside.cell).text);
}

// find

static const char *note_on(invocation *inv, const landmark *mark, const contract_sale *sale) {
    if (sale) {
        shop_terms terms = {.currency = sale->currency[0] != '\0', .currency_name = sale->currency};
        return shop_money_text(&terms, sale->price, &inv->memory);
    }
    if (mark->destination.cell)
        return arena_format(&inv->memory, "to %s", coordinates_of(inv, &mark->destination));
    if (!mark->sales.count) return "";
    return arena_format(&inv->memory, "sells %zu contract%s", mark->sales.count,
                        mark->sales.count == 1 ? "" : "s");
}

static bool add_landmarks(invocation *inv, table *t, const char *server, uint32_t contract, failure *why) {
    gazetteer known;
    if (!gazetteer_read(server, 0, &known, &inv->memory, why)) return false;
    const char *name = inv->argument_count ? inv->arguments[0] : "";
    landmark_list marks = trip_goals_landmarks_named(&known, name, &inv->memory);
    const char *shown_server = t->format == TABLE_TEXT ? server_names_shown(inv, server) : server;
    for (size_t i = 0; i < marks.count; i++) {
        const landmark *mark = marks.items[i];
        const contract_sale *sale = trip_goals_sale_of(mark, contract);
        if (contract && !sale) continue;
        table_add(t, (table_cell[]){TEXT_CELL(mark->name), TEXT_CELL(landmark_kind_text(mark->kind)),
                                    TEXT_CELL(shown_server), TEXT_CELL(coordinates_of(inv, &mark->place)),
                                    place_cell(inv, &mark->place), place_cell(inv, &mark->destination),
                                    sale ? INTEGER_CELL(sale->price) : NULL_CELL, TIME_CELL(mark->seen_at),
                                    TEXT_CELL(note_on(inv, mark, sale))});
    }
    return true;
}

static bool run_find(invocation *inv, failure *why) {
    static const table_column columns[] = {{"name", "NAME"},
                                           {"kind", "KIND"},
                                           {"server", "SERVER"},
                                           {"coordinates", "WHERE"},
                                           {"place", NULL},
                                           {"destination", NULL},
                                           {"price", NULL},
                                           {"seen_at", NULL},
                                           {"note", "", .text_only = true},
                                           {0}};
    const char *selling = invocation_option(inv, "--sells");
    uint32_t contract = 0;
    quest_log log;
    gazetteer_servers servers;
    if (selling && !contract_choice_find(inv, selling, "", &contract, why)) return false;
    if (!quest_log_open(&log, inv, why) || !gazetteer_read_servers(&servers, &inv->memory, why)) return false;
    table t = table_begin(inv, columns);
    bool read = true;
    for (size_t i = 0; i < servers.count && read; i++)
        if (!log.filter.server || strcmp(log.filter.server, servers.items[i]) == 0)
            read = add_landmarks(inv, &t, servers.items[i], contract, why);
    table_end(&t, selling ? "No shop that your characters have opened sells that."
                          : "None of your characters has seen anything by that name.");
    return read;
}

// trip

static bool read_contract_wish(invocation *inv, trip_wish *wish, failure *why) {
    unsigned site = SITE_NEXT;
    if (!invocation_option_choice(inv, "--to", contract_site_choice(), &site, why)) return false;
    wish->site = site;
    return contract_choice_find(inv, invocation_option(inv, "--contract"), "", &wish->contract, why);
}

static bool read_wish(invocation *inv, trip_wish *wish, failure *why) {
    *wish = (trip_wish){.name = ""};
    bool by_contract = invocation_has_option(inv, "--contract");
    if (by_contract == (inv->argument_count > 0))
        return usage_failed(inv, why, "give a NAME, a PLACE or --contract");
    if (by_contract) return read_contract_wish(inv, wish, why);
    if (invocation_has_option(inv, "--to")) return usage_failed(inv, why, "--to needs --contract");
    if (!place_text_is_place(inv->arguments[0])) {
        wish->name = inv->arguments[0];
        return wish->name[0] || usage_failed(inv, why, "the NAME is empty");
    }
    typed_place typed;
    if (!place_text_parse(inv->arguments[0], &typed, why)) {
        invocation_mark_usage_error(inv);
        return false;
    }
    wish->place = typed.at;
    wish->any_height = !typed.has_height;
    return true;
}

static void print_steps(invocation *inv, const trip_state *planned) {
    static const table_column columns[] = {{"kind", NULL},   {"name", NULL},   {"place", NULL},
                                           {"metres", NULL}, {"text", "STEP"}, {0}};
    table t = table_begin(inv, columns);
    EACH (const trip_step, step, planned->steps) {
        const char *name = step->kind == STEP_RECALL ? recall_place_text(step->recall) : step->name;
        table_add(&t, (table_cell[]){TEXT_CELL(trip_step_kind_text(step->kind)), TEXT_CELL(name),
                                     place_cell(inv, &step->to), REAL_CELL(round(step->metres)),
                                     TEXT_CELL(trip_text_step(step, &inv->memory))});
    }
    table_end(&t, NULL);
}

static bool is_being_followed(const app_state *s) { return s->trip->following; }

static bool run_trip(invocation *inv, failure *why) {
    bool follows = invocation_has_option(inv, "--follow");
    trip_wish wish;
    if (!table_check_format(inv, why) || !read_wish(inv, &wish, why)) return false;
    if (!(follows ? remote_connect_to_act(inv, why) : remote_connect(inv, NULL, why))) return false;
    if (!remote_call(inv, command_of(plan_trip, .to = wish), why)) return false;
    const app_state *s = bus_state(inv->bus);
    if (s->trip->status == TRIP_FAILED) return failed(why, "%s", s->trip->error);
    print_steps(inv, s->trip);
    if (!follows) return true;
    fflush(stdout);
    if (!walking_call_while(inv, command_of(follow_trip, 0), is_being_followed, why)) return false;
    s = bus_state(inv->bus);
    if (s->trip->status == TRIP_ARRIVED) return true;
    return failed(why, "%s", s->trip->error[0] ? s->trip->error : "the trip was broken off");
}

// tour

static void print_stops(invocation *inv, const tour_state *tour, const dat_contract_table *definitions) {
    static const table_column columns[] = {{"id", "ID"},
                                           {"name", "CONTRACT"},
                                           {"contact", "CONTACT"},
                                           {"metres", NULL},
                                           {"teleports", NULL},
                                           {"way", "FROM THE ONE BEFORE", .text_only = true},
                                           {0}};
    table t = table_begin(inv, columns);
    EACH (const tour_stop, stop, tour->stops) {
        const held_contract ready = {.id = stop->contract, .stage = STAGE_AVAILABLE};
        contract_row row = contract_describe(&ready, dat_contract_find(definitions, stop->contract), 0);
        table_add(&t, (table_cell[]){INTEGER_CELL(stop->contract), TEXT_CELL(row.name.text),
                                     TEXT_CELL(row.contact),
                                     stop->reachable ? REAL_CELL(round(stop->metres)) : NULL_CELL,
                                     stop->reachable ? INTEGER_CELL(stop->teleports) : NULL_CELL,
                                     TEXT_CELL(trip_text_stop(stop, &inv->memory))});
    }
    table_end(&t, "No contract is ready.");
}

static bool run_tour(invocation *inv, failure *why) {
    if (!table_check_format(inv, why) || !remote_connect(inv, NULL, why)) return false;
    if (!remote_call(inv, command_of(plan_tour, 0), why)) return false;
    dat_set *data = game_data_open(inv, why);
    if (!data) return false;
    const tour_state *tour = bus_state(inv->bus)->tour;
    if (!tour->error[0]) print_stops(inv, tour, dat_get_contracts(data, NULL));
    dat_set_close(data);
    return !tour->error[0] || failed(why, "%s", tour->error);
}

// clang-format off
static const command commands[] = {
    {"find", "[NAME...]", .run = run_find,
     .summary = "List the NPCs, vendors, portals and lifestones that your characters have seen. Needs nothing running.",
     .options = {{"--sells", "CONTRACT", "Only vendors who sell this contract."},
                 {"--server", "SERVER", "Only on this server."}, JSON_OPTION, CSV_OPTION}},
    {"trip", "[NAME|PLACE...]", .run = run_trip,
     .summary = "Plan the way somewhere by recalls, the portals that you have taken, and walks.",
     .details = "NAME is one that `find` lists. The window shows the trip too. With --follow it returns on "
                "arrival, however long that takes, unless --timeout is given; Ctrl-C stops the character.",
     .options = {{"--contract", "CONTRACT", "Lead to where this contract needs you next."},
                 {"--to", "SITE", "Or to its contact, quest_area or seller."},
                 {"--follow", NULL, "Make the trip."}, JSON_OPTION}},
    {"tour", .run = run_tour,
     .summary = "List the ready contracts in an order that keeps the way between their contacts short.",
     .options = {JSON_OPTION}},
};
// clang-format on

const command_group travel_commands = {"Playing", commands, COUNT_OF(commands)};
