# The programs that time or model the library. They are slow to build, so `make test` leaves them.

check-arch test-full-arch: unittest/tests/timing
unittest/tests/timing: export PYTHONPATH := tests/programs
unittest/tests/timing: programs | need-tool/llvm-mca-$(LLVM)
