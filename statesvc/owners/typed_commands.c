// Takes what the player types: speech for the tab that it was typed in, or a command of typed_commands.def.
#include "common/base/text.h"
#include "common/rules/chat_channels.h"
#include "common/rules/contract_text.h"
#include "proto/bus/codes.h"
#include "proto/bus/typed_text.h"
#include "statesvc/owners/chat_log.h"
#include "statesvc/owners/contacts.h"
#include "statesvc/owners/fellowship.h"
#include "statesvc/owners/recall.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/rooms.h"
#include "statesvc/owners/speech.h"

enum { TYPED_LIMIT = 4 * SAY_LIMIT }; // bytes

typedef struct {
    const char *text; // what follows the name
    bool on;          // for a command that takes on|off
    unsigned value;   // from the table
} typed_call;

typedef void typed_function(machine *m, typed_call call);

// Speaking.

static void speak(machine *m, typed_call call) { speech_send(m, call.value, call.text); }
static void tell(machine *m, typed_call call) { speech_tell_as_typed(m, call.text); }
static void listen_to_room(machine *m, typed_call call) { rooms_listen(m, call.text, call.value); }

static void emote(machine *m, typed_call call) { entry_request(m, event_of(emote_sent, .text = call.text)); }

static const char *last_speaker_in(const app_state *s, chat_channel channel) {
    if (channel == CHAT_CHANNEL_TELL) return s->chat_view->last_teller;
    for (size_t i = s->chat.count; i > 0; i--) {
        const chat_line *line = s->chat.rows[i - 1];
        if (line->channel == channel && !line->own) return line->speaker;
    }
    return "";
}

static void reply(machine *m, typed_call call) {
    const char *name = last_speaker_in(m->state, call.value);
    if (name[0])
        speech_tell_player(m, name, call.text);
    else
        entry_refuse(m, REFUSAL_NOT_FOUND, "there is nobody to answer yet");
}

static void retell(machine *m, typed_call call) {
    if (m->state->chat_view->last_told[0])
        speech_tell(m, m->state->chat_view->last_told, call.text);
    else
        entry_refuse(m, REFUSAL_NOT_FOUND, "you have sent no tell yet");
}

// The server confirms none of these three.

static void set_away(machine *m, typed_call call) {
    entry_request(m, event_of(away_sent, .away = call.on));
    chat_log_tell(m, CHAT_NOTICE, call.on ? "You are marked as away, until /afk off." : "You are back.");
}

static void set_away_message(machine *m, typed_call call) {
    entry_request(m, event_of(away_message_sent, .text = call.text));
    chat_log_tell(m, CHAT_NOTICE, "While you are away, a tell is answered with: %s", call.text);
}

static void accept_offers(machine *m, typed_call call) {
    bool to_fellowships = call.value == CHARACTER_OPTION_IGNORE_FELLOWSHIP_REQUESTS;
    entry_request(m, event_of(option_sent, .option = call.value, .on = !call.on));
    chat_log_tell(m, CHAT_NOTICE, "Others can %s %s.", call.on ? "now" : "no longer",
                  to_fellowships ? "invite you to a fellowship" : "offer you allegiance");
}

// Fellowship and allegiance.

static void form_fellowship(machine *m, typed_call call) { fellowship_form(m, call.text); }
static void recruit(machine *m, typed_call call) { fellowship_recruit(m, call.text); }
static void set_recruiting(machine *m, typed_call call) { fellowship_set_open(m, call.on); }
static void hand_over(machine *m, typed_call call) { fellowship_hand_over(m, call.text); }
static void dismiss(machine *m, typed_call call) { fellowship_dismiss(m, call.text); }
static void leave_fellowship(machine *m, typed_call call) { fellowship_leave(m, call.value); }

static void list_members(machine *m, typed_call call) {
    (void)call;
    fellowship_list(m);
}

static void set_motd(machine *m, typed_call call) {
    entry_request(m, event_of(set_motd_sent, .text = call.text));
}

static void swear(machine *m, typed_call call) {
    if (!require_irreversible_allowed(m)) return;
    uint32_t id = contacts_require_player(m, call.text);
    if (id)
        entry_request(m, call.value ? event_of(swear_sent, .id = id)
                                    : event_of(break_allegiance_sent, .id = id));
}

// Travel.

static void recall(machine *m, typed_call call) { recall_start(m, call.value); }

// In the form that `arwic go` reads.
static const char *place_words(machine *m, const place *at) {
    return arena_format(&m->scratch, "0x%08X,%.2f,%.2f,%.2f (%s)", at->cell, at->x, at->y, at->z,
                        contract_location_text(at->cell).text);
}

static void tell_location(machine *m, typed_call call) {
    (void)call;
    const place *at = &m->state->player->place;
    if (at->cell)
        chat_log_tell(m, CHAT_NOTICE, "You are at %s.", place_words(m, at));
    else
        entry_refuse(m, REFUSAL_NOT_FOUND, "the server has not said where you are");
}

static void tell_corpse(machine *m, typed_call call) {
    (void)call;
    const place *at = &m->state->sheet->corpse;
    if (at->cell)
        chat_log_tell(m, CHAT_NOTICE, "Your last death outdoors was at %s.", place_words(m, at));
    else
        chat_log_tell(m, CHAT_NOTICE, "The server knows of no corpse of yours outdoors.");
}

// People.

static void list_friends(machine *m, typed_call call) { contacts_list_friends(m, call.value); }
static void add_friend(machine *m, typed_call call) {
    entry_request(m, event_of(add_friend_sent, .name = call.text));
}
static void remove_friend(machine *m, typed_call call) { contacts_remove_friend(m, call.text); }

static void squelch_character(machine *m, typed_call call) {
    if (call.text[0])
        entry_request(m, event_of(squelch_sent, .on = call.value, .name = call.text,
                                  .chat_type = CHAT_TYPE_ALL_CHANNELS));
    else
        contacts_list_squelches(m);
}

static void squelch_account(machine *m, typed_call call) {
    entry_request(m, event_of(squelch_account_sent, .on = call.value, .name = call.text));
}

static void block_tells(machine *m, typed_call call) {
    entry_request(m, event_of(squelch_type_sent, .on = call.on, .chat_type = CHAT_TYPE_TELL));
}

static void hear_speech(machine *m, typed_call call) {
    entry_request(m, event_of(squelch_type_sent, .on = !call.on, .chat_type = CHAT_TYPE_SPEECH));
}

static void permit(machine *m, typed_call call) {
    entry_request(m, call.value ? event_of(permit_sent, .name = call.text)
                                : event_of(revoke_permit_sent, .name = call.text));
}

static void accept_permits(machine *m, typed_call call) {
    entry_request(m, event_of(option_sent, .option = CHARACTER_OPTION_ACCEPT_CORPSE_LOOTING_PERMISSIONS,
                              .on = call.on));
    chat_log_tell(m, CHAT_NOTICE, "Others can %s let you loot their corpses.", call.on ? "now" : "no longer");
}

static void drop_consent(machine *m, typed_call call) {
    entry_request(m, event_of(drop_consent_sent, .name = call.text));
}

// The rest.

// For an event that has no fields.
static void send_request(machine *m, typed_call call) {
    const void *body = arena_take(&m->scratch, 1, message_schema(call.value)->size);
    entry_request(m, &(message){.type = call.value, .body = body});
}

static void clear(machine *m, typed_call call) {
    (void)call;
    chat_log_clear(m);
}

static typed_function help;

typedef struct {
    const char *topic; // set in a row that only starts one
    const char *names, *arguments;
    typed_function *run; // NULL for one that is left out
    unsigned value;
    const char *help; // or why it is left out
    bool offline;
} typed_command;

static const typed_command commands[] = {
#define TOPIC(title) {.topic = (title), .names = ""},
#define TYPED(words, takes, function, which, text)                                                           \
    {.names = (words), .arguments = (takes), .run = (function), .value = (which), .help = (text)},
#define OFFLINE(words, takes, function, which, text)                                                         \
    {.names = (words),                                                                                       \
     .arguments = (takes),                                                                                   \
     .run = (function),                                                                                      \
     .value = (which),                                                                                       \
     .help = (text),                                                                                         \
     .offline = true},
#define LEFT_OUT(words, reason) {.names = (words), .help = (reason)},
#include "statesvc/owners/typed_commands.def"
#undef TOPIC
#undef TYPED
#undef OFFLINE
#undef LEFT_OUT
};

typedef struct {
    const typed_command *command; // NULL if the line is for the server
    const char *name, *rest;
} typed_match;

static typed_match find_command(machine *m, const char *line) {
    typed_match best = {.name = ""};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        char *names = arena_format(&m->scratch, "%s", commands[i].names);
        while (names) {
            const char *name = strsep(&names, "|");
            const char *rest = typed_text_after_command(line, name);
            if (rest && strlen(name) > strlen(best.name))
                best = (typed_match){.command = &commands[i], .name = name, .rest = rest};
        }
    }
    return best;
}

static const char *usage_of(machine *m, const typed_command *command) {
    return arena_format(&m->scratch, "/%.*s%s%s", (int)strcspn(command->names, "|"), command->names,
                        command->arguments[0] ? " " : "", command->arguments);
}

// "/tell NAME, TEXT: speak to one player or NPC (/t /w)".
static const char *help_line(machine *m, const typed_command *command) {
    const char *aliases = "";
    char *names = arena_format(&m->scratch, "%s", command->names);
    strsep(&names, "|");
    while (names)
        aliases = arena_format(&m->scratch, "%s%s/%s", aliases, aliases[0] ? ", " : "", strsep(&names, "|"));
    const char *line = arena_format(&m->scratch, "%s: %s", usage_of(m, command), command->help);
    return aliases[0] ? arena_format(&m->scratch, "%s (%s)", line, aliases) : line;
}

static void tell_topic(machine *m, const typed_command *start) {
    const char *text = start->topic;
    for (const typed_command *each = start + 1; each->run; each++)
        text = arena_format(&m->scratch, "%s\n%s", text, help_line(m, each));
    chat_log_tell(m, CHAT_NOTICE, "%s", text);
}

static void refuse_left_out(machine *m, typed_match match) {
    entry_refuse(m, REFUSAL_INVALID, "Arwic leaves out /%s%s%s: %s", match.name, match.rest[0] ? " " : "",
                 match.rest, match.command->help);
}

static void help(machine *m, typed_call call) {
    const char *wanted = call.text + strspn(call.text, "/@");
    bool told = false;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!commands[i].topic || (wanted[0] && text_compare_folded(commands[i].topic, wanted) != 0))
            continue;
        tell_topic(m, &commands[i]);
        told = true;
    }
    if (!wanted[0])
        chat_log_tell(m, CHAT_NOTICE,
                      "Any other command goes to the server, which lists its own for /acecommands.");
    if (told) return;
    typed_match match = find_command(m, arena_format(&m->scratch, "/%s", wanted));
    if (!match.command)
        chat_log_tell(m, CHAT_NOTICE,
                      "/%s is no command of Arwic's. The server may know it: try /acehelp %s.", wanted,
                      wanted);
    else if (!match.command->run)
        refuse_left_out(m, match);
    else
        chat_log_tell(m, CHAT_NOTICE, "%s", help_line(m, match.command));
}

static bool has_right_arguments(const typed_command *command, const char *text) {
    if (!text[0]) return !command->arguments[0] || command->arguments[0] == '[';
    if (!strstr(command->arguments, "on|off")) return command->arguments[0];
    return text_compare_folded(text, "on") == 0 || text_compare_folded(text, "off") == 0;
}

// Speech and tells are checked as they are sent: a room, or an NPC's name, may be outside ASCII.
static void run_command(machine *m, typed_match match) {
    const typed_command *command = match.command;
    bool sends_text = match.rest[0] && !command->offline && command->run != speak && command->run != tell;
    if (!command->run) {
        refuse_left_out(m, match);
        return;
    }
    if (!has_right_arguments(command, match.rest)) {
        entry_refuse(m, REFUSAL_INVALID, "that is written %s", usage_of(m, command));
        return;
    }
    if (!command->offline && !require_server(m)) return;
    if (sends_text && !speech_require_text(m, CHAT_CHANNEL_LOCAL, match.rest)) return;
    command->run(m, (typed_call){.text = match.rest,
                                 .on = text_compare_folded(match.rest, "off") != 0,
                                 .value = command->value});
}

static char *trimmed(machine *m, const char *typed) {
    typed += strspn(typed, " ");
    size_t length = strlen(typed);
    while (length && typed[length - 1] == ' ') length--;
    return arena_text(&m->scratch, typed, length);
}

static void take_typed(machine *m, const say_command *typed) {
    if (!require_phase(m, PHASE_WORLD)) return;
    if (strlen(typed->text) > TYPED_LIMIT) {
        speech_require_text(m, chat_tab_channel(typed->tab), typed->text);
        return;
    }
    char *line = trimmed(m, typed->text);
    typed_match match = find_command(m, line);
    if (match.command) {
        run_command(m, match);
    } else if (!require_server(m)) {
        return;
    } else if (line[0] == '/' || line[0] == '@') {
        line[0] = '@';
        if (speech_require_text(m, CHAT_CHANNEL_LOCAL, line))
            entry_request(m, event_of(talk_sent, .text = line));
    } else {
        speech_send(m, chat_tab_channel(typed->tab), line);
    }
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_say) take_typed(m, entry->say);
}

const owner typed_commands_owner = {.apply = apply};
