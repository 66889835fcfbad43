// Owns the chat's lines, its open tab and unread counts, and the marks that scripts go by.
#include "statesvc/owners/chat_log.h"

#include "common/base/text.h"
#include "common/rules/chat_channels.h"
#include "statesvc/owners/conversation.h"
#include "statesvc/owners/entry.h"

static const seconds TYPED_ANSWER_WINDOW = 3;

// The server's own lines name no speaker, so they are told apart by when they come.
static const seconds SAME_BREATH = 0.1;   // as the line before
static const seconds PROMPT_ANSWER = 0.3; // to the action
static const seconds NPC_PAUSE = 2.5;     // between two lines of one speech

// A long answer is kept whole for a while, so that the command that waits for it can print all of it.
static const seconds LONG_ANSWER_WINDOW = 60;
enum { LONG_ANSWER_BYTES = 4 << 20, BYTES_A_LINE = 128 };

static bool keeps_long_answer(const machine *m) {
    const chat_marks_state *marks = m->state->chat_marks;
    return marks->acted_at != 0 && m->entry->at < marks->acted_at + LONG_ANSWER_WINDOW &&
           marks->surplus < LONG_ANSWER_BYTES && m->state->chat.rows[0]->number > marks->searched;
}

static void drop_old_lines(machine *m, const chat_line *added) {
    app_state *s = m->state;
    while (s->chat.count > CHAT_LINES_KEPT && !keeps_long_answer(m))
        state_remove(s, PART_chat, s->chat.rows[0]->number);
    if (s->chat.count <= CHAT_LINES_KEPT) return;
    size_t size = strlen(added->text) + BYTES_A_LINE * (1 + added->links.count);
    STATE_EDIT(s, chat_marks, next.surplus += (uint32_t)size);
}

// A tell is easily lost among the rest, so it is unread until its own tab has been opened.
static void count_unread(machine *m, const chat_line *line) {
    chat_tab open = m->state->chat_view->tab;
    chat_tab home = chat_channel_describe(line->channel)->tab;
    bool seen = home == CHAT_TAB_TELLS ? open == home : chat_tab_shows(open, line);
    if (!seen && !line->own) STATE_EDIT(m->state, chat_view, next.unread[home]++);
}

// Once for each command that acts, before any line that it adds. An answer goes on with whoever asked.
static void mark_action(machine *m) {
    if (m->action_marked || !entry_acts_in_the_game(m) || m->state->connection->phase != PHASE_WORLD) return;
    m->action_marked = true;
    chat_tab typed_in = m->entry->type == COMMAND_say ? m->entry->say->tab : CHAT_TAB_ALL;
    if (typed_in != m->state->chat_view->typed_in) STATE_EDIT(m->state, chat_view, next.typed_in = typed_in);

    chat_marks_state marks = *m->state->chat_marks;
    marks.searched = chat_last_number(m->state);
    marks.acted_at = m->entry->at;
    marks.surplus = 0;
    if (marks.subject && m->entry->type != COMMAND_answer) {
        for (size_t i = COUNT_OF(marks.earlier_subjects) - 1; i > 0; i--)
            marks.earlier_subjects[i] = marks.earlier_subjects[i - 1];
        marks.earlier_subjects[0] = marks.subject;
        marks.subject = 0;
    }
    state_set(m->state, PART_chat_marks, &marks);
}

// Whether a line of the server's belongs to an earlier action, as do the hints and rewards in an NPC's
// speech.
static bool is_late_system_line(const machine *m) {
    const app_state *s = m->state;
    seconds now = m->entry->at;
    if (s->player->walk) return true; // the action has yet to be sent
    const chat_line *last = s->chat.count ? s->chat.rows[s->chat.count - 1] : NULL;
    if (last && now < last->arrived + SAME_BREATH && last->number > s->chat_marks->searched)
        return last->late;
    if (now < s->chat_marks->acted_at + PROMPT_ANSWER) return false;
    for (size_t i = s->chat.count; i > 0 && now < s->chat.rows[i - 1]->arrived + NPC_PAUSE; i--)
        if (s->chat.rows[i - 1]->late && s->chat.rows[i - 1]->speaker[0]) return true;
    return false;
}

void chat_log_add(machine *m, chat_line line, chat_builder *text) {
    app_state *s = m->state;
    mark_action(m);
    bool from_server = message_kind_of(m->entry->type) == MESSAGE_EVENT;
    if (from_server && line.kind == CHAT_SYSTEM && is_late_system_line(m)) line.late = true;
    bool narrated = line.kind == CHAT_SYSTEM || line.kind == CHAT_POPUP;
    if (from_server && narrated && conversation_busy_npc(m)) line.late = true;
    if (line.late) line.unrelated = true;
    bool just_typed = m->entry->at < s->chat_marks->acted_at + TYPED_ANSWER_WINDOW;
    if (just_typed && !line.unrelated) line.also_in = s->chat_view->typed_in;

    chat_builder_trim(text);
    line.number = chat_last_number(s) + 1;
    line.speaker = text_clipped(&m->scratch, line.speaker ? line.speaker : "", CHAT_NAME_LIMIT);
    line.text = text->text;
    line.links.items = text->links;
    line.links.count = text->link_count;
    line.arrived = m->entry->at;
    state_put(s, PART_chat, &line);
    count_unread(m, &line);
    drop_old_lines(m, &line);
}

void chat_log_add_plain(machine *m, chat_line line, const char *text) {
    chat_builder built = {0};
    chat_builder_add(&built, text);
    chat_log_add(m, line, &built);
}

void chat_log_tell(machine *m, chat_kind kind, const char *format, ...) {
    chat_log_add_plain(m, (chat_line){.kind = kind}, FORMAT_ARGUMENTS(&m->scratch, format));
}

void chat_log_clear(machine *m) {
    STATE_EDIT(m->state, chat_view, next.cleared = chat_last_number(m->state),
               memset(next.unread, 0, sizeof next.unread));
    state_clear(m->state, PART_chat);
}

bool chat_log_is_late(const machine *m, uint32_t speaker_id) {
    const chat_marks_state *marks = m->state->chat_marks;
    if (speaker_id && speaker_id == conversation_busy_npc(m)) return true;
    if (!speaker_id || speaker_id == marks->subject) return false;
    for (size_t i = 0; i < COUNT_OF(marks->earlier_subjects); i++)
        if (marks->earlier_subjects[i] == speaker_id) return true;
    return false;
}

static uint32_t subject_of(const message *entry) {
    switch (entry->type) {
    case EVENT_use_sent: return entry->use_sent->id;
    case EVENT_give_sent: return entry->give_sent->receiver;
    case EVENT_use_on_sent: return entry->use_on_sent->target;
    case EVENT_buy_sent: return entry->buy_sent->vendor;
    case EVENT_sell_sent: return entry->sell_sent->vendor;
    case EVENT_talk_direct_sent: return entry->talk_direct_sent->target_id;
    default: return 0;
    }
}

static void move_marks(machine *m, const mark_chat_command *to) {
    chat_marks_state marks = *m->state->chat_marks;
    uint32_t last = chat_last_number(m->state);
    if (to->searched > marks.searched && to->searched <= last) marks.searched = to->searched;
    if (to->printed > marks.printed && to->printed <= last) marks.printed = to->printed;
    state_set(m->state, PART_chat_marks, &marks);
}

// The tells tab goes on with the latest conversation. While it is open, a stranger's tell does not change
// whom it speaks to.
static void open_tab(machine *m, chat_tab tab) {
    chat_view_state view = *m->state->chat_view;
    view.tab = tab;
    if (tab == CHAT_TAB_TELLS && view.unread[tab] && view.last_teller[0]) view.partner = view.last_teller;
    for (size_t i = 0; i < COUNT_OF(view.unread); i++)
        if (i == tab || (tab == CHAT_TAB_ALL && i != CHAT_TAB_TELLS)) view.unread[i] = 0;
    state_set(m->state, PART_chat_view, &view);
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_open_chat_tab)
        open_tab(m, entry->open_chat_tab->tab);
    else if (entry->type == COMMAND_mark_chat)
        move_marks(m, entry->mark_chat);
    else if (subject_of(entry))
        STATE_EDIT(m->state, chat_marks, next.subject = subject_of(entry));
    else
        mark_action(m);
}

static void reset(machine *m) {
    state_clear(m->state, PART_chat);
    state_clear(m->state, PART_chat_view);
    state_clear(m->state, PART_chat_marks);
}

const owner chat_log_owner = {.apply = apply, .reset = reset};
