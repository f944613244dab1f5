#include "util/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SCHEME "file://"

bool is_utf8(const char *text)
{
    json_auto_t *value = json_string(text);
    return value;
}

json_t *text_to_json(const char *text)
{
    char *copy = text ? strdup(text) : NULL;
    if (copy && !is_utf8(copy))
        for (char *at = copy; *at; at++)
            *at = (char)(*at & 0x80 ? '?' : *at);
    json_t *value = json_string(copy);
    free(copy);
    return value;
}

bool is_file_uri(const char *text)
{
    return strncmp(text, SCHEME "/", strlen(SCHEME "/")) == 0;
}

void file_uri_decode(const char *uri, char *path)
{
    for (const char *from = uri + strlen(SCHEME); *from; from++) {
        if (*from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *path++ = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *path++ = *from;
        }
    }
    *path = '\0';
}

json_t *absolute_path_to_json(const char *path)
{
    json_t *value = json_string(path);
    char *uri = value ? NULL : malloc(sizeof SCHEME + 3 * strlen(path));
    if (!uri)
        return value;
    char *end = stpcpy(uri, SCHEME);
    for (const unsigned char *byte = (const unsigned char *)path; *byte; byte++)
        end += snprintf(
            end, sizeof "%FF",
            (*byte < 0x80 && isalnum(*byte)) || strchr("/-._~", *byte) ? "%c" : "%%%02X", *byte);
    value = json_string(uri);
    free(uri);
    return value;
}
