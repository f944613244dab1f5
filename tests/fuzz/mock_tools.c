#include "tests/fuzz/mock_tools.h"

const struct mock_output *mock_outputs;

torus_status __wrap_tool_run(const struct tool *tool, int *exit_status)
{
    *exit_status = 0;
    for (const struct mock_output *output = mock_outputs; output->program; output++) {
        if (strcmp(output->program, tool->argv[0]) != 0)
            continue;
        CLAIM_OK(folder_write(tool->folder, output->file, output->text, strlen(output->text)));
        *exit_status = output->exit_status;
    }
    return TORUS_OK;
}

torus_status __wrap_tool_hash_output(void)
{
    return TORUS_OK;
}

/* The real one spends its time on hashes, and on scripts that nothing would read. */
torus_status __wrap_flow_prepare(struct flow *flow)
{
    return flow->settings->target == TARGET_ASIC ? flow_put_library(flow) : TORUS_OK;
}
