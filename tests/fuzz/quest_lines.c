// The readers of the server's quest lines. What they give must be within its limits, and a flag must read the
// same when it is written out again.
#include "common/rules/quest_lines.h"

#include <stdlib.h>

#include "fuzz.h"

enum { TEXT_LIMIT = 255 };

void fuzz_seeds(void) {
    fuzz_add_seed_text("pestwait - 1 solves (1798902143)\"Wait before the next \"cellar\" job\" -1 72000");
    fuzz_add_seed_text("a - b(c) - -2 solves (0)\"Plain - 2 solves (finished)\" 1 0\n");
    fuzz_add_seed_text("unknown - 2147483647 solves (4294967295)");
    fuzz_add_seed_text("You have killed 1 Cellar Rats! You must kill 3 to complete your task.");
    fuzz_add_seed_text("You have killed 3 Cellar Rats! Your task is complete!");
    fuzz_add_seed_text("You may complete this quest again in 5d 23h 59m 50s.");
    fuzz_add_seed_text("The command \"myquests\" is not currently enabled on this server.");
    fuzz_add_seed_text("Quest list is empty.");
    fuzz_add_seed_text(" /MyQuests all");
}

static void check_flag(const quest_flag *flag, arena *memory) {
    if (!flag->name[0] || strlen(flag->name) > TEXT_LIMIT || strlen(flag->description) > TEXT_LIMIT) abort();
    const char *line = arena_format(memory, "name - %d solves (%.0f)\"%s\" %d %u", flag->count,
                                    flag->changed_at, flag->description, flag->maximum, flag->wait);
    quest_flag again;
    if (!quest_lines_read_flag(line, &again, memory)) abort();
    if (again.count != flag->count || again.changed_at != flag->changed_at ||
        again.maximum != flag->maximum || again.wait != flag->wait ||
        strcmp(again.description, flag->description) != 0)
        abort();
}

void fuzz_one(span input) {
    arena memory = {0};
    char *line = memory_allocate(input.size + 1, 1); // on the heap, so that a read past its end is caught
    if (input.size) memcpy(line, input.data, input.size);
    quest_flag flag;
    kill_task task;
    seconds wait;
    if (quest_lines_read_flag(line, &flag, &memory)) check_flag(&flag, &memory);
    if (quest_lines_read_kill(line, &task, &memory) && strlen(task.creatures) > TEXT_LIMIT) abort();
    if (quest_lines_read_wait(line, &wait) && !(wait > 0 && wait < NEVER)) abort();
    if (quest_lines_says_empty(line) + quest_lines_says_off(line) + quest_lines_is_request(line) > 1) abort();
    free(line);
    arena_free(&memory);
}
