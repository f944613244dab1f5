/* JSON cannot hold a file name that is not UTF-8, so results give such a name as a file URI
 * (RFC 8089), and every setting that takes a path takes one too. */
#ifndef TORUS_UTIL_FILE_URI_H
#define TORUS_UTIL_FILE_URI_H

#include <jansson.h>
#include <stdbool.h>

bool is_file_uri(const char *text);

/* `path` has room for as many bytes as `uri` has. */
void file_uri_decode(const char *uri, char *path);

/* A string: the absolute path itself if it is UTF-8, and else its URI. NULL without memory. */
json_t *absolute_path_to_json(const char *path);

#endif
