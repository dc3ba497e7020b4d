# The constant-time check under valgrind, through each adapter. The benchmark's files drive the hosts.

TAINT_OBJECTS := $(call objects,tests/adapters/taint/main.cpp)
$(TAINT_OBJECTS): | need-tool/valgrind

$(BUILD)/adapters-taint: $(TAINT_OBJECTS) $(HOST_DRIVERS) | $(ADAPTER_LIBRARIES)
	$(link_with_hosts)

.PHONY: check-adapters-taint
check-adapters-taint: export MORAY_ADAPTERS := $(PRESENT_ADAPTERS)
check-adapters-taint: $(BUILD)/adapters-taint | need-tool/$(PYTHON)
	@$(call run_python_check,tests/adapters/taint)

# valgrind cannot start a 32-bit program that loads libraries, without the loader's debugging symbols.
ifeq ($(ARCH),x86_64)
check-adapters: $(if $(BENCHED_HOSTS),check-adapters-taint)
endif
