/* A part's waveform grows in a temporary folder, so that the user's file is whole or absent. */
#include "sim/parts/part.h"
#include "tb/engine/waveform_file.h"
#include "util/fail.h"

static torus_status make_folder(struct part *part, char path[PATH_MAX])
{
    TRY(folder_make_temporary(path));
    part->waveform_folder = strdup(path);
    if (!part->waveform_folder)
        return out_of_memory();
    return path_format(path, "%s/" WAVEFORM_FILE, part->waveform_folder);
}

torus_status part_start_waveform(struct part *part, int node)
{
    char path[PATH_MAX];
    TRY(make_folder(part, path));
    rtl_network_start_waveform(part_rtl(part), node, path);
    return TORUS_OK;
}

static torus_status end_waveform(struct part *part)
{
    return rtl_network_end_waveform(part_rtl(part))
               ? TORUS_OK
               : failure(TORUS_SYSTEM,
                         "cannot write the waveform in %s\n"
                         "  Free some space there, or set TMPDIR to another folder.",
                         part->waveform_folder);
}

torus_status part_take_waveform(struct part *part, struct bytes *list)
{
    AUTO_FREE char *bytes = NULL;
    size_t size = 0;
    if (!part->waveform_folder)
        return TORUS_OK;
    TRY(end_waveform(part));
    TRY(folder_read(part->waveform_folder, WAVEFORM_FILE, &bytes, &size));
    bytes_add(list, bytes, size);
    return TORUS_OK;
}

/* Only the first part's files reach the user, and a run with a waveform has one thread. */
torus_status part_start_whole_waveform(struct part *part)
{
    const struct settings *settings = part->setup->settings;
    if (part->boundary.own.first > 0)
        return TORUS_OK;
    if (!span_has(part->boundary.own,
                  geometry_node(&settings->network.geometry, settings->output.waveform_nodes.high)))
        return failure(TORUS_BAD_INPUT,
                       "waveform_nodes must be among those of the first rank, which ends at %s\n"
                       "  Choose other nodes, or start fewer ranks.",
                       node_label(&settings->network.geometry, part->boundary.own.count - 1).text);
    char path[PATH_MAX];
    TRY(make_folder(part, path));
    TRY(waveform_file_check(settings->output.waveform, part->setup->engine, part->waveform_folder));
    return rtl_network_start_whole_waveform(part_rtl(part), path);
}

torus_status part_save_whole_waveform(struct part *part)
{
    TRY(end_waveform(part));
    return waveform_file_save(part->setup->settings, part->setup->engine, part->waveform_folder);
}
