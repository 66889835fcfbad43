#include "statesvc/replayer/replayer.h"

#include "tests/support/support.h"

typedef struct {
    recording recording;
    replayer *replayer;
    arena memory;
} playing;

static void play_file(playing *p, FILE *file) {
    failure why;
    *p = (playing){0};
    rewind(file);
    require_ok(recording_read(&p->recording, file, NULL, NULL, &why), why);
    fclose(file);
    p->replayer = replayer_open(&(replayer_desc){.recording = &p->recording}, &why);
    require_ok(p->replayer != NULL, why);
}

static void play(playing *p, const char *text) {
    FILE *file = tmpfile();
    fputs(text, file);
    play_file(p, file);
}

static const app_state *seek(playing *p, size_t position) {
    failure why;
    require_ok(replayer_seek(p->replayer, position, &why), why);
    return replayer_state(p->replayer);
}

static void stop(playing *p) {
    replayer_close(p->replayer);
    recording_close(&p->recording);
    arena_free(&p->memory);
}

static void a_wait_ends_between_two_lines_at_its_own_time(void **state) {
    (void)state;
    playing p;
    play(&p, "{\"type\":\"contract_update\",\"at\":100,\"id\":1,\"stage\":3,\"repeats_in\":90}\n"
             "{\"type\":\"pin_contract\",\"at\":500,\"id\":1}\n");
    assert_int_equal(seek(&p, 1)->toasts.count, 0);
    const app_state *s = seek(&p, 2);
    assert_int_equal(s->toasts.count, 1);
    assert_float_equal(s->toasts.rows[0]->raised, 190, 0.001);
    assert_float_equal(replayer_now(p.replayer), 500, 0);
    stop(&p);
}

static void a_seek_says_what_its_entry_changed(void **state) {
    (void)state;
    playing p;
    play(&p, "{\"type\":\"contract_update\",\"id\":1,\"stage\":4}\n"
             "{\"type\":\"contract_update\",\"id\":1,\"stage\":6}\n"
             "{\"type\":\"pin_contract\",\"id\":2}\n");
    seek(&p, 2);
    require(replayer_mark(p.replayer, NULL));
    seek(&p, 3);
    assert_int_not_equal(replayer_last_outcome(p.replayer).refused, REFUSAL_NONE);
    assert_int_equal(replayer_changes(p.replayer, &p.memory).count, 0);
    seek(&p, 1);
    require(replayer_mark(p.replayer, NULL));
    seek(&p, 2);
    state_differences changes = replayer_changes(p.replayer, &p.memory);
    assert_true(changes.count >= 1);
    assert_string_equal(changes.items[0].path, "contracts[id=1].stage");
    assert_string_equal(changes.items[0].before, "4");
    assert_string_equal(changes.items[0].after, "6");
    stop(&p);
}

static void seeking_back_gives_the_state_that_playing_gave(void **state) {
    (void)state;
    enum { LINES = 60000, MIDDLE = 41234 };
    FILE *file = tmpfile();
    for (int i = 1; i <= LINES; i++)
        fprintf(file, "{\"type\":\"contract_update\",\"at\":%d,\"id\":%d,\"stage\":3,\"repeats_in\":%d}\n", i,
                i % 7 + 1, i % 11);
    playing p;
    play_file(&p, file);
    buffer played = {0}, sought = {0};
    seek(&p, MIDDLE);
    sessions_pack_snapshot(replayer_sessions(p.replayer), &played);
    seek(&p, LINES);
    replayer_command(p.replayer, command_of(pin_contract, .id = 3));
    seek(&p, MIDDLE);
    sessions_pack_snapshot(replayer_sessions(p.replayer), &sought);
    assert_int_equal(played.size, sought.size);
    assert_memory_equal(played.data, sought.data, played.size);
    assert_int_equal(seek(&p, 0)->connection->phase, PHASE_LOGIN);
    buffer_free(&played);
    buffer_free(&sought);
    stop(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wait_ends_between_two_lines_at_its_own_time),
        cmocka_unit_test(a_seek_says_what_its_entry_changed),
        cmocka_unit_test(seeking_back_gives_the_state_that_playing_gave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
