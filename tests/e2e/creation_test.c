// Creating characters on the practice realm: in a real window under each skin, and from build files.
#include "common/base/files.h"
#include "tests/e2e/window.h"
#include "uiproc/skin/ids/creation_elements.h"

static void choose_on_five_pages(void) {
    click_on(.id = heritage_buttons[2].button);
    see(.id = heritage_buttons[2].button, .selected = true);
    click_on(.id = CREATION_NEXT);
    click_on(.id = profession_buttons[1].button);
    see(.id = ATTRIBUTE_VALUE, .within = ATTRIBUTE_FIRST_ROW + STRENGTH, .text = "40");
    click_on(.id = ATTRIBUTE_VALUE, .within = ATTRIBUTE_FIRST_ROW + SELF);
    press_keys("ctrl+a", "9", "0", "Return");
    see(.id = COUNTER_VALUE, .within = PROFESSION_MANA, .text = "90");
    click_on(.id = CREATION_NEXT);
    click_on(.id = SKILL_NAME, .text = "Melee Defense");
    see(.id = SKILLS_TITLE, .part = "Melee Defense");
    press_keys("Left");
    see(.id = COUNTER_VALUE, .within = SKILLS_CREDITS, .text = "10");
    click_on(.id = CREATION_NEXT);
    click_on(.id = APPEARANCE_FEMALE);
    click_on(.id = WHEEL_FIRST_SWATCH + 1);
    see(.id = WHEEL_FIRST_MARKER + 1);
    click_on(.id = CREATION_NEXT);
    click_on(.id = town_buttons[2].button, .within = TOWN_PAGE);
    see(.id = TOWN_TITLE, .text = "Yaraq");
    click_on(.id = CREATION_NEXT);
}

static void finish_as(const char *name) {
    see(.id = SUMMARY_NAME, .focused = true);
    type_text(name);
    see(.id = SUMMARY_NAME, .text = name);
    click_on(.id = CREATION_FINISH);
}

static void dismiss_refusal(const char *cause) {
    see(.id = MESSAGE_OK);
    assert_contains(latest_state()->connection->error, cause);
    see(.id = DIALOG_TEXT, .text = latest_state()->dialog->text);
    click_on(.id = MESSAGE_OK);
}

static void create_in_skin(const char *skin) {
    play_practice();
    open_window(WORDS("--skin", skin));
    click_on(.id = SELECT_CREATE);
    choose_on_five_pages();
    finish_as("Taken");
    dismiss_refusal("already in use");
    finish_as("Warden Maren");
    dismiss_refusal("banned");

    const creation_draft *draft = &latest_state()->creation->draft;
    assert_true(draft->appearance.heritage == 3 && draft->appearance.gender == 2 &&
                draft->appearance.hair_color == 1);
    assert_true(draft->attributes[STRENGTH] == 24 && draft->start_area == 2);
    finish_as("ren TAMURA");
    await_state(s->connection->phase == PHASE_WORLD);
    assert_string_equal(latest_state()->connection->character_name, "Ren Tamura");
}

static void six_pages_and_two_refusals_in_the_modern_skin(void **state) {
    (void)state;
    create_in_skin("modern");
}

static void six_pages_and_two_refusals_in_the_retail_skin(void **state) {
    (void)state;
    create_in_skin("retail");
}

static void each_answer_of_the_realm_shows_the_right_thing(void **state) {
    (void)state;
    static const struct {
        const char *status, *dialog;
    } answers[] = {{"Olthoi play is off", ""},
                   {"banned", "name"},
                   {"corrupt", "server"},
                   {"database", "server"},
                   {"privileged", "account"}};
    play_server(start_realm(WORDS("--create-answer", "3,2,4,5,6,7")), "player", "secret");
    arwic("wait", "select");
    send_command(command_of(begin_creation, 0));
    send_command(command_of(set_name, .name = "Hopeful"));
    send_command(command_of(finish, 0));
    await_state(strstr(s->creation->status, "already in use") && s->dialog->kind == DIALOG_MESSAGE);
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        send_command(command_of(close_dialog, 0));
        send_command(command_of(finish, 0));
        await_state(s->connection->pending == PENDING_NONE);
        assert_contains(latest_state()->creation->status, answers[i].status);
        assert_contains(latest_state()->dialog->text, answers[i].dialog);
        assert_int_equal(latest_state()->dialog->kind, *answers[i].dialog ? DIALOG_MESSAGE : DIALOG_NONE);
    }
    send_command(command_of(finish, 0));
    await_state(s->connection->phase == PHASE_WORLD);
}

static const char *file_of(const char *text) { return textf("%s", scratch_file("build.json", text).text); }

static void create_takes_what_build_new_prints_and_survives_a_refusal(void **state) {
    (void)state;
    const char *printed = arwic("build", "new", "--name", "Taken", "--template", "adventurer", "--seed", "5");
    assert_string_equal(printed, arwic("build", "new", "--name", "Taken", "--template", "0", "--seed", "5"));
    const char *build = file_of(printed);
    assert_contains(arwic("build", "check", build), "Profession: Adventurer");

    play_practice();
    arwic_fails(1, "The name Taken is already in use", "create", build);
    arwic_fails(1, "banned", "create", build, "--name", "Warden Maren");
    assert_int_equal(latest_state()->connection->phase, PHASE_SELECT);
    arwic("create", build, "--name", "Al-Ra'id");
    assert_int_equal(latest_state()->connection->phase, PHASE_WORLD);
    assert_string_equal(text_at(arwic_json("characters", "--json"), "0.name"), "Al-Ra'id");
}

static void a_bad_build_gets_one_line(void **state) {
    (void)state;
    arwic_fails(1, "ACE would misread", "build", "new", "--name", "Zoë");
    arwic_fails(1, "no heritage 'Aluvain'; there are Aluvian", "build", "new", "--name", "A", "--heritage",
                "Aluvain");
    arwic_fails(2, "--seed", "build", "new", "--name", "A", "--seed", "x");
    arwic_fails(1, "name: the character has none", "build", "check", file_of("{}"));
    arwic_fails(
        1, "attributes: 270 credits unspent", "build", "check",
        file_of(
            "{\"name\": \"A\", \"attributes\": {\"strength\": 10, \"endurance\": 10, \"coordination\": 10,"
            " \"quickness\": 10, \"focus\": 10, \"self\": 10}}"));
}

static void preview_draws_the_build(void **state) {
    (void)state;
    buffer pictures[2] = {0};
    for (int i = 0; i < 2; i++) {
        const char *out = in_home("preview.png");
        arwic("build", "preview", file_of(textf("{\"heritage\": %d}", i ? 12 : 1)), "--out", out, "--size",
              "96x128");
        assert_true(file_read(out, 1 << 20, &pictures[i], NULL));
        assert_memory_equal(pictures[i].data + 12, "IHDR\0\0\0\x60\0\0\0\x80", 12);
    }
    assert_true(pictures[0].size != pictures[1].size);
    buffer_free(&pictures[0]);
    buffer_free(&pictures[1]);
}

static void the_draft_is_offered_after_a_restart(void **state) {
    (void)state;
    play_practice();
    send_command(command_of(begin_creation, 0));
    send_command(command_of(set_name, .name = "Unfinished"));
    arwic("stop");
    play_practice();
    await_state(s->connection->phase == PHASE_SELECT && s->creation->unfinished);
    send_command(command_of(begin_creation, 0));
    assert_string_equal(latest_state()->creation->draft.name, "Unfinished");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(six_pages_and_two_refusals_in_the_modern_skin),
        e2e_test(six_pages_and_two_refusals_in_the_retail_skin),
        e2e_test(each_answer_of_the_realm_shows_the_right_thing),
        e2e_test(create_takes_what_build_new_prints_and_survives_a_refusal),
        e2e_test(a_bad_build_gets_one_line),
        e2e_test(preview_draws_the_build),
        e2e_test(the_draft_is_offered_after_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
