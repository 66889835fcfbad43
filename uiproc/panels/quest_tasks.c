#include "uiproc/panels/quest_tasks.h"

#include <stdlib.h>

#include "uiproc/screens/controller/present.h"

// One of the two is set.
typedef struct {
    const kill_task *kills;
    const quest_timer *timer;
    seconds arrived;
} task;

static int newest_first(const void *a, const void *b) {
    const task *left = a, *right = b;
    return (left->arrived < right->arrived) - (left->arrived > right->arrived);
}

static void show_kills(frame *f, element *row, const kill_task *kills) {
    bool complete = kills->count >= kills->goal;
    element *name = frame_find(f, row, TASK_NAME), *status = frame_find(f, row, TASK_STATUS),
            *meter = frame_find(f, row, TASK_METER);
    widget_set_icon(name, ICON_CREATURE);
    widget_set_text(name, kills->creatures);
    widget_set_textf(status, "%u/%u killed", kills->count, kills->goal);
    widget_set_state(status, complete ? TONE_GOOD : TONE_BUSY);
    widget_set_visible(meter, true);
    widget_set_value(meter, complete ? 1 : (double)kills->count / kills->goal);
    widget_set_state(meter, complete ? TONE_GOOD : 0);
}

static void show_timer(frame *f, element *row, const quest_timer *timer) {
    seconds left = timer->arrived + timer->ready_in - f->now;
    element *name = frame_find(f, row, TASK_NAME), *status = frame_find(f, row, TASK_STATUS);
    widget_set_icon(name, ICON_TURN_RIGHT);
    widget_set_text(name, timer->name);
    widget_set_text(status, left > 0 ? contract_duration_text(left).text : "Ready");
    widget_set_state(status, left > 0 ? TONE_WAITING : TONE_GOOD);
    widget_set_visible(frame_find(f, row, TASK_METER), false);
    if (left > 0) frame_wake_at(f, present_tick_after(f->now + left - floor(left)));
}

void quest_tasks_run(frame *f, element *root) {
    const app_state *s = f->state;
    size_t count = s->kill_tasks.count + s->timers.count;
    task *tasks = arena_take(f->memory, count, sizeof *tasks);
    for (size_t i = 0; i < s->kill_tasks.count; i++)
        tasks[i] = (task){.kills = s->kill_tasks.rows[i], .arrived = s->kill_tasks.rows[i]->arrived};
    for (size_t i = 0; i < s->timers.count; i++)
        tasks[s->kill_tasks.count + i] =
            (task){.timer = s->timers.rows[i], .arrived = s->timers.rows[i]->arrived};
    if (count) qsort(tasks, count, sizeof *tasks, newest_first);

    element *list = frame_find(f, root, CONTRACTS_TASK_LIST);
    widget_set_visible(frame_find(f, root, CONTRACTS_TASKS), count);
    widget_set_rows(list, count, NULL);
    EACH_ROW(row, list) {
        const task *shown = &tasks[widget_row_index(row)];
        if (shown->kills)
            show_kills(f, row, shown->kills);
        else
            show_timer(f, row, shown->timer);
    }
}
