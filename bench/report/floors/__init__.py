"""The least time in which Zen 4 could run each hot loop, beside the time that it takes."""
