# Links a Verilated router and the shim. Reading Verilator's headers takes as long as compiling a
# megabyte of its code, so its many files are compiled as three.
include Vtorus_node.mk

# The code of a clock edge comes in numbered files; the even ones are about half of it.
halves := %0 %2 %4 %6 %8
even.o: parts := $(filter $(halves),$(VM_CLASSES_FAST) $(VM_SUPPORT_FAST))
odd.o: parts := $(filter-out $(halves),$(VM_CLASSES_FAST) $(VM_SUPPORT_FAST)) tb/verilator/shim
once.o: parts := $(VM_CLASSES_SLOW) $(VM_SUPPORT_SLOW)

# RTL that is being edited counts cover points. It is compiled often, and -O1 takes half as long.
# The tests, whose runs are short, choose a level of their own.
plain_level := $(or $(TORUS_TEST_LEVEL),$(if $(filter 1,$(VM_COVERAGE)),-O1,-O2))
even.o odd.o: level := $(if $(filter -DTORUS_TOGGLES,$(VM_USER_CFLAGS)),-Og,$(plain_level))

# No clock edge runs these.
verilated_cov.o verilated_threads.o: override OPT_GLOBAL := -O0

scopes := $(if $(filter verilated_dpi,$(VM_GLOBAL_FAST)),,-include tb/verilator/shim_scopes.h)

# The shim has these functions.
random := $(foreach size,I Q W,-DVL_RAND_RESET_$(size)=torus_shim_random_$(size))

even.o odd.o once.o:
	$(file >$(@:.o=.cpp))$(foreach part,$(parts),$(file >>$(@:.o=.cpp),#include "$(part).cpp"))
	$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(level) $(scopes) $(random) -c -o $@ $(@:.o=.cpp)

plugin.so: even.o odd.o once.o $(VK_GLOBAL_OBJS)
	$(LINK) $(LDFLAGS) -shared $^ $(LDLIBS) -o $@
