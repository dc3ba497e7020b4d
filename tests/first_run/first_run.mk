# check-first-run: the README's two commands, each on a bare Debian. It needs root, and takes too
# long for `make check`. check-first-run/trixie takes one release.
#
# DEBIAN_MIRROR is the one that apt uses, unless you name it. FIRST_RUN_ENV is for the commands'
# environment, which is otherwise empty: http_proxy=URL, say.

DEBIAN_MIRROR ?= $(shell apt-get indextargets --format '$$(REPO_URI)' 'Label: Debian' | head -1)
FIRST_RUNS := $(addprefix check-first-run/,bookworm trixie)

.PHONY: check-first-run $(FIRST_RUNS)
check-first-run: $(FIRST_RUNS)
$(FIRST_RUNS): check-first-run/%: dist | need-tool/debootstrap need-tool/unshare
	$(if $(filter 0,$(shell id -u)),,$(error it needs root))
	$(if $(DEBIAN_MIRROR),,$(error apt has no source for Debian: set DEBIAN_MIRROR))
	@tests/first_run/first_run.sh $* '$(DEBIAN_MIRROR)' $(TARBALL) '$(SHARED)' \
	    $(BUILD)/first-run $(FIRST_RUN_ENV)

# check-deps: the tests of `make deps`, its table, and the survey of what a goal lacks.
ifeq ($(ARCH),x86_64)
.PHONY: check-deps
check-arch: check-deps
check-first-run: export MORAY_TEST_FULL := 1
check-first-run: check-deps
check-deps: export PYTHONPATH := tests/programs:tests/packaging
check-deps: | need-tool/$(PYTHON)
	$(PYTHON) -B -m unittest discover --verbose --start-directory tests/first_run $(TEST_FLAGS)
endif
