// Both lists are an ArrayOfServerItem. An item has a name, and either a connect_string or a server_host and a
// server_port.
#include "common/store/servers_xml.h"

#include <expat.h>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/store/servers_entry.h"

#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#endif

enum { ROOT_DEPTH = 1, ITEM_DEPTH, FIELD_DEPTH, DEPTH_LIMIT = 32 };
enum { ITEM_NAME, ITEM_CONNECT_STRING, ITEM_HOST, ITEM_PORT, ITEM_FIELDS };

static const char *const field_names[ITEM_FIELDS] = {"name", "connect_string", "server_host", "server_port"};

typedef struct {
    XML_Parser parser;
    arena *memory;
    int depth;
    bool in_item;
    const char *fields[ITEM_FIELDS]; // of the open item
    buffer text;                     // of the open field
    known_server *servers;
    size_t count;
    const char *problem; // why the parser was stopped
} list_reader;

static void stop(list_reader *r, const char *problem) {
    if (!r->problem) r->problem = problem;
    XML_StopParser(r->parser, XML_FALSE);
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes) {
    (void)attributes;
    list_reader *r = user;
    r->depth++;
    if (r->depth == ROOT_DEPTH && strcmp(name, "ArrayOfServerItem") != 0)
        stop(r, "this is not a list of servers, which starts with <ArrayOfServerItem>");
    if (r->depth > DEPTH_LIMIT) stop(r, "the elements are nested too deeply");
    if (r->depth == FIELD_DEPTH) r->text.size = 0;
    if (r->depth != ITEM_DEPTH) return;
    r->in_item = strcmp(name, "ServerItem") == 0;
    for (size_t i = 0; i < ITEM_FIELDS; i++) r->fields[i] = "";
}

static void XMLCALL on_text(void *user, const char *text, int length) {
    list_reader *r = user;
    if (r->depth >= FIELD_DEPTH) buffer_add(&r->text, text, (size_t)length);
}

static void end_field(list_reader *r, const char *name) {
    buffer_add_u8(&r->text, '\0');
    for (size_t i = 0; i < ITEM_FIELDS; i++) {
        if (strcmp(name, field_names[i]) != 0) continue;
        // Twice the limit, so that what is too long stays too long.
        const char *tidy = servers_tidy((const char *)r->text.data, r->memory);
        r->fields[i] = text_clipped(r->memory, tidy, 2 * (size_t)ADDRESS_LIMIT);
    }
}

static const char *item_address(const list_reader *r) {
    if (r->fields[ITEM_CONNECT_STRING][0]) return r->fields[ITEM_CONNECT_STRING];
    if (!r->fields[ITEM_HOST][0] || !r->fields[ITEM_PORT][0]) return r->fields[ITEM_HOST];
    return arena_format(r->memory, "%s:%s", r->fields[ITEM_HOST], r->fields[ITEM_PORT]);
}

static void end_item(list_reader *r) {
    if (r->count == SERVERS_LIMIT) {
        stop(r, arena_format(r->memory, "a list may have at most %d servers", SERVERS_LIMIT));
        return;
    }
    r->servers[r->count] = (known_server){.name = r->fields[ITEM_NAME], .address = item_address(r)};
    r->count++;
}

static void XMLCALL on_end(void *user, const char *name) {
    list_reader *r = user;
    if (r->in_item && r->depth == FIELD_DEPTH) end_field(r, name);
    if (r->in_item && r->depth == ITEM_DEPTH) end_item(r);
    r->depth--;
}

// Only a document type can declare an entity, or name another file.
static void XMLCALL on_doctype(void *user, const char *name, const char *system_id, const char *public_id,
                               int has_subset) {
    (void)name;
    if (system_id || public_id || has_subset) stop(user, "a list of servers may not have a <!DOCTYPE>");
}

static const char *describe_error(const list_reader *r, span bytes) {
    if (r->problem) return r->problem;
    enum XML_Error error = XML_GetErrorCode(r->parser);
    if (!bytes.size) return "the file is empty";
    if (r->depth && (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN))
        return "the file ends before the list does";
    if (!memchr(bytes.data, 0, bytes.size) && !text_is_utf8((const char *)bytes.data, bytes.size))
        return "this is not UTF-8 text; save it again with the encoding set to UTF-8";
    return arena_format(r->memory, "%s: %s", r->depth ? "the XML is damaged" : "this is not a list in XML",
                        XML_ErrorString(error));
}

bool servers_xml_parse(span bytes, import_servers_command *list, arena *memory, failure *why) {
    // Naming an encoding overrides the file's declaration, which editors leave as it was. UTF-16 is still
    // read.
    list_reader r = {.parser = XML_ParserCreate("UTF-8"),
                     .memory = memory,
                     .servers = arena_take(memory, SERVERS_LIMIT, sizeof(known_server))};
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, on_start, on_end);
    XML_SetCharacterDataHandler(r.parser, on_text);
    XML_SetStartDoctypeDeclHandler(r.parser, on_doctype);
    bool parsed = XML_Parse(r.parser, (const char *)bytes.data, (int)bytes.size, XML_TRUE) == XML_STATUS_OK;
    if (!parsed)
        failure_set(why, "line %lu: %s", (unsigned long)XML_GetCurrentLineNumber64(r.parser),
                    describe_error(&r, bytes));
    XML_ParserFree(r.parser);
    buffer_free(&r.text);
    *list = (import_servers_command){.servers = {.items = r.servers, .count = parsed ? r.count : 0}};
    return parsed;
}

bool servers_xml_read(const char *path, import_servers_command *list, arena *memory, failure *why) {
    buffer file = {0};
    failure cause;
    bool read = file_read(path, SERVER_LIST_LIMIT, &file, why);
    if (read && !servers_xml_parse(buffer_span(&file), list, memory, &cause))
        read = failed(why, "%s, %s", file_display_name(path), cause.text);
    buffer_free(&file);
    return read;
}
