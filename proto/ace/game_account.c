// Layouts for logging in and for character select.
#include "proto/ace/codec.h"

enum { ENGLISH = 1 };

static void dats_queried(codec *c, void *body) {
    (void)body;
    static const uint32_t region_language_product_and_languages[] = {1, ENGLISH, 1, 2, 0, ENGLISH};
    for (size_t i = 0; c->out && i < COUNT_OF(region_language_product_and_languages); i++)
        code_word(c, region_language_product_and_languages[i]);
}

// A count, then the iterations, where -N before one stands for a run of N. We claim one run, from 1.
static void code_iterations(codec *c, uint32_t *count) {
    code_u32(c, count);
    if (*count > INT32_MAX) c->refusal = "a DAT file's iteration is out of range";
    for (int64_t covered = 0, words = 0; covered < *count && !c->in.bad && !c->refusal; words++) {
        int64_t word = (int32_t)code_word(c, words ? 1 : -*count);
        covered += word < 0 ? -word - 1 : 1;
    }
}

static void iterations_sent(codec *c, void *body) {
    iterations_sent_event *e = body;
    const struct {
        uint32_t type, id, *count;
    } files[] = {{0, 1, &e->portal}, {1, 3, &e->language}, {1, 2, &e->cell}};
    code_word(c, ENGLISH);
    uint32_t listed = code_word(c, COUNT_OF(files));
    for (size_t i = 0; i < listed && !c->in.bad; i++) {
        uint32_t type = code_word(c, files[i % COUNT_OF(files)].type);
        uint32_t id = code_word(c, files[i % COUNT_OF(files)].id), other = 0, *count = &other;
        for (size_t known = 0; known < COUNT_OF(files); known++)
            if (files[known].type == type && files[known].id == id) count = files[known].count;
        code_iterations(c, count);
    }
    if (c->out) code_skip(c, 8);
}

static void code_reason(codec *c, const char **reason) {
    code_no_text(c, reason);
    if (code_more(c, *reason && **reason)) code_text(c, reason);
}

static void booted(codec *c, void *body) { code_reason(c, &((booted_event *)body)->reason); }

static void banned(codec *c, void *body) {
    banned_event *e = body;
    code_u32(c, &e->seconds_left);
    code_reason(c, &e->reason);
}

static void patch_offered(codec *c, void *body) {
    (void)body;
    if (c->out) code_skip(c, 8); // no bytes to come, in no iterations
}

static void server_name(codec *c, void *body) {
    server_name_event *e = body;
    code_i32(c, &e->online);
    code_i32(c, &e->capacity);
    code_text(c, &e->name);
}

static void character_list(codec *c, void *body) {
    character_list_event *e = body;
    code_word(c, 0);
    code_list(c, e->characters, code_word(c, (uint32_t)e->characters.count), 12);
    for (size_t i = 0; i < e->characters.count; i++) {
        character *entry = (character *)&e->characters.items[i];
        code_u32(c, &entry->id);
        code_text(c, &entry->name);
        code_u32(c, &entry->greyed);
    }
    code_word(c, 0);
    code_u32(c, &e->slots);
    code_account(c, &e->account);
    code_word(c, 1); // uses Turbine chat
    code_word(c, 1); // has Throne of Destiny
}

static void code_appearance(codec *c, appearance *a) {
    garment *garments[] = {&a->headgear, &a->shirt, &a->trousers, &a->footwear};
    code_u32(c, &a->heritage);
    code_u32(c, &a->gender);
    code_i32(c, &a->eyes);
    code_i32(c, &a->nose);
    code_i32(c, &a->mouth);
    code_i32(c, &a->hair_color);
    code_i32(c, &a->eye_color);
    code_i32(c, &a->hair_style);
    for (size_t i = 0; i < COUNT_OF(garments); i++) {
        code_i32(c, &garments[i]->style);
        code_u32(c, &garments[i]->color);
    }
    code_f64(c, &a->skin_shade);
    code_f64(c, &a->hair_shade);
    for (size_t i = 0; i < COUNT_OF(garments); i++) code_f64(c, &garments[i]->shade);
}

static uint32_t creation_checksum(const create_sent_event *e) {
    const appearance *a = &e->appearance;
    const int32_t choices[] = {a->eyes,           a->nose,           a->mouth,          a->hair_color,
                               a->eye_color,      a->hair_style,     a->headgear.style, a->shirt.style,
                               a->trousers.style, a->footwear.style, e->profession};
    uint32_t sum = a->heritage + a->gender;
    for (size_t i = 0; i < COUNT_OF(choices); i++) sum += (uint32_t)choices[i];
    for (size_t i = 0; i < COUNT_OF(e->attributes); i++) sum += e->attributes[i];
    return sum;
}

// The player's choices in the retail client's order, then their sum as a checksum.
// Retail: ACCharGenResult::CG_Pack @0x005C7200.
static void create_sent(codec *c, void *body) {
    create_sent_event *e = body;
    code_account(c, &e->account);
    code_word(c, 1);
    code_appearance(c, &e->appearance);
    code_i32(c, &e->profession);
    code_bytes(c, e->attributes, sizeof e->attributes);
    code_i32(c, &e->slot);
    code_u32(c, &e->class_id);
    size_t skills = code_word(c, COUNT_OF(e->skills));
    if (skills == COUNT_OF(e->skills)) {
        code_bytes(c, e->skills, sizeof e->skills);
    } else {
        e->miscounted = true;
        code_skip(c, skills * sizeof *e->skills);
    }
    code_text(c, &e->name);
    code_u32(c, &e->start_area);
    code_bool(c, &e->admin);
    code_bool(c, &e->envoy);
    if (code_more(c, true)) code_word(c, creation_checksum(e));
}

static void character_answer(codec *c, void *body) {
    character_answer_event *e = body;
    code_u32(c, &e->code);
    code_no_text(c, &e->name);
    if (e->code != CREATE_RESPONSE_OK) return;
    code_u32(c, &e->id);
    code_text(c, &e->name);
    code_u32(c, &e->greyed);
}

static void delete_sent(codec *c, void *body) {
    delete_sent_event *e = body;
    code_account(c, &e->account);
    code_u32(c, &e->slot);
}

static void enter_sent(codec *c, void *body) {
    enter_sent_event *e = body;
    code_u32(c, &e->id);
    code_account(c, &e->account);
}

static void logoff_sent(codec *c, void *body) {
    logoff_sent_event *e = body;
    if (code_more(c, true)) code_u32(c, &e->id);
}

const layout account_layouts[] = {
    SERVER_MESSAGE(0xF7E5, QUEUE_DATABASE, dats_queried, dats_queried),       // DDD_Interrogation
    CLIENT_MESSAGE(0xF7E6, QUEUE_DATABASE, iterations_sent, iterations_sent), // DDD_InterrogationResponse
    SERVER_MESSAGE(0xF7E7, QUEUE_DATABASE, patch_offered, patch_offered),     // DDD_BeginDDD
    SERVER_MESSAGE(0xF7EA, QUEUE_DATABASE, dats_accepted, NULL),              // DDD_EndDDD
    CLIENT_MESSAGE(0xF7EA, QUEUE_DATABASE, dats_accepted_sent, NULL),         // DDD_EndDDD
    SERVER_MESSAGE(0xF7DC, QUEUE_UI, booted, booted),                         // AccountBoot
    SERVER_MESSAGE(0xF7C1, QUEUE_UI, banned, banned),                         // AccountBanned
    SERVER_MESSAGE(0xF7E1, QUEUE_UI, server_name, server_name),               // ServerName
    SERVER_MESSAGE(OPCODE_CHARACTER_LIST, QUEUE_UI, character_list, character_list), // CharacterList
    SERVER_MESSAGE(0xF659, QUEUE_UI, character_error, code_first_u32),               // CharacterError
    CLIENT_MESSAGE(OPCODE_CHARACTER_CREATE, QUEUE_LOGIN, create_sent, create_sent),  // CharacterCreate
    SERVER_MESSAGE(0xF643, QUEUE_UI, character_answer, character_answer),           // CharacterCreateResponse
    CLIENT_MESSAGE(OPCODE_CHARACTER_DELETE, QUEUE_LOGIN, delete_sent, delete_sent), // CharacterDelete
    SERVER_MESSAGE(OPCODE_CHARACTER_DELETE, QUEUE_UI, delete_accepted, NULL),       // CharacterDelete
    CLIENT_MESSAGE(0xF7D9, QUEUE_LOGIN, restore_sent, code_first_u32),              // CharacterRestore
    CLIENT_MESSAGE(0xF7C8, QUEUE_LOGIN, enter_request_sent, NULL), // CharacterEnterWorldRequest
    SERVER_MESSAGE(0xF7DF, QUEUE_UI, enter_ready, NULL),           // CharacterEnterWorldServerReady
    CLIENT_MESSAGE(OPCODE_CHARACTER_ENTER_WORLD, QUEUE_LOGIN, enter_sent, enter_sent), // CharacterEnterWorld
    GAME_ACTION(0x00A1, login_complete_sent, NULL),                                    // LoginComplete
    CLIENT_MESSAGE(0xF653, QUEUE_LOGIN, logoff_sent, logoff_sent),                     // CharacterLogOff
    SERVER_MESSAGE(0xF653, QUEUE_UI, logged_off, NULL),                                // CharacterLogOff
    {0},
};
