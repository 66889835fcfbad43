// Playing in the view, in a real window, on a realm that checks every step. `--slow` has the long walks.
#include <signal.h>

#include "common/rules/place.h"
#include "common/rules/steering.h"
#include "proto/bus/codes.h"
#include "scripts/sample_data/world/sites.h"
#include "tests/e2e/window.h"

static const double WALKING_TURN = 86;   // degrees a second
static const double AIM = 9, NEAR = 0.7; // degrees and metres

static place place_of_site(sample_site site) {
    return (place){.cell = site.cell, .x = site.x, .y = site.y, .z = site.z};
}
#define AT(site) place_of_site((sample_site)site)

static const world_object *object_named(const app_state *s, const char *name) {
    for (size_t i = 0; i < s->objects.count; i++)
        if (strcmp(s->objects.rows[i]->name, name) == 0) return s->objects.rows[i];
    return NULL;
}

static world_object in_sight(const char *name) {
    await_state(object_named(s, name));
    return *object_named(latest_state(), name);
}

static place here(void) { return latest_state()->player->place; }

// Small, since a software device draws it.
static process open_small_window(void) {
    process window = open_window(WORDS("--size", "640x400"));
    see(.id = VIEW_PICTURE);
    return window;
}

static void enter(const char *name) {
    create_and_enter(name);
    await_state(s->player->settled && s->dialog->kind);
    send_command(command_of(close_dialog, .yes = true));
}

// A key counts for as long as it is down.
static void hold(const char *keys, seconds duration) {
    xdotool("keydown", "--delay", "1", keys, "sleep", textf("%.3f", duration), "keyup", "--delay", "1", keys);
    await_state(!s->gait->running);
}

static void face(place goal) {
    for (int tries = 0; tries < 4; tries++) {
        place at = here();
        double error = remainder(place_direction(&at, &goal) - place_heading(&at), 360);
        if (fabs(error) < AIM) return;
        hold(error > 0 ? "shift+d" : "shift+a", fabs(error) / WALKING_TURN);
    }
}

// The planner only says where to make for next, as a player's eyes would.
static place next_corner(place goal) {
    send_command(command_of(show_route, .place = goal));
    await_state(s->route->status != ROUTE_STATUS_WANTED);
    const app_state *s = latest_state();
    assert_string_equal(s->route->error, "");
    EACH (const waypoint, point, s->route->points) {
        place corner = place_of_waypoint(point);
        if (place_distance(&s->player->place, &corner) > NEAR) return corner;
    }
    return goal;
}

static void walk_by_keys(place goal) {
    const double longest_leg = 10;
    for (int legs = 0;; legs++) {
        place at = here();
        if (place_distance_3d(&at, &goal) < 1) return;
        if (legs == 60) fail_waiting("the keys to lead to the goal");
        place corner = next_corner(goal);
        face(corner);
        hold("shift+w", fmin(place_distance(&at, &corner), longest_leg) / WALK_SPEED);
    }
}

// A new window takes some frames to make its models, and a click before that selects nothing.
static bool click_selects(uint32_t id) {
    const seconds answer_time = 1;
    click_on(.id = VIEW_PICTURE);
    seconds deadline = clock_now() + answer_time;
    while (latest_state()->view->object != id)
        if (!bus_wait(test_bus(), deadline)) return false;
    return true;
}

static bool faces_and_selects(const world_object *target) {
    face(target->place);
    return click_selects(target->id);
}

// The middle of the picture is what stands just ahead of the character. Moving the pointer parts the double
// click from the click before it.
static void double_click_ahead(const char *name) {
    world_object target = in_sight(name);
    eventually(faces_and_selects(&target));
    xdotool("mousemove_relative", "0", "6", "click", "--delay", "1", "--repeat", "2", "1");
}

static void it_takes_a_contract_and_walks_through_a_door_and_upstairs(void **state) {
    (void)state;
    play_server(start_realm(WORDS("--door-wait", "600")), "wren", "secret");
    enter("Wren");
    open_small_window();
    double_click_ahead("Warden Maren");
    click_on(.id = CONFIRM_YES);
    await_state(s->contracts.count == 1);
    see_no(.id = CONFIRM_YES);

    place porch = AT(SITE_INN_DOOR);
    porch = (place){.cell = 0xC6A9001D, .x = porch.x, .y = porch.y - 1.5, .z = porch.z};
    walk_by_keys(porch);
    double_click_ahead("Inn Door");
    await_state(object_named(s, "Inn Door")->physics & PHYSICS_STATE_ETHEREAL);
    place beside_scholar = AT(SITE_UPSTAIRS);
    beside_scholar.x -= 1.4;
    walk_by_keys(beside_scholar);
    double_click_ahead("Scholar Wick");
    await_state(s->chat.count && strstr(s->chat.rows[s->chat.count - 1]->text, "stairs"));
}

// As the other client sees it.
static const char *motion_of_wren(uint32_t id) {
    json_t *row, *motions = json_at(arwic_json("--instance", "other", "state"), "motions");
    size_t i;
    json_array_foreach(motions, i, row) {
        if (number_at(row, "id") == id) return text_at(row, "motion");
    }
    return "standing";
}

static void another_client_sees_it_run_and_stop_when_the_window_is_killed(void **state) {
    (void)state;
    const char *realm = start_realm(NULL);
    setenv("ARWIC_INSTANCE", "other", 1);
    play_server(realm, "bram", "secret");
    create_and_enter("Bram");
    unsetenv("ARWIC_INSTANCE");
    play_server(realm, "wren", "secret");
    enter("Wren");
    uint32_t id = latest_state()->player->id;
    place start = here();
    send_command(command_of(set_camera, .orbit = {.turn = 40, .zoom = 2}));

    process window = open_small_window();
    xdotool("keydown", "w");
    eventually(strcmp(motion_of_wren(id), "running") == 0);
    interrupt(window, SIGKILL);
    await_state(!s->gait->running);
    xdotool("keyup", "w");
    place stopped = here();
    assert_true(place_distance(&start, &stopped) > 0);
    eventually(strcmp(motion_of_wren(id), "standing") == 0);

    open_small_window();
    json_t *picture = see(.id = VIEW_PICTURE);
    xdotool("mousemove", textf("%.0f", number_at(picture, "x") + 9.0),
            textf("%.0f", number_at(picture, "y") + 9.0));
    xdotool("click", "4"); // a notch of the wheel, on from where the camera was
    await_state(s->camera->orbit.zoom == 3 && s->camera->orbit.turn == 40);
    place now = here();
    assert_true(record_equal(place_schema(), &now, &stopped));
}

static void it_crosses_the_dungeon(void **state) {
    (void)state;
    play_server(start_realm(WORDS("--start-in-dungeon", "--door-wait", "600")), "wren", "secret");
    enter("Wren");
    open_small_window();
    walk_by_keys(AT(SITE_GUARDROOM));
    arwic("use", "Guard's Chest");
    arwic("take", "Key");
    arwic("use", "Key", "--on", "Guardroom Door");
    arwic("use", "Guardroom Door");
    walk_by_keys(AT(SITE_CRYPT));
    place before_portal = AT(SITE_DUNGEON_EXIT);
    before_portal.x -= 3;
    walk_by_keys(before_portal);
    face(AT(SITE_DUNGEON_EXIT));
    xdotool("keydown", "shift+w");
    await_state(s->player->place.cell >> 16 == SITES_VILLAGE);
    xdotool("keyup", "shift+w");
}

int main(int argc, char **argv) {
    const struct CMUnitTest slow[] = {e2e_test(it_takes_a_contract_and_walks_through_a_door_and_upstairs),
                                      e2e_test(it_crosses_the_dungeon)};
    if (argc > 1 && strcmp(argv[1], "--slow") == 0) return cmocka_run_group_tests(slow, NULL, NULL);
    const struct CMUnitTest tests[] = {
        e2e_test(another_client_sees_it_run_and_stop_when_the_window_is_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
