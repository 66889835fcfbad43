// Replacing and killing processes while there is a window.
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/random.h"
#include "common/bus/feed.h"
#include "tests/e2e/compare.h"
#include "tests/e2e/window.h"

static bool is_running(pid_t pid) { return kill(pid, 0) == 0; }

static process play_in_window(void) {
    open_display();
    process launcher = arwic_start("play", "--practice");
    eventually(strstr(log_of("uiproc"), "drew the select screen"));
    return launcher;
}

static void restart_swaps_the_window_unless_the_new_one_fails(void **state) {
    (void)state;
    const char *drivers = in_home("drivers");
    require(symlink("/usr/share/vulkan/icd.d", drivers) == 0);
    setenv("VK_ICD_FILENAMES", drivers, 1);
    process launcher = play_in_window();
    unsetenv("VK_ICD_FILENAMES");
    uint32_t generation = latest_state()->connection->generation;
    pid_t first = pid_of("uiproc");
    arwic("restart", "uiproc");
    pid_t second = pid_of("uiproc");
    assert_true(second != first && is_running(second) && !is_running(first));

    unlink(drivers);
    arwic_fails(1, "Vulkan", "restart", "uiproc");
    assert_true(pid_of("uiproc") == second && is_running(second));

    send_signal(second, SIGTERM); // and from now on, every start fails
    await_text(launcher.err_path, "uiproc keeps failing");
    assert_int_equal(pid_of("uiproc"), 0);
    assert_int_equal(latest_state()->connection->generation, generation);
    require(symlink("/usr/share/vulkan/icd.d", drivers) == 0);
    arwic("restart", "uiproc");
    assert_int_not_equal(pid_of("uiproc"), 0);
}

static void no_vulkan_driver_is_one_line_and_leaves_nothing(void **state) {
    (void)state;
    open_display();
    setenv("VK_ICD_FILENAMES", in_home("none.json"), 1);
    process launcher = arwic_start("play", "--practice", "--detach");
    unsetenv("VK_ICD_FILENAMES");
    expect_failure(launcher, 1, "Vulkan");
    assert_int_equal(processes_left(), 1); // the display
}

static void only_closing_the_launchers_own_window_quits(void **state) {
    (void)state;
    process launcher = play_in_window();
    process second = open_window(NULL);
    json_t *button = see(.text = "Exit");
    click_on(.text = "Exit");
    output_of(second);
    assert_string_equal(text_at(arwic_json("status", "--json"), "phase"), "select");

    // The first window lay exactly beneath the second.
    output_of(start_program(WORDS("xdotool", "mousemove", textf("%lld", number_at(button, "x") + 4),
                                  textf("%lld", number_at(button, "y") + 4), "click", "1"),
                            NULL));
    output_of(launcher);
    assert_int_equal(processes_left(), 1); // the display
}

enum { ROUNDS = 45, UIPROC_EVERY = 6, LONGEST_DELAY_US = 4000 };

typedef struct {
    bool killing;
    rng random;
    unsigned kills;
} killer;

static void kill_and_count(killer *k, pid_t pid) {
    send_signal(pid, SIGKILL);
    await_exit(pid);
    k->kills++;
}

// The kill falls anywhere from before statesvc reads the command to after the server has answered it.
static void act(killer *k, message *action) {
    action->seed = 1;
    bus_send(test_bus(), action);
    if (k->killing) {
        int statesvc;
        eventually(feed_is_up("statesvc", &statesvc));
        usleep(rng_below(&k->random, LONGEST_DELAY_US));
        kill_and_count(k, statesvc);
        if (rng_below(&k->random, UIPROC_EVERY) == 0) {
            end_program("uiproc", SIGKILL);
            k->kills++;
        }
    }
    latest_state();
}

static bool has_said(const app_state *s, const char *text) {
    return s->chat.count && strstr(s->chat.rows[s->chat.count - 1]->text, text);
}

static uint32_t id_of(const char *name) {
    const app_state *s = latest_state();
    for (size_t i = 0; i < s->objects.count; i++)
        if (strcmp(s->objects.rows[i]->name, name) == 0) return s->objects.rows[i]->id;
    fail_test("there is no %s", name);
}

static void create_and_quest(killer *k) {
    act(k, command_of(begin_creation, 0));
    act(k, command_of(set_heritage, .heritage = 1));
    act(k, command_of(set_profession, .profession = 1));
    act(k, command_of(set_name, .name = "Wren"));
    act(k, command_of(finish, 0));
    await_state(s->player->settled && s->dialog->kind == DIALOG_POPUP);
    act(k, command_of(close_dialog, 0));
    act(k, command_of(use, .id = id_of("Warden Maren")));
    await_state(s->question->open && !s->player->activity);
    act(k, command_of(answer, .yes = true));
    await_state(s->contracts.count && s->contracts.rows[0]->stage == 2);
    for (uint32_t stage = 5; stage <= 6; stage++) {
        act(k, command_of(use, .id = id_of("Village Well")));
        await_state(s->contracts.rows[0]->stage >= stage && !s->player->activity);
    }
}

// A command that was carried out twice would show: as a second line, a second bucket, or a sort flipped back.
static json_t *play_through(killer *k) {
    const char *address = start_realm(NULL);
    setenv("ARWIC_PASSWORD", "secret", 1);
    process launcher = arwic_start("play", "--server", address, "--account", "ann", "--dat-dir",
                                   path_of_sample_data().text, "--detach");
    unsetenv("ARWIC_PASSWORD");
    output_of(launcher);
    arwic("wait", "select");
    create_and_quest(k);
    for (int round = 0; round < ROUNDS; round++) {
        const char *line = textf("Round %d.", round);
        act(k, command_of(say, .text = line));
        await_state(has_said(s, line));
        act(k, command_of(sort_contracts, .order = BY_STATUS));
        assert_int_equal(latest_state()->panel->descending, round % 2);
        act(k, command_of(use, .id = id_of("Warden Maren")));
        await_state(has_said(s, "Warden Maren tells you") && !s->player->activity);
        act(k, command_of(search_contracts, .text = line));
    }
    return arwic_json("state");
}

static void two_hundred_kills_change_nothing(void **state) {
    (void)state;
    open_display();
    json_t *undisturbed = play_through(&(killer){0});
    arwic("stop");
    setenv("ARWIC_INSTANCE", "disturbed", 1);
    killer k = {.killing = true, .random = {6}};
    json_t *disturbed = play_through(&k);
    assert_true(k.kills >= 200);
    // The generation is compared with the rest, so there was one login.
    assert_same_state(undisturbed, disturbed,
                      WORDS("connection.server", "connection.address", "creation.account"));
    eventually(pid_of("uiproc") != 0);
}

static void the_arrangement_outlasts_the_instance(void **state) {
    (void)state;
    play_offline();
    arwic("send", "place_panel", "{\"name\": \"contracts\", \"closed\": true, \"column\": 1}");
    arwic("stop");
    play_offline();
    assert_true(latest_state()->panel->closed);
    assert_int_equal(latest_state()->arrangement->panels.items[0].column, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(restart_swaps_the_window_unless_the_new_one_fails),
        e2e_test(no_vulkan_driver_is_one_line_and_leaves_nothing),
        e2e_test(only_closing_the_launchers_own_window_quits),
        e2e_test(two_hundred_kills_change_nothing),
        e2e_test(the_arrangement_outlasts_the_instance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
