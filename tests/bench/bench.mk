# The tests of `make compare`, `make floors`, `make sweep` and `make performance-docs`.

.PHONY: check-bench
ifeq ($(ARCH),x86_64)
check-arch: check-bench
endif
check-bench: all $(addprefix $(BUILD)/moray-,bench duel floors sweep) \
        | need-tool/$(PYTHON) need-tool/git
	MORAY_BUILD=$(BUILD) MORAY_ARCH=$(ARCH) PYTHONPATH=$(CURDIR)/bench:tests/programs \
	    $(PYTHON) -B -m unittest discover --verbose --start-directory tests/bench
