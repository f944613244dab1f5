#include "util/tools.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <libgen.h>
#include <link.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "util/cleanup.h"
#include "util/fail.h"

enum { OPEN_FOLDERS = 16, READ_BYTES = 16384 };

torus_status path_format(char path[PATH_MAX], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path, PATH_MAX, format, arguments);
    va_end(arguments);
    if (length >= PATH_MAX)
        return failure(TORUS_BAD_INPUT,
                       "%.60s...: the path is too long\n  Use one of under %d bytes.", path,
                       PATH_MAX);
    return TORUS_OK;
}

/* The program or the shared library that this code is in. A library's own name may be relative to
 * a folder that the program has since left; its origin is not. */
static torus_status path_of_this_code(char path[PATH_MAX])
{
    static const char inside;
    Dl_info found;
    struct link_map *object = NULL;
    char origin[PATH_MAX];
    if (dladdr1(&inside, &found, (void **)&object, RTLD_DL_LINKMAP) && object->l_name[0] &&
        dlinfo(object, RTLD_DI_ORIGIN, origin) == 0)
        return path_format(path, "%s/%s", origin, basename(object->l_name));
    return path_format(path, "/proc/self/exe");
}

torus_status path_installed(char path[PATH_MAX], const char *relative)
{
    char code[PATH_MAX];
    char real[PATH_MAX];
    TRY(path_of_this_code(code));
    if (!realpath(code, real))
        return failure(TORUS_SYSTEM, "cannot find where torus is installed: %s: %m", code);
    return path_format(path, "%s/%s", dirname(dirname(real)), relative);
}

/* Of errno: a path that leads nowhere is the user's to mend, a full disk is not. */
static torus_status cannot_write(const char *path)
{
    if (errno == ENOENT || errno == ENOTDIR || errno == EISDIR || errno == ENAMETOOLONG)
        return failure(TORUS_BAD_INPUT, "cannot write %s: %m\n  Check the path.", path);
    return failure(TORUS_SYSTEM, "cannot write %s: %m\n  Check its permissions and free space.",
                   path);
}

static torus_status make_one_folder(const char *path)
{
    struct stat found;
    if (mkdir(path, ACCESSPERMS) == 0)
        return TORUS_OK;
    if (errno != EEXIST || stat(path, &found) != 0)
        return cannot_write(path);
    if (!S_ISDIR(found.st_mode))
        return failure(TORUS_BAD_INPUT, "%s is not a folder\n  Move it away, or use another name.",
                       path);
    return TORUS_OK;
}

torus_status folder_make(const char *path)
{
    char parent[PATH_MAX];
    TRY(path_format(parent, "%s", path));
    char *first = parent + strspn(parent, "/");
    for (char *slash = strchr(first, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        TRY(make_one_folder(parent));
        *slash = '/';
    }
    return make_one_folder(path);
}

static int remove_entry(const char *path, const struct stat *found, int type, struct FTW *walk)
{
    (void)found;
    (void)type;
    (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    cleanup_forget_path(path);
}

bool has_plain_tmpdir(void)
{
    const char *path = getenv("TMPDIR");
    return path && path[0] == '/' && path[strspn(path, PLAIN_CHARACTERS)] == '\0';
}

torus_status folder_make_temporary(char path[PATH_MAX])
{
    const char *base = has_plain_tmpdir() ? getenv("TMPDIR") : P_tmpdir;
    TRY(path_format(path, "%s/torus-XXXXXX", base));
    if (!mkdtemp(path))
        return failure(TORUS_SYSTEM,
                       "cannot make a folder in %s: %m\n  Set TMPDIR to a writable one.", base);
    cleanup_add_path(path);
    return TORUS_OK;
}

torus_status cache_folder(char path[PATH_MAX])
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache && cache[0])
        TRY(path_format(path, "%s/torus", cache));
    else if (home && home[0])
        TRY(path_format(path, "%s/.cache/torus", home));
    else
        return failure(TORUS_SYSTEM, "there is nowhere to keep compiled RTL\n"
                                     "  Set XDG_CACHE_HOME or HOME to a writable folder.");
    return folder_make(path);
}

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t before)
{
    return XXH64(bytes, size, before);
}

bool hash_file_stamp(const char *path, uint64_t *hash)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return false;
    const int64_t marks[] = {(int64_t)file.st_ino, file.st_size, file.st_ctim.tv_sec,
                             file.st_ctim.tv_nsec};
    *hash = hash_bytes(marks, sizeof marks, *hash);
    return true;
}

torus_status hash_this_code(uint64_t *hash)
{
    char path[PATH_MAX];
    TRY(path_of_this_code(path));
    return hash_file_stamp(path, hash) ? TORUS_OK
                                       : failure(TORUS_SYSTEM, "cannot find %s: %m", path);
}

/* zlib passes a plain file through, and reads by blocks, as a pipe needs. Gives its error, or Z_OK.
 */
static int read_to_end(gzFile file, char **text, size_t *size)
{
    FILE *copy = open_memstream(text, size);
    if (!copy)
        return Z_ERRNO;
    char block[READ_BYTES];
    for (size_t count; !ferror(copy) && (count = gzfread(block, 1, sizeof block, file)) > 0;)
        fwrite(block, 1, count, copy);
    int error = Z_OK;
    gzerror(file, &error);
    bool copied = !ferror(copy);
    return fclose(copy) == 0 && copied ? error : Z_ERRNO;
}

torus_status file_read(const char *path, torus_status unreadable, char **text, size_t *size)
{
    size_t length = 0;
    *text = NULL;
    gzFile file = gzopen(path, "re");
    int error = file ? read_to_end(file, text, size ? size : &length) : Z_ERRNO;
    torus_status status = TORUS_OK;
    if (error == Z_ERRNO)
        status = failure(errno == ENOMEM ? TORUS_SYSTEM : unreadable, "cannot read %s: %m", path);
    else if (error != Z_OK)
        status = failure(unreadable, "cannot read %s: the gzip file is %s", path,
                         error == Z_BUF_ERROR ? "truncated" : "corrupt");
    gzclose(file);
    if (status != TORUS_OK) {
        free(*text);
        *text = NULL;
    }
    return status;
}

torus_status folder_read(const char *folder, const char *name, char **text, size_t *size)
{
    char path[PATH_MAX];
    TRY(path_format(path, "%s/%s", folder, name));
    return file_read(path, TORUS_SYSTEM, text, size);
}

/* Standard output or error, if it goes into this file; else -1. */
static int standard_stream_into(const struct stat *file)
{
    struct stat own;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (fstat(stream, &own) == 0 && own.st_dev == file->st_dev && own.st_ino == file->st_ino)
            return stream;
    return -1;
}

/* It is to take the place of `old`, unless that is NULL, and is never open to more users. */
static FILE *open_temporary(const char *path, const struct stat *old)
{
    int file =
        open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? S_IRUSR | S_IWUSR : DEFFILEMODE);
    if (file < 0)
        return NULL;
    cleanup_add_path(path);
    if (old) {
        bool has_group = fchown(file, old->st_uid, old->st_gid) == 0 ||
                         fchown(file, (uid_t)-1, old->st_gid) == 0;
        fchmod(file, old->st_mode & (has_group ? ACCESSPERMS : S_IRWXU | S_IRWXO));
    }
    return fdopen(file, "w");
}

torus_status new_file_open(struct new_file *new_file, const char *path)
{
    *new_file = (struct new_file){0};
    struct stat found;
    bool exists = stat(path, &found) == 0;
    int stream = exists ? standard_stream_into(&found) : -1;
    if (stream >= 0 || (exists && !S_ISREG(found.st_mode))) {
        /* A rename would put a new file in the place of this stream's, or of a device or pipe. */
        TRY(path_format(new_file->path, "%s", path));
        new_file->file =
            stream >= 0 ? fdopen(fcntl(stream, F_DUPFD_CLOEXEC, 0), "w") : fopen(path, "we");
    } else {
        /* Nor may it replace a symbolic link. */
        if (!realpath(path, new_file->path))
            TRY(path_format(new_file->path, "%s", path));
        uint32_t unique = 0;
        if ((exists && access(path, W_OK) != 0) || getrandom(&unique, sizeof unique, 0) < 0)
            return cannot_write(path);
        TRY(path_format(new_file->temporary, "%s.%08" PRIx32, new_file->path, unique));
        new_file->file = open_temporary(new_file->temporary, exists ? &found : NULL);
    }
    if (!new_file->file)
        return cannot_write(path);
    new_file->start = open(".", O_PATH | O_CLOEXEC);
    return TORUS_OK;
}

torus_status new_file_open_in(struct new_file *new_file, const char *folder, const char *name)
{
    char path[PATH_MAX];
    TRY(path_format(path, "%s/%s", folder, name));
    return new_file_open(new_file, path);
}

static torus_status close_new_file(struct new_file *new_file, bool keep)
{
    bool whole = keep && !ferror(new_file->file);
    whole = fclose(new_file->file) == 0 && whole;
    new_file->file = NULL;
    int start = new_file->start;
    if (whole && new_file->temporary[0])
        whole = renameat(start, new_file->temporary, start, new_file->path) == 0;
    torus_status status = whole || !keep ? TORUS_OK : cannot_write(new_file->path);
    if (!whole && new_file->temporary[0])
        unlinkat(start, new_file->temporary, 0);
    if (new_file->temporary[0])
        cleanup_forget_path(new_file->temporary);
    close(start);
    return status;
}

torus_status new_file_commit(struct new_file *new_file)
{
    return close_new_file(new_file, true);
}

void new_file_abandon(struct new_file *new_file)
{
    if (new_file->file)
        close_new_file(new_file, false);
}

torus_status file_write(const char *path, const void *bytes, size_t size)
{
    struct new_file new_file;
    TRY(new_file_open(&new_file, path));
    fwrite(bytes, 1, size, new_file.file);
    return new_file_commit(&new_file);
}

torus_status folder_write(const char *folder, const char *name, const void *bytes, size_t size)
{
    char path[PATH_MAX];
    TRY(path_format(path, "%s/%s", folder, name));
    return file_write(path, bytes, size);
}
