#include "tb/monitor/mismatch.h"

#include "tb/record/signals.h"

static void explain_queue(const void *reference, int source, int vc, FILE *text)
{
    fputs("  model     ", text);
    reference_explain(reference, source, vc, text);
    fputc('\n', text);
}

void mismatch_write_rule(struct label signal, FILE *text)
{
    signal.text[strcspn(signal.text, "[")] = '\0';
    fprintf(text, "  rule      %s\n\n", reference_rule_of(signal.text));
}

void mismatch_write(const struct mismatch *mismatch, FILE *text)
{
    signals_write_differences(mismatch->hardware, "model", mismatch->model, "RTL", mismatch->rtl,
                              mismatch->unknown, text);
    fputs("\nEvery pin agreed until now, and both routers had the same inputs.\n\n", text);
    signals_explain_grants(mismatch->model, mismatch->rtl, explain_queue, mismatch->reference,
                           text);
    if (mismatch->rtl->reg_data != mismatch->model->reg_data && mismatch->inputs->reg_read)
        fprintf(text, "  read      register %d, in the cycle before\n",
                mismatch->inputs->reg_address);
    mismatch_write_rule(mismatch->signal, text);
}
