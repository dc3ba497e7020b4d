# The audit of the built libraries: their instructions, and what they ask of a linker and a loader.

AUDIT := $(BUILD)/audit

# The layout of the registry's structs, whatever the user's CFLAGS.
$(AUDIT)/types.o: c_glue/registry/aead.h c_glue/registry/registry.h c_glue/cpu/cpu.h \
        | need-tool/$(firstword $(CC))
	$(call step,CC)$(CC) $(ARCH_FLAGS) $(INCLUDES) -g -fno-eliminate-unused-debug-types \
	    -x c -c $< -o $@

PLANTED_KERNELS := $(call objects,tests/audit/planted/rows.c tests/audit/planted/kernels.asm)
$(PLANTED_KERNELS): TARGET_FLAGS := -fPIC -fvisibility=hidden

$(AUDIT)/kernels.so: $(PLANTED_KERNELS)
	$(call step,LINK)$(CC) $(ARCH_FLAGS) -shared -nostartfiles $^ -o $@

$(AUDIT)/careless.a: $(call objects,tests/audit/planted/careless.asm)
	$(call step,AR)rm -f $@ && $(AR) qcs $@ $^

# The linker's warnings are the very faults that the audit must find.
$(AUDIT)/careless.so: $(call objects,tests/audit/planted/careless.asm)
	$(call step,LINK)$(CC) $(ARCH_FLAGS) -shared $^ \
	    -Wl,-z,notext,-z,lazy,-z,execstack,--no-as-needed -lm -o $@ 2>$@.log

.PHONY: check-objects
check-arch: check-objects
check-objects: all $(addprefix $(AUDIT)/,types.o kernels.so careless.a careless.so) \
        $(if $(filter x86,$(ARCH)),$(BUILD)/moray.elf) | need-tool/$(PYTHON)
	@$(call run_python_check,tests/audit)

# Runs the unit tests in folder $(1).
run_python_check = MORAY_BUILD=$(BUILD) MORAY_ARCH=$(ARCH) \
    PYTHONPATH="$(CURDIR)/tests/programs:$(CURDIR)/tests/audit" \
    $(PYTHON) -B -m unittest discover --start-directory $(1)
