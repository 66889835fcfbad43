#include "uiproc/panels/condition.h"

#include "common/rules/character_text.h"
#include "common/rules/character_values.h"

static void show_vital(frame *f, element *bar, uint32_t id) {
    uint32_t left = character_vital_left(f->state, id), most = character_stat_value(f->state, STAT_VITAL, id);
    element *figure = frame_find(f, bar, VITAL_FIGURE);
    widget_set_value(frame_find(f, bar, VITAL_METER), most ? fmin((double)left / most, 1) : 0);
    widget_set_text(figure, most ? arena_format(f->memory, "%u/%u", left, most)
                                 : arena_format(f->memory, "%u", left));
    widget_set_state(figure, left <= most / 4 ? TONE_BAD : 0);
}

static void show_vitals(frame *f, element *vitals) {
    widget_set_visible(vitals, f->state->sheet->known);
    show_vital(f, frame_find(f, vitals, VITALS_HEALTH), VITAL_ID_MAX_HEALTH);
    show_vital(f, frame_find(f, vitals, VITALS_STAMINA), VITAL_ID_MAX_STAMINA);
    show_vital(f, frame_find(f, vitals, VITALS_MANA), VITAL_ID_MAX_MANA);
}

void condition_run_recall(frame *f, element *button) {
    const app_state *s = f->state;
    widget_set_visible(button, condition_can_act(f) && !s->danger->dead);
    widget_set_enabled(button, !s->recall->active && !s->connection->pending);
    if (widget_clicked(button)) frame_send(f, command_of(recall, .to = RECALL_LIFESTONE));
}

typedef struct {
    const char *title, *note;
} alarm_text;

static alarm_text describe(const frame *f) {
    const app_state *s = f->state;
    const char *to = character_text_recall_place(s->recall->to);
    if (s->danger->dead) return (alarm_text){"You have died", s->danger->death};
    if (!s->danger->attacked)
        return (alarm_text){arena_format(f->memory, "Recalling to %s…", to),
                            "Stand still until you are there."};

    const char *title = *s->danger->attacker
                            ? arena_format(f->memory, "Under attack by %s", s->danger->attacker)
                            : "Under attack";
    if (s->connection->pending == PENDING_LOGOFF) return (alarm_text){title, "Logging off…"};
    if (s->recall->active)
        return (alarm_text){title, arena_format(f->memory, "Recalling to %s. Stand still.", to)};
    if (!s->sheet->known) return (alarm_text){title, ""};
    return (alarm_text){title, arena_format(f->memory, "%u health left", s->vitals->health)};
}

static void run_alarm(frame *f, element *alarm) {
    const app_state *s = f->state;
    bool in_danger = s->danger->attacked || s->danger->dead;
    widget_set_visible(alarm, condition_has_alarm(s));
    if (!widget_is_visible(alarm)) return;
    alarm_text text = describe(f);
    element *title = frame_find(f, alarm, ALARM_TITLE);
    widget_set_state(alarm, in_danger ? 0 : TONE_ARCANE);
    widget_set_icon(title, in_danger ? ICON_WARNING : ICON_PORTAL);
    widget_set_text(title, text.title);
    widget_set_text(frame_find(f, alarm, ALARM_NOTE), text.note);

    element *recall = frame_find(f, alarm, ALARM_RECALL), *log_off = frame_find(f, alarm, ALARM_LOG_OFF);
    bool offers_escape = s->danger->attacked && condition_can_act(f);
    condition_run_recall(f, recall);
    widget_set_visible(recall, offers_escape);
    widget_set_visible(log_off, offers_escape);
    widget_set_enabled(log_off, !s->connection->pending);
    if (widget_clicked(log_off)) frame_send(f, command_of(logoff, 0));
}

void condition_run(frame *f, element *world) {
    show_vitals(f, frame_find(f, world, VITALS));
    run_alarm(f, frame_find(f, world, ALARM));
}
