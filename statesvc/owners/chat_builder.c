#include "statesvc/owners/chat_builder.h"

#include "common/base/text.h"

static void add_part(chat_builder *line, const char *text, size_t length) {
    size_t room = CHAT_TEXT_LIMIT - line->length;
    text_copy(line->text + line->length, (length < room ? length : room) + 1, text);
    line->length += strlen(line->text + line->length);
}

void chat_builder_add(chat_builder *line, const char *text) { add_part(line, text, CHAT_TEXT_LIMIT); }

static void add_link(chat_builder *line, const char *shown, size_t length, const char *name, arena *memory) {
    size_t start = line->length;
    add_part(line, shown, length);
    if (line->link_count == CHAT_LINK_LIMIT || line->length == start) return;
    line->links[line->link_count] = (chat_link){.start = (uint32_t)start,
                                                .length = (uint32_t)(line->length - start),
                                                .name = text_clipped(memory, name, CHAT_NAME_LIMIT)};
    line->link_count++;
}

void chat_builder_add_name(chat_builder *line, const char *name, arena *memory) {
    add_link(line, name, strlen(name), name, memory);
}

// The name in "<Tell:IIDString:ID:NAME>", or NULL, as retail parses it (0x00478480, 0x00478910).
static const char *name_in_tag(const char *open, const char *close, arena *memory) {
    static const char prefix[] = "<Tell:IIDString:";
    if (strncmp(open, prefix, strlen(prefix)) != 0) return NULL;
    char *id = arena_text(memory, open + strlen(prefix), (size_t)(close - open) - strlen(prefix));
    char *colon = strchr(id, ':');
    if (!colon || !colon[1]) return NULL;
    *colon = '\0';
    uint32_t unused;
    return text_to_u32(id, &unused) ? colon + 1 : NULL;
}

// As in retail (0x00468EA0), whatever is in brackets closes an open tag, and what does not parse is shown.
void chat_builder_add_markup(chat_builder *line, const char *text, arena *memory) {
    for (;;) {
        const char *open = strchr(text, '<');
        const char *close = open ? strchr(open, '>') : NULL;
        if (!close) break;
        const char *name = name_in_tag(open, close, memory);
        add_part(line, text, (size_t)((name ? open : close + 1) - text));
        text = close + 1;
        if (!name) continue;
        open = strchr(text, '<');
        close = open ? strchr(open, '>') : NULL;
        add_link(line, text, close ? (size_t)(open - text) : strlen(text), name, memory);
        text = close ? close + 1 : "";
    }
    chat_builder_add(line, text);
}

void chat_builder_trim(chat_builder *line) {
    const chat_link *last = line->link_count ? &line->links[line->link_count - 1] : &(chat_link){0};
    while (line->length > last->start + last->length && line->text[line->length - 1] == '\n') line->length--;
    line->text[line->length] = '\0';
}
