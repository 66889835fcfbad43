#include "scripts/cli/report/quest_text.h"

#include "common/rules/quest_lines.h"
#include "proto/bus/codes.h"

const char *quest_text_of_wait(const char *line, arena *memory) {
    enum { DAY = 86400 };
    seconds wait;
    if (!quest_lines_read_wait(line, &wait)) return NULL;
    return arena_format(memory, "You may complete this quest again in %.0fd %.0fs.", floor(wait / DAY),
                        fmod(wait, DAY));
}

const char *quest_text_of_system_line(const system_chat_event *line,
                                      const char *(*shown)(void *user, const char *text), void *user,
                                      arena *memory) {
    quest_flag flag;
    kill_task task;
    if (quest_lines_says_off(line->text) || quest_lines_says_empty(line->text)) return line->text;
    if (line->channel != CHAT_TYPE_BROADCAST) return NULL;
    if (quest_lines_read_flag(line->text, &flag, memory)) {
        const char *held = arena_format(memory, "%s - %d solves (%.0f)", shown(user, flag.name), flag.count,
                                        flag.changed_at);
        if (flag.undefined) return held;
        return arena_format(memory, "%s\"%s\" %d %u", held, shown(user, flag.description), flag.maximum,
                            flag.wait);
    }
    if (!quest_lines_read_kill(line->text, &task, memory)) return quest_text_of_wait(line->text, memory);
    const char *killed =
        arena_format(memory, "You have killed %u %s!", task.count, shown(user, task.creatures));
    if (task.count == task.goal) return arena_format(memory, "%s Your task is complete!", killed);
    return arena_format(memory, "%s You must kill %u to complete your task.", killed, task.goal);
}

const char *quest_text_of_request(const char *line, arena *memory) {
    if (!quest_lines_is_request(line)) return NULL;
    return arena_text(memory, line, strspn(line, " ") + strlen(MYQUESTS_COMMAND));
}
