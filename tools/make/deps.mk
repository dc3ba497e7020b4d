# `make deps` installs what the other goals need, or everything. tools/packages.txt is its table.

VENV := .venv
PYTHON := $(VENV)/bin/python
GUEST := $(VENV)/share/guest
GCC_VERSION := 16
GCC_PREFIX := $(VENV)/share/gcc-$(GCC_VERSION)

# These are empty if they are not installed. conda-forge's GCC is sent to this system's headers.
CURRENT_CLANG ?= $(shell command -v clang-22)
CURRENT_GCC ?= $(strip $(foreach gcc,$(wildcard $(GCC_PREFIX)/bin/x86_64-conda-linux-gnu-gcc),\
    $(gcc) --sysroot=/ -idirafter /usr/include/x86_64-linux-gnu))

ifneq ($(filter deps,$(MAKECMDGOALS)),)
LATER_GOALS := $(filter-out deps,$(MAKECMDGOALS))
.PHONY: deps after-deps $(LATER_GOALS)

deps:
	@$(foreach name,VENV GUEST GCC_VERSION GCC_PREFIX,$(name)='$($(name))') \
	    ARCH='$(if $(filter command,$(origin ARCH)),$(ARCH))' tools/deps/install_deps.sh $(LATER_GOALS)

# Packages decide what is built, so the other goals wait for a fresh make that can see them.
$(LATER_GOALS): after-deps ; @:
after-deps: deps
	@$(MAKE) --no-print-directory $(LATER_GOALS)
endif
