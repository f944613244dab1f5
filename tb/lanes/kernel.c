#include "tb/lanes/kernel.h"

const struct kernel *kernel_at(int index)
{
#ifdef __x86_64__
    if (index == 1 && __builtin_cpu_supports("avx2"))
        return &avx2_kernel;
    if (index == 2 && __builtin_cpu_supports("avx512bw"))
        return &avx512_kernel;
#endif
    return index == 0 ? &portable_kernel : NULL;
}

const struct kernel *kernel_for(int lanes)
{
    int index = 0;
    while (kernel_at(index)->lanes < lanes && kernel_at(index + 1))
        index++;
    return kernel_at(index);
}
