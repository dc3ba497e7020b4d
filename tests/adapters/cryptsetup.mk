# The system's cryptsetup is a 64-bit program, so it cannot load the 32-bit library.
ifeq ($(ARCH),x86_64)
NO_AF_ALG := $(call objects,tests/adapters/cryptsetup/no_af_alg.c)
$(NO_AF_ALG): TARGET_FLAGS = -fPIC
$(BUILD)/no-af-alg.so: $(NO_AF_ALG)
	$(link_adapter)

check-adapter/cryptsetup: export MORAY_SHARED := $(SHARED)
check-adapter/cryptsetup: $(cryptsetup_LIBRARIES) $(BUILD)/no-af-alg.so \
        | need-tool/$(PYTHON) need-tool/qemu-img need-tool/cryptsetup
	@$(call run_python_check,tests/adapters/cryptsetup)
endif
