# Times OLD against NEW, each a libmoray.so or a git revision.
# For COMPARE_FLAGS, see `make compare COMPARE_FLAGS=--help`.

NEW ?= $(BUILD)/libmoray.so

$(BUILD)/moray-duel: $(call objects,$(wildcard bench/compare/*.c)) $(TIMER_OBJECTS) \
        $(BUILD)/libmoray.a
	$(call step,LINK)$(CC) $(ARCH_FLAGS) $(CFLAGS) $(LDFLAGS) $^ -ldl -o $@

programs: $(BUILD)/moray-duel

.PHONY: compare
compare: $(BUILD)/moray-duel $(BUILD)/libmoray.so | need-tool/$(PYTHON) \
        $(if $(wildcard $(OLD)),,need-tool/git)
	$(if $(OLD)$(filter --help,$(COMPARE_FLAGS)),,$(error give OLD=REVISION or OLD=LIBRARY))
	@PYTHONPATH=bench $(PYTHON) -B -m compare --duel $< --old '$(OLD)' --new '$(NEW)' \
	    $(COMPARE_FLAGS)
