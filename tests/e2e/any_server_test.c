// The whole job, against whichever server the ARWIC_TEST_* variables name (docs/real-servers.md), or else
// against practice realms. It makes one character with a random name, and deletes it at the end.
#include <stdlib.h>

#include "common/base/random.h"
#include "common/rules/contract_text.h"
#include "tests/e2e/harness.h"

typedef struct {
    const char *address, *account, *password, *dat_dir;
    const char *quest;  // what to use, in order, to take a contract and finish it; with commas between
    const char *visits; // likewise, NPCs and portals that must be walked to
} target;

static target named_target;

static const char *const timeout = "--timeout=60";

static void log_in(const target *t) {
    setenv("ARWIC_PASSWORD", t->password, 1);
    process login = arwic_start("login", "--server", t->address, "--account", t->account, "--dat-dir",
                                t->dat_dir, timeout);
    unsetenv("ARWIC_PASSWORD");
    output_of(login);
}

static const char *random_name(void) {
    rng letters = {random_seed()};
    char name[] = "Tester Xxxxxxx";
    for (char *at = strchr(name, 'X'); *at; at++) // consonants alone cannot spell a banned word
        *at = (char)("bdlmnprt"[rng_below(&letters, 8)] - (*at == 'X' ? 'a' - 'A' : 0));
    return textf("%s", name);
}

// The next name of a list, or NULL.
static const char *take_name(const char **list) {
    if (!*list || !**list) return NULL;
    size_t length = strcspn(*list, ",");
    const char *name = textf("%.*s", (int)length, *list);
    *list += length + ((*list)[length] == ',');
    return name;
}

static const held_contract *finished_contract(const app_state *s) {
    for (size_t i = 0; i < s->contracts.count; i++)
        if (s->contracts.rows[i]->stage == STAGE_DONE) return s->contracts.rows[i];
    return NULL;
}

static uint32_t play_quest(const char *steps) {
    for (const char *name = take_name(&steps); name; name = take_name(&steps)) {
        arwic("use", name, timeout);
        if (latest_state()->question->open) arwic("answer", "yes", timeout);
    }
    await_state(finished_contract(s));
    held_contract done = *finished_contract(latest_state());
    if (done.repeats_in > 0 && done.repeats_in < WAIT_TIMEOUT / 2.0)
        eventually(strstr(arwic("contracts"), "Available"));
    return done.id;
}

static void visit_each(const char *names) {
    for (const char *name = take_name(&names); name; name = take_name(&names)) {
        uint32_t teleports = latest_state()->player->counters.teleport;
        bool spoke = arwic("use", name, timeout)[0];
        await_state(spoke || s->player->counters.teleport != teleports);
        if (latest_state()->question->open) arwic("answer", "no", timeout);
    }
}

static bool is_being_deleted(const char *name) {
    EACH (const character, c, latest_state()->roster->characters)
        if (strcmp(c->name + (c->name[0] == '+'), name) == 0) return c->greyed;
    fail_test("%s is not in the list", name);
}

static void play_the_job(const target *t) {
    arwic("play", "--offline", "--headless", "--detach", "--dat-dir", t->dat_dir);
    log_in(t);

    const char *name = random_name();
    file_path build = scratch_file(
        "build.json", arwic("build", "new", "--name", name, "--heritage", "1", "--dat-dir", t->dat_dir));
    arwic("create", build.text, timeout);
    assert_contains(arwic("say", "Hello.", timeout), "Hello.");
    uint32_t contract = t->quest ? play_quest(t->quest) : 0;
    visit_each(t->visits);
    arwic("logoff", timeout);

    arwic_fails(1, "in use", "create", build.text, timeout);
    arwic("enter", name, timeout);
    if (contract) {
        assert_non_null(state_find(latest_state(), PART_contracts, contract));
        arwic("abandon", textf("%u", contract), timeout);
        assert_null(state_find(latest_state(), PART_contracts, contract));
    }
    arwic("logoff", timeout);

    arwic("delete", name, "--yes", timeout);
    assert_true(is_being_deleted(name));
    arwic("restore", name, timeout);
    assert_false(is_being_deleted(name));
    arwic("delete", name, "--yes", timeout);
}

static void play_on_realm(const char *dat_dir, const char *visits) {
    play_the_job(&(target){.address = start_realm(WORDS("--dat-dir", dat_dir, "--repeat-wait", "1")),
                           .account = "tester",
                           .password = "practice",
                           .dat_dir = dat_dir,
                           .quest = "Warden Maren,Village Well,Village Well,Village Well,Warden Maren",
                           .visits = visits});
}

static void the_job_is_done_on_the_realm(void **state) {
    (void)state;
    play_on_realm(textf("%s", path_of_sample_data().text), "Farmer Odo,Portal to Beacon Hill,Keeper Ysolde");
}

static void the_job_is_done_on_other_game_data(void **state) {
    (void)state;
    play_on_realm(textf("%s", test_data("fixture").text), NULL);
}

static void the_job_is_done_on_the_named_server(void **state) {
    (void)state;
    const target *t = &named_target;
    if (!t->account || !t->password || !t->dat_dir)
        fail_test("set ARWIC_TEST_ACCOUNT, ARWIC_TEST_PASSWORD and ARWIC_TEST_DAT_DIR too");
    play_the_job(t);
}

// Taken out of the environment, so that no child inherits the password.
static const char *take_variable(arena *memory, const char *name) {
    const char *value = getenv(name);
    value = value && *value ? arena_text(memory, value, strlen(value)) : NULL;
    unsetenv(name);
    return value;
}

int main(void) {
    const struct CMUnitTest on_realms[] = {
        e2e_test(the_job_is_done_on_the_realm),
        e2e_test(the_job_is_done_on_other_game_data),
    };
    const struct CMUnitTest on_server[] = {e2e_test(the_job_is_done_on_the_named_server)};
    static arena memory;
    named_target = (target){.address = take_variable(&memory, "ARWIC_TEST_SERVER"),
                            .account = take_variable(&memory, "ARWIC_TEST_ACCOUNT"),
                            .password = take_variable(&memory, "ARWIC_TEST_PASSWORD"),
                            .dat_dir = take_variable(&memory, "ARWIC_TEST_DAT_DIR"),
                            .quest = take_variable(&memory, "ARWIC_TEST_QUEST"),
                            .visits = take_variable(&memory, "ARWIC_TEST_VISITS")};
    return named_target.address ? cmocka_run_group_tests(on_server, NULL, NULL)
                                : cmocka_run_group_tests(on_realms, NULL, NULL);
}
