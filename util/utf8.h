/* JSON holds only UTF-8, and what users give need not be that. Results give such a path as a file
 * URI (RFC 8089), and every setting that takes a path takes one too. */
#ifndef TORUS_UTIL_UTF8_H
#define TORUS_UTIL_UTF8_H

#include <jansson.h>
#include <stdbool.h>

bool is_utf8(const char *text);

/* For text that may quote a user. If it is not UTF-8, each byte beyond ASCII becomes a ?. */
json_t *text_to_json(const char *text);

bool is_file_uri(const char *text);

/* `path` has room for as many bytes as `uri` has. */
void file_uri_decode(const char *uri, char *path);

/* A string: the absolute path itself if it is UTF-8, and else its URI. NULL without memory. */
json_t *absolute_path_to_json(const char *path);

#endif
