#include "util/rtl_sources.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "util/fail.h"
#include "util/lines.h"
#include "util/words.h"

/* Why a name may not be used, and the remedy; NULL if it may. */
static const char *name_fault(const char *name)
{
    if (name[0] == '-' || name[0] == '+')
        return "is an option, not a file\n  List one file a line, and nothing else.";
    if (name[0] == '/' || fnmatch("?(*/)..?(/*)", name, FNM_EXTMATCH) == 0)
        return "lies outside the folder\n  Copy or link it into the folder, and list it from "
               "there.";
    if (strcmp(name, RTL_FILE_LIST) == 0)
        return "is this list itself\n  Remove this line.";
    if (name[strspn(name, PLAIN_CHARACTERS)] != '\0')
        return "is not a name that every tool accepts\n"
               "  List one file a line, named with letters, digits and . _ - / only.";
    return NULL;
}

const struct rtl_file *rtl_sources_find(const struct rtl_sources *sources, const char *name)
{
    for (size_t i = 0; i < sources->count; i++)
        if (strcmp(sources->files[i].name, name) == 0)
            return &sources->files[i];
    return NULL;
}

static torus_status add_file(struct rtl_sources *sources, const char *name, bool listed)
{
    if (sources->count == MAX_RTL_FILES)
        return failure(TORUS_BAD_INPUT, "%s has more than %d files of RTL", sources->folder,
                       MAX_RTL_FILES);
    char path[PATH_MAX];
    TRY(path_format(path, "%s/%s", sources->folder, name));
    struct rtl_file *file = &sources->files[sources->count++];
    *file = (struct rtl_file){.name = strdup(name), .listed = listed};
    if (!file->name)
        return out_of_memory();
    return file_read(path, TORUS_BAD_INPUT, &file->text, &file->size);
}

/* In place. With a ./ in it, one file would pass for two. */
static char *without_idle_steps(char *name)
{
    char *kept = name;
    for (const char *from = name; *from;)
        if ((kept == name || kept[-1] == '/') && strncmp(from, "./", 2) == 0)
            from += 2;
        else
            *kept++ = *from++;
    *kept = '\0';
    return name;
}

/* Cuts off the comment and the blanks at both ends. */
static char *name_on_line(char *line)
{
    line[strcspn(line, "#")] = '\0';
    char *comment = strstr(line, "//");
    if (comment)
        *comment = '\0';
    return without_idle_steps(trim(line));
}

static torus_status add_listed_file(struct rtl_sources *sources, const char *name)
{
    const char *fault = name_fault(name);
    if (fault)
        return failure(TORUS_BAD_INPUT, "\"%s\" %s", name, fault);
    if (rtl_sources_find(sources, name))
        return failure(TORUS_BAD_INPUT, "%s is listed twice\n  Remove this line.", name);
    torus_status status = add_file(sources, name, true);
    if (status == TORUS_BAD_INPUT)
        fail_report("%s\n  Put the file there, or remove this line.", torus_last_error());
    return status;
}

static torus_status parse_list(struct rtl_sources *sources, const char *path, char *text)
{
    text += byte_order_mark_length(text);
    for (int line = 1; text; line++) {
        const char *name = name_on_line(strsep(&text, "\n"));
        torus_status status = name[0] ? add_listed_file(sources, name) : TORUS_OK;
        if (status != TORUS_OK)
            return failure(status, "%s:%d: %s", path, line, torus_last_error());
    }
    if (sources->count == 0)
        return failure(TORUS_BAD_INPUT,
                       "%s names no file\n  List the RTL's files, one a line, packages first.",
                       path);
    return TORUS_OK;
}

static torus_status add_listed_files(struct rtl_sources *sources)
{
    char path[PATH_MAX];
    AUTO_FREE char *text = NULL;
    TRY(path_format(path, "%s/" RTL_FILE_LIST, sources->folder));
    torus_status status = file_read(path, TORUS_BAD_INPUT, &text, NULL);
    if (status != TORUS_OK)
        return failure(status,
                       "%s\n  Give --rtl a folder that lists its files in " RTL_FILE_LIST
                       ". `torus export DIR` writes one.",
                       torus_last_error());
    return parse_list(sources, path, text);
}

static int is_header(const struct dirent *entry)
{
    return fnmatch("*.?(s)vh", entry->d_name, FNM_EXTMATCH | FNM_PERIOD) == 0 &&
           !name_fault(entry->d_name);
}

/* `subfolder` is empty or ends in a slash, and need not exist. */
static torus_status add_headers(struct rtl_sources *sources, const char *subfolder)
{
    char path[PATH_MAX];
    TRY(path_format(path, "%s/%s", sources->folder, subfolder));
    /* versionsort, unlike alphasort, keeps the locale out of the hash. */
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_header, versionsort);
    if (count < 0 && errno != ENOENT && errno != ENOTDIR)
        return failure(TORUS_BAD_INPUT, "cannot list the folder %s: %m", path);
    torus_status status = TORUS_OK;
    for (int i = 0; i < count; i++) {
        snprintf(path, sizeof path, "%s%s", subfolder, entries[i]->d_name);
        if (status == TORUS_OK && !rtl_sources_find(sources, path))
            status = add_file(sources, path, false);
        free(entries[i]);
    }
    free(entries);
    return status;
}

static torus_status make_list(struct rtl_sources *sources)
{
    struct rtl_file *list = &sources->list;
    list->name = strdup(RTL_FILE_LIST);
    FILE *text = list->name ? open_memstream(&list->text, &list->size) : NULL;
    if (!text)
        return out_of_memory();
    for (size_t i = 0; i < sources->count && sources->files[i].listed; i++)
        fprintf(text, "%s\n", sources->files[i].name);
    return fclose(text) == 0 ? TORUS_OK : out_of_memory();
}

static uint64_t hash_file(const struct rtl_file *file, uint64_t before)
{
    return hash_bytes(file->text, file->size, hash_bytes(file->name, strlen(file->name), before));
}

static torus_status read_folder(struct rtl_sources *sources, const char *folder)
{
    TRY(folder[0] ? path_format(sources->folder, "%s", folder)
                  : path_installed(sources->folder, "share/torus/rtl"));
    for (size_t end = strlen(sources->folder) - 1; end > 0 && sources->folder[end] == '/'; end--)
        sources->folder[end] = '\0';
    TRY(add_listed_files(sources));
    TRY(add_headers(sources, ""));
    TRY(add_headers(sources, "cover/"));
    TRY(make_list(sources));
    sources->hash = hash_file(&sources->list, 0);
    for (size_t i = 0; i < sources->count; i++)
        sources->hash = hash_file(&sources->files[i], sources->hash);
    return TORUS_OK;
}

torus_status rtl_sources_read(const char *folder, struct rtl_sources **sources)
{
    ALLOCATE(*sources, 1);
    torus_status status = read_folder(*sources, folder);
    if (status == TORUS_OK)
        return TORUS_OK;
    rtl_sources_free(*sources);
    *sources = NULL;
    if (folder[0])
        return status;
    return failure(TORUS_SYSTEM, "%.*s\n  The installed RTL is incomplete. Build torus again.",
                   (int)strcspn(torus_last_error(), "\n"), torus_last_error());
}

static void free_file(struct rtl_file *file)
{
    free(file->name);
    free(file->text);
}

void rtl_sources_free(struct rtl_sources *sources)
{
    if (!sources)
        return;
    for (size_t i = 0; i < sources->count; i++)
        free_file(&sources->files[i]);
    free_file(&sources->list);
    free(sources);
}

static torus_status write_file(const struct rtl_file *file, const char *folder)
{
    char path[PATH_MAX];
    char parent[PATH_MAX];
    TRY(path_format(path, "%s/%s", folder, file->name));
    TRY(folder_make(dirname(memcpy(parent, path, sizeof parent))));
    return file_write(path, file->text, file->size);
}

torus_status rtl_sources_write(const struct rtl_sources *sources, const char *folder)
{
    TRY(folder_make(folder));
    for (size_t i = 0; i < sources->count; i++)
        TRY(write_file(&sources->files[i], folder));
    /* Last, so that a folder with a list has all its files. */
    return write_file(&sources->list, folder);
}
