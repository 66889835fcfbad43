// What play teaches the gazetteer, and the trips that statesvc plans from it.
#include "common/rules/trip_text.h"
#include "common/store/gazetteer.h"
#include "proto/bus/codes.h"
#include "simulation.h"

enum { GATE = 0x7C6A9001, EXIT = 0x70107001, BROKER = 0x80000123, STONE = 0x7C6A9002 };

static const place VILLAGE = {.cell = 0x10100001, .x = 10, .y = 10},
                   HUB = {.cell = 0x00070100, .x = 10, .y = -10},
                   HAMLET = {.cell = 0x60600001, .x = 10, .y = 10};

static uint32_t teleports;

static place east_of(place p, double metres) {
    p.x += metres;
    return p;
}

static void appear_at(place where) {
    teleports++;
    sim_event(
        event_of(object_moved, .id = SIM_STATE->player->id, .place = where, .counters.teleport = teleports));
    sim_event(event_of(object_state_set, .id = SIM_STATE->player->id));
}

static void teleport_to(place where) {
    sim_event(event_of(teleported, .teleport = teleports + 1));
    appear_at(where);
}

static void enter(uint32_t id) {
    sim_enter(id);
    appear_at(VILLAGE);
}

static void see_portal(uint32_t id, const char *name, place where) {
    sim_event(event_of(object_created, .id = id, .name = name, .item_type = ITEM_TYPE_PORTAL, .place = where,
                       .use_radius = 2, .traits.usable = 0x20));
}

static void see_broker(place where) {
    sim_event(event_of(object_created, .id = BROKER, .name = "Broker", .item_type = ITEM_TYPE_CREATURE,
                       .description = OBJECT_DESCRIPTION_VENDOR, .place = where));
}

static gazetteer known(const char *server, uint32_t character_id) {
    gazetteer read;
    failure why;
    require_ok(gazetteer_read(server, character_id, &read, &sim.memory, &why), why);
    return read;
}

static const landmark *landmark_named(const char *name) {
    gazetteer all = known("home", ARIA);
    EACH (const landmark, mark, all.landmarks)
        if (strcmp(mark->name, name) == 0) return mark;
    return NULL;
}

static int set_up(void **state) {
    sim_set_up(state);
    sim_log_in("home", sim.data.text);
    enter(ARIA);
    return 0;
}

static void log_off(void) {
    sim_event(event_of(logged_off, 0));
    static const character both[] = {{.id = ARIA, .name = "Aria"}, {.id = BRAM, .name = "Bram"}};
    sim_event(event_of(character_list, .characters = {both, COUNT_OF(both)}, .slots = 11));
}

static void travel_to_the_hamlet(void) {
    see_portal(GATE, "Gate", east_of(VILLAGE, 1));
    sim_event(event_of(use_sent, .id = GATE));
    teleport_to(HUB);
    see_portal(EXIT, "Way out", east_of(HUB, 1));
    sim_event(event_of(use_sent, .id = EXIT));
    teleport_to(HAMLET);
    see_broker(east_of(HAMLET, 12));
}

static void one_character_finds_the_way_that_another_took(void **state) {
    (void)state;
    travel_to_the_hamlet();
    log_off(); // before the sightings were due
    sim_restart();
    enter(BRAM);
    assert_int_equal(sim_command(command_of(plan_trip, .to.name = "brok")), REFUSAL_NONE);
    assert_string_equal(trip_text_summary(SIM_STATE->trip, &sim.memory), "Gate, Way out, then 12 m E");
    assert_string_equal(SIM_STATE->trip->goal, "Broker");
    assert_int_equal(known("elsewhere", BRAM).landmarks.count, 0);

    teleport_to(HUB);
    sim_pass(2); // for the objects there, which ACE sends late
    assert_string_equal(trip_text_summary(SIM_STATE->trip, &sim.memory), "Way out, then 12 m E");
    sim_command(command_of(plan_trip, .to.name = "Nobody"));
    assert_int_equal(SIM_STATE->trip->status, TRIP_FAILED);
    assert_contains(SIM_STATE->trip->error, "has seen \"Nobody\"");
}

static void a_teleport_is_put_down_only_to_its_cause(void **state) {
    (void)state;
    see_portal(GATE, "Gate", east_of(VILLAGE, 6));
    teleport_to(HUB); // as by a spell
    teleport_to(VILLAGE);
    sim_event(event_of(use_sent, .id = GATE));
    sim_pass(31); // it was refused
    teleport_to(HUB);
    teleport_to(VILLAGE);
    assert_int_equal(landmark_named("Gate")->destination.cell, 0);

    sim_event(event_of(position_sent, .place = east_of(VILLAGE, 11))); // runs through it
    teleport_to(HAMLET);
    assert_int_equal(landmark_named("Gate")->destination.cell, HAMLET.cell);
    see_portal(GATE, "Gate", east_of(VILLAGE, 6));
    sim_pass(3);
    assert_int_equal(landmark_named("Gate")->destination.cell, HAMLET.cell);
}

static void what_comes_and_goes_is_not_learned(void **state) {
    (void)state;
    sim_event(event_of(object_created, .id = 0x80000001, .name = "Gateway", .item_type = ITEM_TYPE_PORTAL,
                       .class_id = WEENIE_CLASS_SUMMONED_PORTAL, .place = VILLAGE));
    sim_event(event_of(object_created, .id = 0x80000002, .name = "Rat", .item_type = ITEM_TYPE_CREATURE,
                       .description = OBJECT_DESCRIPTION_ATTACKABLE, .place = VILLAGE));
    see_broker(VILLAGE);
    sim_event(event_of(use_sent, .id = 0x80000001));
    teleport_to(HUB);
    sim_pass(3);
    see_broker(east_of(VILLAGE, 5));
    sim_pass(3);
    assert_int_equal(known("home", ARIA).landmarks.count, 1);
    assert_float_equal(landmark_named("Broker")->place.x, VILLAGE.x + 5, 0);
}

static void a_lifestone_is_one_characters_and_the_marketplace_everybodys(void **state) {
    (void)state;
    sim_event(event_of(object_created, .id = STONE, .name = "Life Stone",
                       .description = OBJECT_DESCRIPTION_LIFESTONE, .place = VILLAGE));
    sim_event(event_of(use_sent, .id = STONE));
    sim_event(event_of(system_chat, .text = "You are bound.", .channel = CHAT_TYPE_MAGIC));
    assert_int_equal(sim_command(command_of(recall, .to = RECALL_MARKETPLACE)), REFUSAL_NONE);
    sim_event(event_of(recall_sent, .to = RECALL_MARKETPLACE));
    teleport_to(HUB);
    assert_int_equal(known("home", ARIA).recalls.count, 2);
    assert_int_equal(known("home", BRAM).recalls.items[0].place.cell, HUB.cell);

    sim_command(command_of(plan_trip, .to.place = east_of(VILLAGE, 8), .follow = true));
    assert_true(SIM_STATE->recall->active && SIM_STATE->trip->following);
    sim_event(event_of(game_error, .code = WEENIE_ERROR_EXIT_TRAINING_ACADEMY_TO_USE_COMMAND));
    assert_int_equal(SIM_STATE->trip->status, TRIP_FAILED);
    assert_false(SIM_STATE->trip->following);
    sim_command(command_of(forget_character, .server = "home", .id = ARIA));
    assert_int_equal(known("home", ARIA).recalls.count, 1);
}

static void a_shop_tells_where_a_contract_is_sold(void **state) {
    (void)state;
    const ware wares[] = {{.stock = -1,
                           .item = {.id = 9,
                                    .name = "Contract for Water for the Garden",
                                    .item_type = ITEM_TYPE_GEM,
                                    .stack = 1,
                                    .traits = {.value = 100, .cooldown = 100}}}};
    sim_command(command_of(plan_trip, .to = {.contract = 1, .site = SITE_SELLER}));
    assert_contains(SIM_STATE->trip->error, "no shop");
    see_broker(east_of(VILLAGE, 9));
    sim_event(event_of(shop_opened, .vendor = BROKER, .terms.charges_rate = 1.5, .wares = {wares, 1}));
    sim_pass(3);
    const landmark *broker = landmark_named("Broker");
    assert_true(broker->sales.count == 1 && broker->sales.items[0].contract == 1);
    assert_int_equal(broker->sales.items[0].price, 150);
    sim_command(command_of(plan_trip, .to = {.contract = 1, .site = SITE_SELLER}));
    assert_string_equal(SIM_STATE->trip->goal, "Broker");
}

static void injected_events_teach_nothing(void **state) {
    (void)state;
    message injected = *event_of(system_chat, .text = "Hello");
    injected.origin = ORIGIN_INJECTED;
    sim_command(&injected);
    travel_to_the_hamlet();
    sim_pass(3);
    log_off();
    assert_int_equal(known("home", ARIA).landmarks.count, 0);
}

#define world_test(test) cmocka_unit_test_setup_teardown(test, set_up, sim_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(one_character_finds_the_way_that_another_took),
        world_test(a_teleport_is_put_down_only_to_its_cause),
        world_test(what_comes_and_goes_is_not_learned),
        world_test(a_lifestone_is_one_characters_and_the_marketplace_everybodys),
        world_test(a_shop_tells_where_a_contract_is_sold),
        world_test(injected_events_teach_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
