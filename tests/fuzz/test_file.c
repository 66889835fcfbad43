// Test files: whatever passes the check is played, with its clicks, keys and expectations. No picture is
// drawn.
#include <stdlib.h>

#include "fuzz.h"
#include "tests/support/support.h"
#include "uiproc/tester/expect_values.h"

static font_library *fonts;

#define CONTRACT "{\"type\":\"contract_update\",\"id\":1,\"stage\":3,\"repeats_in\":9}\n"

static void close_fonts(void) { font_library_close(fonts); }

void fuzz_seeds(void) {
    scratch_home();
    fonts = font_library_open(NULL);
    atexit(close_fonts);
    fuzz_add_seed_text(CONTRACT
                       "{\"click\":\"CONTRACTS_ROW\",\"row\":0,\"x\":0.9,\"holding\":\"ctrl+alt\"}\n"
                       "{\"expect_sent\":\"select_contract\",\"with\":{\"id\":1}}\n"
                       "{\"drag\":\"0x100005D7\",\"to\":\"CHAT_ROOT\"}\n{\"advance\":10}\n"
                       "{\"expect\":\"contracts[id=1].stage\",\"is\":3,\"within\":1,\"session\":0}\n"
                       "{\"expect_element\":\"CONTRACTS_LIST\",\"in\":\"WORLD_ROOT\",\"enabled\":true}");
    fuzz_add_seed_text(
        "{\"window\":\"90x70\",\"scale\":0.5}\n{\"write\":\"a\\u00e9\",\"into\":\"LOGIN_ACCOUNT\"}\n"
        "{\"press\":\"shift+tab\",\"times\":2}\n{\"scroll\":\"LOGIN_ROOT\",\"by\":-3}\n"
        "{\"expect_no_text\":\"zz\",\"row\":\"a\"}\n{\"expect\":\"chat[-1].text\",\"count\":0}\n"
        "{\"type\":\"pin_contract\",\"id\":2}\n{\"expect_refused\":\"o\"}");
    fuzz_add_seed_file(test_data("../recordings/contracts/raw-message.jsonl").text);
}

static bool check(void *unused, stage *s, const step *expectation, failure *why) {
    (void)unused;
    return expectation->verb == STEP_EXPECT_PICTURE || expect_values(s, expectation, &(test_result){0}, why);
}

// It goes on past a failure, so that every line is reached.
void fuzz_one(span input) {
    FILE *lines = input.size ? fmemopen((void *)input.data, input.size, "r") : NULL;
    if (!lines) return;
    stage s;
    failure why;
    bool opened = stage_open(&s, &(stage_desc){.path = "test", .lines = lines, .fonts = fonts}, &why);
    for (size_t i = 0; opened && i < s.recording.entries.count; i++) stage_play(&s, i + 1, check, NULL, &why);
    stage_close(&s);
    fclose(lines);
}
