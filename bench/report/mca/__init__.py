"""Models a kernel on CPUs that are not to hand, with llvm-mca."""
