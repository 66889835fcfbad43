#include "scripts/cli/report/text_fields.h"

#include "proto/bus/messages.h"

#define HOLDS(content, type, member)                                                                         \
    { type##_schema, offsetof(type, member), HOLDS_##content }

static const struct {
    const schema *(*type)(void);
    size_t offset;
    text_content content;
} listed[] = {
    HOLDS(PATH, configure_command, dat_dir),
    HOLDS(PATH, configure_command, offline_dat_dir),
    HOLDS(PATH, login_command, dat_dir),
    HOLDS(PATH, replay_command, path),
    HOLDS(PATH, server_entry, dat_dir),
    HOLDS(PATH, start_relay_command, dat_dir),
    HOLDS(PATH, relay_state, dat_dir),
    HOLDS(PATH, setup_state, dat_dir),
    HOLDS(PATH, remembered_account, dat_dir),
    HOLDS(PATH, account_job, dat_dir),
    HOLDS(PATH, login_remembered_command, dat_dir),
    HOLDS(PATH, refresh_account, dat_dir),
    HOLDS(PATH, connection_state, dat_dir),

    HOLDS(CHARACTER, character, name),
    HOLDS(CHARACTER, refresh_character, name),
    HOLDS(CHARACTER, connection_state, character_name),
    HOLDS(CHARACTER, relay_client, character),
    HOLDS(CHARACTER, creation_draft, name),
    HOLDS(CHARACTER, submission_state, name),
    HOLDS(CHARACTER, set_name_command, name),
    HOLDS(CHARACTER, enter_command, name),
    HOLDS(CHARACTER, delete_character_command, name),
    HOLDS(CHARACTER, restore_character_command, name),
    HOLDS(CHARACTER, close_dialog_command, text),
    HOLDS(CHARACTER, create_sent_event, name),
    HOLDS(CHARACTER, character_answer_event, name),
    HOLDS(CHARACTER, tell_sent_event, target),

    HOLDS(ACCOUNT, server_entry, account),
    HOLDS(ACCOUNT, remembered_account, account),
    HOLDS(ACCOUNT, realm_account, account),
    HOLDS(ACCOUNT, account_job, account),
    HOLDS(ACCOUNT, login_remembered_command, account),
    HOLDS(ACCOUNT, forget_password_command, account),
    HOLDS(ACCOUNT, refresh_account, account),
    HOLDS(ACCOUNT, connection_state, account),
    HOLDS(ACCOUNT, relay_client, account),
    HOLDS(ACCOUNT, login_command, account),
    HOLDS(ACCOUNT, remember_server_command, account),
    HOLDS(ACCOUNT, forget_server_command, account),
    HOLDS(ACCOUNT, connecting_event, account),
    HOLDS(ACCOUNT, character_list_event, account),
    HOLDS(ACCOUNT, create_sent_event, account),
    HOLDS(ACCOUNT, delete_sent_event, account),
    HOLDS(ACCOUNT, enter_sent_event, account),

    HOLDS(SERVER, server_entry, name),
    HOLDS(SERVER, remembered_account, address),
    HOLDS(SERVER, account_job, address),
    HOLDS(SERVER, login_remembered_command, address),
    HOLDS(SERVER, forget_password_command, address),
    HOLDS(SERVER, refresh_account, address),
    HOLDS(SERVER, account_job, server),
    HOLDS(SERVER, refresh_account, server),
    HOLDS(SERVER, server_entry, address),
    HOLDS(SERVER, connection_state, server),
    HOLDS(SERVER, connection_state, address),
    HOLDS(SERVER, connection_state, world),
    HOLDS(SERVER, relay_state, server),
    HOLDS(SERVER, relay_state, address),
    HOLDS(SERVER, start_relay_command, server),
    HOLDS(SERVER, start_relay_command, address),
    HOLDS(SERVER, login_command, server),
    HOLDS(SERVER, login_command, address),
    HOLDS(SERVER, remember_server_command, address),
    HOLDS(SERVER, forget_server_command, address),
    HOLDS(SERVER, forget_character_command, server),
    HOLDS(SERVER, add_timer_command, server),
    HOLDS(SERVER, connecting_event, address),
    HOLDS(SERVER, server_name_event, name),

    HOLDS(ACCOUNT_AT_SERVER, creation_state, account),

    HOLDS(OBJECT, world_object, name),
    HOLDS(OBJECT, object_created_event, name),

    HOLDS(SPEAKER, chat_line, speaker),
    HOLDS(SPEAKER, chat_link, name),
    HOLDS(SPEAKER, speech_event, speaker),
    HOLDS(SPEAKER, tell_event, speaker),
    HOLDS(SPEAKER, emote_event, speaker),
    HOLDS(SPEAKER, soul_emote_event, speaker),
    HOLDS(SPEAKER, game_error_event, argument),

    HOLDS(OWN_SENTENCE, connection_state, error),
    HOLDS(OWN_SENTENCE, keyring_state, problem),
    HOLDS(OWN_SENTENCE, account_job_done_event, problem),
    HOLDS(OWN_SENTENCE, refresh_state, problem),
    HOLDS(OWN_SENTENCE, refresh_account, reason),
    HOLDS(OWN_SENTENCE, refresh_character, reason),
    HOLDS(OWN_SENTENCE, connection_state, progress),
    HOLDS(OWN_SENTENCE, relay_state, error),
    HOLDS(OWN_SENTENCE, relay_failed_event, reason),
    HOLDS(OWN_SENTENCE, relay_notice_event, text),
    HOLDS(OWN_SENTENCE, player_state, error),
    HOLDS(OWN_SENTENCE, playback_state, error),
    HOLDS(OWN_SENTENCE, storage_state, problem),
    HOLDS(OWN_SENTENCE, creation_state, status),
    HOLDS(OWN_SENTENCE, offer_draft_command, problem),
    HOLDS(OWN_SENTENCE, connect_delayed_event, reason),
    HOLDS(OWN_SENTENCE, disconnected_event, reason),
    HOLDS(OWN_SENTENCE, request_failed_event, reason),
    HOLDS(OWN_SENTENCE, replay_finished_event, error),
    HOLDS(OWN_SENTENCE, booted_event, reason),
    HOLDS(OWN_SENTENCE, trouble_event, text),
    HOLDS(OWN_SENTENCE, game_data_lost_event, reason),
    HOLDS(OWN_SENTENCE, file_saved_event, notice),
    HOLDS(OWN_SENTENCE, save_problem_event, text),

    HOLDS(KEYWORD, panel_placement, name),
    HOLDS(KEYWORD, place_panel_command, name),
    HOLDS(KEYWORD, save_setting_command, key),
    HOLDS(KEYWORD, request_failed_event, request),

    HOLDS(QUEST_TEXT, quest_flag, name),
    HOLDS(QUEST_TEXT, quest_flag, description),
    HOLDS(QUEST_TEXT, kill_task, creatures),
    HOLDS(QUEST_SOURCE, quest_timer, name),
    HOLDS(QUEST_SOURCE, quests_state, source),
    HOLDS(SYSTEM_LINE, system_chat_event, text),
    HOLDS(TELL, tell_event, text),
    HOLDS(SAID, say_command, text),
    HOLDS(SAID, talk_sent_event, text),
};

text_content text_fields_content(const schema *type, const field *f) {
    for (size_t i = 0; i < COUNT_OF(listed); i++)
        if (listed[i].offset == f->offset && listed[i].type() == type) return listed[i].content;
    return HOLDS_PRIVATE_TEXT;
}
