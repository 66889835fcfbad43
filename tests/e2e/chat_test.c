// Chat from captures of ACE, and how scripts follow and wait for it.
#include <signal.h>

#include "proto/bus/codes.h"
#include "tests/e2e/harness.h"

static void rooms_and_a_fellowship_are_replayed(void **state) {
    (void)state;
    play_offline();
    arwic("replay", test_data("ace/14_channels_fellowship.pcap").text);
    assert_contains(arwic("chat", "--tab", "general"),
                    "[General] You say, \"Anyone for the cellar?\"\n"
                    "[General] Oda Finch says, \"Café first → then rats\"\n");
    const char *long_line = text_at(arwic_json("chat", "--tab", "general", "--json"), "2.text");
    assert_int_equal(strlen(long_line), strlen("[General] Oda Finch says, \"\"") + 300);
    assert_string_equal(arwic("chat", "--tab", "roleplay"), "[Roleplay] Oda Finch says, \"heard\"\n");
    assert_string_equal(arwic("chat", "--tab", "fellowship"),
                        "You now lead the fellowship Ratters.\n"
                        "Oda Finch is not accepting fellowship requests.\n"
                        "Oda Finch joined the fellowship.\n"
                        "[Fellowship] You say, \"Ready?\"\n"
                        "[Fellowship] Oda Finch says, \"Ready.\"\n"
                        "Oda Finch left the fellowship.\n"
                        "The fellowship was disbanded.\n");
    const char *local = arwic("chat", "--tab", "local");
    assert_contains(local, "You now hear Roleplay.\nYou no longer hear Trade.\nYou are in no fellowship.\n");
    assert_null(strstr(local, "General"));
}

static void a_death_is_replayed_once(void **state) {
    (void)state;
    play_offline();
    arwic("replay", test_data("ace/12_death_recall.pcap").text, "--until", "220");
    const char *chat = arwic("chat");
    assert_contains(chat, "only once you have left the Training Academy");
    assert_contains(chat, "Quarry Brute knocks you into next Morningthaw!");
    assert_null(strstr(chat, "knocks Joss Tarn"));
    assert_null(strstr(chat, "reports error"));
}

static void inject_now(const message *messages, size_t count) {
    failure why;
    require_ok(bus_inject(test_bus(), messages, count, clock_now() + WAIT_TIMEOUT, &why), why);
}

// netd is stopped, so the command waits for its answer until the caller lets netd go on.
static process start_saying(pid_t netd, const char *text) {
    seconds last_action = latest_state()->chat_marks->acted_at;
    send_signal(netd, SIGSTOP);
    process saying = arwic_start("say", text);
    await_state(s->chat_marks->acted_at > last_action);
    return saying;
}

static void a_late_line_is_not_the_next_commands_answer(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Wren");
    arwic("say", "/tell Crier Pell, good day");
    uint32_t crier = latest_state()->chat_marks->subject;
    pid_t netd = pid_of("netd");
    process saying = start_saying(netd, "hello");
    inject_now(event_of(tell, .text = "And another thing.", .speaker = "Crier Pell", .speaker_id = crier), 1);
    await_text(saying.err_path, "meanwhile: Crier Pell tells you, \"And another thing.\"\n");
    send_signal(netd, SIGCONT);
    assert_string_equal(output_of(saying), "You say, \"hello\"\n");
}

static void use_waits_for_an_npc_that_turns_before_it_speaks(void **state) {
    (void)state;
    enum { NPC = 0x7000F001, PASSER_BY };
    static const seconds HALF_TURN = 2.1;
    play_practice();
    create_and_enter("Wren");
    place here = latest_state()->player->place;
    inject_now(event_of(object_created, .id = NPC, .name = "Thorolf", .item_type = ITEM_TYPE_CREATURE,
                        .place = here, .use_radius = 3),
               1);
    process using = arwic_start("use", "Thorolf");
    await_state(s->chat_marks->subject == NPC && s->player->activity == ACTIVITY_NONE);
    seconds turned = clock_now() + HALF_TURN;
    inject_now(event_of(object_created, .id = PASSER_BY, .name = "Hen", .place = here), 1);
    eventually(clock_now() >= turned);
    inject_now(event_of(tell, .text = "Who sent you?", .speaker = "Thorolf", .speaker_id = NPC), 1);
    assert_string_equal(output_of(using), "Thorolf tells you, \"Who sent you?\"\n");
    assert_contains(arwic_try("use", "Thorolf").err, "No answer yet.");
}

static void nearby_waits_for_a_teleport_to_end(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Wren");
    pid_t netd = pid_of("netd");
    send_signal(netd, SIGSTOP);
    inject_now(event_of(teleported, .teleport = 1), 1);
    arwic_fails(1, "the teleport to end", "nearby", "--timeout", "0.5");
    send_signal(netd, SIGCONT);
    assert_contains(arwic("nearby"), "Warden Maren");
}

static void all_of_a_long_answer_is_printed(void **state) {
    (void)state;
    enum { LINES = 1500 };
    play_practice();
    create_and_enter("Wren");
    static message lines[LINES];
    static system_chat_event bodies[LINES];
    for (size_t i = 0; i < LINES; i++) {
        bodies[i].text = textf("row %zu", i);
        lines[i] = (message){.type = EVENT_system_chat, .body = &bodies[i]};
    }
    pid_t netd = pid_of("netd");
    process saying = start_saying(netd, "hello");
    inject_now(lines, LINES);
    send_signal(netd, SIGCONT);
    const char *printed = output_of(saying);
    for (size_t i = 0; i < LINES; i++) {
        const char *row = textf("row %zu\n", i);
        assert_memory_equal(printed, row, strlen(row));
        printed += strlen(row);
    }
}

static void wait_finds_what_came_between_two_commands_once(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Wren");
    arwic_fails(1, "not UTF-8", "say", "/cg caf\xE9");
    arwic("say", "a word");
    arwic_fails(1, "--line 'word'", "wait", "--line", "word", "--timeout", "0.5");
    inject_now(event_of(system_chat, .text = "First WORD."), 1);
    inject_now(event_of(system_chat, .text = "Second word."), 1);
    arwic_fails(1, "gave up", "wait", "--line", "word", "--new", "--timeout", "0.5");
    assert_string_equal(arwic("wait", "--line", "word"), "First WORD.\n");
    assert_string_equal(arwic("wait", "--line", "word"), "Second word.\n");
    arwic_fails(1, "gave up", "wait", "--line", "word", "--timeout", "0.5");
}

static void wait_follows_a_question_a_contract_and_an_item(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Wren");
    arwic_fails(2, "expected PHASE", "wait");
    arwic_fails(2, "not both", "wait", "world", "--question");
    arwic_fails(2, "--stage takes", "wait", "--contract", "1", "--stage", "soon");
    arwic_fails(1, "no contract is called", "wait", "--contract", "Nonesuch");

    process waiting = arwic_start("wait", "--item", "warm loaf");
    arwic("use", "Baker Tilly");
    assert_contains(arwic("wait", "--question"), "(yes or no)");
    arwic("answer", "yes");
    output_of(waiting);
    const char *name = text_at(arwic_json("contracts", "--json"), "0.name");
    arwic("wait", "--contract", name, "--stage", "in-progress");
    arwic_fails(1, "gave up", "wait", "--contract", name, "--stage", "done", "--timeout", "0.5");
    arwic("give", "Warm Loaf", "Ferryman Col");
    arwic("wait", "--contract", name, "--stage", "done");

    inject_now(event_of(contract_update, .id = 22, .stage = 2), 1);
    arwic("wait", "--contract", "Rats in the Cellar"); // which is also the name of 12

    waiting = arwic_start("wait", "--line", "never said");
    inject_now(event_of(system_chat, .text = "Something else."), 1);
    await_text(waiting.out_path, "Something else.");
    arwic("logoff");
    assert_contains(finish(waiting).err, "left the world");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(rooms_and_a_fellowship_are_replayed),
        e2e_test(a_death_is_replayed_once),
        e2e_test(a_late_line_is_not_the_next_commands_answer),
        e2e_test(use_waits_for_an_npc_that_turns_before_it_speaks),
        e2e_test(nearby_waits_for_a_teleport_to_end),
        e2e_test(all_of_a_long_answer_is_printed),
        e2e_test(wait_finds_what_came_between_two_commands_once),
        e2e_test(wait_follows_a_question_a_contract_and_an_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
