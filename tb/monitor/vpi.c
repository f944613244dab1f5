/* live.h for a simulator without DPI-C: $torus_checker_clock(parameters, pins) and
 * $torus_checker_report. */
#include <inttypes.h>
#include <stdlib.h>
#include <vpi_user.h>

#include "tb/monitor/live.h"
#include "util/text.h"

/* Icarus Verilog's way to set its exit status, which only its own header declares. */
// NOLINTNEXTLINE(readability-redundant-declaration)
__attribute__((weak)) void vpip_set_return_value(int value);

/* One call in the source, in one instance of the module. */
struct instance {
    void *checker;
    vpiHandle pins;
};

static const struct logic_word *vector_of(vpiHandle argument)
{
    s_vpi_value value = {.format = vpiVectorVal};
    vpi_get_value(argument, &value);
    return (const struct logic_word *)value.value.vector;
}

/* The precision is a power of ten, which may lie between two units. */
static struct label present_time(void)
{
    static const char *const units[] = {"fs", "ps", "ns", "us", "ms", "s"};
    s_vpi_time time = {.type = vpiSimTime};
    vpi_get_time(NULL, &time);
    uint64_t steps = (uint64_t)time.high << 32 | time.low;
    int digits = vpi_get(vpiTimePrecision, NULL) + 15;
    return label_of("%" PRIu64 "%.*s %s", steps, steps ? digits % 3 : 0, "00", units[digits / 3]);
}

static PLI_INT32 end_simulation(p_cb_data callback)
{
    const struct instance *instance = (const struct instance *)callback->user_data;
    vpi_printf("%s", torus_checker_summary(instance->checker));
    if (!torus_checker_has_passed(instance->checker) && vpip_set_return_value)
        vpip_set_return_value(1);
    return 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the type is VPI's
static PLI_INT32 compile(PLI_BYTE8 *unused)
{
    (void)unused;
    vpiHandle call = vpi_handle(vpiSysTfCall, NULL);
    vpiHandle arguments = vpi_iterate(vpiArgument, call);
    struct instance *instance = calloc(1, sizeof *instance);
    if (!instance)
        abort();
    struct phrase scope = phrase_of("%s", vpi_get_str(vpiFullName, vpi_handle(vpiScope, call)));
    instance->checker = torus_checker_new(vector_of(vpi_scan(arguments)), scope.text);
    instance->pins = vpi_scan(arguments);
    vpi_free_object(arguments);
    vpi_put_userdata(call, instance);
    vpi_register_cb(
        &(s_cb_data){cbEndOfSimulation, end_simulation, .user_data = (PLI_BYTE8 *)instance});
    return 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the type is VPI's
static PLI_INT32 take_edge(PLI_BYTE8 *unused)
{
    (void)unused;
    vpiHandle call = vpi_handle(vpiSysTfCall, NULL);
    struct instance *instance = vpi_get_userdata(call);
    int has_failed = torus_checker_clock(instance->checker, vector_of(instance->pins));
    vpi_put_value(call, &(s_vpi_value){vpiIntVal, {.integer = has_failed}}, NULL, vpiNoDelay);
    return 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the type is VPI's
static PLI_INT32 report(PLI_BYTE8 *unused)
{
    (void)unused;
    vpi_printf("%s", torus_checker_report(present_time().text));
    return 0;
}

static void register_calls(void)
{
    vpi_register_systf(&(s_vpi_systf_data){vpiSysFunc, vpiIntFunc, "$torus_checker_clock",
                                           take_edge, .compiletf = compile});
    vpi_register_systf(
        &(s_vpi_systf_data){vpiSysTask, 0, "$torus_checker_report", .calltf = report});
}

void (*vlog_startup_routines[])(void) = {register_calls, NULL};
