// The program ends after one job, so nothing of GLib's is released here.
#include "scripts/accounts/keyring.h"

#include <fcntl.h>
#include <libsecret/secret.h>
#include <sys/file.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/store/notifier_setting.h"
#include "common/store/remembered.h"
#include "common/store/servers_entry.h"

static const SecretSchema SCHEMA = {
    .name = "arwic.Password",
    .attributes = {{"server", SECRET_SCHEMA_ATTRIBUTE_STRING}, {"account", SECRET_SCHEMA_ATTRIBUTE_STRING}}};

static const char LOCKED[] = "The keyring is locked. Unlock it, and try again.";

static bool fail_with(const GError *error, failure *why) {
    if (g_error_matches(error, G_DBUS_ERROR, G_DBUS_ERROR_SERVICE_UNKNOWN))
        return failed(why, "There is no keyring: no Secret Service, such as GNOME Keyring or KWallet, is on "
                           "the session bus.");
    if (g_error_matches(error, SECRET_ERROR, SECRET_ERROR_IS_LOCKED)) return failed(why, "%s", LOCKED);
    return failed(why, "The keyring cannot be used: %s", error->message);
}

// Until this program ends, so that no other changes the keyring or remembered.json between a read and a
// write.
static void take_turn(void) {
    file_path folder;
    if (!instance_folder(&folder, NULL)) return;
    int lock = open(path_parent(folder.text).text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0) flock(lock, LOCK_EX);
}

static SecretService *open_service(failure *why) {
    // With no bus, GLib would start one of its own for the X display.
    if (!notifier_setting_check_bus(NULL)) {
        failure_set(why, "There is no keyring: there is no D-Bus session bus to reach one on.");
        return NULL;
    }
    take_turn();
    GError *error = NULL;
    SecretService *service = secret_service_get_sync(SECRET_SERVICE_OPEN_SESSION, NULL, &error);
    if (!service) fail_with(error, why);
    return service;
}

static GHashTable *attributes_of(const char *address, const char *account) {
    return secret_attributes_build(&SCHEMA, "server", servers_normal_address(address).text, "account",
                                   g_ascii_strdown(account, -1), NULL);
}

static bool search(GHashTable *attributes, GList **items, failure *why) {
    SecretService *service = open_service(why);
    if (!service) return false;
    GError *error = NULL;
    *items = secret_service_search_sync(service, &SCHEMA, attributes,
                                        SECRET_SEARCH_ALL | SECRET_SEARCH_UNLOCK, NULL, &error);
    if (error) return fail_with(error, why);
    for (GList *item = *items; item; item = item->next)
        if (secret_item_get_locked(item->data)) return failed(why, "%s", LOCKED);
    return true;
}

// Removes the account from remembered.json, and adds `replacement` unless that is NULL.
static bool edit_index(const char *address, const char *account, const remembered_account *replacement,
                       arena *memory, failure *why) {
    remembered_accounts old = remembered_load(memory);
    VECTOR(remembered_account) kept = {0};
    EACH (const remembered_account, known, old.accounts)
        if (!remembered_same_account(known, address, account)) vector_push(&kept, *known);
    if (replacement) vector_push(&kept, *replacement);
    bool saved = remembered_save(&(remembered_accounts){.accounts = {kept.items, kept.count}}, why);
    vector_free(&kept);
    return saved;
}

static int by_server_and_account(const void *a, const void *b) {
    const remembered_account *first = a;
    const remembered_account *second = b;
    int order = strcasecmp(first->address, second->address);
    return order ? order : strcasecmp(first->account, second->account);
}

bool keyring_list(remembered_accounts *out, arena *memory, failure *why) {
    GList *items;
    bool searched = search(secret_attributes_build(&SCHEMA, NULL), &items, why);
    *out = remembered_load(memory);
    if (!searched) return false;
    remembered_account *found = arena_take(memory, g_list_length(items) + 1, sizeof *found);
    remembered_accounts listed = {.accounts.items = found};
    for (GList *item = items; item; item = item->next) {
        GHashTable *attributes = secret_item_get_attributes(item->data);
        const char *address = g_hash_table_lookup(attributes, "server");
        const char *account = g_hash_table_lookup(attributes, "account");
        if (!address || !account || remembered_find(&listed, address, account)) continue;
        const remembered_account *known = remembered_find(out, address, account);
        found[listed.accounts.count] =
            known ? *known : (remembered_account){.address = address, .account = account, .dat_dir = ""};
        listed.accounts.count++;
    }
    qsort(found, listed.accounts.count, sizeof *found, by_server_and_account);
    *out = listed;
    remembered_save(out, NULL); // the list is right all the same
    return true;
}

static bool find_items(const char *address, const char *account, GList **items, arena *memory, failure *why) {
    if (!search(attributes_of(address, account), items, why)) return false;
    if (*items) return true;
    edit_index(address, account, NULL, memory, NULL);
    return failed(why, "The keyring has no password for %s.", account);
}

const char *keyring_look_up(const char *address, const char *account, arena *memory, failure *why) {
    remembered_accounts index = remembered_load(memory);
    if (!remembered_find(&index, address, account)) {
        failure_set(why, "The password for %s is not remembered.", account);
        return NULL;
    }
    GList *items;
    if (!find_items(address, account, &items, memory, why)) return NULL;
    GError *error = NULL;
    if (!secret_item_load_secret_sync(items->data, NULL, &error)) {
        fail_with(error, why);
        return NULL;
    }
    const char *password = secret_value_get_text(secret_item_get_secret(items->data));
    if (!password) failure_set(why, "The keyring's password for %s is not text.", account);
    return password;
}

bool keyring_store(const remembered_account *login, const char *password, arena *memory, failure *why) {
    SecretService *service = open_service(why);
    if (!service) return false;
    GError *error = NULL;
    const char *label = arena_format(memory, "Arwic: %s on %s", login->account, login->address);
    if (!secret_service_store_sync(service, &SCHEMA, attributes_of(login->address, login->account),
                                   SECRET_COLLECTION_DEFAULT, label,
                                   secret_value_new(password, -1, "text/plain"), NULL, &error))
        return error ? fail_with(error, why) : failed(why, "%s", LOCKED);
    return edit_index(login->address, login->account, login, memory, why);
}

bool keyring_forget(const char *address, const char *account, arena *memory, failure *why) {
    GList *items;
    if (!find_items(address, account, &items, memory, why)) return false;
    for (GList *item = items; item; item = item->next) {
        GError *error = NULL;
        if (!secret_item_delete_sync(item->data, NULL, &error))
            return error ? fail_with(error, why) : failed(why, "%s", LOCKED);
    }
    return edit_index(address, account, NULL, memory, why);
}
