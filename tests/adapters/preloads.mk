# The preloads, in programs that are not meant for them.

PRELOADS := $(filter %-preload.so %-cryptsetup.so,$(ADAPTER_LIBRARIES))
$(call examining,tests/adapters/preloads/%): INCLUDES += -DFUNCTION=function -DCOPY='"copy"'

.PHONY: check-preloads
check-adapters: $(if $(PRELOADS),check-preloads)
check-preloads: export MORAY_PRELOADS := $(PRELOADS)
check-preloads: $(PRELOADS) | need-tool/$(PYTHON)
	@$(call run_python_check,tests/adapters/preloads)
