# Says what the goals lack, before any of them starts.
#
# A rule names what it needs in order-only prerequisites:
#   need-tool/nasm       a program, by name or path; $(PYTHON) stands for its packages too
#   need-package/gtest   a pkg-config module
#   need-library/Zydis   a library that has no such module
#   need-file/PATH
#   need-32-bit/CC       that compiler's support for -m32, if ARCH is x86; or CXX
#   need-sanitizers/gcc  that compiler's run-time libraries
# A dry run of the goals with SURVEY=1 reaches them all, in every sub-make, and only it tests them.

# Those of the pkg-config modules $(1) that are installed.
installed = $(strip $(foreach module,$(1),\
    $(shell $(PKG_CONFIG) --exists $(module) 2>/dev/null && echo $(module))))

# A command that prints a line for each thing that the goals $(1) lack, or the $(error) they meet.
survey = $(MAKE) --dry-run --keep-going SURVEY=1 $(1) 2>&1 | \
    sed -n 's/^lacks: /  /p; s/^.*: \*\*\* \(.*\)\.  Stop\.$$/  \1/p' | sort -u

# make brings its makefiles up to date before it starts on any goal. Sub-makes have been surveyed.
ifndef MORAY_SURVEYED
export MORAY_SURVEYED := 1
.PHONY: survey
Makefile: | survey
survey: GOALS = $(strip $(if $(filter command,$(origin ARCH)),ARCH=$(ARCH)) \
    $(or $(MAKECMDGOALS),all))
survey:
	+@lacking=$$(export LC_ALL=C; $(call survey,$(MAKECMDGOALS))); [ -z "$$lacking" ] || { \
	    printf '%s\n' "make $(GOALS) cannot start:" "$$lacking"; \
	    case $$lacking in *missing*) echo "To install what it needs: make deps $(GOALS)"; esac; \
	    false; } >&2
endif

# $(1) is a shell command that fails without the thing, which $(2) names.
need = @:$(if $(SURVEY),$(if $(shell { $(1); } >/dev/null 2>&1 && echo yes),,\
    $(info lacks: $(strip $(2)) is missing)))

# $(1) is a compiler with its flags and the language, and $(2) any libraries.
links = (program=$$(mktemp) && trap 'rm -f "$$program"' EXIT && \
    echo 'int main(void) { return 0; }' | $(1) $(ARCH_FLAGS) - $(2) -o "$$program")

need-tool/%:
	$(call need,PATH=$$PATH:/usr/sbin:/sbin command -v $*,$*)

REQUIREMENTS = $(shell sed 's/=.*//' tools/requirements.txt)
FIND_PACKAGES := import importlib.metadata as m, sys; list(map(m.version, sys.argv[1:]))
need-tool/$(PYTHON):
	$(call need,$(PYTHON) -c '$(FIND_PACKAGES)' $(REQUIREMENTS),\
	    $(PYTHON) with the packages of tools/requirements.txt)

need-package/%: | need-tool/pkg-config
	$(call need,$(PKG_CONFIG) --exists $*,the $(ARCH) $* library)

need-library/%:
	$(call need,$(call links,$(CC) -x c,-l$*),the $(ARCH) $* library)

need-file/%:
	$(call need,test -e $*,$*)

CC_PROBE := -x c -include errno.h
CXX_PROBE := -x c++ -include cerrno
need-32-bit/%:
	$(if $(filter x86,$(ARCH)),$(call need,$(call links,$($*) $($*_PROBE)),\
	    32-bit support for $($*)),@:)

need-sanitizers/%:
	$(call need,$(call links,$* -fsanitize=address -x c),the $(ARCH) sanitizers' library of $*)
