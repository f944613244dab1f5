#include "model/settings/rtl_parameters.h"

#include <regex.h>

#include "model/settings/table.h"
#include "util/fail.h"
#include "util/text.h"

static bool matches(const char *text, const char *pattern)
{
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    bool found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

/* Without that module, or one of the other parameters, the tool that reads the sources says what is
 * wrong. */
bool rtl_has_parameter(const struct rtl_sources *sources, const char *name)
{
    for (const struct setting *row = setting_table; row < setting_table + SETTING_COUNT; row++)
        if (row->parameter && strcmp(row->parameter, name) == 0 && !row->is_optional)
            return true;
    for (const struct rtl_file *file = sources->files; file < sources->files + sources->count;
         file++)
        if (strstr(file->text, "torus_node") && matches(file->text, "\\bmodule\\s+torus_node\\b"))
            return matches(file->text, phrase_of("\\b%s\\s*=[^=]", name).text);
    return true;
}

torus_status rtl_read_for(const struct hardware *hardware, const char *folder,
                          struct rtl_sources **sources)
{
    TRY(rtl_sources_read(folder, sources));
    struct rtl_parameter parameter;
    for (size_t at = 0; hardware_parameter(hardware, at, &parameter); at++) {
        if (parameter.is_default || rtl_has_parameter(*sources, parameter.name))
            continue;
        fail_report("%s: its torus_node has no parameter %s, so it serves only the default of %s\n"
                    "  Leave that setting out, or carry your edits over to a new `torus export`.",
                    (*sources)->folder, parameter.name, parameter.key);
        rtl_sources_free(*sources);
        *sources = NULL;
        return TORUS_BAD_INPUT;
    }
    return TORUS_OK;
}
