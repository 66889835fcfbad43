// The world screen's quest loop, and what goes over every screen.
#include "common/base/random.h"
#include "rig.h"
#include "uiproc/skin/theme.h"

enum { GUARD = 0x80000001, WELL, APPLE, PLAYER = 0x50000001, CELL = 0xA9B40019 };

static void enter_village(void) {
    go_to(PHASE_WORLD);
    STATE_EDIT(rig.state, connection, next.live = true);
    STATE_EDIT(rig.state, player, next.id = PLAYER, next.place = (place){CELL, 84, 7, .qw = 1});
    state_put(rig.state, PART_objects,
              &(world_object){GUARD, "Guard", OBJECT_NPC, {CELL, 84, 14.5}, .stack = 1});
    state_put(rig.state, PART_objects,
              &(world_object){WELL, "Well", OBJECT_THING, {CELL, 81, 7}, .stack = 1});
    state_put(rig.state, PART_objects, &(world_object){APPLE, "Apple", .stack = 3, .container = PLAYER});
}

static void things_are_used_and_given(void **state) {
    (void)state;
    enter_village();
    assert_string_equal(shown_text(.id = ITEM_NOTE, .within = NEARBY_LIST), "3 m W");
    double_click_on(.text = "Well");
    assert_int_equal(sent(use)->id, WELL);
    STATE_EDIT(rig.state, view, next.item = APPLE);
    assert_non_null(shown(.id = INVENTORY_GIVE, .ghosted = true));
    click_on(.id = INVENTORY_USE);
    assert_int_equal(sent(use)->id, APPLE);
    STATE_EDIT(rig.state, view, next.object = GUARD);
    click_on(.id = NEARBY_USE, .text = "Talk");
    assert_int_equal(sent(use)->id, GUARD);
    click_on(.id = INVENTORY_GIVE);
    const give_command *give = sent(give);
    assert_true(give->item == APPLE && give->receiver == GUARD && !give->confirmed);
    state_remove(rig.state, PART_objects, GUARD);
    assert_non_null(shown(.id = NEARBY_USE, .ghosted = true));
}

static void the_ready_contracts_are_put_in_order_and_a_trip_is_followed(void **state) {
    (void)state;
    enter_village();
    hold_contract(1, 1, 0);
    click_on(.id = CONTRACTS_TOUR);
    assert_false(sent(plan_tour)->close);
    tour_stop stop = {.contract = 1, .reachable = true, .metres = 120};
    STATE_EDIT(rig.state, tour, next.open = true, next.asked = 1, next.stops.items = &stop,
               next.stops.count = 1);
    click_on(.within = TOUR_STOPS, .text = "Water for the Garden");
    assert_int_equal(sent(plan_trip)->to.contract, 1);

    trip_step steps[] = {{STEP_RECALL, RECALL_LIFESTONE, .name = ""},
                         {STEP_WALK, .name = "Maren", .from = {CELL, 84, 7}, .to = {CELL, 94, 7}}};
    STATE_EDIT(rig.state, trip, next.status = TRIP_SHOWN, next.asked = 2, next.goal = "Maren",
               next.steps.items = steps, next.steps.count = COUNT_OF(steps));
    assert_non_null(shown(.within = TRIP_STEPS, .text = "to your lifestone"));
    assert_non_null(shown(.within = TRIP_STEPS, .text = "10 m E"));
    click_on(.id = TRIP_FOLLOW, .text = "Follow");
    assert_non_null(sent(follow_trip));
    STATE_EDIT(rig.state, trip, next.following = true);
    click_on(.id = TRIP_FOLLOW, .text = "Stop");
    assert_int_equal(sent(stop_walking)->number, 0);
}

static void a_walk_is_started_shown_and_stopped(void **state) {
    (void)state;
    enter_village();
    assert_non_null(shown(.id = NEARBY_GO, .ghosted = true));
    STATE_EDIT(rig.state, view, next.object = GUARD);
    click_on(.id = NEARBY_GO);
    assert_int_equal(sent(go)->id, GUARD);
    hold_contract(1, 2, 0);
    STATE_EDIT(rig.state, panel, next.selected = 1);
    click_on(.id = CONTRACTS_GO_TO_CONTACT);
    const plan_trip_command *trip = sent(plan_trip);
    assert_true(trip->to.contract == 1 && trip->to.site == SITE_CONTACT && trip->follow);
    click_on(.id = CONTRACTS_GO_TO_QUEST);
    assert_int_equal(sent(plan_trip)->to.site, SITE_QUEST_AREA);
    assert_null(shown(.id = WORLD_WALK_STOP));

    STATE_EDIT(rig.state, route, next.to.name = "Guard");
    STATE_EDIT(rig.state, walk, next.number = 7, next.status = WALK_MOVING, next.metres_left = 5.2);
    assert_string_equal(shown_text(.id = WORLD_WALK_TEXT), "Walking to Guard · 6 m");
    click_on(.id = WORLD_WALK_STOP);
    assert_int_equal(sent(stop_walking)->number, 0);
    press_key('X', 0);
    assert_int_equal(sent(stop_walking)->number, 7);
    STATE_EDIT(rig.state, walk, next.status = WALK_STOPPED);
    press_key('X', 0);
    assert_nothing_sent();
}

static void giving_from_a_stack_asks_how_many(void **state) {
    (void)state;
    enter_village();
    STATE_EDIT(rig.state, dialog, next.kind = DIALOG_GIVE, next.subject = APPLE, next.text = "Give Apple?");
    assert_string_equal(shown_text(.id = DIALOG_ENTRY), "3");
    type_text("4");
    press_key(KEY_ENTER, 0);
    assert_nothing_sent();
    press_key(KEY_BACKSPACE, 0);
    type_text("x2");
    press_key(KEY_ENTER, 0);
    assert_string_equal(sent(close_dialog)->text, "2");
}

static void a_question_is_answered_once_and_not_by_a_stray_enter(void **state) {
    (void)state;
    enter_village();
    press_key(KEY_TAB, 0);
    type_text("@");
    press_key(KEY_BACKSPACE, 0);
    type_text("hel");
    STATE_EDIT(rig.state, question, next.open = true, next.text = "Will you?");
    type_text("lo");
    press_key(KEY_SPACE, 0);
    press_key(KEY_ENTER, 0);
    press_key('J', 0);
    assert_nothing_sent();
    click_on(.id = CONFIRM_YES);
    assert_true(sent(answer)->yes);
    rig.input.unanswered = 1;
    click_on(.id = CONFIRM_NO);
    assert_nothing_sent();
    state_clear(rig.state, PART_question);
    assert_string_equal(shown_text(.id = CHAT_ENTRY, .focused = true), "hel");
}

static void toasts_are_shown_once_and_go(void **state) {
    (void)state;
    enter_village();
    state_put(rig.state, PART_toasts, &(toast){1, true, "Too far away.", rig.input.now});
    ui_refused(rig.ui, "Too far away.");
    assert_string_equal(shown_text(.id = NOTICES_NEWEST_TOAST), "Too far away.");
    assert_null(shown(.id = NOTICES_OLDER_TOAST));
    rig.input.now = rig.output.wake_at;
    assert_null(shown(.id = NOTICES_NEWEST_TOAST));
    assert_true(rig.output.wake_at == NEVER);
}

static void it_says_when_the_bus_is_away_or_the_connection_tainted(void **state) {
    (void)state;
    rig.input.connected = false;
    assert_contains(shown_text(.id = WAIT_PROGRESS), "Waiting");
    rig.input.connected = true;
    enter_village();
    assert_null(shown(.id = NOTICES_BANNER));
    rig.input.connected = false;
    assert_contains(shown_text(.id = NOTICES_BANNER), "away");
    assert_non_null(shown(.text = "Guard"));
    rig.input.connected = true;
    STATE_EDIT(rig.state, connection, next.tainted = true);
    assert_contains(shown_text(.id = NOTICES_BANNER), "tainted");
}

static void clicks_land_on_what_is_drawn_at_every_scale(void **state) {
    static const struct {
        float width, height, scale;
    } windows[] = {{1280, 720, 1}, {1280, 720, 1.5f}, {1280, 720, 2}, {640, 360, 2}, {2560, 1400, 1}};
    (void)state;
    for (int retail = 0; retail < 2; retail++) {
        if (retail) use_retail_skin(path_of_sample_data().text);
        for (size_t i = 0; i < COUNT_OF(windows); i++) {
            rig.input.width = windows[i].width;
            rig.input.height = windows[i].height;
            rig.input.scale = windows[i].scale;
            enter_village();
            click_at(where_drawn("Guard"), 1);
            assert_int_equal(sent(select_object)->id, GUARD);
            assert_float_equal(rig.output.list->width * rig.output.list->scale,
                               windows[i].width * windows[i].scale, 0.01);
            go_to(PHASE_SELECT);
            click_at(where_drawn("Log out"), 1);
            assert_non_null(sent(logout));
        }
    }
}

static void assert_no_text_is_cut(const char *where) {
    draw_frame();
    EACH (const draw_item, item, *rig.output.list) {
        if (item->kind != DRAW_TEXT) continue;
        rect window = {0, 0, rig.output.list->width, rig.output.list->height};
        if (strstr(item->text.text, "…") || !rect_contains(window, rect_center(item->area)))
            fail_test("%s: \"%s\"", where, item->text.text);
    }
}

static void no_caption_is_cut_short_in_the_least_window_or_the_usual_one(void **state) {
    static const point SIZES[] = {{LEAST_WIDTH, LEAST_HEIGHT}, {UI_DEFAULT_WIDTH, UI_DEFAULT_HEIGHT}};
    static const server_entry REALM = {"Practice realm", .open = true};
    (void)state;
    enter_village();
    hold_contract(1, 3, 86399);
    STATE_EDIT(rig.state, setup, next.offered.items = &REALM, next.offered.count = 1);
    STATE_EDIT(rig.state, panel, next.selected = 1, next.pinned = 1);
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        rig.input.width = SIZES[i].x;
        rig.input.height = SIZES[i].y;
        for (phase each = PHASE_LOGIN; each <= PHASE_WORLD; each++) {
            go_to(each);
            assert_no_text_is_cut(phase_text(each));
        }
        for (dialog_kind kind = DIALOG_MESSAGE; kind <= DIALOG_UNSPENT_CREDITS; kind++) {
            STATE_EDIT(rig.state, dialog, next.kind = kind);
            assert_no_text_is_cut(dialog_kind_text(kind));
        }
    }
}

static void every_screen_survives_a_window_of_no_size(void **state) {
    (void)state;
    enter_village();
    hold_contract(1, 2, 0);
    for (int size = 0; size < 2; size++) {
        rig.input.width = rig.input.height = (float)size;
        for (phase each = PHASE_LOGIN; each <= PHASE_WORLD; each++) {
            go_to(each);
            click_at((point){0}, 1);
            assert_true(rig.output.list->width >= (float)size);
        }
    }
}

static void change_something(rng *r) {
    uint32_t id = 1 + rng_below(r, 40), value = rng_below(r, 8);
    switch (rng_below(r, 8)) {
    case 0: hold_contract(id, value, value); break;
    case 1: state_remove(rig.state, value % 2 ? PART_contracts : PART_objects, id); break;
    case 2:
        state_put(rig.state, PART_objects, &(world_object){id, "Thing", value % 5, {CELL, id, value}});
        break;
    case 3:
        state_put(rig.state, PART_chat,
                  &(chat_line){id, .text = value ? "Bob\nsays hé" : "",
                               .links = {&(chat_link){value, 3, "Bob"}, 1}});
        break;
    case 4: STATE_EDIT(rig.state, panel, next.selected = id, next.pinned = id, next.closed = !value); break;
    case 5:
        STATE_EDIT(rig.state, view, next.object = id, next.item = APPLE, next.ledger_open = !value);
        break;
    case 6: STATE_EDIT(rig.state, dialog, next.kind = id < 10 ? id : DIALOG_NONE, next.text = "Well?"); break;
    default: STATE_EDIT(rig.state, setup, next.skin = value == 0); break;
    }
}

// The sanitizers do most of the checking.
static void random_input_meets_random_changes(void **state) {
    static const int KEYS[] = {KEY_TAB, KEY_ENTER,   KEY_ESCAPE, KEY_UP, KEY_DOWN,
                               KEY_END, KEY_PAGE_UP, KEY_DELETE, 'G'};
    (void)state;
    enter_village();
    rng r = {7};
    for (int step = 0; step < 600; step++) {
        change_something(&r);
        input_event event = {.kind = rng_below(&r, INPUT_BLUR + 1),
                             .at = {rng_below(&r, UI_DEFAULT_WIDTH), rng_below(&r, UI_DEFAULT_HEIGHT)},
                             .clicks = 1 + (int)rng_below(&r, 2),
                             .wheel.y = (float)rng_below(&r, 9) - 4,
                             .key = KEYS[rng_below(&r, COUNT_OF(KEYS))],
                             .character = '@'};
        ui_input input = rig.input;
        input.events = &event;
        input.event_count = 1;
        ui_output output = ui_run(rig.ui, &input);
        assert_true(output.wake_at > input.now && output.list->clip_depth <= 1);
        rig.input.now += 0.1;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(things_are_used_and_given),
        rig_test(the_ready_contracts_are_put_in_order_and_a_trip_is_followed),
        rig_test(a_walk_is_started_shown_and_stopped),
        rig_test(giving_from_a_stack_asks_how_many),
        rig_test(a_question_is_answered_once_and_not_by_a_stray_enter),
        rig_test(toasts_are_shown_once_and_go),
        rig_test(it_says_when_the_bus_is_away_or_the_connection_tainted),
        rig_test(clicks_land_on_what_is_drawn_at_every_scale),
        rig_test(no_caption_is_cut_short_in_the_least_window_or_the_usual_one),
        rig_test(every_screen_survives_a_window_of_no_size),
        rig_test(random_input_meets_random_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
